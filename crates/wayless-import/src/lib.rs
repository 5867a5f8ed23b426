//! Map files to [`Level`]: Quake 3, Quake and Half-Life BSP, and Wavefront OBJ.
//!
//! ```
//! let level = wayless_import::from_bytes("yard.obj", b"v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3")?;
//! assert_eq!((level.name.as_str(), level.solids.len()), ("yard", 1));
//! # Ok::<(), wayless_import::ImportError>(())
//! ```

mod budget;
mod checksum;
mod entity;
mod error;
mod format;
pub mod limits;
mod lump;
mod obj;
mod quake;
mod quake3;
mod tree;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use wayless_world::Level;

pub use error::{Cause, ImportError};
use format::Format;
use limits::MAX_FILE_BYTES;

/// Reads the map at `path`, and the annotations in the `.nav.toml` beside it, if there is one.
pub fn read(path: impl AsRef<Path>) -> Result<Level, ImportError> {
    let path = path.as_ref();
    let level = load(path).and_then(|bytes| parse(path, &bytes));
    let in_file = |path: &Path, cause| ImportError { file: path.display().to_string(), cause };
    let mut level = level.map_err(|cause| in_file(path, cause))?;
    let beside = path.with_extension("nav.toml");
    if beside.exists() {
        annotate(&mut level, &beside).map_err(|cause| in_file(&beside, cause))?;
    }
    Ok(level)
}

fn annotate(level: &mut Level, path: &Path) -> Result<(), Cause> {
    level.annotate(&String::from_utf8_lossy(&load(path)?)).map_err(Cause::Annotation)
}

/// Reads a map from memory. `name` is its file name, with the extension.
pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Level, ImportError> {
    parse(Path::new(name), bytes).map_err(|cause| ImportError { file: name.to_owned(), cause })
}

fn load(path: &Path) -> Result<Vec<u8>, Cause> {
    if path.is_dir() {
        return Err(Cause::Folder);
    }
    let file = File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Cause::Missing,
        _ => Cause::Unreadable(error),
    })?;
    check_size(file.metadata().map_err(Cause::Unreadable)?.len())?;
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(Cause::Unreadable)?;
    Ok(bytes)
}

fn check_size(bytes: u64) -> Result<(), Cause> {
    if bytes > MAX_FILE_BYTES as u64 {
        return Err(Cause::TooLarge { what: "bytes", limit: MAX_FILE_BYTES });
    }
    Ok(())
}

fn parse(path: &Path, bytes: &[u8]) -> Result<Level, Cause> {
    check_size(bytes.len() as u64)?;
    let mut level = match Format::of(path, bytes)? {
        Format::Quake3 => quake3::read(bytes)?,
        Format::Quake => quake::read(bytes, quake::Engine::Quake)?,
        Format::HalfLife => quake::read(bytes, quake::Engine::HalfLife)?,
        Format::Obj => obj::read(bytes)?,
    };
    level.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    level.hash = xxhash_rust::xxh3::xxh3_64(bytes);
    level.file_bytes = bytes.len() as u64;
    level.checksum = bytes.starts_with(b"IBSP").then(|| checksum::of(bytes));
    Ok(level)
}
