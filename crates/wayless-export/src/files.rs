//! What an export makes, and how it gets to the disk.

use std::io;
use std::path::{Path, PathBuf};

use wayless_nav::data::replace;

/// A file, with any others that its reader looks for beside it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Export {
    /// The file.
    pub bytes: Vec<u8>,
    /// The others.
    pub companions: Vec<Companion>,
    /// How many of each thing it holds, such as `("waypoints", 412)`.
    pub counts: Vec<(&'static str, usize)>,
    /// What its user should know, such as spawns that had to be left out.
    pub warnings: Vec<String>,
}

/// A file that goes beside another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Companion {
    /// What is added to the other's name, such as `.cache`.
    pub suffix: &'static str,
    /// Its contents.
    pub bytes: Vec<u8>,
}

impl Export {
    pub(crate) fn new(bytes: Vec<u8>, counts: &[(&'static str, usize)]) -> Self {
        Self { bytes, companions: Vec::new(), counts: counts.to_vec(), warnings: Vec::new() }
    }

    pub(crate) fn with(mut self, suffix: &'static str, bytes: impl Into<Vec<u8>>) -> Self {
        self.companions.push(Companion { suffix, bytes: bytes.into() });
        self
    }

    /// The files that [`Export::save`] writes. A `path` that ends in a companion's suffix gets that
    /// companion alone.
    pub fn files(&self, path: impl AsRef<Path>) -> Vec<(PathBuf, &[u8])> {
        let (path, name) = (path.as_ref(), path.as_ref().as_os_str().to_string_lossy());
        if let Some(only) = self.companions.iter().find(|it| name.ends_with(it.suffix)) {
            return vec![(path.into(), &only.bytes)];
        }
        let mut files = vec![(path.to_owned(), &self.bytes[..])];
        // A device, such as standard output, has nothing beside it.
        let is_device = path.exists() && !path.is_file();
        for Companion { suffix, bytes } in self.companions.iter().filter(|_| !is_device) {
            let mut beside = path.as_os_str().to_owned();
            beside.push(suffix);
            files.push((beside.into(), bytes));
        }
        files
    }

    /// Whatever happens, each file holds either its old contents or the new.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        for (path, bytes) in self.files(path) {
            let named = |error: io::Error| {
                io::Error::new(error.kind(), format!("{}: {error}", path.display()))
            };
            replace(&path, bytes).map_err(named)?;
        }
        Ok(())
    }
}
