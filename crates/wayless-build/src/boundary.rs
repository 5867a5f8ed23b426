//! The boundary: the parts of the solids' faces that no other solid hides.

use glam::{IVec2, IVec3};
use rayon::prelude::*;
use smallvec::SmallVec;
use wayless_geom::{Aabb, Placement, Plane, Polygon, grid};

use crate::free_space::Solids;

/// A convex face of the boundary. Free space is in front of it.
pub(crate) struct Face {
    pub(crate) polygon: Polygon,
    pub(crate) solid: u32,
}

/// The boundary's faces in the planes that `wanted` picks.
pub(crate) fn faces(solids: &Solids, wanted: impl Fn(&Plane) -> bool + Sync) -> Vec<Face> {
    faces_among(solids, |_| true, wanted)
}

/// Like [`faces`], as if there were only the solids that `counts` picks.
pub(crate) fn faces_among(
    solids: &Solids,
    counts: impl Fn(usize) -> bool + Sync,
    wanted: impl Fn(&Plane) -> bool + Sync,
) -> Vec<Face> {
    let of_solid = |(mut carver, mut faces): (Carver, Vec<Face>), solid: usize| {
        carver.faces_of(solids, &counts, solid, solids.piece(solid).ticks, &wanted, |polygon| {
            faces.push(Face { polygon, solid: solid as u32 })
        });
        (carver, faces)
    };
    let counted = (0..solids.len()).into_par_iter().with_max_len(64).filter(|&solid| counts(solid));
    let batches = counted.fold(Default::default, of_solid);
    batches.flat_map_iter(|(_, faces)| faces).collect()
}

/// Like [`faces`], in a rectangle of the plan, for planes that are not vertical.
pub(crate) fn faces_in(
    solids: &Solids,
    [min, max]: [IVec2; 2],
    wanted: impl Fn(&Plane) -> bool,
) -> Vec<Face> {
    let (min, max) = (min.extend(i32::MIN), max.extend(i32::MAX));
    let (mut carver, mut faces) = (Carver::default(), Vec::new());
    solids.bvh.touching(&Aabb::around([min, max].map(grid::position)), |solid| {
        let [low, high] = solids.piece(solid).ticks;
        let within = [low.max(min), high.min(max)];
        if within[0].cmplt(within[1]).all() {
            let keep = |polygon| faces.push(Face { polygon, solid: solid as u32 });
            carver.faces_of(solids, |_| true, solid, within, &wanted, keep);
        }
    });
    faces
}

/// Like [`faces`], for one solid.
pub(crate) fn faces_of(
    solids: &Solids,
    solid: usize,
    wanted: impl Fn(&Plane) -> bool,
) -> Vec<Polygon> {
    let mut faces = Vec::new();
    let within = solids.piece(solid).ticks;
    Carver::default().faces_of(solids, |_| true, solid, within, wanted, |face| faces.push(face));
    faces
}

fn whole_face(
    solids: &Solids,
    solid: usize,
    plane: &Plane,
    [min, max]: [IVec3; 2],
) -> Option<Polygon> {
    let mut face = Polygon::in_box(*plane, min, max)?;
    solids.planes(solid).iter().all(|other| other == plane || face.clip(other)).then_some(face)
}

/// How much of a polygon the free side of which a convex piece takes up.
#[expect(clippy::large_enum_variant, reason = "it is matched at once, and a box would allocate")]
pub(crate) enum Cover {
    Nothing,
    Part(Polygon),
    All,
}

/// What `planes` cover of `polygon`. `flush` says whether a piece whose own face lies in the
/// polygon's plane, looking the same way, counts as covering.
pub(crate) fn cover(polygon: &Polygon, planes: impl Iterator<Item = Plane>, flush: bool) -> Cover {
    let mut cutting: SmallVec<[Plane; 8]> = SmallVec::new();
    for plane in planes {
        match polygon.placement(&plane) {
            Placement::Front => return Cover::Nothing,
            Placement::On if !flush && plane.faces_like(polygon.support()) => {
                return Cover::Nothing;
            }
            Placement::Across => cutting.push(plane),
            Placement::Back | Placement::On => {}
        }
    }
    if cutting.is_empty() {
        return Cover::All;
    }
    let mut part = polygon.clone();
    if cutting.iter().all(|plane| part.clip(plane)) { Cover::Part(part) } else { Cover::Nothing }
}

