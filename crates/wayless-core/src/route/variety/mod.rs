//! Varies a route, so that agents do not run on rails: another way round, and then a smooth line
//! through the room that there is.

mod detour;
mod spread;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::pace::Pace;
use super::planning::cost_of;
use super::pull::Turn;
use super::replay::TRESPASS;
use super::{Filter, Goal, Route, Router, legs, straight};
use crate::data::{Area, Data, NONE};
use crate::dice::Dice;
use spread::Spreader;

/// A varied route may take this many times as long as the usual one, which may itself be a little
/// slower than the quickest.
const SLOWEST: f64 = 1.12;
/// Another way round may take this much of that.
const SLOWEST_WAY: f64 = 1.09;
/// A line that is too long is drawn again at each of these shares of its width.
const WIDTHS: [f32; 3] = [1.0, 0.6, 0.3];

/// Scratch memory.
#[derive(Default)]
pub(super) struct Variety {
    /// The route that is being tried.
    trial: Route,
    /// The turns of a way round, as far as its middle.
    first_half: Vec<Turn>,
    spreader: Spreader,
}

/// What no varied route may go over, but by so many times.
#[derive(Clone, Copy)]
struct Usual {
    seconds: f64,
    cost: f32,
    damage: f64,
}

impl Router {
    /// Varies the route that it holds, if the filter asks for that.
    #[inline]
    pub(super) fn vary(&mut self, data: &Data, filter: &Filter) {
        if let Some(seed) = filter.variety {
            self.vary_by(seed, data, filter);
        }
    }

    #[inline(never)]
    fn vary_by(&mut self, seed: u64, data: &Data, filter: &Filter) {
        let way = &self.route.itinerary;
        let (start, end) = (way.start, way.end());
        let goal = if way.place == NONE { Goal::Site(end) } else { Goal::Place(way.place) };
        let is_awkward = way.wades
            || filter.caution.is_desperate
            || (data.area_of(start) | data.area_of(end)).intersects(TRESPASS | Area::HAZARD);
        if is_awkward || way.steps.is_empty() || !self.journey.is_idle(data, filter, way) {
            return;
        }
        let pace = Pace::between(filter, data.for_route(start, goal), start, goal);
        let Route { seconds, damage, .. } = self.route;
        let usual = Usual { seconds, damage, cost: cost_of(&pace, start, goal, &way.steps) };
        let ends = [start.position, end.position];
        let dice = &mut Dice::new(xxh3_64_with_seed(bytemuck::cast_slice(&ends), seed));
        // Those searches could not be spread over frames, and know nothing of snags and queues.
        let caution = &filter.caution;
        if filter.budget == usize::MAX && caution.snags.is_empty() && caution.delays.is_none() {
            self.go_another_way(&pace, goal, usual, dice);
        }
        let spare = (SLOWEST * usual.seconds / self.route.seconds - 1.0) as f32;
        self.variety.spreader.survey(&pace, &self.route.itinerary, spare, dice);
        for width in WIDTHS {
            let Variety { trial, spreader, .. } = &mut self.variety;
            trial.itinerary.set(&self.route);
            spreader.spread(pace.data, width, &self.route.itinerary, &mut trial.itinerary.steps);
            straight::keep_clear(pace.data, pace.barred, start, &mut trial.itinerary.steps);
            legs::write(&pace, trial);
            if self.adopt(&pace, goal, usual, SLOWEST) {
                return;
            }
        }
    }

    /// Takes the trial for its route, if that is good enough.
    fn adopt(&mut self, pace: &Pace, goal: Goal, usual: Usual, slowest: f64) -> bool {
        let trial = &mut self.variety.trial;
        let way = &trial.itinerary;
        let is_good = trial.seconds <= slowest * usual.seconds
            && trial.damage <= usual.damage
            && !way.wades
            && cost_of(pace, way.start, goal, &way.steps) <= slowest as f32 * usual.cost
            && self.journey.is_idle(pace.data, pace.filter, way);
        if is_good {
            (trial.is_partial, trial.itinerary.revision) =
                (self.route.is_partial, self.route.itinerary.revision);
            std::mem::swap(trial, &mut self.route);
        }
        is_good
    }
}
