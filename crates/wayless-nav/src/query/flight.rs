//! Routes through the air, for an agent that flies.
//!
//! Any straight move within a volume is safe, so a search over the overlaps gives a chain of
//! volumes, and the route turns once in each overlap. Those turns are then pulled tight.

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;
use wayless_core::data::{CLEARANCE, MEDIA, TOLERANCE};
use wayless_core::route::straight_leg;
use wayless_core::search::Paths;
use wayless_geom::{Aabb, Plane, Polytope};
use wayless_world::Stance;

use crate::{End, IntoTarget, Leg, LegKind, Nav, Route, RouteError, Target, Volume, VolumeId};

/// A flight turns this far inside an overlap, in local units, where that is wide enough.
const BERTH: f64 = 1.0;

/// The corners of a convex place to turn in, and the point in it that is chosen.
#[derive(Clone)]
struct Turn {
    corners: Vec<DVec3>,
    at: DVec3,
}

impl Nav {
    /// A short way through the air for the standing hull, in legs of kind [`LegKind::Fly`].
    ///
    /// It keeps out of water and hazards, takes the level as it was built, and goes through doors
    /// as if they were open. It is timed at the run speed. The game itself flies the legs.
    /// The level must [have volumes](Nav::has_volumes).
    pub fn fly<A, B>(
        &self,
        from: impl IntoTarget<A>,
        to: impl IntoTarget<B>,
    ) -> Result<Route, RouteError> {
        self.require_volumes().or(Err(RouteError::NoVolumes))?;
        let (from, starts) =
            self.aloft(from.into_target()).ok_or(RouteError::OffMap(End::Start))?;
        let (to, goals) = self.aloft(to.into_target()).ok_or(RouteError::OffMap(End::Goal))?;
        let mut turns =
            self.search_air((from, &starts), (to, &goals)).ok_or(RouteError::Unreachable)?;
        for _ in 0..8 {
            self.pull(&mut turns);
        }
        let mut points = self.shortcuts(&self.arched(&turns));
        self.lower(&mut points);
        let points = points.into_iter().map(|at| self.to_map(at, Stance::Standing));
        let leg = |(from, to): (DVec3, DVec3)| {
            let (kind, seconds) = (LegKind::Fly, from.distance(to) / self.profile().run_speed);
            (from != to).then_some(straight_leg(kind, Stance::Standing, [from, to], seconds))
        };
        let legs: Vec<Leg> = points.clone().zip(points.skip(1)).filter_map(leg).collect();
        let length = legs.iter().fold(0.0, |sum, leg| sum + leg.from.distance(leg.to));
        let mut route = Route::default();
        (route.legs, route.length, route.seconds) =
            (legs, length, length / self.profile().run_speed);
        Ok(route)
    }

    /// A position on a mesh's floor has the hull's rim in any slope or stair. This lifts it out.
    fn out_of_the_slope(&self, position: DVec3) -> DVec3 {
        let (data, point) = (&self.data, self.to_local(position, Stance::Standing));
        let solids = data.scene.solids(Stance::Standing);
        let is_sunk = point.is_finite()
            && solids.is_solid(point, 0.0)
            && !data.is_in_solid(Stance::Standing, point, 0.0);
        let fall = || solids.trace(point + Vec3::Z * self.physics().hover(), point, CLEARANCE);
        let rest = is_sunk.then(fall).filter(|fall| !fall.started_solid);
        rest.map_or(position, |rest| self.to_map(rest.end, Stance::Standing))
    }

    /// An end in local coordinates, and the volumes that hold it. One that is too near a floor or
    /// a wall for the hull, as an item is, moves to the nearest floor.
    fn aloft(&self, end: Target) -> Option<(DVec3, Vec<VolumeId>)> {
        let holding = |position: DVec3| {
            let position = self.out_of_the_slope(position);
            let mut ids = self.locate(position).volumes().to_vec();
            ids.retain(|&id| self.volume(id).is_some_and(|volume| is_airy(&volume)));
            // A position on the floor, or within the tolerance of it, must not start in it.
            let point = self.to_local(position, Stance::Standing).as_dvec3();
            let lifted = [0.0, CLEARANCE, TOLERANCE + CLEARANCE]
                .map(|lift| point + DVec3::Z * f64::from(lift));
            let solids = self.data.scene.solids(Stance::Standing);
            let point = lifted
                .into_iter()
                .find(|at| !solids.is_solid(at.as_vec3(), -CLEARANCE / 2.0))
                .unwrap_or(point);
            (!ids.is_empty()).then_some((point, ids))
        };
        let near = || holding(self.nearest(end.position(), self.profile().standing.height)?);
        holding(end.position()).or_else(near)
    }

