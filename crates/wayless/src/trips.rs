//! Many simulated trips between random ends.

mod together;

use fastrand::Rng;
use glam::DVec3;
use rayon::prelude::*;

pub use together::random_trips_together;

use crate::world::Game;
use crate::{Area, Ending, Filter, Nav, Observation, Query, Route, Target, Trip};

/// A trip is given up after so many pairs of ends with no route.
const MAX_DRAWS: usize = 256;
/// The time between two points of a path.
const PATH_SECONDS: f64 = 0.1;

/// The outcome of [`random_trips`] or [`random_trips_together`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Trips {
    /// Each trip's start and goal, and its record. A path keeps about ten points a second.
    pub trips: Vec<([DVec3; 2], Trip)>,
    /// How many agents set out together.
    pub agents: usize,
}

/// Steers an agent along `count` random routes under the game's physics, on all cores.
///
/// Half the ends are places, and half are anywhere on reachable floor. Only pairs that have a route
/// and start neither in a hazard nor inside a mover count, so a map with hardly any gives fewer trips. The result
/// depends on `seed`, and not on the number of threads.
///
/// ```
/// let nav = wayless::build(&wayless::demo_level(), &wayless::Profile::built_in("quake3")?)?;
/// let trips = wayless::random_trips(&nav, 4, 1, &wayless::Filter::default());
/// assert_eq!(trips.count(wayless::Ending::Arrived), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn random_trips(nav: &Nav, count: usize, seed: u64, filter: &Filter) -> Trips {
    let mut seeds = Rng::with_seed(seed);
    let seeds: Vec<u64> = (0..count).map(|_| seeds.u64(..)).collect();
    let run = |query: &mut Query, &seed: &u64| {
        let [from, to] = draw_ends(nav, query, filter, &mut Rng::with_seed(seed))?;
        let mut trip = nav.simulate(from, to, filter).ok()?;
        trip.path = thinned(&trip.path, nav.profile().movement.tick.into());
        Some(([from.position(), to.position()], trip))
    };
    let trips = seeds.par_iter().map_init(|| nav.query(), run).flatten_iter().collect();
    Trips { trips, agents: 1 }
}

impl Trips {
    /// How many ended so.
    pub fn count(&self, ending: Ending) -> usize {
        self.records().filter(|trip| trip.ending == ending).count()
    }

    /// Among those that arrived, the median of the time taken over the time predicted.
    pub fn median_time_ratio(&self) -> Option<f64> {
        let arrived = self.records().filter(|trip| trip.ending == Ending::Arrived);
        let mut ratios: Vec<_> = arrived.map(|it| it.seconds / it.predicted_seconds).collect();
        ratios.sort_by(f64::total_cmp);
        ratios.get(ratios.len() / 2).copied()
    }

    /// For each trip that did more damage than its route promised, how much more, up to a death.
    pub fn excess_damage(&self) -> impl Iterator<Item = f64> {
        let excess = self.records().map(|trip| trip.damage.min(100.0) - trip.predicted_damage);
        excess.filter(|&excess| excess > 0.0)
    }

    fn records(&self) -> impl Iterator<Item = &Trip> {
        self.trips.iter().map(|(_, trip)| trip)
    }
}

fn draw_ends(nav: &Nav, query: &mut Query, filter: &Filter, rng: &mut Rng) -> Option<[Target; 2]> {
    (0..MAX_DRAWS).find_map(|_| {
        let [from, to] = [draw_end(nav, rng)?, draw_end(nav, rng)?];
        let route = query.route(from, to, filter).ok()?;
        (route.seconds > 0.0 && !route.is_partial && !starts_badly(nav, route))
            .then_some([from, to])
    })
}

fn draw_end(nav: &Nav, rng: &mut Rng) -> Option<Target> {
    let places = nav.places();
    if rng.bool() && !places.is_empty() {
        // A `usize` would draw other numbers on a machine of another width.
        return Some((&places[rng.u32(..places.len() as u32) as usize]).into());
    }
    nav.random_position(|| rng.f64()).map(Target::from)
}

/// Whether a route starts where no player can be when the map begins, or none would stay.
fn starts_badly(nav: &Nav, route: &Route) -> bool {
    let Some(leg) = route.legs.first() else { return false };
    let sector = nav.locate_as(leg.stance, leg.from).sector().and_then(|id| nav.sector(id));
    let (game, mut seen) = (Game::new(nav.physics()), Observation::new(leg.from, DVec3::ZERO));
    seen.stance = leg.stance;
    let (position, _) = seen.to_local(nav);
    let mut movers = nav.physics().scene().movers.iter().zip(game.offsets());
    sector.is_some_and(|it| it.area().contains(Area::HAZARD))
        || movers.any(|(mover, offset)| {
            offset.is_some_and(|offset| mover.body.holds(position - offset, leg.stance))
        })
}

fn thinned(path: &[DVec3], tick: f64) -> Vec<DVec3> {
    let stride = (PATH_SECONDS / tick).round().max(1.0) as usize;
    let is_kept = |index: &usize| index.is_multiple_of(stride) || index + 1 == path.len();
    (0..path.len()).filter(is_kept).map(|index| path[index]).collect()
}
