//! Why a file cannot be used.

use std::io;
use std::path::PathBuf;

/// Why some bytes are not a `Nav`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// They do not begin as a `.wnav` does.
    #[error("this is not a .wnav file\n  make one from a map with `wayless build`")]
    NotWnav,
    /// They are of a whole level, where a `Chunk` was asked for.
    #[error(
        "this is a whole level, and not a chunk\n  make chunks with `wayless build --chunks SIZE`"
    )]
    NotChunk,
    /// A later release wrote them.
    #[error(
        "the file is of version {0}, which is later than this program\n  upgrade Wayless, or build the map again"
    )]
    Version(u32),
    /// They are whole, but not laid out as this release lays them out.
    #[error(
        "the file is in another format than this release of Wayless reads: {0}\n  build the map again"
    )]
    OtherFormat(String),
    /// They end too soon.
    #[error(
        "the file should have at least {expected} bytes, but has {found}\n  it is cut short; copy it again, or build the map again"
    )]
    Truncated {
        /// The least that there should be.
        expected: u64,
        /// How many there are.
        found: u64,
    },
    /// They fail a checksum, or contradict themselves.
    #[error("the file is damaged: {0}\n  build the map again")]
    Damaged(String),
}

/// Why a `.wnav` file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The system refused.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// Saving would destroy a file of another kind. To replace that, remove it first.
    #[error("{}: this is not a .wnav file, so it is left as it is\n  name another, or remove it first", path.display())]
    Foreign {
        /// The file.
        path: PathBuf,
    },
    /// The file is not a sound `.wnav`.
    #[error("{}: {cause}", path.display())]
    Format {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: FormatError,
    },
}
