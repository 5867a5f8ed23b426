//! Reading the volumes.

use std::cell::LazyCell;

use glam::DVec3;
use wayless_core::data;
use wayless_geom::{Plane, Polytope};
use wayless_world::Stance;

use super::counted::Counted;
use crate::{Area, BoundKind, Nav, VolumeId, VolumeKind};

/// A maximal convex piece of one hull's free space, in which any straight move is safe.
#[derive(Clone, Copy)]
pub struct Volume<'a> {
    pub(crate) nav: &'a Nav,
    pub(crate) id: u32,
}

/// One of the planes around a [`Volume`], which is where `normal.dot(p) <= distance`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bound {
    /// Of unit length, pointing out.
    pub normal: DVec3,
    /// From the map's origin.
    pub distance: f64,
    /// What put it there.
    pub kind: BoundKind,
}

impl Nav {
    /// Every volume, of every stance.
    pub fn volumes(&self) -> impl ExactSizeIterator<Item = Volume<'_>> + Clone {
        let runs = self.data.volume_runs();
        let count = runs.clone().map(|run| run.len()).sum();
        Counted::new(runs.flatten().map(|id| Volume { nav: self, id }), Some(count))
    }

    /// Free space this near clutter may be in no volume. Clutter is curves, terrain and props, and on
    /// a mesh also the floor's outline. On a game's map the floor itself is always covered.
    pub fn clutter_tolerance(&self) -> f64 {
        f64::from(self.data.header.leeway.0) / self.data.header.frame.scale()
    }

    /// The volume that `id` names.
    pub fn volume(&self, VolumeId(id): VolumeId) -> Option<Volume<'_>> {
        self.data.holder_of_volume(id).map(|_| Volume { nav: self, id })
    }
}

impl<'a> Volume<'a> {
    /// Its id.
    pub fn id(&self) -> VolumeId {
        VolumeId(self.id)
    }

    /// How an agent moves in it.
    pub fn kind(&self) -> VolumeKind {
        self.data().kind().expect("loading checks every kind")
    }

    /// The stance whose hull it is for.
    pub fn stance(&self) -> Stance {
        let (level, id) = self.holder();
        if id < level.spaces[0].volumes.end { Stance::Standing } else { Stance::Crouched }
    }

    /// Whether it is a hazard, or under water.
    pub fn area(&self) -> Area {
        self.data().area
    }

    /// The planes around it.
    pub fn bounds(&self) -> impl ExactSizeIterator<Item = Bound> + use<'a> {
        let (nav, stance) = (self.nav, self.stance());
        self.stored_bounds().iter().map(move |bound| {
            let (normal, distance) = exact(bound).equation();
            let on_plane = nav.to_map(normal * distance, stance);
            let normal = nav.data.header.frame.turn_to_map(normal);
            let kind = bound.kind().expect("loading checks every kind");
            Bound { normal, distance: normal.dot(on_plane), kind }
        })
    }

    /// The corners of each of its faces, anticlockwise from outside, with the face's kind.
    pub fn faces(&self) -> Vec<(BoundKind, Vec<DVec3>)> {
        let planes: Vec<Plane> = self.planes().collect();
        let face = |(bound, plane): (Bound, &Plane)| {
            let polygon = wayless_geom::Polygon::new(*plane, &planes)?;
            Some((bound.kind, self.corners_of(&polygon)))
        };
        self.bounds().zip(&planes).filter_map(face).collect()
    }

    /// In a [`World`](crate::World), whether an obstacle or an object is in it. A straight move is
    /// then safe only within one of its [pieces](Volume::pieces).
    pub fn is_masked(&self) -> bool {
        let polytope = LazyCell::new(|| self.polytope());
        self.masks().any(|mask| polytope.meets(mask))
    }

    /// The convex pieces that are left of it with those solids cut out, exactly. Each is given as its
    /// faces, and each face as its corners, anticlockwise from outside.
    pub fn pieces(&self) -> Vec<Vec<Vec<DVec3>>> {
        let mut pieces = vec![self.polytope()];
        for mask in self.masks() {
            for mut piece in pieces.extract_if(.., |piece| piece.meets(mask)).collect::<Vec<_>>() {
                pieces.extend(mask.iter().filter_map(|plane| piece.split_off(plane)));
            }
        }
        let faces = |piece: &Polytope| piece.faces().map(|face| self.corners_of(&face)).collect();
        pieces.iter().map(faces).collect()
    }

    pub(super) fn masks(&self) -> impl Iterator<Item = &'a [Plane]> {
        let overlays = self.nav.data.overlay.iter();
        let near = overlays.flat_map(|overlay| overlay.cutters.touching(self.data().extent));
        near.filter(|(_, it)| it.effect.is_solid()).map(|(_, cutter)| cutter.planes(self.stance()))
    }

    pub(crate) fn corners_of(&self, polygon: &wayless_geom::Polygon) -> Vec<DVec3> {
        polygon.corners().map(|corner| self.nav.to_map(corner, self.stance())).collect()
    }

    /// In local coordinates.
    pub(crate) fn polytope(&self) -> Polytope {
        Polytope::new(&self.planes().collect::<Vec<_>>())
    }

    pub(crate) fn is_bound_by(&self, plane: &Plane) -> bool {
        self.planes().any(|own| own == *plane)
    }

    pub(crate) fn planes(&self) -> impl Iterator<Item = Plane> + use<'a> {
        self.stored_bounds().iter().map(exact)
    }

    fn stored_bounds(&self) -> &'a [data::Bound] {
        let (level, id) = self.holder();
        level.volumes.get(id).1
    }

    pub(crate) fn data(&self) -> &'a data::Volume {
        let (level, id) = self.holder();
        &level.volumes.volumes[id as usize]
    }

    /// The level that stores it, and its id there.
    pub(crate) fn holder(&self) -> (&'a data::Data, u32) {
        self.nav.data.holder_of_volume(self.id).expect("it is made only for an id in use")
    }
}

fn exact(bound: &data::Bound) -> Plane {
    bound.plane().expect("loading checks every plane")
}
