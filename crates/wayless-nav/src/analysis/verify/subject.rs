//! One stance's volumes, as exact polytopes.

use glam::{DVec3, Vec2};
use wayless_core::data::{self, CLEARANCE, Data};
use wayless_geom::{Aabb, Bvh, Plane, Polytope, grid};
use wayless_world::{Collision, Stance};

use super::Breach;
use crate::{Area, BoundKind, Nav, Volume, VolumeId, VolumeKind};

pub(super) struct Subject<'a> {
    pub(super) nav: &'a Nav,
    pub(super) data: &'a Data,
    pub(super) stance: Stance,
    pub(super) solids: &'a Collision,
    pub(super) step: f64,
    pub(super) pieces: Vec<Piece>,
    /// Made afresh, since the stored one is under test.
    bvh: Bvh,
}

/// A volume.
pub(super) struct Piece {
    pub(super) id: u32,
    pub(super) kind: VolumeKind,
    pub(super) stored: data::Volume,
    pub(super) planes: Vec<Plane>,
    pub(super) kinds: Vec<BoundKind>,
    pub(super) polytope: Polytope,
}

impl<'a> Subject<'a> {
    pub(super) fn new(nav: &'a Nav, stance: Stance) -> Self {
        let data = &nav.data;
        let own = nav.volumes().filter(|volume| volume.stance() == stance);
        let pieces: Vec<_> = own.map(Piece::new).collect();
        let extent =
            |it: &Piece| if it.is_bounded() { it.polytope.bounds() } else { it.stored.extent };
        let step = data.header.local(data.header.profile.step_height).into();
        let bvh = Bvh::new(pieces.iter().map(extent));
        Self { nav, data, stance, solids: data.scene.solids(stance), step, bvh, pieces }
    }

    /// The volume with this id, if it is of this stance.
    pub(super) fn piece(&self, id: u32) -> Option<&Piece> {
        self.pieces.get(id.checked_sub(self.pieces.first()?.id)? as usize)
    }

    pub(super) fn near(&self, bounds: &Aabb) -> impl Iterator<Item = &Piece> + use<'_> {
        let mut found = Vec::new();
        self.bvh.touching(bounds, |index| found.push(&self.pieces[index]));
        found.into_iter()
    }

    /// The highest between two heights at which the hull rests over `point`.
    pub(super) fn rest_between(&self, point: Vec2, low: f32, high: f32) -> Option<f32> {
        if self.data.scene.soup().is_none() {
            return self.solids.top_between(point, low, high);
        }
        // A mesh's top is that under the hull's centre, which a crack may not have.
        let starts =
            (0..((high - low) / CLEARANCE) as u32).map(|count| high - count as f32 * CLEARANCE);
        let mut falls =
            starts.map(|from| self.solids.trace(point.extend(from), point.extend(low), 0.0));
        falls
            .find(|fall| !fall.started_solid)
            .filter(|fall| fall.fraction < 1.0)
            .map(|fall| fall.end.z)
    }

    /// A point that `polytope` shares with a solid.
    pub(super) fn solid_in(&self, polytope: &Polytope) -> Option<DVec3> {
        let mut found = None;
        self.solids.near(&polytope.bounds(), |planes| {
            if found.is_none() && polytope.meets(planes) {
                let mut shared = polytope.clone();
                planes.iter().for_each(|plane| shared.clip(*plane));
                found = Some(shared.centre());
            }
        });
        found
    }

    pub(super) fn breach(&self, what: &'static str, pieces: &[&Piece], at: DVec3) -> Breach {
        let volumes = pieces.iter().map(|piece| VolumeId(piece.id)).collect();
        Breach { what, volumes, position: self.nav.to_map(at, self.stance) }
    }
}

impl Piece {
    fn new(volume: Volume) -> Self {
        Self {
            id: volume.id,
            kind: volume.kind(),
            stored: volume.nav.data.volumes.volumes[volume.id as usize],
            planes: volume.planes().collect(),
            kinds: volume.bounds().map(|bound| bound.kind).collect(),
            polytope: volume.polytope(),
        }
    }

    pub(super) fn is_bounded(&self) -> bool {
        let within = |corner: DVec3| corner.abs().max_element() < grid::RANGE;
        !self.polytope.is_empty() && self.polytope.corners().all(within)
    }

    pub(super) fn is_ground(&self) -> bool {
        self.kind == VolumeKind::Ground
    }

    /// A hazard is one medium, wet or dry.
    pub(super) fn medium(&self) -> Area {
        if self.stored.area.contains(Area::HAZARD) { Area::HAZARD } else { self.stored.area }
    }

    /// Its planes, each moved out by `distance`.
    pub(super) fn grown(&self, distance: f64) -> Vec<Plane> {
        self.planes.iter().map(|plane| plane.advanced(distance)).collect()
    }

    /// What lies behind `planes`, which stand for its own, and over its floor's bumps.
    pub(super) fn over_bumps(&self, planes: &[Plane]) -> Polytope {
        let mut polytope = Polytope::new(planes);
        if self.is_ground() {
            polytope.clip(planes[0].advanced(-f64::from(self.stored.bumps)));
        }
        polytope
    }
}
