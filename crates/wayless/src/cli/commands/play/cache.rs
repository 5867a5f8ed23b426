//! Builds a server's map, or takes it from the last time.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use wayless_core::file::Replacement;
use xxhash_rust::xxh3::xxh3_64;

use crate::Nav;
use crate::arena::MapFile;
use crate::cli::terminal;

pub(super) fn usual_folder() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("wayless"))
}

/// A cache that cannot be read or written costs only time.
pub(super) fn load(map: &MapFile, folder: Option<&Path>) -> Result<Nav> {
    // Nothing that the server wrote goes into the file's name.
    let rules = format!("{} {}", env!("CARGO_PKG_VERSION"), serde_json::to_string(&map.profile)?);
    let name = format!("{:016x}-{:016x}.wnav", xxh3_64(&map.bytes), xxh3_64(rules.as_bytes()));
    if let Some(nav) = folder.and_then(|folder| Nav::load(folder.join(&name)).ok()) {
        return Ok(nav);
    }
    terminal::note(&format!("building {}", map.name));
    let mut level = wayless_import::from_bytes(&format!("{}.bsp", map.name), &map.bytes)?;
    level.gravity = None;
    let nav = crate::build(&level, &map.profile)?;
    let keep = |folder: &Path| -> Result<()> {
        fs::create_dir_all(folder)?;
        // Whatever has this name is a build of ours, however damaged.
        let mut file = Replacement::default();
        nav.draft(&mut file, &folder.join(&name))?;
        Ok(file.commit()?)
    };
    if let Some(Err(error)) = folder.map(keep) {
        terminal::note(&format!("warning: the map cannot be kept in the cache: {error}"));
    }
    Ok(nav)
}
