//! Tactical analysis: who sees and hears whom, and the spots that this makes good or bad.

mod chokes;
mod corners;
mod cover;
mod posts;
mod sight;
mod sound;
mod spots;
mod traffic;
mod ways;

use std::sync::OnceLock;

use glam::{DVec3, Vec3};
use wayless_world::{Physics, Stance};

pub use chokes::Choke;
pub use corners::Corner;
pub use cover::HiddenRoute;
pub use posts::Post;
pub use sound::Heard;
pub use spots::{Meeting, Vantage};

use crate::Nav;
use posts::Posts;
use sound::Acoustics;
use traffic::Traffic;
use ways::Ways;

/// What a level's shape means for a fight.
///
/// It works on *posts*: standing positions spread evenly over the safe floor that a player can reach.
/// Each table is made when it is first needed, and any number of threads can share them.
///
/// ```no_run
/// # let nav = wayless_nav::Nav::load("arena.wnav")?;
/// # let (me, enemy) = ([0.0, 0.0, 24.0], [300.0, 0.0, 24.0]);
/// let tactics = nav.tactics();
/// if let Some(cover) = tactics.cover(me, enemy, 3.0) {
///     assert_eq!(nav.share_seen(enemy, cover), 0.0);
/// }
/// for choke in tactics.choke_points() {
///     println!("{:.0}% of routes pass {}", 100.0 * choke.traffic, choke.position);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Tactics<'a> {
    nav: &'a Nav,
    physics: Physics<'a>,
    posts: Posts,
    ways: OnceLock<Ways>,
    views: OnceLock<Vec<Vec<u16>>>,
    traffic: OnceLock<Traffic>,
    acoustics: OnceLock<Acoustics>,
}

impl Nav {
    /// The analysis of this level. Keep it: it remembers what it has worked out.
    pub fn tactics(&self) -> Tactics<'_> {
        let (ways, views, traffic, acoustics) = Default::default();
        let (physics, posts) = (self.physics(), Posts::new(&self.data));
        Tactics { nav: self, physics, posts, ways, views, traffic, acoustics }
    }
}

impl<'a> Tactics<'a> {
    /// The level.
    pub fn nav(&self) -> &'a Nav {
        self.nav
    }

    /// Makes every table now, so that no later call pauses for one.
    pub fn prepare(&self) {
        _ = (self.ways(), self.views(), self.traffic(), self.acoustics());
    }

    fn local(&self, position: impl Into<DVec3>) -> Vec3 {
        self.nav.to_local(position.into(), Stance::Standing)
    }

    fn in_map(&self, position: Vec3) -> DVec3 {
        self.nav.to_map(position, Stance::Standing)
    }

    fn length_in_map(&self, length: f32) -> f64 {
        f64::from(length) / self.nav.data.header.frame.scale()
    }
}

/// The best few of `all`, which are each a score and a position, with no two nearer than `apart`.
fn best_apart<T>(mut all: Vec<(f32, Vec3, T)>, apart: f32, most: usize) -> Vec<(f32, Vec3, T)> {
    all.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut kept: Vec<(f32, Vec3, T)> = Vec::new();
    for one in all {
        if kept.len() < most && kept.iter().all(|other| other.1.distance(one.1) >= apart) {
            kept.push(one);
        }
    }
    kept
}
