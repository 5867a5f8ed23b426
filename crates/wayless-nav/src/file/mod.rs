//! The `.wnav` file. `docs/wnav.md` describes its layout.

mod atomic;
mod chunk;
mod container;
mod error;
mod light;
mod migration;
mod scene;
mod sections;
mod soundness;
mod tables;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::Nav;
use container::{Fault, Reader, Source, Writer};

pub use atomic::Replacement;
pub use container::begins_as_wnav;
pub use error::{FileError, FormatError};

impl Nav {
    /// Reads a `.wnav` file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        load_with(path.as_ref(), Self::read)
    }

    fn read(source: &mut dyn Source) -> Result<Self, Fault> {
        nav_of(&Reader::new(source)?)
    }

    /// Writes a `.wnav` file. Whatever happens, `path` holds either its old contents or the new.
    ///
    /// It replaces only another `.wnav` or an empty file: see [`FileError::Foreign`].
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
    if path.is_file() {
        let mut start = Vec::new();
        let read = File::open(path).and_then(|file| file.take(8).read_to_end(&mut start));
        if read.map_err(atomic::named(path))? > 0 && !begins_as_wnav(&start) {
            return Err(FileError::Foreign { path: path.into() });
        }
    }
    let mut file = Replacement::default();
    file.write_sections(path, fill)?;
    file.commit()
}

fn bytes_with(fill: impl Fn(&mut Writer)) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(Writer::measure(&fill) as usize);
    Writer::write(&mut bytes, fill).expect("a vector takes any bytes");
    bytes
}

fn nav_of(file: &Reader) -> Result<Nav, Fault> {
    let mut data = sections::read(file)?;
    soundness::check(&data)?;
    migration::upgrade(&mut data, file.version);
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