/// Scratch memory for cutting solids out of faces.
#[derive(Default)]
struct Carver {
    /// The faces of one solid.
    wholes: Vec<Polygon>,
    /// The solids around them, with their boxes. One search serves all the faces.
    around: Vec<(Aabb, u32)>,
    /// Keys to sort by, each with a place in `around`.
    order: Vec<(u64, u32)>,
    /// Runs of solids that may cover a piece, the last to be tried first.
    near: Vec<(Aabb, u32)>,
    /// Pieces still to be tried, each with the run of `near` that its parent had left.
    pieces: Vec<(Polygon, usize, usize)>,
}

impl Carver {
    fn faces_of(
        &mut self,
        solids: &Solids,
        counts: impl Fn(usize) -> bool,
        owner: usize,
        within: [IVec3; 2],
        wanted: impl Fn(&Plane) -> bool,
        mut keep: impl FnMut(Polygon),
    ) {
        let (planes, mut wholes) = (solids.faces(owner), std::mem::take(&mut self.wholes));
        for (index, plane) in planes.iter().enumerate() {
            if wanted(plane) && !planes[..index].contains(plane) {
                wholes.extend(whole_face(solids, owner, plane, within));
            }
        }
        if wholes.is_empty() {
            self.wholes = wholes;
            return;
        }
        self.around.clear();
        solids.bvh.touching(&wholes.iter().map(Polygon::bounds).collect(), |solid| {
            if solid != owner && counts(solid) {
                self.around.push((solids.piece(solid).bounds(), solid as u32));
            }
        });
        for whole in wholes.drain(..) {
            self.find_near(solids, owner, &whole);
            self.expose(solids, owner, whole, &mut keep);
        }
        self.wholes = wholes;
    }

    /// Lists the solids that may cover some of `face`.
    fn find_near(&mut self, solids: &Solids, owner: usize, face: &Polygon) {
        let (bounds, inward) = (face.bounds(), solids.reach_of(&face.support().reversed()));
        let near = self.around.iter().zip(0_u32..).filter(|&(&(other, solid), _)| {
            let solid = solid as usize;
            other.touches(&bounds)
                && !solids.is_beyond(solid, &inward)
                && !(solid > owner && solids.planes(solid).contains(face.support()))
        });
        // The largest go first: they often hide all of the face, and leave fewer pieces if not.
        self.order.clear();
        self.order.extend(near.map(|(&(other, solid), place)| {
            let shared = other.max.min(bounds.max) - other.min.max(bounds.min);
            let size = u64::from(shared.element_product().to_bits());
            (size << 32 | u64::from(solid.wrapping_mul(0x9E37_79B9)), place)
        }));
        self.order.sort_unstable_by_key(|&(key, _)| key);
        self.near.clear();
        self.near.extend(self.order.iter().map(|&(_, place)| self.around[place as usize]));
    }

    fn expose(
        &mut self,
        solids: &Solids,
        owner: usize,
        face: Polygon,
        keep: &mut impl FnMut(Polygon),
    ) {
        self.carve(solids, owner, face, 0, keep);
        while let Some((piece, start, end)) = self.pieces.pop() {
            self.near.truncate(end);
            let bounds = piece.bounds();
            for index in start..end {
                if self.near[index].0.touches(&bounds) {
                    self.near.push(self.near[index]);
                }
            }
            self.carve(solids, owner, piece, end, keep);
        }
    }

    /// Cuts out the first solid from `start` on that covers any of `piece`.
    fn carve(
        &mut self,
        solids: &Solids,
        owner: usize,
        piece: Polygon,
        start: usize,
        keep: &mut impl FnMut(Polygon),
    ) {
        for index in (start..self.near.len()).rev() {
            let solid = self.near[index].1 as usize;
            // Where two solids are flush, the earlier one has the face.
            match cover(&piece, solids.planes(solid).iter().copied(), solid < owner) {
                Cover::Nothing => {}
                Cover::All => return,
                Cover::Part(hole) => {
                    return piece.carve(&hole, |rest| self.pieces.push((rest, start, index)));
                }
            }
        }
        keep(piece);
    }
}
