//! Reads files by path, where a path may lead on into an archive as if that were a folder.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use crate::Cause;
use crate::disk::archive::{self, Archive};
use crate::disk::{collection, provenance};
use crate::limits::MAX_FILE_BYTES;

pub(crate) fn has_extension(path: impl AsRef<Path>, extensions: &[&str]) -> bool {
    let found = path.as_ref().extension().unwrap_or_default();
    extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension))
}

pub(crate) fn is_archive(path: &Path) -> bool {
    has_extension(path, &archive::EXTENSIONS) && path.is_file()
}

/// The archive that `path` is or leads into, and the rest of the path.
pub(crate) fn in_archive(path: &Path) -> Option<(&Path, String)> {
    let archive = path.components().as_path().ancestors().find(|start| is_archive(start))?;
    Some((archive, path.strip_prefix(archive).ok()?.to_string_lossy().into_owned()))
}

pub(crate) fn open_archive(path: &Path) -> Result<Archive<BufReader<File>>, Cause> {
    Archive::new(BufReader::new(open(path)?))
}

/// The bytes of a map, and its full path: in an archive, its name alone is enough.
pub(crate) fn load_map(path: &Path) -> Result<(PathBuf, Vec<u8>), Cause> {
    let Some((file, name)) = in_archive(path) else { return Ok((path.into(), load(path)?)) };
    let mut archive = open_archive(file)?;
    if let Some(bytes) = archive.read(&name)? {
        return Ok((path.into(), bytes));
    }
    let maps = collection::in_archive(file, &archive);
    let is_meant = |map: &&String| {
        let parts = [Path::new(map).file_stem(), Path::new(map).file_name()];
        name.is_empty() || parts.into_iter().flatten().any(|part| part.eq_ignore_ascii_case(&name))
    };
    match maps.iter().filter(is_meant).collect::<Vec<_>>()[..] {
        [map] => Ok((file.join(map), archive.read(map)?.ok_or(Cause::Missing)?)),
        _ => Err(Cause::WhichMap { archive: file.display().to_string(), maps }),
    }
}

pub(crate) fn load(path: &Path) -> Result<Vec<u8>, Cause> {
    if path.is_dir() {
        return Err(Cause::Folder);
    }
    let file = open(path)?;
    check_size(file.metadata().map_err(Cause::Unreadable)?.len())?;
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(Cause::Unreadable)?;
    Ok(bytes)
}

fn open(path: &Path) -> Result<File, Cause> {
    File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Cause::Missing,
        _ => Cause::Unreadable(error),
    })
}

pub(crate) fn check_size(bytes: u64) -> Result<(), Cause> {
    if bytes > MAX_FILE_BYTES as u64 {
        return Err(Cause::TooLarge { what: "bytes", limit: MAX_FILE_BYTES });
    }
    Ok(())
}

/// The files that a map draws on: a scene's buffers, a game's models and scripts.
pub(crate) struct Neighbours<'a> {
    /// The map's folder. A map from memory has none, and no neighbours.
    folder: Option<&'a Path>,
    /// Of the map and all that has been read, so that a change to any of them shows.
    hash: Cell<u64>,
    /// Of each file that has been read, by its name.
    hashes: RefCell<BTreeMap<String, u64>>,
}

impl<'a> Neighbours<'a> {
    pub fn new(folder: Option<&'a Path>, map: &[u8]) -> Self {
        let hash = Cell::new(xxhash_rust::xxh3::xxh3_64(map));
        Self { folder, hash, hashes: RefCell::default() }
    }

    pub fn hash(&self) -> u64 {
        self.hash.get()
    }

    pub fn into_hashes(self) -> BTreeMap<String, u64> {
        self.hashes.into_inner()
    }

    /// The plain file at `name`. It may lie one folder up, as a game's do, and no farther.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Cause> {
        let name = name.replace('\\', "/");
        let below = Path::new(name.strip_prefix("../").unwrap_or(&name));
        let stays_near = below.components().all(|part| part != Component::ParentDir);
        match stays_near.then(|| self.follow(&name)) {
            None | Some(Err(Cause::Unfollowed { .. })) => Ok(None),
            Some(outcome) => outcome,
        }
    }

    /// The plain file at a relative path, wherever that leads.
    pub fn follow(&self, name: &str) -> Result<Option<Vec<u8>>, Cause> {
        let name = name.replace('\\', "/");
        let is_root = |part| matches!(part, Component::RootDir | Component::Prefix(_));
        if Path::new(&name).components().any(is_root) {
            return Err(Cause::unfollowed(&name, "an absolute path"));
        }
        let Some(path) = self.folder.map(|folder| folder.join(&name)) else { return Ok(None) };
        let bytes = match (in_archive(&path), path.metadata()) {
            (Some((archive, name)), _) => open_archive(archive)?.read(&name)?,
            (None, Err(_)) => None,
            (None, Ok(file)) if !file.is_file() => {
                return Err(Cause::unfollowed(&name, "a folder, a device or a pipe"));
            }
            // The system's own files claim to be empty, and reading one may never end.
            (None, Ok(file)) if file.len() == 0 => Some(Vec::new()),
            (None, Ok(_)) => Some(load(&path)?),
        };
        if let Some(bytes) = &bytes {
            self.hash.set(xxhash_rust::xxh3::xxh3_64_with_seed(bytes, self.hash.get()));
            self.hashes.borrow_mut().insert(name, provenance::hash(bytes));
        }
        Ok(bytes)
    }

    /// The names, for [`Neighbours::read`], of the files in `folder` that end in `extension`.
    pub fn list(&self, folder: &str, extension: &str) -> Vec<String> {
        let entries = self.folder.and_then(|own| own.join(folder).read_dir().ok());
        let names = entries.into_iter().flatten().flatten().map(|entry| entry.file_name());
        let names = names.filter(|name| has_extension(name, &[extension]));
        let mut names: Vec<_> = names.map(|name| format!("{folder}/{}", name.display())).collect();
        names.sort();
        names
    }
}
