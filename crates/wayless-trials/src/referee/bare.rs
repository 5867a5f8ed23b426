//! A map without its entities, some of which would crash the referee's own game code.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xxhash_rust::xxh3::xxh3_64;

use crate::cache::cached;
use crate::folders;

const ENTITIES: &[u8] = b"{\n\"classname\" \"worldspawn\"\n}\n\0";

/// A copy of `map` whose only entity is the world.
pub(super) fn copy(map: &Path) -> Result<PathBuf> {
    let bytes = strip(super::read(map)?).with_context(|| map.display().to_string())?;
    let path = folders::scratch().join(format!("bare/{:016x}.bsp", xxh3_64(&bytes)));
    cached(path, |draft| Ok(fs::write(draft, &bytes)?))
}

/// In each format, the entities are the first lump.
fn strip(mut bytes: Vec<u8>) -> Result<Vec<u8>> {
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    let entry = if bytes.starts_with(b"IBSP") { 8..16 } else { 4..12 };
    let lump = [u32::try_from(bytes.len())?, ENTITIES.len() as u32].map(u32::to_le_bytes);
    bytes.get_mut(entry).context("the file has no header")?.copy_from_slice(lump.as_flattened());
    bytes.extend(ENTITIES);
    Ok(bytes)
}
