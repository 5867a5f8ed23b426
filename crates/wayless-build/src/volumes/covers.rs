//! A growing set of convex shapes in floats, to find what they leave of a patch.

use glam::{DVec3, DVec4, Vec3};
use smallvec::SmallVec;
use wayless_core::data::Run;
use wayless_geom::{Aabb, Bvh, Plane};

use super::gaps::Allowance;
use super::obstacles::Obstacles;
use crate::patch::Patch;

/// What lies this near a shape counts as covered. Seeds are set twice as far out from a face.
pub(super) const MARGIN: f64 = crate::agent::SLACK / 4.0;

/// The best of so many shapes at a point is taken. In the open or in a fine mesh, very many are there.
const CANDIDATES: usize = 6;

#[derive(Default)]
pub(super) struct Covers {
    equations: Vec<DVec4>,
    /// Each with the island that it was seeded on, if it was seeded on the floor.
    shapes: Vec<(Aabb, Run, Option<u32>)>,
    /// Over the first `indexed` shapes. The rest are few, and are scanned.
    bvh: Bvh,
    indexed: usize,
}

impl Covers {
    pub(super) fn add(&mut self, bounds: Aabb, planes: &[Plane], island: Option<u32>) {
        let run = Run::append(&mut self.equations, planes.iter().map(equation));
        self.shapes.push((bounds, run, island));
        let scanned = self.shapes.len().saturating_sub(self.indexed);
        if scanned > 16 && scanned * scanned > 2 * self.indexed {
            self.bvh = Bvh::new(self.shapes.iter().map(|&(bounds, ..)| bounds));
            self.indexed = self.shapes.len();
        }
    }

    /// With `on_floor`, only the shapes that were seeded there count.
    pub(super) fn holds(&self, point: DVec3, on_floor: bool) -> bool {
        self.any_at(point, on_floor, |_| true)
    }

    /// The shapes that were seeded on `island`, and whose boxes touch `bounds`.
    pub(super) fn on_island(&self, island: u32, bounds: &Aabb) -> SmallVec<[&[DVec4]; 16]> {
        let mut found = SmallVec::new();
        let mut visit = |shape: usize| {
            let (extent, run, own) = self.shapes[shape];
            found.extend(
                (own == Some(island) && extent.touches(bounds))
                    .then(|| &self.equations[run.range()]),
            );
        };
        self.bvh.touching(bounds, &mut visit);
        (self.indexed..self.shapes.len()).for_each(visit);
        found
    }

    /// Of the shapes that cover `point`, the one that covers the most corners of `patch`, and how many.
    pub(super) fn best_at(
        &self,
        point: DVec3,
        patch: &Patch,
        on_floor: bool,
    ) -> Option<(usize, &[DVec4])> {
        let (mut best, mut left) = (None::<(usize, &[DVec4])>, CANDIDATES);
        self.any_at(point, on_floor, |equations| {
            let corners = corners_in(equations, patch);
            best = best.filter(|&(most, _)| most >= corners).or(Some((corners, equations)));
            left -= 1;
            corners == patch.corners().len() || left == 0
        });
        best
    }

    /// The newest go first: a gap is looked at again mostly because one of them has covered it.
    fn any_at<'a>(
        &'a self,
        point: DVec3,
        on_floor: bool,
        mut test: impl FnMut(&'a [DVec4]) -> bool,
    ) -> bool {
        let place = Aabb::from(point.as_vec3());
        let mut passes = |shape: usize| {
            let equations = &self.equations[self.shapes[shape].1.range()];
            (!on_floor || self.shapes[shape].2.is_some())
                && is_in(equations, point)
                && test(equations)
        };
        let mut scanned = (self.indexed..self.shapes.len()).rev();
        scanned.any(|shape| self.shapes[shape].0.touches(&place) && passes(shape))
            || self.bvh.any_touching(&place, passes)
    }
}

pub(super) type Equations = SmallVec<[DVec4; 24]>;

/// Like [`Covers::best_at`], among solids. Each counts as so much larger as `allowance` says.
pub(super) fn best_solid_at(
    obstacles: &Obstacles,
    point: DVec3,
    patch: &Patch,
    allowance: Allowance,
) -> Option<(usize, Equations)> {
    let (mut best, mut left) = (None::<(usize, Equations)>, CANDIDATES);
    let around = Aabb::from(point.as_vec3()).grown(Vec3::splat(allowance.around as f32));
    obstacles.solids.bvh.any_touching(&around, |solid| {
        let exact = obstacles.sides_of(solid);
        let grown = |(index, own): (usize, &DVec4)| {
            let ahead = || -own.truncate().dot(allowance.ahead).min(0.0);
            let gain = if index < exact { ahead() } else { allowance.around };
            own + DVec4::W * (own.z.max(0.0) * allowance.under - gain)
        };
        let own = obstacles.equations(solid);
        if own.iter().enumerate().any(|it| height(&grown(it), point) > MARGIN) {
            return false;
        }
        let mut equations = Equations::from_slice(own);
        equations.iter_mut().enumerate().for_each(|(index, it)| *it = grown((index, it)));
        let corners = corners_in(&equations, patch);
        if best.as_ref().is_none_or(|&(most, _)| most < corners) {
            best = Some((corners, equations));
        }
        left -= 1;
        corners == patch.corners().len() || left == 0
    });
    best
}

#[inline]
pub(super) fn height(equation: &DVec4, point: DVec3) -> f64 {
    equation.truncate().dot(point) + equation.w
}

pub(super) fn equation(plane: &Plane) -> DVec4 {
    let (normal, distance) = plane.equation();
    normal.extend(-distance)
}

#[inline]
fn is_in(equations: &[DVec4], point: DVec3) -> bool {
    equations.iter().all(|equation| height(equation, point) <= MARGIN)
}

fn corners_in(equations: &[DVec4], patch: &Patch) -> usize {
    patch.corners().filter(|&corner| is_in(equations, corner)).count()
}

/// Gives the parts of `patch` that a shape does not cover.
pub(super) fn subtract(mut patch: Patch, equations: &[DVec4], mut rest: impl FnMut(Patch)) {
    // A little more than the margin goes, so that no point that was covered can come up again.
    let height = |equation: &DVec4, point: DVec3| equation.dot(point.extend(1.0)) - 1.25 * MARGIN;
    loop {
        // The deepest cut goes first, and often makes others needless.
        let reach = |equation| {
            (patch.corners().map(|corner| height(equation, corner)).fold(0.0, f64::max), equation)
        };
        let deepest = equations
            .iter()
            .map(reach)
            .reduce(|best, next| if next.0 > best.0 { next } else { best });
        let Some((_, equation)) = deepest.filter(|&(depth, _)| depth > MARGIN / 16.0) else {
            return;
        };
        patch.clipped(|point| -height(equation, point)).map(&mut rest);
        let Some(inside) = patch.clipped(|point| height(equation, point)) else { return };
        patch = inside;
    }
}
