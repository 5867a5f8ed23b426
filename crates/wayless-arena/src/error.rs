//! Why a client could not join, or could not go on.

use std::io;
use std::path::PathBuf;

/// Why a [`Client`](crate::Client) could not join, or could not go on.
///
/// Text from the server is on one line, with no control character.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The system refused a socket.
    #[error("the network failed: {0}")]
    Network(io::Error),
    /// A name or a password cannot be sent.
    #[error("the {0} must be under 64 ASCII characters, with none of \\ \" ; %")]
    Unsendable(&'static str),
    /// Nothing answered.
    #[error(
        "no OpenArena server answers there\n  check the address, and that the server is running"
    )]
    Absent,
    /// Every slot is taken.
    #[error("the server is full\n  wait for a slot, or raise its sv_maxclients")]
    Full,
    /// The password is missing or wrong.
    #[error("the server wants a password, and it was not given the right one")]
    Password,
    /// It is the server of another game or version.
    #[error("the server speaks another protocol than OpenArena 0.8's: {0}")]
    Protocol(String),
    /// The server admits only clients that have its very files.
    #[error(
        "the server is pure, and the game folders do not match its files: {0}\n  install the same .pk3 files, or start it with +set sv_pure 0"
    )]
    Pure(String),
    /// The server said no, for a reason of its own.
    #[error("the server refused: {0}")]
    Refused(String),
    /// The server ended the connection.
    #[error("the server ended the connection: {0}")]
    Dropped(String),
    /// Nothing that makes sense has come for too long.
    #[error("the server has stopped answering")]
    Silent,
    /// The server's rules are ones that cannot be predicted.
    #[error("the server's rules are not supported: {0}")]
    Rules(String),
    /// No game folder has the server's map.
    #[error("the server plays {name:?}, which is in none of the game folders {folders:?}")]
    NoMap {
        /// The map.
        name: String,
        /// Where it was looked for.
        folders: Vec<PathBuf>,
    },
    /// The map could not be read or built.
    #[error("cannot load the map {name:?}: {cause}")]
    Load {
        /// The map.
        name: String,
        /// What went wrong.
        cause: String,
    },
    /// A [`Tour`](crate::Tour) finds no place to go to, wherever it spawns.
    #[error("no route leads from the map's spawns to any of its places")]
    Nowhere,
    /// [`Options::stop`](crate::Options::stop) was set.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    /// The server gives its reasons only in words.
    pub(crate) fn explaining(reason: &str, otherwise: fn(String) -> Self) -> Self {
        let reason = crate::wire::text::legible(reason);
        let says = |words: &str| reason.to_lowercase().contains(words);
        match () {
            () if says("is full") => Self::Full,
            () if says("password") => Self::Password,
            () if says("protocol") || says("game mismatch") => Self::Protocol(reason),
            () if says("pure client") => Self::Pure(reason),
            () => otherwise(reason),
        }
    }
}