    /// The two ends, and between them a turn in each overlap of the chain that A* finds.
    fn search_air(
        &self,
        (start, starts): (DVec3, &[VolumeId]),
        (goal, goals): (DVec3, &[VolumeId]),
    ) -> Option<Vec<Turn>> {
        let fixed = |at| Turn { corners: vec![at], at };
        // For each volume, the turn by which the search has come into it.
        let mut entries: FxHashMap<_, _> =
            starts.iter().map(|id| (id.0 as usize, fixed(start))).collect();
        let mut paths = Paths::new(self.data.volume_limit());
        starts.iter().for_each(|id| _ = paths.offer([id.0 as usize; 2], 0.0, 0.0));
        while let Some(index) = paths.settle() {
            let (volume, at, length) =
                (Volume { nav: self, id: index as u32 }, entries[&index].at, paths.costs[index]);
            if goals.contains(&volume.id()) && self.lift(at, goal).is_some() {
                let chain = paths.way_back(index).map(|it| entries[&it].clone());
                let mut turns: Vec<Turn> = [fixed(goal)].into_iter().chain(chain).collect();
                turns.reverse();
                return Some(turns);
            }
            for other in self.air_near(volume.data().extent.grown(Vec3::splat(TOLERANCE))) {
                let next = other.id as usize;
                // No turn in it can make the way there shorter than the way here.
                if paths.is_settled(next) || paths.costs[next] <= length {
                    continue;
                }
                let then = goals.contains(&other.id()).then_some(goal);
                let Some(turn) = self.turn_in(meeting(&volume, &other), at, goal, then) else {
                    continue;
                };
                let (length, rest) = (length + at.distance(turn.at) as f32, turn.at.distance(goal));
                if paths.offer([index, next], length, rest as f32) {
                    entries.insert(next, turn);
                }
            }
        }
        None
    }

    /// A ground volume holds the bumps of its floor, so a move near that floor is also traced.
    fn turn_in(
        &self,
        mut corners: Vec<DVec3>,
        from: DVec3,
        goal: DVec3,
        then: Option<DVec3>,
    ) -> Option<Turn> {
        corners.sort_by(|a, b| {
            a.to_array().partial_cmp(&b.to_array()).unwrap_or(std::cmp::Ordering::Equal)
        });
        corners.dedup();
        let middle = corners.iter().sum::<DVec3>() / corners.len() as f64;
        corners.iter_mut().for_each(|corner| *corner = corner.move_towards(middle, BERTH));
        let top = corners.iter().copied().max_by(|a, b| a.z.total_cmp(&b.z))?;
        let mut turn = Turn { corners, at: middle };
        let is_clear =
            |&at: &DVec3| self.is_clear(from, at) && then.is_none_or(|to| self.is_clear(at, to));
        let best = turn.best_between(from, goal);
        let choices = [best, best.lerp(middle, 0.25), middle, top];
        let is_near = |&at: &DVec3| {
            self.lift(from, at).is_some() && then.is_none_or(|to| self.lift(at, to).is_some())
        };
        turn.at =
            choices.into_iter().find(is_clear).or_else(|| choices.into_iter().find(is_near))?;
        Some(turn)
    }

    fn pull(&self, turns: &mut [Turn]) {
        for index in 1..turns.len() - 1 {
            let (before, after) = (turns[index - 1].at, turns[index + 1].at);
            let best = turns[index].best_between(before, after);
            if self.is_clear(before, best) && self.is_clear(best, after) {
                turns[index].at = best;
            }
        }
    }

    /// The turns, with a rise and a descent round each move that must be lifted.
    fn arched(&self, turns: &[Turn]) -> Vec<DVec3> {
        let mut points = vec![turns[0].at];
        for (from, to) in turns.windows(2).map(|pair| (pair[0].at, pair[1].at)) {
            let lift = self.lift(from, to).unwrap_or_default();
            points.extend([from + lift, to + lift, to]);
        }
        points.dedup();
        points
    }

    /// How far a move within one volume must be raised to clear the bumps of its floor.
    fn lift(&self, from: DVec3, to: DVec3) -> Option<DVec3> {
        let step = DVec3::Z * self.profile().step_height * self.data.header.frame.scale();
        let clears = |&lift: &DVec3| {
            [[from + lift, to + lift], [from, from + lift], [to + lift, to]]
                .into_iter()
                .all(|[from, to]| self.is_free(from, to))
        };
        let raised = || [0.5, 1.0, 2.0].map(|steps| step * steps).into_iter().find(clears);
        self.is_clear(from, to).then_some(DVec3::ZERO).or_else(raised)
    }

    /// The turns that cannot be left out.
    fn shortcuts(&self, turns: &[DVec3]) -> Vec<DVec3> {
        let (mut points, mut from) = (vec![turns[0]], 0);
        while from + 1 < turns.len() {
            let start = turns[from];
            let is_straight = |&to: &usize| self.is_free(start, turns[to]);
            from = (from + 2..turns.len()).rfind(is_straight).unwrap_or(from + 1);
            points.push(turns[from]);
        }
        points
    }

