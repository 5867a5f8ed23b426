//! A volume while its bounds are being added.

use std::cell::OnceCell;

use glam::{DVec3, IVec3};
use smallvec::SmallVec;
use wayless_geom::{Aabb, Placement, Plane, Polygon, Polytope, Side, grid};
use wayless_nav::BoundKind;

use crate::agent::SLACK;
use crate::free_space::Solids;
use crate::patch::Patch;

/// Planes that were meant to be one differ by less than this.
pub(super) const HAIR: f64 = super::covers::MARGIN / 2.0;

#[derive(Clone)]
pub(super) struct Bound {
    pub(super) plane: Plane,
    pub(super) kind: BoundKind,
    /// The obstacle's face in the plane. While the volume touches it, the bound cannot move out.
    pub(super) witness: Option<Box<Polygon>>,
    /// Known not to be able to move out.
    pub(super) settled: bool,
    /// What it was settled by.
    hold: Option<Hold>,
    /// Its [`Solids::reach_of`], once that has been asked for.
    reach: OnceCell<Plane>,
}

/// A point of the obstacle that holds a bound.
#[derive(Clone, Copy)]
struct Hold {
    point: DVec3,
    /// How far inside the other bounds it must stay.
    depth: f64,
}

impl Bound {
    pub(super) fn fixed(plane: Plane, kind: BoundKind) -> Self {
        Self { plane, kind, witness: None, settled: true, hold: None, reach: OnceCell::new() }
    }

    fn at_face(plane: Plane, kind: BoundKind, witness: Option<Polygon>) -> Self {
        Self {
            plane,
            kind,
            witness: witness.map(Box::new),
            settled: false,
            ..Self::fixed(plane, kind)
        }
    }

    /// Whether it stands at a wall, a ceiling or a ledge, and so may be moved in by a hair.
    fn is_firm(&self) -> bool {
        matches!(self.kind, BoundKind::Face | BoundKind::Gravity)
    }

    fn is_outer(&self) -> bool {
        matches!(self.kind, BoundKind::Floor | BoundKind::Edge | BoundKind::Horizon)
    }
}

pub(super) struct Closing {
    pub(super) seed: IVec3,
    pub(super) polytope: Polytope,
    pub(super) extent: Aabb,
    pub(super) bounds: Vec<Bound>,
    /// Of two planes that would both serve, the one that leaves more of this is taken.
    pub(super) wanted: Patch,
    /// A bound that was taken off, and comes back wherever the first obstacle is.
    loose: Option<Plane>,
    /// What lies in front of this does not count for now.
    pub(super) ignores: Option<Plane>,
    /// Around all that is not known to be free.
    gain: Aabb,
    /// The seed turned out to lie in an obstacle.
    pub(super) failed: bool,
}

impl Closing {
    pub(super) fn new(seed: IVec3, bounds: Vec<Bound>, wanted: Patch) -> Self {
        let polytope = Polytope::new(&bounds.iter().map(|bound| bound.plane).collect::<Vec<_>>());
        let failed = bounds.iter().any(|bound| bound.plane.side_of(seed) != Side::Back);
        let extent = polytope.bounds();
        Self {
            seed,
            extent,
            polytope,
            bounds,
            wanted,
            loose: None,
            ignores: None,
            gain: extent,
            failed,
        }
    }

    /// Takes off a bound. The `outer` ones hold the volume until it is closed again.
    pub(super) fn loosen(&mut self, index: usize, outer: impl Iterator<Item = Bound>) {
        let loose = self.bounds.remove(index).plane;
        let inner = self.bounds.drain(..).filter(|bound| !bound.is_outer());
        let bounds = outer.chain(inner).collect();
        *self = Self::new(self.seed, bounds, Patch::default());
        let mut gain = self.polytope.clone();
        gain.clip(loose.reversed());
        (self.loose, self.gain) = (Some(loose), gain.bounds());
    }

    /// Notes that an obstacle at `point` keeps a bound from moving out.
    pub(super) fn settle(&mut self, index: usize, point: DVec3) {
        let depth = self.depth_in_others(index, point).min(HAIR / 2.0) - HAIR / 256.0;
        let bound = &mut self.bounds[index];
        (bound.settled, bound.hold) = (true, Some(Hold { point, depth }));
    }

    /// A settled bound whose obstacle another has since shut out, by moving in a hair.
    pub(super) fn released_bound(&self) -> Option<usize> {
        (0..self.bounds.len()).find(|&index| {
            let hold = self.bounds[index].hold;
            hold.is_some_and(|hold| self.depth_in_others(index, hold.point) < hold.depth)
        })
    }

