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

use std::sync::{Arc, OnceLock};

use glam::{DVec3, Vec3};
use wayless_world::Stance;

pub use chokes::Choke;
pub use corners::Corner;
pub use cover::HiddenRoute;
pub use posts::Post;
pub use sound::Heard;
pub use spots::{Meeting, Vantage};

use crate::nav::Source;
use crate::{Nav, Query, Vector};
use posts::Posts;
use sound::Acoustics;
use traffic::Traffic;
use ways::Ways;

/// What a level's shape means for a fight.
///
/// It works on *posts*: standing positions spread evenly over the safe floor that a player can reach.
/// Each table is made when it is first needed, and clones and threads share them.
///
/// If it is made from a [`World`](crate::World), the posts and their tables are of that world as it
/// was then. Cover, hidden routes and what is heard go by the world as it is now.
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
#[derive(Clone)]
pub struct Tactics {
    /// As it was when the analysis was made.
    nav: Nav,
    source: Source,
    posts: Arc<Posts>,
    tables: Arc<Tables>,
}

#[derive(Default)]
struct Tables {
    ways: OnceLock<Ways>,
    views: OnceLock<Vec<Vec<u16>>>,
    traffic: OnceLock<Traffic>,
    acoustics: OnceLock<Acoustics>,
}

impl Nav {
    /// The analysis of this level. Keep it: it remembers what it has worked out.
    pub fn tactics(&self) -> Tactics {
        let (posts, tables) = (Posts::new(&self.data).into(), Arc::default());
        Tactics { nav: self.clone(), source: self.source(), posts, tables }
    }
}

impl Tactics {
    /// The level, as it was when the analysis was made.
    pub fn nav(&self) -> &Nav {
        &self.nav
    }

    /// The level or, if the analysis was made from a [`World`](crate::World), that world as it is now.
    pub fn now(&self) -> Nav {
        self.source.now().into_owned()
    }

    /// A [`Query`] on the level or the world that the analysis was made from.
    pub fn query(&self) -> Query {
        Query::of(self.source.clone())
    }

    /// Makes every table now, so that no later call pauses for one.
    pub fn prepare(&self) {
        _ = (self.ways(), self.views(), self.traffic(), self.acoustics());
    }

    fn local<S>(&self, position: impl Vector<S>) -> Vec3 {
        self.nav.to_local(position.to_dvec3(), Stance::Standing)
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
