//! What each file in a folder was last built from, so that an unchanged map can be skipped.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::Result;
use wayless_core::file::Replacement;
use xxhash_rust::xxh3::xxh3_64;

use crate::cli::source::Source;
use crate::{Level, Nav, Profile};

const NAME: &str = ".wayless-built.json";

pub(super) struct Ledger {
    folder: PathBuf,
    /// For each output, the hashes of what it was made of and of itself.
    entries: Mutex<BTreeMap<String, [u64; 2]>>,
}

/// The hash of all that a build depends on.
pub(super) fn recipe((level, profile): &(Level, Profile), turns: bool, source: &Source) -> u64 {
    let Level { hash, provenance, name, game, places, annotations, .. } = level;
    let version = env!("CARGO_PKG_VERSION");
    let options = (turns, source.extras.options(), &source.hulls.more);
    let inputs = (version, hash, provenance, name, game, places, annotations, profile, options);
    xxh3_64(format!("{inputs:?}").as_bytes())
}

impl Ledger {
    /// One that is missing or damaged only costs the time to build everything.
    pub(super) fn open(folder: &Path) -> Self {
        let entries = std::fs::read(folder.join(NAME)).ok();
        let entries = entries.and_then(|bytes| serde_json::from_slice(&bytes).ok());
        Self { folder: folder.into(), entries: Mutex::new(entries.unwrap_or_default()) }
    }

    /// The file `output`, if it is just what `recipe` gave the last time.
    pub(super) fn unchanged(&self, output: &Path, recipe: u64) -> Option<Nav> {
        let [known, hash] = *self.entries.lock().ok()?.get(&*output.to_string_lossy())?;
        let bytes = (known == recipe).then(|| std::fs::read(self.folder.join(output)).ok())??;
        (xxh3_64(&bytes) == hash).then(|| Nav::from_bytes(&bytes).ok())?
    }

    /// Written at once, so that a run that is killed loses only the maps in hand.
    pub(super) fn record(&self, output: &Path, recipe: u64, bytes: &[u8]) -> Result<()> {
        let mut entries = self.entries.lock().expect("no panic holds the lock");
        entries.insert(output.to_string_lossy().into_owned(), [recipe, xxh3_64(bytes)]);
        let mut file = Replacement::default();
        file.write(&self.folder.join(NAME), &serde_json::to_vec(&*entries)?)?;
        Ok(file.commit()?)
    }
}
