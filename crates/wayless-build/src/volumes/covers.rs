//! A growing set of convex shapes in floats, to find what they leave of a patch.

use glam::{DVec3, DVec4};
use wayless_geom::{Aabb, Bvh, Plane};
use wayless_nav::data::Run;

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
    pub(super) fn of_solids(solids: &Solids) -> Self {
        let mut covers = Self { bvh: solids.bvh.clone(), indexed: solids.len(), ..Self::default() };
        (0..solids.len())
            .for_each(|solid| covers.add(solids.piece(solid).bounds(), solids.planes(solid)));
        covers
    }

    pub(super) fn add<'a>(&mut self, bounds: Aabb, planes: impl IntoIterator<Item = &'a Plane>) {
        let equations = planes
            .into_iter()
            .map(Plane::equation)
            .map(|(normal, distance)| normal.extend(-distance));
        self.shapes.push((bounds, Run::append(&mut self.equations, equations)));
        let scanned = self.shapes.len().saturating_sub(self.indexed);
        if scanned > 32 && scanned * scanned > 2 * self.indexed {
            self.bvh = Bvh::new(self.shapes.iter().map(|&(bounds, _)| bounds));
            self.indexed = self.shapes.len();
        }
    }

    /// Of the shapes that cover `point`, the one that covers the most corners of `patch`, and how many.
    pub(super) fn best_at(&self, point: DVec3, patch: &Patch) -> Option<(usize, &[DVec4])> {
        let (place, mut best) = (Aabb::from(point.as_vec3()), None::<(usize, &[DVec4])>);
        let mut covers_all = |shape: usize| {
            let equations = &self.equations[self.shapes[shape].1.range()];
            let holds = |point: &DVec3| {
                equations.iter().all(|equation| equation.dot(point.extend(1.0)) <= MARGIN)
            };
            if !holds(&point) {
                return false;
            }
            let corners = patch.corners().filter(holds).count();
            best = best.filter(|&(most, _)| most >= corners).or(Some((corners, equations)));
            corners == patch.corners().len()
        };
        let mut scanned = self.indexed..self.shapes.len();
        _ = self.bvh.any_touching(&place, &mut covers_all)
            || scanned.any(|shape| self.shapes[shape].0.touches(&place) && covers_all(shape));
        best
    }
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
