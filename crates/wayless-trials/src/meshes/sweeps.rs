//! Has parry sweep a capsule along routes.

use std::collections::BTreeSet;

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use parry3d_f64::math::{Pose, Vector};
use parry3d_f64::query::{PointQuery, Ray, RayCast, ShapeCastOptions, cast_shapes};
use parry3d_f64::shape::{Cylinder, RoundCylinder, TriMesh};
use rayon::prelude::*;
use wayless_nav::Nav;

/// The floor may be this far off, as a share of the radius.
const FIDELITY: f64 = 0.02;

pub(super) fn vector(point: DVec3) -> Vector {
    point.to_array().into()
}

/// The part of a character that must touch nothing: all that is over what it steps on to.
#[derive(Clone, Copy)]
pub(super) struct Body {
    radius: f64,
    /// Its lowest and its highest, over the feet.
    bottom: f64,
    pub(super) height: f64,
    step: f64,
    gradient: f64,
}

impl Body {
    pub(super) fn of(nav: &Nav) -> Self {
        let (profile, hull) = (nav.profile(), nav.profile().standing);
        let (step, slope) = (profile.step_height, profile.max_slope.to_radians());
        // On the steepest slope a capsule rests this much higher than the floor under its centre.
        let bottom = step + hull.radius * (slope.cos().recip() - 1.0);
        Self { radius: hull.radius, bottom, height: hull.height, step, gradient: slope.tan() }
    }

    /// It is a capsule or, if it is too short for that, as round as it can be at its full width.
    pub(super) fn is_hit(&self, mesh: &TriMesh, [from, to]: [DVec3; 2]) -> bool {
        let (half, spare) = ((self.height - self.bottom) / 2.0, FIDELITY * self.radius);
        let round = self.radius.min(half);
        let inner_shape = Cylinder::new((half - round).max(1e-6), (self.radius - round).max(1e-6));
        let shape = RoundCylinder { inner_shape, border_radius: round - spare };
        let start = Pose::from_translation(vector(from + DVec3::Y * (self.bottom + half)));
        let (way, options) =
            (vector(to - from + DVec3::X * 1e-9), ShapeCastOptions::with_max_time_of_impact(1.0));
        !matches!(
            cast_shapes(&start, way, &shape, &Pose::IDENTITY, Vector::ZERO, mesh, options),
            Ok(None)
        )
    }

    /// On steep stairs a character has stepped on to the next tread before its centre is over it.
    fn stepped_up(&self, mesh: &TriMesh, feet: DVec3) -> Self {
        let rise = |index: u32| {
            let way = DVec2::from_angle(TAU * f64::from(index) / 16.0)
                * self.radius
                * f64::from(1 + index / 16)
                / 4.0;
            let from = feet + DVec3::new(way.x, self.step, way.y);
            Some(
                self.step
                    - mesh.cast_local_ray(&Ray::new(vector(from), -Vector::Y), self.step, true)?,
            )
        };
        Self {
            bottom: (self.bottom + (0..64).filter_map(rise).fold(0.0, f64::max))
                .min(self.height - self.radius),
            ..*self
        }
    }

    /// What is wrong with a walk through `feet`, and where.
    fn fault(&self, mesh: &TriMesh, feet: &[DVec3]) -> Option<(&'static str, DVec3)> {
        let is_a_cliff = |pair: &&[DVec3]| {
            let way = pair[1] - pair[0];
            let excess = way.y.abs() - 1.01 * self.step - way.with_y(0.0).length() * self.gradient;
            excess > 0.0
                && excess
                    > self.stepped_up(mesh, pair[usize::from(way.y < 0.0)]).bottom - self.bottom
        };
        let is_afloat =
            |at: &&DVec3| mesh.distance_to_local_point(vector(**at), true) > self.radius;
        let is_blocked = |pair: &&[DVec3]| {
            let lifted = [pair[0], pair[1]].map(|at| self.stepped_up(mesh, at));
            lifted.iter().all(|body| body.is_hit(mesh, [pair[0], pair[1]]))
        };
        let is_hit = |run: &&[DVec3]| self.is_hit(mesh, [run[0], run[run.len() - 1]]);
        let hit =
            || straight_runs(feet).filter(is_hit).flat_map(|run| run.windows(2)).find(is_blocked);
        (feet.windows(2).find(is_a_cliff).map(|pair| ("climbs more than a step", pair[0])))
            .or_else(|| Some(("has no floor", *feet.iter().step_by(4).find(is_afloat)?)))
            .or_else(|| Some(("is hit", hit()?[0])))
    }
}

/// How many legs of so many random routes a capsule cannot follow.
pub(super) fn collisions(nav: &Nav, mesh: &TriMesh, routes: usize, name: &str) -> usize {
    let (mut rng, mut query, mut legs) =
        (fastrand::Rng::with_seed(1), nav.query(), BTreeSet::new());
    let mut draw = || nav.random_position(|| rng.f64());
    let pairs = std::iter::from_fn(|| Some([draw()?, draw()?])).take(100 * routes);
    let mut add = |[from, to]: [DVec3; 2]| {
        let route = query.route(from, to, &Default::default()).ok()?;
        legs.extend(
            route
                .legs
                .iter()
                .map(|leg| [leg.from, leg.to].map(|it| it.to_array().map(f64::to_bits))),
        );
        Some(())
    };
    let found = pairs.filter_map(&mut add).take(routes).count();
    let body = Body::of(nav);
    let fault = |leg: &[[u64; 3]; 2]| {
        let ends = leg.map(|end| DVec3::from(end.map(f64::from_bits)));
        footprints(nav, ends, body.radius / 4.0)
            .map_or(Some(("is stopped", ends[0])), |feet| body.fault(mesh, &feet))
    };
    let faults: Vec<_> = legs.par_iter().filter_map(fault).collect();
    for (what, at) in faults.iter().step_by(faults.len() / 4 + 1) {
        eprintln!("{name}: a capsule {what} after {at:.3}");
    }
    faults.len() + routes - found
}

/// The positions along a leg, a `stride` apart, at the heights that the floor gives them.
fn footprints(nav: &Nav, [from, to]: [DVec3; 2], stride: f64) -> Option<Vec<DVec3>> {
    let (start, way) = (nav.standpoint(from)?, (to - from).with_y(0.0));
    let count = (way.length() / stride).ceil().max(1.0);
    let at = |index: usize| {
        let part = way * index as f64 / count;
        let end = start.probe(part).end;
        ((end - from - part).with_y(0.0).length() <= 2.0 * nav.tolerance()).then_some(end)
    };
    (0..=count as usize).map(at).collect()
}

/// The stretches in which each stride rises as much as the first.
fn straight_runs(mut feet: &[DVec3]) -> impl Iterator<Item = &[DVec3]> {
    std::iter::from_fn(move || {
        let stride = feet.get(1)? - feet[0];
        let is_even = |pair: &&[DVec3]| (pair[1].y - pair[0].y - stride.y).abs() < 1e-4;
        let count = feet.windows(2).take_while(is_even).count();
        let run = &feet[..=count];
        feet = &feet[count..];
        Some(run)
    })
}
