//! A chunk's file: that of a level of walks alone, with four more sections.

use std::path::Path;

use wayless_core::file::{self, Fault, FileError, FormatError, Reader, Writer};

use crate::{Chunk, Nav};

impl Chunk {
    /// Reads a chunk's `.wnav` file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        file::load(path.as_ref(), Self::read)
    }

    /// Reads the contents of a chunk's `.wnav` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        file::from_bytes(bytes, Self::read)
    }

    /// Writes a `.wnav` file, as [`Nav::save`](crate::Nav::save) does.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        file::save(path.as_ref(), |out| self.write(out))
    }

    /// The contents of its `.wnav` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::to_bytes(|out| self.write(out))
    }

    fn write(&self, out: &mut Writer) {
        file::write(&self.nav.data, out);
        out.add(b"CHNK", 0, &serde_json::to_vec(&self.label).expect("a label is only numbers"));
        file::write_traversals(b"CTRV", &self.traversals, out);
        out.add(b"CVOL", 0, &self.volume_ids);
        out.add(b"CJOI", 0, &self.exceptions);
    }

    fn read(file: &Reader) -> Result<Self, Fault> {
        let nav = Nav::read(file)?;
        if !file.has(b"CHNK") {
            return Err(FormatError::NotChunk.into());
        }
        let damaged = || FormatError::Damaged("its chunk's sections do not fit together".into());
        let chunk = Self {
            label: serde_json::from_slice(&file.get(b"CHNK", 0)?).map_err(|_| damaged())?,
            traversals: file::read_traversals(b"CTRV", file)?,
            volume_ids: file.get(b"CVOL", 0)?,
            exceptions: file.get(b"CJOI", 0)?,
            nav,
        };
        chunk.is_sound().then_some(chunk).ok_or_else(|| damaged().into())
    }

    fn is_sound(&self) -> bool {
        let (data, mut groups) =
            (&self.nav.data, self.traversals.split_inclusive(|it| it.then().is_none()));

        self.volume_ids.len() == data.volumes.volumes.len()
            && self.traversals.iter().all(|orders| file::is_sound(data, orders))
            && groups.all(|group| match group {
                [only] => only.then().is_none() && !only.is_gated(),
                [press, opened] => {
                    opened.then().is_none() && !press.is_gated() && opened.is_gated()
                }
                _ => false,
            })
    }
}
