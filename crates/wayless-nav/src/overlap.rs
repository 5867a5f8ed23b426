//! Reading the overlaps: the edges of the graph of volumes.

use glam::DVec3;
use wayless_geom::{Plane, Polygon, Polytope};

use crate::data::{self, Run, TOLERANCE, Volumes};
use crate::{Nav, Volume, VolumeId};

/// Two volumes of one hull that share space or, where the medium changes, part of a face.
///
/// Faces are lists of corners, anticlockwise from outside.
#[derive(Clone, Copy)]
pub struct Overlap<'a> {
    nav: &'a Nav,
    data: &'a data::Overlap,
}

/// For each volume, its overlaps.
#[derive(Clone, Debug, Default)]
pub(crate) struct Adjacency {
    runs: Vec<Run>,
    overlaps: Vec<u32>,
}

impl Adjacency {
    fn new(all: &Volumes) -> Self {
        let mut lists = vec![Vec::new(); all.volumes.len()];
        for (overlap, index) in all.overlaps.iter().zip(0..) {
            overlap.volumes.iter().for_each(|&volume| lists[volume as usize].push(index));
        }
        let mut overlaps = Vec::new();
        Self {
            runs: lists.into_iter().map(|list| Run::append(&mut overlaps, list)).collect(),
            overlaps,
        }
    }
}

impl Nav {
    /// Every overlap.
    pub fn overlaps(&self) -> impl ExactSizeIterator<Item = Overlap<'_>> + Clone {
        self.data.volumes.overlaps.iter().map(|data| Overlap { nav: self, data })
    }
}

impl<'a> Volume<'a> {
    /// Its overlaps.
    pub fn overlaps(&self) -> impl ExactSizeIterator<Item = Overlap<'a>> + use<'a> {
        let (nav, all) = (self.nav, &self.nav.data.volumes);
        let adjacency = nav.adjacency.get_or_init(|| Adjacency::new(all));
        let indices = &adjacency.overlaps[adjacency.runs[self.id as usize].range()];
        indices.iter().map(move |&index| Overlap { nav, data: &all.overlaps[index as usize] })
    }
}

impl<'a> Overlap<'a> {
    /// The two volumes.
    pub fn volumes(&self) -> [Volume<'a>; 2] {
        self.data.volumes.map(|id| Volume { nav: self.nav, id })
    }

    /// The volume that is not `id`.
    pub fn other(&self, id: VolumeId) -> Volume<'a> {
        self.volumes()[usize::from(self.data.volumes[0] == id.0)]
    }

    /// Whether the two floors join in it, so that one can walk from one volume into the other.
    pub fn is_walk(&self) -> bool {
        self.data.walk != 0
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
        self.in_map(shared.flat_map(|face| self.backed_by_solid(face)))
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

    /// The parts of `face` that have a solid just behind them.
    fn backed_by_solid(&self, face: Polygon) -> Vec<Polygon> {
        let solids = self.nav.data.scene.solids(self.volumes()[0].stance());
        let behind = face.support().equation().0 * f64::from(TOLERANCE);
        let (bounds, mut bare, mut backed) =
            (face.bounds().grown(glam::Vec3::splat(TOLERANCE)), vec![face], Vec::new());
        solids.near(&bounds, |planes| {
            let shift = wayless_geom::grid::snap(-behind);
            for piece in std::mem::take(&mut bare) {
                let mut part = piece.clone();
                if planes.iter().all(|plane| part.clip(&plane.translated(shift))) {
                    piece.carve(&part, |rest| bare.push(rest));
                    backed.push(part);
                } else {
                    bare.push(piece);
                }
            }
        });
        backed
    }

    fn in_map(&self, faces: impl IntoIterator<Item = Polygon>) -> Vec<Vec<DVec3>> {
        faces.into_iter().map(|face| self.volumes()[0].corners_of(&face)).collect()
    }
}