    fn depth_in_others(&self, index: usize, point: DVec3) -> f64 {
        let others = self.bounds.iter().enumerate().filter(|&(other, _)| other != index);
        others.map(|(_, bound)| -bound.plane.distance_to(point)).fold(f64::MAX, f64::min)
    }

    pub(super) fn seed_position(&self) -> DVec3 {
        grid::position(self.seed)
    }

    /// `false` if nothing in the box can reach into the volume.
    pub(super) fn may_meet(&self, bounds: &Aabb) -> bool {
        !self.failed
            && self.extent.touches(bounds)
            && self.gain.touches(bounds)
            && self.ignores.is_none_or(|plane| !plane.clears(bounds))
            && self.loose.is_none_or(|loose| !loose.reversed().clears(bounds))
            && !self.bounds.iter().rev().any(|bound| bound.plane.clears(bounds))
    }

    /// Whether a solid is a quad that one of the bounds shuts out. `solids` must always be the same.
    pub(super) fn shuts_out(&self, solids: &Solids, solid: usize) -> bool {
        let reach = |bound: &Bound| *bound.reach.get_or_init(|| solids.reach_of(&bound.plane));
        solids.is_quad(solid)
            && self.bounds.iter().rev().any(|it| solids.is_beyond(solid, &reach(it)))
    }

    /// `false` if a plane of a piece is known to keep the volume off it.
    pub(super) fn may_hold(&self, pieces: &Solids, piece: usize) -> bool {
        self.may_hold_part_of(pieces.planes(piece))
    }

    pub(super) fn may_hold_part_of(&self, solid: &[Plane]) -> bool {
        !solid.iter().any(|plane| {
            plane.side_of(self.seed) == Side::Front && self.polytope.is_in_front_of(plane)
        })
    }

    /// The part of a ceiling that is inside the volume, or under it by no more than `depth`.
    pub(super) fn roof(&self, ceiling: &Polygon, depth: f64) -> Option<Polygon> {
        let (floor, others) = (self.bounds[0].plane.advanced(depth), &self.bounds[1..]);
        part_behind(ceiling, others.iter().rev().map(|bound| &bound.plane).chain([&floor]))
    }

    /// Shuts out a solid whose ceiling has the part `roof`. Its foot may be a mere bump.
    pub(super) fn exclude_roof(&mut self, solid: &[Plane], roof: &Polygon, depth: f64) {
        if self.loose.is_some() {
            self.makes_way(roof.corners(), BoundKind::Face);
            return;
        }
        let over_bumps = self.bounds[0].plane.advanced(-depth);
        if let Some(bound) = self.exclude_solid(solid, BoundKind::Face) {
            bound.witness.take_if(|witness| !witness.clip(&over_bumps));
        }
    }

    /// Whether any of a fence is inside the volume, and not just on its surface.
    pub(super) fn holds_part_of(&self, fence: &Polygon) -> bool {
        // Most often the middle of it is, which takes no clipping.
        let middle = grid::snap(fence.centre().with_z(self.seed_position().z));
        self.bounds.iter().all(|it| {
            it.plane.pushed_out(IVec3::splat(8), IVec3::splat(-8)).side_of(middle) == Side::Back
        }) || self.part_of(fence).is_some()
    }

    /// The part of `polygon` that is inside the volume, and not just on its surface.
    fn part_of(&self, polygon: &Polygon) -> Option<Polygon> {
        part_behind(polygon, self.bounds.iter().rev().map(|bound| &bound.plane))
    }

    /// Shuts out a face that looks away from the seed. One that looks back is hidden by another.
    pub(super) fn exclude_face(&mut self, face: &Polygon, kind: BoundKind) {
        let plane = *face.support();
        if plane.side_of(self.seed) != Side::Back {
            return;
        }
        let Some(part) = self.part_of(face) else { return };
        if !self.makes_way(part.corners(), kind) {
            self.add(Bound::at_face(plane, kind, Some(part)));
        }
    }

    /// Shuts out the convex solid behind `planes`. Gives the new bound, if it is a face of the solid.
    pub(super) fn exclude_solid(
        &mut self,
        planes: &[Plane],
        kind: BoundKind,
    ) -> Option<&mut Bound> {
        self.exclude_over(planes, kind, None)
    }

