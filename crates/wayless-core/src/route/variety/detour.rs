//! Other ways round: the quickest by a random point, pulled tight so that it no longer turns there.

use glam::{DVec2, Vec2, Vec3Swizzles};
use wayless_geom::Aabb;

use super::{SLOWEST_WAY, Usual};
use crate::data::{Area, Site};
use crate::dice::Dice;
use crate::floor::Spot;
use crate::route::pace::Pace;
use crate::route::pull::Grip;
use crate::route::{Goal, Router};
use crate::tuning::STOREY;

/// So many points are drawn, and the ways by at most so many of them searched for.
const DRAWS: usize = 12;
const SEARCHES: usize = 3;
/// Before it is pulled, a way may cost this many times what the usual one does.
const SLACKEST: f32 = 1.2;

impl Router {
    pub(super) fn go_another_way(
        &mut self,
        pace: &Pace,
        goal: Goal,
        usual: Usual,
        dice: &mut Dice,
    ) {
        let (way, limit) = (&self.route.itinerary, SLACKEST * usual.cost);
        let (start, end) = (way.start, way.end());
        let (first, mut searches) = (Aabb::from(start.position), 0);
        let span = way.steps.iter().fold(first, |all, step| all.union(&step.to.position.into()));
        let heights = [span.min.z - 2.0 * STOREY, span.max.z + 2.0 * STOREY];
        let ends = [start, end].map(|end| end.position.xy());
        for _ in 0..DRAWS {
            let point = between(ends, limit / pace.plain, dice);
            let Some(via) = floor_at(pace, point, heights, dice) else { continue };
            if self.go_by(pace, (start, via, goal), limit).is_some() {
                std::mem::swap(&mut self.route, &mut self.variety.trial);
                self.conclude(pace, start, goal);
                std::mem::swap(&mut self.route, &mut self.variety.trial);
                if self.adopt(pace, goal, usual, SLOWEST_WAY) {
                    return;
                }
            }
            searches += 1;
            if searches == SEARCHES {
                return;
            }
        }
    }

    /// Puts the steps of the way in `unfolded`.
    fn go_by(
        &mut self,
        pace: &Pace,
        (start, via, goal): (Site, Site, Goal),
        limit: f32,
    ) -> Option<()> {
        let state = self.journey.first_state(pace.data, pace.filter);
        let (pace, search) = (&pace.in_state(state).with_doors_shut(), &mut self.search);
        let (turns, mut left) = (&mut self.puller.turns, limit);
        for (from, to, half) in
            [(start, Goal::Site(via), &mut self.variety.first_half), (via, goal, turns)]
        {
            search.begin(pace, from, to, left);
            (search.advance(pace, &mut { usize::MAX }) && search.arrives()).then_some(())?;
            search.trace(pace, half);
            left -= search.least;
        }
        self.variety.first_half.last_mut()?.grip = Grip::Loose;
        self.puller.turns.splice(..1, self.variety.first_half.drain(..));
        self.unfolded.clear();
        self.puller.pull(pace, true, &mut self.unfolded);
        let is_slack = self.unfolded.iter().any(|step| step.to == via);
        (!is_slack).then_some(())
    }
}

/// A point of the ellipse within which a way between two ends is no longer than `length`.
fn between([from, to]: [Vec2; 2], length: f32, dice: &mut Dice) -> Vec2 {
    let (along, apart) = (to - from).normalize_and_length();
    let (major, minor) = (length.max(apart), (length * length - apart * apart).max(0.0).sqrt());
    let [x, y] = [(); 2].map(|()| dice.share() as f32 - 0.5);
    from.midpoint(to) + along * x * major + along.perp() * y * minor * (1.0 - 4.0 * x * x).sqrt()
}

/// Plain floor at `point`, on any one storey between two heights.
fn floor_at(pace: &Pace, point: Vec2, [low, high]: [f32; 2], dice: &mut Dice) -> Option<Site> {
    let (floor, mut found, mut count) = (&pace.data.floor, None, 0.0);
    let column = Aabb { min: point.extend(low), max: point.extend(high) };
    pace.data.sectors_touching(&column, |sector| {
        let own = &floor.sectors[sector as usize];
        let is_plain = own.reachable != 0 && !own.area.intersects(pace.barred | Area::WATER);
        if is_plain && floor.holds(sector, point.into()) {
            count += 1.0;
            found = if dice.share() * count < 1.0 { Some(sector) } else { found };
        }
    });
    Some(pace.data.footing_at(Spot { sector: found?, point: DVec2::from(point) }).site())
}
