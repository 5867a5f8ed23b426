//! A volume while its bounds are being added.

use glam::{DVec3, IVec3};
use wayless_geom::{Aabb, Placement, Plane, Polygon, Polytope, Side, grid};
use wayless_nav::BoundKind;

use crate::patch::Patch;

/// Planes that were meant to be one differ by less than this.
pub(super) const HAIR: f64 = super::covers::MARGIN / 2.0;

#[derive(Clone)]
pub(super) struct Bound {
    pub(super) plane: Plane,
    pub(super) kind: BoundKind,
    /// The obstacle's face in the plane. While the volume touches it, the bound cannot move out.
    pub(super) witness: Option<Polygon>,
    /// Known not to be able to move out.
    pub(super) settled: bool,
}

impl Bound {
    pub(super) fn fixed(plane: Plane, kind: BoundKind) -> Self {
        Self { plane, kind, witness: None, settled: true }
    }
}

/// A volume that may only grow, and the bound that was taken off it.
#[derive(Clone, Copy)]
pub(super) struct Relaxed<'a> {
    pub(super) polytope: &'a Polytope,
    pub(super) bound: &'a Bound,
}

pub(super) struct Closing<'a> {
    pub(super) seed: IVec3,
    pub(super) polytope: Polytope,
    pub(super) extent: Aabb,
    pub(super) bounds: Vec<Bound>,
    /// Of two planes that would both serve, the one that leaves more of this is taken.
    pub(super) wanted: Patch,
    relaxed: Option<Relaxed<'a>>,
    /// The seed turned out to lie in an obstacle.
    pub(super) failed: bool,
}

impl<'a> Closing<'a> {
    pub(super) fn new(
        seed: IVec3,
        bounds: Vec<Bound>,
        wanted: Patch,
        relaxed: Option<Relaxed<'a>>,
    ) -> Self {
        let polytope = Polytope::new(&bounds.iter().map(|bound| bound.plane).collect::<Vec<_>>());
        let failed = bounds.iter().any(|bound| bound.plane.side_of(seed) != Side::Back);
        Self { seed, extent: polytope.bounds(), polytope, bounds, wanted, relaxed, failed }
    }

    pub(super) fn seed_position(&self) -> DVec3 {
        grid::position(self.seed)
    }

    /// `false` if nothing in the box can reach into the volume.
    pub(super) fn may_meet(&self, bounds: &Aabb) -> bool {
        !self.failed
            && self.extent.touches(bounds)
            && !self.bounds.iter().rev().any(|bound| bound.plane.clears(bounds))
    }

    /// Whether a ceiling is inside the volume, or under it by no more than `depth`.
    pub(super) fn is_roofed_by(&self, ceiling: &Polygon, depth: f64) -> bool {
        let mut part = ceiling.clone();
        self.bounds.iter().rev().all(|bound| {
            let plane = if bound.kind == BoundKind::Floor {
                bound.plane.advanced(depth)
            } else {
                bound.plane
            };
            part.placement(&plane) != Placement::On && part.clip(&plane)
        })
    }

    /// The part of `polygon` that is inside the volume, and not just on its surface.
    pub(super) fn part_of(&self, polygon: &Polygon) -> Option<Polygon> {
        let planes = || self.bounds.iter().rev().map(|bound| &bound.plane);
        if planes()
            .any(|plane| matches!(polygon.placement(plane), Placement::Front | Placement::On))
        {
            return None;
        }
        let mut part = polygon.clone();
        planes().all(|plane| part.clip(plane)).then_some(part)
    }

    /// Shuts out a face that looks away from the seed. One that looks back is hidden by another.
    pub(super) fn exclude_face(&mut self, face: &Polygon, kind: BoundKind) {
        let plane = *face.support();
        if plane.side_of(self.seed) != Side::Back {
            return;
        }
        let Some(part) = self.part_of(face) else { return };
        if self.shave(part.corners()) {
        } else if self.allows(&plane) {
            self.add(Bound { plane, kind, witness: Some(part), settled: false });
        } else {
            self.stop_short_of(part.corners(), kind);
        }
    }

