//! A growing set of convex shapes in floats, to find what they leave of a patch.

use glam::{DVec3, DVec4, IVec3};
use smallvec::SmallVec;
use wayless_core::data::Run;
use wayless_geom::{Aabb, Bvh, Plane, Side, grid};

use crate::free_space::Solids;
use crate::patch::Patch;

/// What lies this near a shape counts as covered. Seeds are set twice as far out from a face.
pub(super) const MARGIN: f64 = crate::agent::SLACK / 4.0;

#[derive(Default)]
pub(super) struct Covers {
    equations: Vec<DVec4>,
    shapes: Vec<(Aabb, Run)>,
    /// Over the first `indexed` shapes. The rest are few, and are scanned.
    bvh: Bvh,
    indexed: usize,
}

impl Covers {
    pub(super) fn add(&mut self, bounds: Aabb, planes: &[Plane]) {
        self.shapes.push((bounds, Run::append(&mut self.equations, planes.iter().map(equation))));
        let scanned = self.shapes.len().saturating_sub(self.indexed);
        if scanned > 16 && scanned * scanned > 2 * self.indexed {
            self.bvh = Bvh::new(self.shapes.iter().map(|&(bounds, _)| bounds));
            self.indexed = self.shapes.len();
        }
    }

    pub(super) fn holds(&self, point: DVec3) -> bool {
        self.any_at(point, |_| true)
    }

    /// Of the shapes that cover `point`, the one that covers the most corners of `patch`, and how many.
    pub(super) fn best_at(&self, point: DVec3, patch: &Patch) -> Option<(usize, &[DVec4])> {
        let mut best = None::<(usize, &[DVec4])>;
        self.any_at(point, |equations| {
            let corners = corners_in(equations, patch);
            best = best.filter(|&(most, _)| most >= corners).or(Some((corners, equations)));
            corners == patch.corners().len()
        });
        best
    }

    /// The newest go first: a gap is looked at again mostly because one of them has covered it.
    fn any_at<'a>(&'a self, point: DVec3, mut test: impl FnMut(&'a [DVec4]) -> bool) -> bool {
        let place = Aabb::from(point.as_vec3());
        let mut passes = |shape: usize| {
            let equations = &self.equations[self.shapes[shape].1.range()];
            is_in(equations, point) && test(equations)
        };
        let mut scanned = (self.indexed..self.shapes.len()).rev();
        scanned.any(|shape| self.shapes[shape].0.touches(&place) && passes(shape))
            || self.bvh.any_touching(&place, passes)
    }
}

pub(super) type Equations = SmallVec<[DVec4; 20]>;

/// Like [`Covers::best_at`], among solids.
pub(super) fn best_solid_at(
    solids: &Solids,
    point: DVec3,
    patch: &Patch,
) -> Option<(usize, Equations)> {
    let (ticks, mut best) = (grid::snap(point), None::<(usize, Equations)>);
    let near = IVec3::splat((2.0 * MARGIN * grid::TICKS) as i32);
    solids.bvh.any_touching(&point.as_vec3().into(), |solid| {
        let planes = solids.planes(solid);
        if planes.iter().any(|plane| plane.pushed_out(-near, near).side_of(ticks) == Side::Front) {
            return false;
        }
        let equations: Equations = planes.iter().map(equation).collect();
        let Some(corners) = is_in(&equations, point).then(|| corners_in(&equations, patch)) else {
            return false;
        };
        if best.as_ref().is_none_or(|&(most, _)| most < corners) {
            best = Some((corners, equations));
        }
        corners == patch.corners().len()
    });
    best
}

fn equation(plane: &Plane) -> DVec4 {
    let (normal, distance) = plane.equation();
    normal.extend(-distance)
}

#[inline]
fn is_in(equations: &[DVec4], point: DVec3) -> bool {
    equations.iter().all(|equation| equation.truncate().dot(point) + equation.w <= MARGIN)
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
