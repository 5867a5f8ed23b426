//! What an export makes, and how it gets to the disk.

use std::io;
use std::path::{Path, PathBuf};

use wayless_core::file::Replacement;
use wayless_nav::FileError;

use crate::format::{HALO2_SUFFIX, XONOTIC_SUFFIXES};
use crate::{Author, Format, Options, Seal};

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

    pub(crate) fn sealed(mut self, format: Format, options: &Options) -> Self {
        let [own, others] = match format {
            Format::Aas | Format::Yapb | Format::Pwf | Format::Csnav => [Seal::Tail; 2],
            Format::Xonotic => [Seal::Slashes; 2],
            Format::Halo2 => [Seal::Tail, Seal::Json],
            Format::Obj => [Seal::Comment; 2],
            Format::Gltf if options.binary => [Seal::Glb; 2],
            Format::Gltf | Format::Json => [Seal::Json; 2],
        };
        self.bytes = own.put_on(self.bytes);
        for companion in &mut self.companions {
            companion.bytes = others.put_on(std::mem::take(&mut companion.bytes));
        }
        self
    }

    /// The files that [`Export::save`] writes. A `path` that ends in a companion's suffix gets that
    /// companion alone.
    pub fn files(&self, path: impl AsRef<Path>) -> Vec<(PathBuf, &[u8])> {
        let suffixes: Vec<_> = self.companions.iter().map(|it| it.suffix).collect();
        let bytes =
            |index: Option<usize>| index.map_or(&self.bytes, |it| &self.companions[it].bytes);
        let files = paths(path.as_ref(), &suffixes).into_iter();
        files.map(|(path, index)| (path, &bytes(index)[..])).collect()
    }

    /// Writes the files, which change together or not at all.
    ///
    /// If one is there that Wayless did not write, or that has been changed since, the error is
    /// [`io::ErrorKind::AlreadyExists`]. To replace such a file, remove it first.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let mut files = Replacement::default();
        for (path, bytes) in self.files(path) {
            let named =
                |kind, cause: &str| io::Error::new(kind, format!("{}: {cause}", path.display()));
            let author = Author::of(&path, Some(bytes));
            if let Some(why) = author.map_err(|it| named(it.kind(), &it.to_string()))?.objection() {
                let cause = format!("{why}\n  name another, or remove it first");
                return Err(named(io::ErrorKind::AlreadyExists, &cause));
            }
            files.write(&path, bytes).map_err(of_its_kind)?;
        }
        files.commit().map_err(of_its_kind)
    }
}

impl Format {
    /// The paths that [`Export::files`] will give, for a check before the work is done.
    pub fn paths(self, path: impl AsRef<Path>) -> Vec<PathBuf> {
        let suffixes: &[&str] = match self {
            Self::Xonotic => &XONOTIC_SUFFIXES,
            Self::Halo2 => &[HALO2_SUFFIX],
            _ => &[],
        };
        paths(path.as_ref(), suffixes).into_iter().map(|(path, _)| path).collect()
    }
}

/// Each with the index of its suffix, if it is a companion.
fn paths(path: &Path, suffixes: &[&str]) -> Vec<(PathBuf, Option<usize>)> {
    let name = path.as_os_str().to_string_lossy();
    if let Some(only) = suffixes.iter().position(|suffix| name.ends_with(suffix)) {
        return vec![(path.into(), Some(only))];
    }
    let mut paths = vec![(path.to_owned(), None)];
    // A device, such as standard output, has nothing beside it.
    let is_device = path.exists() && !path.is_file();
    for (index, suffix) in suffixes.iter().enumerate().filter(|_| !is_device) {
        let mut beside = path.as_os_str().to_owned();
        beside.push(suffix);
        paths.push((beside.into(), Some(index)));
    }
    paths
}

fn of_its_kind(error: FileError) -> io::Error {
    match &error {
        FileError::Io { cause, .. } => io::Error::new(cause.kind(), error),
        _ => io::Error::other(error),
    }
}
