//! The archives that games keep their maps in: Quake's `.pak`, and `.pk3`, which is a zip file.

mod pak;

use std::collections::BTreeMap;
use std::io::{Read, Seek};

use zip::ZipArchive;

use crate::Cause;
use crate::limits::{MAX_ARCHIVE_ENTRIES, MAX_FILE_BYTES};

pub(crate) const EXTENSIONS: [&str; 3] = ["pak", "pk3", "zip"];

pub(crate) struct Archive<R> {
    /// Each file's number, by its name in lower case.
    numbers: BTreeMap<String, usize>,
    store: Store<R>,
}

enum Store<R> {
    Pak(R, Vec<pak::Entry>),
    Zip(ZipArchive<R>),
}

impl<R: Read + Seek> Archive<R> {
    pub fn new(mut reader: R) -> Result<Self, Cause> {
        let Some(entries) = pak::directory(&mut reader)? else { return Self::zip(reader) };
        Ok(Self {
            numbers: numbers(entries.iter().map(pak::Entry::name)),
            store: Store::Pak(reader, entries),
        })
    }

    pub fn zip(reader: R) -> Result<Self, Cause> {
        let zip = ZipArchive::new(reader).map_err(damaged)?;
        if zip.len() > MAX_ARCHIVE_ENTRIES {
            return Err(Cause::TooLarge { what: "files", limit: MAX_ARCHIVE_ENTRIES });
        }
        let names = (0..zip.len()).map(|number| zip.name_for_index(number).unwrap_or_default());
        Ok(Self { numbers: numbers(names), store: Store::Zip(zip) })
    }

    /// In order, and as [`plain`] writes them.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.numbers.keys().map(String::as_str)
    }

    pub fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>, Cause> {
        let Some(&number) = self.numbers.get(&plain(name)) else { return Ok(None) };
        Ok(Some(match &mut self.store {
            Store::Pak(reader, entries) => {
                let (length, reader) = entries[number].open(reader)?;
                whole(reader, length)?
            }
            Store::Zip(zip) => {
                let file = zip.by_index(number).map_err(damaged)?;
                let length = file.size();
                whole(file, length)?
            }
        }))
    }
}

/// The stated length is trusted for no allocation, and nothing is read beyond it.
fn whole(reader: impl Read, length: u64) -> Result<Vec<u8>, Cause> {
    if length > MAX_FILE_BYTES as u64 {
        return Err(Cause::TooLarge { what: "bytes", limit: MAX_FILE_BYTES });
    }
    let mut bytes = Vec::new();
    // One byte more, since a zip file's checksum is tested only at its end.
    reader.take(length + 1).read_to_end(&mut bytes).map_err(damaged)?;
    if bytes.len() as u64 == length {
        Ok(bytes)
    } else {
        Err(damaged("a file has the wrong length"))
    }
}

fn damaged(why: impl std::fmt::Display) -> Cause {
    Cause::Malformed(format!("the archive cannot be read: {why}"))
}

fn numbers(names: impl Iterator<Item = impl AsRef<str>>) -> BTreeMap<String, usize> {
    let files = names.enumerate().filter(|(_, name)| !name.as_ref().ends_with(['/', '\\']));
    files.map(|(number, name)| (plain(name.as_ref()), number)).collect()
}

/// A name in lower case, as the games find it, and with no part that could lead out of a folder.
fn plain(name: &str) -> String {
    let (name, mut parts) = (name.to_lowercase().replace(':', "_"), Vec::new());
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            part => parts.push(part),
        }
    }
    parts.join("/")
}
