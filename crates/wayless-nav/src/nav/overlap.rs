//! Reading the overlaps: the edges of the graph of volumes.

use std::cell::LazyCell;
use std::sync::OnceLock;

use glam::DVec3;
use smallvec::SmallVec;
use wayless_core::data::TOLERANCE;
use wayless_geom::{Plane, Polygon, Polytope};

use crate::{Nav, Volume, VolumeId, VolumeKind};

/// Two volumes of one hull that share space or, where the medium changes, part of a face.
///
/// Faces are lists of corners, anticlockwise from outside.
#[derive(Clone, Copy)]
pub struct Overlap<'a> {
    nav: &'a Nav,
    link: Link,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    /// The lower first.
    volumes: [u32; 2],
    walk: bool,
}

/// For each volume, its overlaps, once they have been asked for. In the open nearly every two
/// volumes overlap, so no file lists them.
#[derive(Clone, Debug)]
pub(crate) struct Adjacency(Vec<OnceLock<Box<[Link]>>>);

impl Nav {
    /// Every overlap. They are worked out as the iterator goes.
    pub fn overlaps(&self) -> impl Iterator<Item = Overlap<'_>> + Clone {
        self.volumes().flat_map(|volume| volume.overlaps_with(|other| other.id > volume.id))
    }
}

impl<'a> Volume<'a> {
    /// Its overlaps, in the order of the other volumes' ids. The first call works them out.
    pub fn overlaps(&self) -> impl ExactSizeIterator<Item = Overlap<'a>> + use<'a> {
        let nav = self.nav;
        let all = nav
            .annex
            .adjacency
            .get_or_init(|| Adjacency(vec![OnceLock::new(); nav.data.volume_limit()]));
        let find = || self.overlaps_with(|_| true).into_iter().map(|it| it.link).collect();
        all.0[self.id as usize].get_or_init(find).iter().map(move |&link| Overlap { nav, link })
    }

    /// Its overlaps with the volumes that `wanted` picks. The others cost next to nothing.
    pub fn overlaps_with(&self, mut wanted: impl FnMut(Volume<'a>) -> bool) -> Vec<Overlap<'a>> {
        let nav = self.nav;
        let (polytope, mut found) = (LazyCell::new(|| self.polytope()), Vec::new());
        let (own, extent) = (self.planes().collect::<SmallVec<[Plane; 24]>>(), self.data().extent);
        nav.data.volumes_touching(self.stance(), &extent, |id| {
            let other = Volume { nav, id };
            if other.id == self.id || !wanted(other) {
                return;
            }
            let planes: SmallVec<[Plane; 24]> = other.planes().collect();
            if planes.iter().any(|plane| plane.clears(&extent))
                || own.iter().any(|plane| plane.clears(&other.data().extent))
            {
                return;
            }
            let between = own.iter().find(|plane| planes.contains(&plane.reversed()));
            let meet = match between {
                Some(between) => Polygon::new(*between, &[&own[..], &planes].concat()).is_some(),
                None => polytope.meets(&planes),
            };
            let volumes = [self.id.min(other.id), self.id.max(other.id)];
            // No solid lies between a ground volume and its floor, so to share space is to share floor.
            let walk = [self, &other].iter().all(|it| it.kind() == VolumeKind::Ground)
                && between.is_none() != self.is_exception_with(other);
            found.extend(meet.then_some(Overlap { nav, link: Link { volumes, walk } }));
        });
        found.sort_unstable_by_key(|overlap| overlap.link.volumes);
        found
    }

    /// Whether the build found that the rule for a walk between the two does not hold.
    fn is_exception_with(&self, other: Self) -> bool {
        let [(level, a), (theirs, b)] = [self.holder(), other.holder()];
        std::ptr::eq(level, theirs)
            && level.volumes.exceptions.binary_search(&[a.min(b), a.max(b)]).is_ok()
    }
}

impl<'a> Overlap<'a> {
    /// The two volumes.
    pub fn volumes(&self) -> [Volume<'a>; 2] {
        self.link.volumes.map(|id| Volume { nav: self.nav, id })
    }

    /// The volume that is not `id`.
    pub fn other(&self, id: VolumeId) -> Volume<'a> {
        self.volumes()[usize::from(self.link.volumes[0] == id.0)]
    }

    /// Whether the two floors join in it, so that one can walk from one volume into the other.
    pub fn is_walk(&self) -> bool {
        self.link.walk
    }

    /// The faces of the shared polytope. Where the volumes only touch, that face from both sides.
    pub fn faces(&self) -> Vec<Vec<DVec3>> {
        self.in_map(self.polygons())
    }

    /// For each of the two volumes, the faces through which one leaves it for the other.
    pub fn portals(&self) -> [Vec<Vec<DVec3>>; 2] {
        let [a, b] = self.volumes();
        let only_of = |own: Volume, other: Volume| {
            let is_portal = |face: &Polygon| {
                own.is_bound_by(face.support()) && !other.is_bound_by(face.support())
            };
            self.in_map(self.polygons().into_iter().filter(is_portal))
        };
        [only_of(a, b), only_of(b, a)]
    }

    /// The pieces of the level's floors, walls and ceilings that bound both volumes.
    pub fn map_faces(&self) -> Vec<Vec<DVec3>> {
        let [a, b] = self.volumes();
        let shared = self
            .polygons()
            .into_iter()
            .filter(|face| a.is_bound_by(face.support()) && b.is_bound_by(face.support()));
        let solids = self.nav.data.scene.solids(a.stance());
        self.in_map(shared.flat_map(|face| solids.sort(face, TOLERANCE).1))
    }

    /// In local coordinates.
    pub(crate) fn corners(&self) -> Vec<DVec3> {
        self.polygons().iter().flat_map(Polygon::corners).collect()
    }

    fn polygons(&self) -> Vec<Polygon> {
        let mut planes: Vec<Plane> = self.volumes().iter().flat_map(Volume::planes).collect();
        let polytope = Polytope::new(&planes);
        if !polytope.is_empty() {
            return polytope.faces().collect();
        }
        planes.dedup();
        let is_between = |plane: &&Plane| planes.contains(&plane.reversed());
        planes.iter().filter(is_between).filter_map(|plane| Polygon::new(*plane, &planes)).collect()
    }

    fn in_map(&self, faces: impl IntoIterator<Item = Polygon>) -> Vec<Vec<DVec3>> {
        faces.into_iter().map(|face| self.volumes()[0].corners_of(&face)).collect()
    }
}
