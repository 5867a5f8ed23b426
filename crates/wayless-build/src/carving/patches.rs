//! Groups the triangles that can be stood on into flat patches.

use glam::{DVec3, IVec2, IVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use wayless_core::data::NONE;
use wayless_geom::{Plane, grid};
use wayless_nav::Area;

use super::gauge::{FLAT, Gauge};
use super::triangles::Triangles;

/// The triangles that can be stood on. Face `f` has the edges `3f`, `3f + 1` and `3f + 2`.
pub(super) struct Faces<'a> {
    vertices: &'a [IVec3],
    /// Anticlockwise from above.
    corners: Vec<[u32; 3]>,
    areas: Vec<Area>,
    /// For each edge, one that runs back along it, or `NONE`.
    twins: Vec<u32>,
}

/// Faces of one area that edges join, and that lie in one plane.
pub(super) struct Patch<'a> {
    pub(super) faces: &'a [u32],
    pub(super) plane: Plane,
    pub(super) area: Area,
}

impl<'a> Faces<'a> {
    pub(super) fn new(triangles: &'a Triangles, gauge: &Gauge) -> Self {
        let (soup, (vertices, all, _)) = (&triangles.soup, triangles.soup.parts());
        let floors: Vec<usize> =
            (0..soup.len()).filter(|&at| gauge.is_floor(soup.corners(at))).collect();
        let mut edges = FxHashMap::with_capacity_and_hasher(3 * floors.len(), Default::default());
        let key = |from: u32, to: u32| u64::from(from) << 32 | u64::from(to);
        let mut faces = Self { vertices, corners: Vec::new(), areas: Vec::new(), twins: Vec::new() };
        for triangle in floors {
            let ([a, b, c], first) = (all[triangle], 3 * faces.corners.len() as u32);
            let own = if twice_area(soup.ticks(triangle)) > 0 { [a, b, c] } else { [a, c, b] };
            let known = *edges.entry(key(own[0], own[1])).or_insert(first) as usize;
            // A face with two sides is often given twice.
            if faces.corners.get(known / 3).is_some_and(|it| it.contains(&own[2])) {
                faces.areas[known / 3] |= triangles.area(triangle);
                continue;
            }
            edges.entry(key(own[1], own[2])).or_insert(first + 1);
            edges.entry(key(own[2], own[0])).or_insert(first + 2);
            faces.corners.push(own);
            faces.areas.push(triangles.area(triangle));
        }
        let twin = |from, to| edges.get(&key(to, from)).copied().unwrap_or(NONE);
        let twins = faces.corners.iter().flat_map(|&[a, b, c]| [twin(a, b), twin(b, c), twin(c, a)]);
        faces.twins = twins.collect();
        faces
    }

    pub(super) fn len(&self) -> usize {
        self.corners.len()
    }

    #[inline]
    pub(super) fn ticks(&self, face: u32) -> [IVec3; 3] {
        self.corners[face as usize].map(|vertex| self.vertices[vertex as usize])
    }

    #[inline]
    pub(super) fn ends(&self, edge: u32) -> [IVec3; 2] {
        let own = &self.corners[edge as usize / 3];
        [edge, edge + 1].map(|at| self.vertices[own[at as usize % 3] as usize])
    }

    /// Whether no face goes on from an edge.
    #[inline]
    pub(super) fn is_loose(&self, edge: u32) -> bool {
        self.twins[edge as usize] == NONE
    }

    /// The face beyond an edge, unless it has another on this side.
    #[inline]
    pub(super) fn beyond(&self, edge: u32) -> Option<u32> {
        let twin = self.twins[edge as usize];
        (self.twins.get(twin as usize) == Some(&edge)).then_some(twin / 3)
    }

    /// Each patch grows from its largest face, whose normal is surest.
    pub(super) fn patches(&self, mut visit: impl FnMut(Patch)) {
        let size = |face: u32| u64::from(!(twice_area(self.ticks(face)) as f32).to_bits());
        let mut order: Vec<u64> =
            (0..self.len() as u32).map(|face| size(face) << 32 | u64::from(face)).collect();
        order.sort_unstable();
        let (mut taken, mut faces) = (vec![false; self.len()], Vec::new());
        for seed in order.into_iter().map(|key| key as u32) {
            if std::mem::replace(&mut taken[seed as usize], true) {
                continue;
            }
            let (own @ [a, b, c], area) = (self.ticks(seed), self.areas[seed as usize]);
            let normal: DVec3 = (b - a).as_dvec3().cross((c - a).as_dvec3());
            let limit = FLAT / 2.0 * grid::TICKS * normal.z;
            let is_on = |&corner: &IVec3| normal.dot((corner - a).as_dvec3()).abs() <= limit;
            faces.clear();
            faces.push(seed);
            let mut done = 0;
            while let Some(&face) = faces.get(done) {
                done += 1;
                for next in (3 * face..3 * face + 3).filter_map(|edge| self.beyond(edge)) {
                    if !taken[next as usize]
                        && self.areas[next as usize] == area
                        && self.ticks(next).iter().all(is_on)
                    {
                        taken[next as usize] = true;
                        faces.push(next);
                    }
                }
            }
            if let Some(plane) = Plane::enclosing(normal, own) {
                visit(Patch { faces: &faces, plane, area });
            }
        }
    }
}

/// In plan, in square ticks. It is positive if the corners run anticlockwise.
#[inline]
pub(super) fn twice_area([a, b, c]: [IVec3; 3]) -> i64 {
    let [u, v]: [IVec2; 2] = [(b - a).xy(), (c - a).xy()];
    u.as_i64vec2().perp_dot(v.as_i64vec2())
}
