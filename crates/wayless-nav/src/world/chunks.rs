//! Chunks that come and go.

use super::{ChangeError, Workshop, World};
use crate::nav::Footprint;
use crate::{Change, Chunk, ChunkError};

impl World {
    /// A world whose level is some chunks, to which more can be added.
    pub fn of_chunks<'a>(chunks: impl IntoIterator<Item = &'a Chunk>) -> Result<Self, ChunkError> {
        let mut chunks = chunks.into_iter().peekable();
        let first = &chunks.peek().ok_or(ChunkError::Nothing)?.stored;
        let mut world = Self::new(first.bare_level());
        world.workshop.label = Some(first.label);
        chunks.try_for_each(|chunk| world.add_chunk(chunk)).map_err(|_| ChunkError::Mismatch)?;
        Ok(world)
    }

    /// Puts a chunk in a world [of chunks](World::of_chunks), in place of any that has its index.
    ///
    /// It takes the same time however many are loaded. All that was put in the world stays.
    pub fn add_chunk(&mut self, chunk: &Chunk) -> Result<(), ChangeError> {
        let label = self.workshop.label.ok_or(ChangeError::NotOfChunks)?;
        if !chunk.stored.fits(&label, self.workshop.patchwork.base()) {
            return Err(ChangeError::Mismatch);
        }
        self.revise(|shop| {
            (Change::Chunk(chunk.index()), shop.put_chunk(chunk.index(), Some(chunk)))
        });
        Ok(())
    }

    /// Takes out the chunk with this [index](Chunk::index).
    pub fn remove_chunk(&mut self, index: [i32; 2]) -> Result<(), ChangeError> {
        self.workshop.patchwork.chunk(index).ok_or(ChangeError::Unknown)?;
        self.revise(|shop| (Change::Chunk(index), shop.put_chunk(index, None)));
        Ok(())
    }

    /// The chunks that are in it, in the order of their indices.
    pub fn loaded_chunks(&self) -> impl ExactSizeIterator<Item = &Chunk> + Clone {
        self.workshop.patchwork.nav.annex.chunks.values()
    }
}

impl Workshop {
    /// New floor spoils no route, so only a chunk that goes leaves a footprint.
    fn put_chunk(&mut self, index: [i32; 2], chunk: Option<&Chunk>) -> Option<Footprint> {
        let gone = self.patchwork.remove_chunk(index);
        chunk.into_iter().for_each(|chunk| self.patchwork.add_chunk(chunk));
        let reach = chunk.map(|chunk| chunk.stored.label.reach()).or(gone)?;
        self.renew_docks_near(&reach);
        gone.map(Footprint::from)
    }
}
