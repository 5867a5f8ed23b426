//! The triangles that can be stood on, or may be the grain of such floor, and how their edges join.

use glam::{IVec2, IVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use wayless_core::data::NONE;
use wayless_geom::{Aabb, Groups};
use wayless_nav::Area;
use wayless_world::Soup;

use super::gauge::Gauge;
use super::triangles::Triangles;

/// Face `f` has the edges `3f`, `3f + 1` and `3f + 2`.
pub(super) struct Faces<'a> {
    vertices: &'a [IVec3],
    /// Anticlockwise from above.
    corners: Vec<[u32; 3]>,
    pub(super) areas: Vec<Area>,
    /// For each edge, one that runs back along it, or `NONE`.
    twins: Vec<u32>,
}

impl<'a> Faces<'a> {
    /// The faces, and whether each is of [litter](Faces::litter). The underside of a solid is none.
    pub(super) fn new(
        triangles: &'a Triangles,
        is_of_solid: impl Fn(usize) -> bool,
        gauge: &Gauge,
    ) -> (Self, Vec<bool>) {
        let (soup, (vertices, all, _)) = (&triangles.soup, triangles.soup.parts());
        let looks_up = |triangle: usize| twice_area(soup.ticks(triangle)) > 0;
        let is_face = |&at: &usize| {
            let corners = soup.corners(at);
            (gauge.is_floor(corners) || gauge.is_grain(corners))
                && (looks_up(at) || !is_of_solid(at))
        };
        let floors: Vec<usize> = (0..soup.len()).filter(is_face).collect();
        let mut edges = FxHashMap::with_capacity_and_hasher(3 * floors.len(), Default::default());
        let key = |from: u32, to: u32| u64::from(from) << 32 | u64::from(to);
        let mut faces =
            Self { vertices, corners: Vec::new(), areas: Vec::new(), twins: Vec::new() };
        let mut of_triangle = vec![NONE; soup.len()];
        for triangle in floors {
            let ([a, b, c], first) = (all[triangle], 3 * faces.corners.len() as u32);
            let own = if looks_up(triangle) { [a, b, c] } else { [a, c, b] };
            let known = *edges.entry(key(own[0], own[1])).or_insert(first) as usize;
            // A face with two sides is often given twice.
            if faces.corners.get(known / 3).is_some_and(|it| it.contains(&own[2])) {
                faces.areas[known / 3] |= triangles.area(triangle);
                continue;
            }
            edges.entry(key(own[1], own[2])).or_insert(first + 1);
            edges.entry(key(own[2], own[0])).or_insert(first + 2);
            of_triangle[triangle] = first / 3;
            faces.corners.push(own);
            faces.areas.push(triangles.area(triangle));
        }
        let twin = |from, to| edges.get(&key(to, from)).copied().unwrap_or(NONE);
        faces.twins.reserve_exact(3 * faces.len());
        for &[a, b, c] in &faces.corners {
            faces.twins.extend([twin(a, b), twin(b, c), twin(c, a)]);
        }
        let litter = faces.litter(soup, &of_triangle, gauge);
        (faces, litter)
    }

    /// For each face, whether it is of something smaller than the agent's radius, that lies on other
    /// floor within a step or is buried in it. One walks on that floor as if it were not there.
    fn litter(&self, soup: &Soup, of_triangle: &[u32], gauge: &Gauge) -> Vec<bool> {
        let joined = self.twins.iter().zip(0..).filter(|&(&twin, _)| twin != NONE);
        let pairs = joined.map(|(twin, edge): (&u32, u32)| [twin / 3, edge / 3]);
        let groups = Groups::joined(self.len(), pairs).into_lowest();
        let mut boxes = vec![Aabb::EMPTY; self.len()];
        for (triangle, &face) in of_triangle.iter().enumerate().filter(|(_, face)| **face != NONE) {
            let own = &mut boxes[groups[face as usize] as usize];
            *own = own.union(&soup.bounds(triangle));
        }
        let is_small =
            |own: &Aabb| f64::from((own.max - own.min).xy().max_element()) < gauge.radius;
        let lies_on_floor = |own: &Aabb| {
            let (middle, heights) =
                (own.centre(), own.max.z - gauge.step as f32..=own.min.z + gauge.reach as f32);
            let ends = [*heights.start(), *heights.end()].map(|z| middle.with_z(z));
            soup.bvh().any_touching(&Aabb { min: ends[0], max: ends[1] }, |triangle| {
                let group = groups.get(of_triangle[triangle] as usize);
                let height = || soup.height_at(triangle, middle.xy().as_dvec2(), 0.0);
                group.is_some_and(|&it| !is_small(&boxes[it as usize]))
                    && height().is_some_and(|it| heights.contains(&(it as f32)))
            })
        };
        let is_litter: Vec<bool> = boxes
            .iter()
            .map(|own| *own != Aabb::EMPTY && is_small(own) && lies_on_floor(own))
            .collect();
        groups.iter().map(|&group| is_litter[group as usize]).collect()
    }

    pub(super) fn len(&self) -> usize {
        self.corners.len()
    }

    #[inline]
    pub(super) fn ticks(&self, face: u32) -> [IVec3; 3] {
        let [a, b, c] = self.corners[face as usize];
        [self.vertices[a as usize], self.vertices[b as usize], self.vertices[c as usize]]
    }

    #[inline]
    pub(super) fn ends(&self, edge: u32) -> [IVec3; 2] {
        let (own, at) = (&self.corners[edge as usize / 3], edge as usize);
        [self.vertices[own[at % 3] as usize], self.vertices[own[(at + 1) % 3] as usize]]
    }

    /// A face that goes on from an edge, or a number that is no face's.
    #[inline]
    pub(super) fn any_beyond(&self, edge: u32) -> usize {
        self.twins[edge as usize] as usize / 3
    }

    /// The face beyond an edge, unless it has another on this side.
    #[inline]
    pub(super) fn beyond(&self, edge: u32) -> Option<u32> {
        let twin = self.twins[edge as usize];
        (self.twins.get(twin as usize) == Some(&edge)).then_some(twin / 3)
    }
}

/// In plan, in square ticks. It is positive if the corners run anticlockwise.
#[inline]
pub(super) fn twice_area([a, b, c]: [IVec3; 3]) -> i64 {
    let [u, v]: [IVec2; 2] = [(b - a).xy(), (c - a).xy()];
    u.as_i64vec2().perp_dot(v.as_i64vec2())
}
