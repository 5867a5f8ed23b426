//! A map, made ready to be measured beside any peer.

use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::Result;
use glam::DVec3;
use wayless_build::{BuildOptions, Stage};
use wayless_nav::Nav;
use wayless_trials::maps::Map;
use wayless_trials::recast::{self, Queries};
use wayless_trials::referee::{self, Referee, Sampling};
use wayless_world::{Level, Profile, Stance};

use super::queries;

pub(super) struct Subject {
    pub(super) level: Level,
    pub(super) profile: Profile,
    /// What a peer builds from.
    pub(super) triangles: Vec<[DVec3; 3]>,
    pub(super) nav: Nav,
    /// The seconds from the level to linked sectors.
    pub(super) surface: f64,
    pub(super) queries: Queries,
}

impl Subject {
    pub(super) fn new(map: &Map, repeats: u32) -> Result<Self> {
        eprintln!("measuring {map}");
        let level = wayless_import::read(&map.path)?;
        let (profile, triangles) = (map.profile(&level)?, recast::triangles(&level)?);
        let referee = Referee::new(&map.path, Stance::Standing)?;
        let standing = referee.sample(&referee::spawns(&level), Sampling::default())?.standing;
        let (nav, surface) = build(&level, &profile, repeats)?;
        let queries = queries::choose(&nav, standing);
        Ok(Self { level, profile, triangles, nav, surface, queries })
    }
}

/// Builds on one thread, and gives the best time from the level to linked sectors.
fn build(level: &Level, profile: &Profile, repeats: u32) -> Result<(Nav, f64)> {
    let (mut options, mut best) = (BuildOptions::default(), f64::INFINITY);
    options.threads = Some(NonZeroUsize::MIN);
    let mut once = || {
        let mut began = Instant::now();
        wayless_build::build_with(level, profile, &options, |stage| match stage {
            Stage::Surface => began = Instant::now(),
            Stage::Volumes => best = best.min(began.elapsed().as_secs_f64()),
            _ => {}
        })
    };
    let nav = (1..repeats).try_fold(once()?, |_, _| once())?;
    Ok((nav, best))
}