    /// Like [`Closing::exclude_solid`], but only if the solid is in the volume behind `floor`.
    pub(super) fn exclude_over(
        &mut self,
        planes: &[Plane],
        kind: BoundKind,
        floor: Option<Plane>,
    ) -> Option<&mut Bound> {
        let mut shared = self.shared_with(planes);
        floor.into_iter().for_each(|floor| shared.clip(floor));
        if shared.is_empty() || self.makes_way(shared.corners(), kind) {
            return None;
        }
        // A ground volume keeps its floor: only a liquid's surface may come under it too.
        let keeps_floor = |plane: &Plane| {
            plane.normal().z >= 0
                || kind == BoundKind::Medium
                || self.bounds[0].kind != BoundKind::Floor
        };
        let serves = |plane: &Plane| keeps_floor(plane) && plane.side_of(self.seed) == Side::Back;
        let faces = shared.planes().filter(|&&it| Some(it) != floor);
        // The underside of a low ceiling can lie wholly among the bumps.
        let others = || self.best_of(planes.iter().map(Plane::reversed).filter(serves));
        let Some(plane) = self
            .best_of(faces.map(Plane::reversed).filter(serves))
            .or_else(|| floor.and_then(|_| others()))
        else {
            self.failed = true;
            return None;
        };
        self.add(Bound::at_face(plane, kind, shared.face_in(&plane.reversed())));
        self.bounds.last_mut()
    }

    /// Shuts out an obstacle with no new bound, if it can: by a hair, or with the loose bound.
    fn makes_way(&mut self, corners: impl Iterator<Item = DVec3> + Clone, kind: BoundKind) -> bool {
        if self.shave(corners.clone()) {
            return true;
        }
        let Some(loose) = self.loose else { return false };
        let centre = corners.clone().sum::<DVec3>() / corners.clone().count() as f64;
        let (room, nearest) = corners
            .map(|corner| (loose.distance_to(corner), corner))
            .fold((f64::MAX, centre), |best, next| if next.0 < best.0 { next } else { best });
        self.add(Bound::fixed(loose.advanced((room - 1e-6).max(0.0)), kind));
        // A corner lies on other bounds, so a point a little way into the obstacle is taken.
        let share = SLACK / (loose.distance_to(centre) - room).max(SLACK);
        self.settle(self.bounds.len() - 1, nearest.lerp(centre, share));
        true
    }

    /// Cutting down whichever of the two is simpler costs least.
    fn shared_with(&self, solid: &[Plane]) -> Polytope {
        if self.bounds.len() < 10 {
            let mut shared = self.polytope.clone();
            solid.iter().for_each(|plane| shared.clip(*plane));
            return shared;
        }
        let mut shared = Polytope::box_of(solid);
        self.bounds.iter().rev().for_each(|bound| shared.clip(bound.plane));
        solid.iter().for_each(|plane| shared.clip(*plane));
        shared
    }

    /// An obstacle that only rounding lets in at a bound moves that bound in by a hair, rather than
    /// cut the volume in two.
    fn shave(&mut self, corners: impl Iterator<Item = DVec3> + Clone) -> bool {
        let depth = |bound: &Bound| {
            corners.clone().try_fold(0.0, |depth, corner| {
                Some((-bound.plane.distance_to(corner)).max(depth)).filter(|&depth| depth < HAIR)
            })
        };
        let moved = |bound: &Bound| {
            let plane = bound.plane.advanced(-depth(bound)? - 1e-6);
            let holds_seed = plane.side_of(self.seed) == Side::Back;
            holds_seed.then_some(Bound { plane, witness: None, reach: OnceCell::new(), ..*bound })
        };
        let Some(bound) = self.bounds.iter().filter(|bound| bound.is_firm()).find_map(moved) else {
            return false;
        };
        self.add(bound);
        true
    }

    fn best_of(&self, planes: impl Iterator<Item = Plane>) -> Option<Plane> {
        let planes: SmallVec<[Plane; 8]> = planes.collect();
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

    fn add(&mut self, bound: Bound) {
        self.polytope.clip(bound.plane);
        self.extent = self.polytope.bounds();
        let used: SmallVec<[&Plane; 24]> = self.polytope.planes().collect();
        self.bounds.retain(|old| {
            old.kind == BoundKind::Floor || used.contains(&&old.plane) && old.plane != bound.plane
        });
        if self.wanted.corners().any(|corner| bound.plane.distance_to(corner) > 0.0)
            && let Some(left) = self.wanted.clipped(|corner| bound.plane.distance_to(corner))
        {
            self.wanted = left;
        }
        self.bounds.push(bound);
    }
}

fn part_behind<'a>(polygon: &Polygon, planes: impl Iterator<Item = &'a Plane>) -> Option<Polygon> {
    let mut cutting: SmallVec<[&Plane; 16]> = SmallVec::new();
    for plane in planes {
        match polygon.placement(plane) {
            Placement::Front | Placement::On => return None,
            Placement::Across => cutting.push(plane),
            Placement::Back => {}
        }
    }
    let mut part = polygon.clone();
    cutting.into_iter().all(|plane| part.clip(plane)).then_some(part)
}
