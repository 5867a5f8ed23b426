//! Records which files a level is read from, and finds out later whether they have changed.
//!
//! Only contents count, since a copy or a checkout gives files new times.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use wayless_world::Provenance;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use crate::annotations_path;
use crate::disk::files::{self, Neighbours, has_extension};
use crate::disk::{collection, format};

/// So much of a file's start tells what kind of file it is.
const START: usize = 16 << 10;
/// What the meshes of `wayless export` say of themselves.
const EXPORT_MARKS: [&str; 2] = ["\", from Wayless. Positions are", "\"generator\":\"Wayless\""];

/// A file that is not as it was when a level was built.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Difference {
    /// Its contents differ.
    Changed(PathBuf),
    /// It was not there then.
    Added(PathBuf),
    /// It is not there now.
    Removed(PathBuf),
}

pub(crate) fn of(
    path: &Path,
    bytes: &[u8],
    neighbours: BTreeMap<String, u64>,
    options: Option<u64>,
) -> Provenance {
    let mut record = Provenance::default();
    record.extension = path.extension().unwrap_or_default().to_string_lossy().into_owned();
    (record.map, record.is_export, record.neighbours) = (hash(bytes), is_export(bytes), neighbours);
    record.options = options;
    record
}

/// A text's is the same with either line ending, which a checkout may change.
pub(crate) fn hash(bytes: &[u8]) -> u64 {
    if bytes[..bytes.len().min(START)].contains(&0) || !bytes.contains(&b'\r') {
        return xxh3_64(bytes);
    }
    let mut hash = Xxh3Default::new();
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\r\n") {
            Some(text) => [text, b"\n"].into_iter().for_each(|part| hash.update(part)),
            None => hash.update(line),
        }
    }
    hash.digest()
}

fn is_export(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(START)]);
    EXPORT_MARKS.iter().any(|mark| start.contains(mark))
}

/// The maps beside `wnav` that it may have been built from, when its level is called `name`.
///
/// They have that name, or else the file's own, as when both were renamed. With no `record`, they
/// may be of any format.
pub fn maps_beside(wnav: &Path, name: &str, record: Option<&Provenance>) -> Vec<PathBuf> {
    let extensions = record.map_or(format::EXTENSIONS.into(), |it| vec![it.extension.as_str()]);
    // An export takes the level's name, and is not its map.
    let is_map = |path: &PathBuf| {
        path.is_file() && (record.is_some_and(|it| it.is_export) || !begins_as_export(path))
    };
    let own = wnav.file_stem().unwrap_or_default().to_string_lossy();
    let named = |stem: &str| {
        let loose = extensions.iter().filter_map(|extension| beside(wnav, stem, extension));
        let mut maps: Vec<_> = loose.filter(is_map).collect();
        // Of two maps of one name, a folder's build gives one a longer name.
        if maps.is_empty() || own.starts_with(&format!("{stem}.")) {
            maps.extend(packed_beside(wnav, stem, &extensions));
        }
        Some(maps).filter(|maps| !maps.is_empty())
    };
    named(name).or_else(|| (own != name).then(|| named(&own))?).unwrap_or_default()
}

/// How the files beside `wnav` differ from its `record`. A map that is not there does not.
pub fn difference(wnav: &Path, name: &str, record: &Provenance) -> Option<Difference> {
    let maps = maps_beside(wnav, name, Some(record));
    if maps.is_empty() {
        let annotations = beside(wnav, name, "nav.toml").filter(|path| path.is_file())?;
        return of_annotations(annotations, record);
    }
    let mut differences = maps.iter().map(|map| of_map(map, record));
    differences.try_fold(None, |_, difference| difference.map(Some))?
}

fn of_map(map: &Path, record: &Provenance) -> Option<Difference> {
    if !files::load_map(map).is_ok_and(|(_, bytes)| hash(&bytes) == record.map) {
        return Some(Difference::Changed(map.into()));
    }
    let neighbours = Neighbours::new(map.parent(), &[]);
    let has_changed = |&(name, &known): &(&String, &u64)| {
        neighbours.follow(name).ok().flatten().is_some_and(|bytes| hash(&bytes) != known)
    };
    match record.neighbours.iter().find(has_changed) {
        Some((name, _)) => Some(Difference::Changed(map.with_file_name(name))),
        None => of_annotations(annotations_path(map), record),
    }
}

fn of_annotations(path: PathBuf, record: &Provenance) -> Option<Difference> {
    let now = path.is_file().then(|| files::load(&path).ok().map(|bytes| hash(&bytes)));
    match (record.annotations, now) {
        (None, None) => None,
        (None, Some(_)) => Some(Difference::Added(path)),
        (Some(_), None) => Some(Difference::Removed(path)),
        (known, Some(now)) => (known != now).then_some(Difference::Changed(path)),
    }
}

/// The name comes from a file, so it may not lead to another folder.
fn beside(wnav: &Path, stem: &str, extension: &str) -> Option<PathBuf> {
    let name = if extension.is_empty() { stem.into() } else { format!("{stem}.{extension}") };
    (Path::new(&name).file_name()? == name.as_str()).then(|| wnav.with_file_name(&name))
}

fn begins_as_export(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|it| it.take(START as u64).read_to_end(&mut start));
    read.is_ok() && is_export(&start)
}

/// The maps called `stem` in the archives beside `wnav`, in order.
fn packed_beside(wnav: &Path, stem: &str, extensions: &[&str]) -> Vec<PathBuf> {
    let entries = wnav.with_file_name(".").read_dir().into_iter().flatten().flatten();
    let archives = entries.map(|entry| wnav.with_file_name(entry.file_name()));
    let is_meant = |map: &PathBuf| {
        map.file_stem().is_some_and(|it| it.eq_ignore_ascii_case(stem))
            && has_extension(map, extensions)
    };
    let inside = archives.filter(|path| files::is_archive(path)).flat_map(collection::maps_in);
    let mut maps: Vec<_> = inside.flatten().filter(is_meant).collect();
    maps.sort();
    maps
}
