//! Finds the maps in a folder or an archive.

use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::disk::archive::Archive;
use crate::disk::files::{self, has_extension, is_archive};
use crate::disk::format;
use crate::{Cause, ImportError};

/// Whether `path` is a folder or an archive, and so may hold many maps.
pub fn is_collection(path: impl AsRef<Path>) -> bool {
    path.as_ref().is_dir() || is_archive(path.as_ref())
}

/// The path, for [`read`](crate::read), of every map in a folder or an archive, in order of name.
///
/// A folder is searched to any depth, and so are the archives in it. Links to folders are not
/// followed. A folder or an archive that cannot be read is an error in the list, in its place.
pub fn maps_in(path: impl AsRef<Path>) -> Vec<Result<PathBuf, ImportError>> {
    let failed = |path: &Path, cause| ImportError { file: path.display().to_string(), cause };
    let is_hidden =
        |entry: &walkdir::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(&path).sort_by_file_name().into_iter();
    let mut maps = Vec::new();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry)) {
        match entry.map(walkdir::DirEntry::into_path) {
            Ok(file) if is_archive(&file) => match files::open_archive(&file) {
                Ok(archive) => {
                    maps.extend(in_archive(&file, &archive).iter().map(|map| Ok(file.join(map))))
                }
                Err(cause) => maps.push(Err(failed(&file, cause))),
            },
            Ok(file) if has_extension(&file, &format::EXTENSIONS) && file.is_file() => {
                maps.push(Ok(file))
            }
            Ok(_) => {}
            Err(error) => {
                let folder = error.path().unwrap_or(path.as_ref()).to_owned();
                maps.push(Err(failed(&folder, Cause::Unreadable(error.into()))));
            }
        }
    }
    maps
}

/// Where a map would lie if it were taken out of its archive and put beside it.
///
/// No name in an archive can lead anywhere else.
pub fn unpacked_path(map: impl AsRef<Path>) -> PathBuf {
    let map = map.as_ref();
    let packed = files::in_archive(map).zip(map.file_name());
    packed.map_or(map.into(), |((archive, _), name)| archive.with_file_name(name))
}

/// Where a map's annotations are looked for.
pub fn annotations_path(map: impl AsRef<Path>) -> PathBuf {
    unpacked_path(map).with_extension("nav.toml")
}

/// The file that holds a map: its archive, or else itself.
pub fn holder(map: &Path) -> &Path {
    files::in_archive(map).map_or(map, |(archive, _)| archive)
}

/// A game's archive also holds the meshes of its models, and its maps' sources.
pub(crate) fn in_archive(file: &Path, archive: &Archive<impl Read + Seek>) -> Vec<String> {
    let is_of_a_game =
        !has_extension(file, &["zip"]) || archive.names().any(|it| has_extension(it, &["bsp"]));
    let extensions: &[&str] = if is_of_a_game { &["bsp"] } else { &format::EXTENSIONS };
    let is_hidden = |name: &str| name.split('/').any(|part| part.starts_with('.'));
    let maps = archive.names().filter(|name| has_extension(name, extensions) && !is_hidden(name));
    maps.map(str::to_owned).collect()
}
