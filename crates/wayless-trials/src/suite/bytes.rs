//! A map builds, to the same bytes on one thread and on two, and its file loads again.

use std::num::NonZeroUsize;

use anyhow::{Context, Result, ensure};
use wayless_nav::Nav;
use wayless_world::{Level, Profile};

/// Gives the loaded copy, so that the other checks judge what a game would get.
pub(super) fn build(level: &Level, profile: &Profile, twice: bool) -> Result<Nav> {
    let on = |threads| {
        let mut options = crate::maps::whole();
        options.threads = NonZeroUsize::new(threads);
        wayless_build::build_with(level, profile, &options, |_| ())
    };
    let nav = on(1)?;
    let bytes = nav.to_bytes();
    ensure!(!twice || on(2)?.to_bytes() == bytes, "one thread and two give different bytes");
    let loaded = Nav::from_bytes(&bytes).context("its own file does not load")?;
    ensure!(loaded == nav && loaded.to_bytes() == bytes, "saving and loading changes it");
    Ok(loaded)
}
