//! The options that add to what a walking character needs.

use anyhow::{Result, ensure};
use clap::Args;

use crate::{BuildOptions, Nav};

pub(crate) const NO_JUMPS: &str = "this was built without jumps and drops";

#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "Building a map")]
pub(crate) struct Extras {
    /// Gives a mesh its jumps and drops; a game's map always has them
    #[arg(long)]
    pub(crate) jumps: bool,
    /// Gives a mesh volumes, for flight, waypoints and leaks; a game's map always has them
    #[arg(long)]
    pub(crate) volumes: bool,
}

impl Extras {
    pub(crate) const JUMPS: Self = Self { jumps: true, volumes: false };
    #[cfg(feature = "view")]
    pub(crate) const VOLUMES: Self = Self { jumps: false, volumes: true };

    pub(crate) fn and(self, other: Self) -> Self {
        Self { jumps: self.jumps || other.jumps, volumes: self.volumes || other.volumes }
    }

    pub(crate) fn options(self) -> BuildOptions {
        let mut options = BuildOptions::default();
        (options.jumps, options.volumes) = (self.jumps, self.volumes);
        options
    }

    /// Fails unless `nav` has them.
    pub(crate) fn require(self, nav: &Nav) -> Result<()> {
        ensure!(!self.jumps || nav.has_jumps(), "{NO_JUMPS}\n  build the map with --jumps");
        Ok(if self.volumes { nav.require_volumes() } else { Ok(()) }?)
    }
}
