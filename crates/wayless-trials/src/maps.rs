//! Finds the real maps. Every list is in order of name, and never empty.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use wayless_world::{Hull, Level, Profile};
use zip::ZipArchive;

use crate::cache::cached;
use crate::folders;

/// The names of the OpenArena maps that the benchmarks run on.
pub const BENCHMARK: [&str; 10] = [
    "aggressor",
    "czest3ctf",
    "oa_ctf4ish",
    "oa_dm1",
    "oa_dm3",
    "oa_dm4",
    "oa_shine",
    "oasago2",
    "q3dm6ish",
    "wrackdm17",
];

const PAKS: &str = "/usr/share/games/openarena/baseoa";

/// A map's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    /// `openarena`, `quake`, `half-life`, `mesh`, `artists`, `editor`, `variants` or `own`.
    pub collection: &'static str,
    /// The file's name without its extension. Two collections may share one.
    pub name: String,
    /// Where the file is.
    pub path: PathBuf,
}

impl Map {
    /// A file of the user's own.
    pub fn own(path: &Path) -> Self {
        Self { collection: "own", name: stem(path), path: path.into() }
    }

    /// Whether an engine can load it.
    pub fn has_referee(&self) -> bool {
        !matches!(self.collection, "mesh" | "artists")
    }

    /// The agent for `level`, which was read from this map. For a mesh it is RecastDemo's.
    pub fn profile(&self, level: &Level) -> Result<Profile> {
        let mut profile = Profile::built_in(level.profile_name())?;
        if self.collection == "mesh" {
            (profile.standing, profile.step_height) = (Hull::new(0.6, 2.0, 0.0), 0.9);
        }
        Ok(profile)
    }
}

/// For a trial that needs a mesh's jumps and volumes, as it does a game's map's.
pub fn whole() -> wayless_build::BuildOptions {
    let mut options = wayless_build::BuildOptions::default();
    (options.jumps, options.volumes) = (true, true);
    options
}

impl std::fmt::Display for Map {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.pad(&format!("{}/{}", self.collection, self.name))
    }
}

/// Every map: [`openarena`], [`quake`], [`half_life`], then [`meshes`].
pub fn all() -> Result<Vec<Map>> {
    Ok([openarena()?, quake()?, half_life()?, meshes()?].concat())
}

/// The maps of Debian's OpenArena packages, unpacked.
pub fn openarena() -> Result<Vec<Map>> {
    unpack_all(Path::new(PAKS), &folders::scratch().join("maps"))
        .context("cannot read OpenArena's maps; scripts/real-maps installs them")
}

/// The maps that [`BENCHMARK`] names.
pub fn benchmark() -> Result<Vec<Map>> {
    named(&BENCHMARK)
}

/// The OpenArena maps with these names, in the order given.
pub fn named(names: &[impl AsRef<str>]) -> Result<Vec<Map>> {
    let maps = openarena()?;
    let find = |name: &str| {
        let found = maps.iter().find(|map| map.name == name).cloned();
        found.with_context(|| format!("no pak in {PAKS} has a map called {name}"))
    };
    names.iter().map(|name| find(name.as_ref())).collect()
}

/// The area file that OpenArena ships for a map. It need not be in the map's own pak.
pub fn shipped_areas(name: &str) -> Result<Option<Vec<u8>>> {
    for pak in files(Path::new(PAKS), "pk3")?.into_iter().rev() {
        let mut archive = ZipArchive::new(BufReader::new(File::open(pak)?))?;
        if let Ok(mut areas) = archive.by_name(&format!("maps/{name}.aas")) {
            let mut bytes = Vec::new();
            io::copy(&mut areas, &mut bytes)?;
            return Ok(Some(bytes));
        }
    }
    Ok(None)
}

/// The shared Quake maps.
pub fn quake() -> Result<Vec<Map>> {
    shared("quake", "bsp")
}

/// The shared Half-Life maps.
pub fn half_life() -> Result<Vec<Map>> {
    shared("half-life", "bsp")
}

/// The shared meshes.
pub fn meshes() -> Result<Vec<Map>> {
    shared("mesh", "obj")
}

