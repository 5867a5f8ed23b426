//! The `.wnav` file. `docs/wnav.md` describes its layout.

mod chunk;
mod container;
mod light;
mod scene;
mod sections;
mod soundness;
mod tables;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::Nav;
use container::{Fault, Reader, Source, Writer};

/// Why some bytes are not a [`Nav`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// They do not begin as a `.wnav` does.
    #[error("this is not a .wnav file\n  make one from a map with `wayless build`")]
    NotWnav,
    /// They are of a whole level, where a [`Chunk`](crate::Chunk) was asked for.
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
    /// The file is not a sound `.wnav`.
    #[error("{}: {cause}", path.display())]
    Format {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: FormatError,
    },
}

impl Nav {
    /// Reads a `.wnav` file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        load_with(path.as_ref(), Self::read)
    }

    fn read(source: &mut dyn Source) -> Result<Self, Fault> {
        nav_of(&Reader::new(source)?)
    }

    /// Writes a `.wnav` file. Whatever happens, `path` holds either its old contents or the new.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        save_with(path.as_ref(), |out| self.write(out))
    }

    /// Reads the contents of a `.wnav` file, and checks every index in them.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        Ok(Self::read(&mut io::Cursor::new(bytes))?)
    }

    /// The contents of its `.wnav` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        bytes_with(|out| self.write(out))
    }

    /// The length of its `.wnav` file, in bytes.
    pub fn file_size(&self) -> usize {
        Writer::measure(|out| self.write(out)) as usize
    }

    fn write(&self, out: &mut Writer) {
        sections::write(&self.as_built().data, out);
    }
}

fn save_with(path: &Path, fill: impl Fn(&mut Writer)) -> Result<(), FileError> {
    let write = |file: &mut File| {
        let mut sink = BufWriter::new(file);
        Writer::write(&mut sink, fill)?;
        sink.flush()
    };
    replace_with(path, write).map_err(|cause| FileError::Io { path: path.into(), cause })
}

fn bytes_with(fill: impl Fn(&mut Writer)) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(Writer::measure(&fill) as usize);
    Writer::write(&mut bytes, fill).expect("a vector takes any bytes");
    bytes
}

fn nav_of(file: &Reader) -> Result<Nav, Fault> {
    let data = sections::read(file)?;
    soundness::check(&data)?;
    Ok(Nav::from_data(data))
}

fn load_with<T>(
    path: &Path,
    read: fn(&mut dyn Source) -> Result<T, Fault>,
) -> Result<T, FileError> {
    let file = File::open(path).map_err(Fault::Io);
    file.and_then(|mut file| read(&mut file)).map_err(|fault| match fault {
        Fault::Io(cause) => FileError::Io { path: path.into(), cause },
        Fault::Format(cause) => FileError::Format { path: path.into(), cause },
    })
}

/// Writes a file so that, whatever happens, it holds either its old contents or the new.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_with(path, |file| file.write_all(bytes))
}

fn replace_with(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    // A rename would replace a device or a pipe, or a link and not its file.
    if path.exists() && !path.is_file() {
        return fill(&mut File::create(path)?);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    // Made as any other file is, so that the game's user can read it too.
    let mut draft = tempfile::Builder::new()
        .make_in(path.parent().unwrap_or(&path), |it| File::create_new(it))?;
    fill(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
