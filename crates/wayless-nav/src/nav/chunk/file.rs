//! A chunk's file: that of a level of walks alone, with more sections.

use std::path::Path;

use wayless_core::data::{Run, on_grid};
use wayless_core::file::{self, Fault, FileError, FormatError, Reader, Writer};

use super::Stored;
use crate::{Chunk, Nav, nav};

impl Chunk {
    /// Reads a chunk's `.wnav` file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        file::load(path.as_ref(), Stored::read)
    }

    /// Reads the contents of a chunk's `.wnav` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        file::from_bytes(bytes, Stored::read)
    }

    /// Writes a `.wnav` file, as [`Nav::save`](crate::Nav::save) does.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        file::save(path.as_ref(), |out| self.stored.write(out))
    }

    /// The contents of its `.wnav` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::to_bytes(|out| self.stored.write(out))
    }
}

impl Stored {
    fn write(&self, out: &mut Writer) {
        file::write(&self.nav.data, out);
        out.add(b"CHNK", 0, &serde_json::to_vec(&self.label).expect("a label is only numbers"));
        file::write_traversals(b"CTRV", &self.traversals, out);
        out.add(b"CVOL", 0, &self.volume_ids);
        out.add(b"CJOI", 0, &self.exceptions);
        let mut chords = Vec::new();
        let runs =
            self.paths.iter().map(|path| Run::append(&mut chords, path.chords.iter().copied()));
        out.add(b"CPTH", 0, &Vec::from_iter(runs));
        out.add(b"CHRD", 0, &chords);
    }

    fn read(file: &Reader) -> Result<Chunk, Fault> {
        let nav = Nav::read(file)?;
        if !file.has(b"CHNK") {
            return Err(FormatError::NotChunk.into());
        }
        let damaged = || FormatError::Damaged("its chunk's sections do not fit together".into());
        let mut chunk = Self {
            paths: Vec::new(),
            label: serde_json::from_slice(&file.get(b"CHNK", 0)?).map_err(|_| damaged())?,
            traversals: file::read_traversals(b"CTRV", file)?,
            volume_ids: file.get(b"CVOL", 0)?,
            exceptions: file.get(b"CJOI", 0)?,
            nav,
        };
        chunk.is_sound().then_some(()).ok_or_else(damaged)?;
        chunk.paths = if file.has(b"CPTH") {
            let (runs, chords): (Vec<Run>, Vec<_>) = (file.get(b"CPTH", 0)?, file.get(b"CHRD", 0)?);
            let path = |run: &Run| Some(nav::Path::of_chords(chords.get(run.range())?.to_vec()));
            let paths = runs.iter().map(path).collect::<Option<Vec<_>>>();
            paths.filter(|it| it.len() == chunk.traversals.len()).ok_or_else(damaged)?
        } else {
            // Version 1 has none, and its borders may lie off the grid.
            for link in &mut chunk.nav.data_mut().floor.links {
                [link.from, link.to] = [link.from, link.to].map(|end| on_grid(end.into()));
            }
            chunk.traversals.iter().map(|orders| nav::Path::of(&chunk.nav.data, orders)).collect()
        };
        Ok(chunk.into_chunk())
    }

    fn is_sound(&self) -> bool {
        let (data, mut groups) =
            (&self.nav.data, self.traversals.split_inclusive(|it| it.then().is_none()));

        self.volume_ids.len() == data.volumes.volumes.len()
            && self.label.grid.side >= super::split::SMALLEST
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
