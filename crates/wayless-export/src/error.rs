//! Why there is no file.

use crate::Format;

/// Why a [`Nav`](wayless_nav::Nav) cannot be written in some format.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// An area file must hold the checksum of a Quake 3 map.
    #[error("an area file is for a Quake 3 map, and this was not built from one")]
    NotQuake3,
    /// The format's bots are of Quake's size, with z up.
    #[error(
        "this was built for the agent {profile:?}, whose units or axes are not those of {} files\n  build it with --game {}",
        format.name(),
        format.game().unwrap_or("quake3")
    )]
    Agent {
        /// The name of the profile that it was built for.
        profile: String,
        /// What was asked for.
        format: Format,
    },
    /// The volumes were asked for, and there are none.
    #[error(transparent)]
    NoVolumes(#[from] wayless_nav::NoVolumes),
    /// A bot would have nowhere to go.
    #[error("the map has too little floor that a bot can get around on")]
    NoFloor,
    /// The format cannot number so much.
    #[error("the map needs more than the {limit} {what} that the format can hold")]
    TooLarge {
        /// What there are too many of.
        what: &'static str,
        /// The most that there can be.
        limit: usize,
    },
    /// The size of Halo 2's world unit is out of range.
    #[error("a world unit must be from a millionth to a billion of the map's units")]
    WorldUnit,
    /// An object cannot be put where it was asked for.
    #[error("an object cannot be placed: {0}")]
    Object(String),
}