/// The shared levels that artists have made, for a person in metres.
pub fn artists() -> Result<Vec<Map>> {
    Ok([shared("artists", "glb")?, shared("artists", "gltf")?].concat())
}

/// Every shared map, with the editors' sources and the maps in other BSP formats.
pub fn every_shared() -> Result<Vec<Map>> {
    let others = [shared("editor", "map")?, shared("variants", "bsp")?];
    Ok([quake()?, half_life()?, meshes()?, others.concat()].concat())
}

fn shared(collection: &'static str, extension: &str) -> Result<Vec<Map>> {
    let paths = files(&folders::shared(&format!("maps/{collection}"))?, extension)?;
    Ok(paths.into_iter().map(|path| Map { collection, name: stem(&path), path }).collect())
}

fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    ensure!(!paths.is_empty(), "{} has no .{extension} file", folder.display());
    paths.sort();
    Ok(paths)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn unpack_all(paks: &Path, into: &Path) -> Result<Vec<Map>> {
    let mut maps = BTreeMap::new();
    // As in the game, a later pak overrides an earlier one.
    for pak in files(paks, "pk3")? {
        let found = unpack(&pak, into).with_context(|| pak.display().to_string())?;
        maps.extend(found.into_iter().map(|map| (map.name.clone(), map)));
    }
    ensure!(!maps.is_empty(), "no pak in {} has a map", paks.display());
    Ok(maps.into_values().collect())
}

fn unpack(pak: &Path, into: &Path) -> Result<Vec<Map>> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(pak)?))?;
    let is_map = |entry: &&str| entry.starts_with("maps/") && entry.ends_with(".bsp");
    let entries: Vec<_> = archive.file_names().filter(is_map).map(str::to_owned).collect();
    let unpack_one = |entry: &String| {
        let name = stem(Path::new(entry)).to_lowercase();
        let mut packed = archive.by_name(entry)?;
        // The checksum in the path keeps two versions of a map apart.
        let path = into.join(format!("{:08x}/{name}.bsp", packed.crc32()));
        let path = cached(path, |draft| {
            io::copy(&mut packed, &mut File::create(draft)?)?;
            Ok(())
        })?;
        drop(packed);
        if let Ok(mut areas) = archive.by_name(&entry.replace(".bsp", ".aas")) {
            cached(path.with_extension("aas"), |draft| {
                Ok(io::copy(&mut areas, &mut File::create(draft)?).map(drop)?)
            })?;
        }
        Ok(Map { collection: "openarena", name, path })
    };
    entries.iter().map(unpack_one).collect()
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use zip::ZipWriter;
    use zip::write::SimpleFileOptions;

    use super::*;

    fn write_pak(path: &Path, entries: &[(&str, &str)]) -> Result<()> {
        let mut pak = ZipWriter::new(File::create(path)?);
        for (name, text) in entries {
            pak.start_file(name, SimpleFileOptions::default())?;
            pak.write_all(text.as_bytes())?;
        }
        pak.finish()?;
        Ok(())
    }

    #[test]
    fn a_later_pak_overrides_a_map_that_is_already_unpacked() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let contents = || -> Result<Vec<String>> {
            let maps = unpack_all(folder.path(), &folder.path().join("unpacked"))?;
            maps.iter().map(|map| Ok(fs::read_to_string(&map.path)?)).collect()
        };
        let first = [("maps/yard.bsp", "old yard"), ("maps/hall.bsp", "hall"), ("maps/a.aas", "")];
        write_pak(&folder.path().join("pak0.pk3"), &first)?;
        assert_eq!(contents()?, ["hall", "old yard"]);
        write_pak(&folder.path().join("pak1.pk3"), &[("maps/yard.bsp", "new yard")])?;
        assert_eq!(contents()?, ["hall", "new yard"]);
        Ok(())
    }

    #[test]
    fn a_folder_without_paks_is_an_error() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let error = unpack_all(folder.path(), folder.path()).unwrap_err();
        assert!(error.to_string().ends_with("has no .pk3 file"));
        Ok(())
    }
}