    /// Shuts out the convex solid behind `planes`, by one of its own faces.
    pub(super) fn exclude_solid(&mut self, planes: &[Plane], kind: BoundKind) {
        let is_apart = |plane: &Plane| {
            plane.side_of(self.seed) == Side::Front
                && self.polytope.placement(plane) == Placement::Front
        };
        if planes.iter().any(is_apart) {
            return;
        }
        let mut shared = self.polytope.clone();
        planes.iter().for_each(|plane| shared.clip(*plane));
        if shared.is_empty() || self.shave(shared.corners()) {
            return;
        }
        // A ground volume keeps its floor: only a liquid's surface may come under it too.
        let keeps_floor = |plane: &Plane| {
            plane.normal().z >= 0
                || kind == BoundKind::Medium
                || self.bounds[0].kind != BoundKind::Floor
        };
        let turned = shared.planes().map(Plane::reversed).filter(keeps_floor);
        let serving =
            turned.filter(|plane| plane.side_of(self.seed) == Side::Back && self.allows(plane));
        match self.best_of(serving) {
            Some(plane) => self.add(Bound {
                plane,
                kind,
                witness: shared.face_in(&plane.reversed()),
                settled: false,
            }),
            None => self.stop_short_of(shared.corners(), kind),
        }
    }

    /// An obstacle that only rounding lets in at a bound moves that bound in by a hair, rather than
    /// cut the volume in two.
    fn shave(&mut self, corners: impl Iterator<Item = DVec3> + Clone) -> bool {
        let depth = |bound: &Bound| {
            corners.clone().try_fold(0.0, |depth, corner| {
                Some((-bound.plane.distance_to(corner)).max(depth)).filter(|&depth| depth < HAIR)
            })
        };
        let may_move = |bound: &&Bound| {
            matches!(bound.kind, BoundKind::Face | BoundKind::Gravity)
                && bound.plane.distance_to(self.seed_position()) < -2.0 * HAIR
        };
        let Some((depth, bound)) =
            self.bounds.iter().filter(may_move).find_map(|bound| Some((depth(bound)?, bound)))
        else {
            return false;
        };
        self.add(Bound { plane: bound.plane.advanced(-depth - 1e-6), witness: None, ..*bound });
        true
    }

    fn best_of(&self, planes: impl Iterator<Item = Plane>) -> Option<Plane> {
        let planes: smallvec::SmallVec<[Plane; 8]> = planes.collect();
        if planes.len() < 2 {
            return planes.first().copied();
        }
        let whole = self.wanted.measure().0;
        let merit = |plane: Plane| {
            let left = self.wanted.clipped(|corner| plane.distance_to(corner));
            let share = left.map_or(0.0, |left| (left.measure().0 / whole * 16.0).round());
            ((share, -plane.distance_to(self.seed_position())), plane)
        };
        let best = planes
            .into_iter()
            .map(merit)
            .reduce(|best, next| if next.0 > best.0 { next } else { best });
        best.map(|(_, plane)| plane)
    }

    fn allows(&self, plane: &Plane) -> bool {
        self.relaxed.is_none_or(|relaxed| relaxed.polytope.placement(plane) == Placement::Back)
    }

    /// No face of the obstacle will do, so the relaxed bound comes back, as far out as it can.
    fn stop_short_of(&mut self, corners: impl Iterator<Item = DVec3>, kind: BoundKind) {
        let Some(Relaxed { bound, .. }) = self.relaxed else { return self.failed = true };
        let room = corners.map(|corner| bound.plane.distance_to(corner)).fold(f64::MAX, f64::min);
        let plane = bound.plane.advanced((room - 1e-6).max(0.0));
        self.add(Bound { plane, kind, witness: None, settled: false });
    }

    fn add(&mut self, bound: Bound) {
        self.polytope.clip(bound.plane);
        self.extent = self.polytope.bounds();
        let used: smallvec::SmallVec<[&Plane; 24]> = self.polytope.planes().collect();
        self.bounds.retain(|old| {
            old.kind == BoundKind::Floor || used.contains(&&old.plane) && old.plane != bound.plane
        });
        if let Some(left) = self.wanted.clipped(|corner| bound.plane.distance_to(corner)) {
            self.wanted = left;
        }
        self.bounds.push(bound);
    }
}
