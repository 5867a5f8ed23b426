//! Builds a level as chunks, and writes them in place of all the chunks that a folder had.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use wayless_core::file::Replacement;

use crate::cli::destination::Outputs;
use crate::cli::progress::{Progress, Seconds};
use crate::cli::source::Source;
use crate::export::Author;
use crate::{Chunk, ChunkBuilder, FileError, FormatError, Nav, Stage, World};

/// Also gives the level that they make. What lies inside a game's map is a question about all of
/// it, so that is built whole.
pub(super) fn build(source: &Source, size: f64, turns: bool) -> Result<(Vec<Chunk>, Nav, Seconds)> {
    let (mut progress, (level, profile)) = (Progress::new(&source.name()), &source.read()?);
    let options = source.announce(level, profile, turns, &progress);
    let mut build = || {
        let builder = ChunkBuilder::new(level, profile, size, &options)?;
        if !builder.is_for_mesh() {
            let nav = crate::build_with(level, profile, &options, |stage| progress.begin(stage))?;
            return anyhow::Ok((nav.chunks(size)?, nav));
        }
        progress.begin(Stage::Surface);
        let chunks = source.on_threads(|| builder.build_all())??;
        let nav = World::of_chunks(&chunks)?.nav().clone();
        Ok((chunks, nav))
    };
    let (chunks, nav) = build().with_context(|| source.name())?;
    Ok((chunks, nav, progress.finish()))
}

/// Gives what it wrote in words, and in bytes.
pub(super) fn save(chunks: &[Chunk], folder: &Path, outputs: Outputs) -> Result<(String, usize)> {
    let (name, is_new) = (|| folder.display().to_string(), !folder.exists());
    fs::create_dir_all(folder).with_context(name)?;
    let written = replace(chunks, folder, outputs);
    if written.is_err() && is_new {
        _ = fs::remove_dir(folder);
    }
    Ok((format!("{} ({} chunks)", name(), chunks.len()), written?))
}

fn replace(chunks: &[Chunk], folder: &Path, mut outputs: Outputs) -> Result<usize> {
    let entries = folder.read_dir().with_context(|| folder.display().to_string())?;
    let mut others: BTreeSet<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    let (mut files, mut length) = (Replacement::default(), 0);
    for chunk in chunks {
        let (path, bytes) = (folder.join(file_name(chunk.index())), chunk.to_bytes());
        outputs.claim(&path)?.draft(&mut files, &bytes)?;
        others.remove(&path);
        length += bytes.len();
    }
    for path in others.iter().filter(|path| is_chunk(path) && !outputs.is_input(path)) {
        files.remove(path);
    }
    files.commit()?;
    Ok(length)
}

fn file_name([column, row]: [i32; 2]) -> String {
    format!("{column}_{row}.wnav")
}

/// Whether a build left it. A whole level may have such a name, and a chunk under another is a copy.
fn is_chunk(path: &Path) -> bool {
    let index = || {
        let (column, row) = path.file_stem()?.to_str()?.split_once('_')?;
        Some([column.parse().ok()?, row.parse().ok()?])
    };
    index().is_some_and(|index| path.ends_with(file_name(index)))
        && Author::of(path, None).is_ok_and(|author| author == Author::Wayless)
        && !matches!(Chunk::load(path), Err(FileError::Format { cause: FormatError::NotChunk, .. }))
}