    /// An arch is higher than it need be, so each turn slides along its legs while both are free.
    fn lower(&self, points: &mut [DVec3]) {
        let solids = self.data.scene.solids(Stance::Standing);
        for index in 1..points.len().saturating_sub(1) {
            let (before, after) = (points[index - 1], points[index + 1]);
            for (end, halvings) in
                [before, after].into_iter().flat_map(|end| (1..6).map(move |it| (end, it)))
            {
                let at = points[index].lerp(end, 0.5_f64.powi(halvings));
                if !solids.is_solid(at.as_vec3(), -CLEARANCE)
                    && self.is_free(before, at)
                    && self.is_free(at, after)
                {
                    points[index] = at;
                }
            }
        }
    }

    fn is_free(&self, from: DVec3, to: DVec3) -> bool {
        self.is_clear(from, to) && self.is_in_air(from, to)
    }

    fn is_clear(&self, from: DVec3, to: DVec3) -> bool {
        let solids = self.data.scene.solids(Stance::Standing);
        let trace = solids.trace(from.as_vec3(), to.as_vec3(), 0.0);
        !trace.started_solid && trace.fraction >= 1.0
    }

    /// The dry and safe volumes whose boxes touch `bounds`.
    fn air_near(&self, bounds: Aabb) -> Vec<Volume<'_>> {
        let mut found = Vec::new();
        self.data
            .volumes_touching(Stance::Standing, &bounds, |id| found.push(Volume { nav: self, id }));
        found.retain(is_airy);
        found
    }

    /// Whether dry and safe volumes cover a line from end to end.
    fn is_in_air(&self, from: DVec3, to: DVec3) -> bool {
        let clip = |[enter, leave]: [f64; 2], plane: Plane| {
            let [a, b] = [from, to].map(|end| plane.distance_to(end) - f64::from(CLEARANCE));
            match (a > 0.0, b > 0.0) {
                (true, true) => None,
                (true, false) => Some([enter.max(a / (a - b)), leave]),
                (false, true) => Some([enter, leave.min(a / (a - b))]),
                (false, false) => Some([enter, leave]),
            }
        };
        let span = |volume: &Volume| volume.planes().try_fold([0.0, 1.0], clip);
        let mut spans: Vec<_> =
            self.air_near(Aabb::around([from, to])).iter().filter_map(span).collect();
        spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let extend = |reach: f64, &[enter, leave]: &[f64; 2]| {
            if enter <= reach { reach.max(leave) } else { reach }
        };
        spans.iter().fold(0.0, extend) >= 1.0
    }
}

/// The corners of the space in which one passes from `own` into `other`; none if they are apart.
///
/// A gravity plane is rounded away from its ledge, so volumes that join may not quite touch.
fn meeting(own: &Volume, other: &Volume) -> Vec<DVec3> {
    let (tolerance, extents) = (f64::from(TOLERANCE), [own, other].map(|it| it.data().extent));
    let is_apart = |volume: &Volume, extent: Aabb| {
        volume.planes().any(|plane| plane.advanced(tolerance).clears(&extent))
    };
    if is_apart(own, extents[1]) || is_apart(other, extents[0]) {
        return Vec::new();
    }
    let shared = |growth: f64| {
        let planes = own.planes().chain(other.planes().map(|plane| plane.advanced(growth)));
        Some(Polytope::new(&planes.collect::<Vec<_>>())).filter(|it| !it.is_empty())
    };
    let near = shared(tolerance).map(|near| shared(0.0).unwrap_or(near));
    near.map_or_else(Vec::new, |it| it.corners().collect())
}

fn is_airy(volume: &Volume) -> bool {
    !volume.area().intersects(MEDIA)
}

impl Turn {
    /// About the point that makes the way from `from` to `to` shortest. It only ever moves towards
    /// a corner, so it stays inside.
    fn best_between(&self, from: DVec3, to: DVec3) -> DVec3 {
        let length = |at: DVec3| at.distance(from) + at.distance(to);
        let mut at = self.at;
        for _ in 0..16 {
            let uphill = (at - from).normalize_or_zero() + (at - to).normalize_or_zero();
            let lowest = self.corners.iter().min_by(|a, b| a.dot(uphill).total_cmp(&b.dot(uphill)));
            let tries =
                (0..10).map(|halvings| at.lerp(*lowest.unwrap_or(&at), 0.5_f64.powi(halvings)));
            match tries.min_by(|&a, &b| length(a).total_cmp(&length(b))) {
                Some(next) if length(next) < length(at) => at = next,
                _ => break,
            }
        }
        at
    }
}
