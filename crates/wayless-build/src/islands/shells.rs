//! The closed surfaces among a mesh's triangles, and what they hold.

use glam::{DVec3, IVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use wayless_geom::{Aabb, Groups, grid};
use wayless_world::Soup;

/// The sets of triangles that shared corners join.
pub(super) struct Shells<'a> {
    soup: &'a Soup,
    /// For each vertex, the lowest of its set.
    sets: Vec<u32>,
    /// At that index, six times the set's volume. It is negative if the faces look in, and zero if
    /// the set is not closed.
    volumes: Vec<f64>,
}

impl<'a> Shells<'a> {
    pub(super) fn new(soup: &'a Soup) -> Self {
        let (vertices, triangles, _) = soup.parts();
        let pairs = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [a, c]]);
        let sets = Groups::joined(vertices.len(), pairs).into_lowest();
        let (mut volumes, mut rims) = (vec![0.0; sets.len()], vec![0_u64; sets.len()]);
        for own @ &[a, b, c] in triangles {
            let set = sets[a as usize] as usize;
            let [u, v, w] = own.map(|at| (vertices[at as usize] - vertices[set]).as_dvec3());
            volumes[set] += u.dot(v.cross(w));
            rims[set] = [[a, b], [b, c], [c, a]].map(mark).into_iter().fold(rims[set], u64::wrapping_add);
        }
        volumes.iter_mut().zip(rims).filter(|(_, rim)| *rim != 0).for_each(|(it, _)| *it = 0.0);
        Self { soup, sets, volumes }
    }

    /// Whether the smallest closed surface round `point` has faces that look out.
    pub(super) fn is_solid(&self, point: DVec3) -> bool {
        let mut windings = FxHashMap::<u32, i32>::default();
        let above = Aabb::around([point, point.with_z(grid::RANGE)]);
        self.soup.bvh().touching(&above, |triangle| {
            let set = self.sets[self.soup.parts().1[triangle][0] as usize];
            if self.volumes[set as usize] != 0.0 {
                *windings.entry(set).or_default() += crossing(self.soup.ticks(triangle), point);
            }
        });
        let around = windings.into_iter().filter(|&(_, winding)| winding != 0);
        let size = |set: u32| self.volumes[set as usize].abs().to_bits();
        around.min_by_key(|&(set, _)| (size(set), set)).is_some_and(|(_, winding)| winding > 0)
    }
}

/// A hash of an edge that the same edge, run backwards, cancels. In a closed surface all do.
fn mark([from, to]: [u32; 2]) -> u64 {
    let hash = (u64::from(from.min(to)) << 32 | u64::from(from.max(to))).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let hash = (hash ^ hash >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    if from < to { hash } else { hash.wrapping_neg() }
}

/// 1 if a ray up from `point` leaves by a triangle's front, -1 if by its back, and 0 if it misses.
/// A ray through an edge meets just one of the triangles on its two sides.
fn crossing(corners @ [a, b, c]: [IVec3; 3], point: DVec3) -> i32 {
    let point = grid::snap(point);
    let side = |from: IVec3, to: IVec3| {
        let way = (to - from).xy().as_i64vec2();
        let turn = way.perp_dot((point - from).xy().as_i64vec2());
        [turn, -way.y, way.x].into_iter().find(|&it| it != 0).map_or(0, |it| it.signum() as i32)
    };
    let sign = side(a, b);
    let [u, v, w] = corners.map(|corner| (corner - point).as_dvec3());
    let is_above = u.dot(v.cross(w)) * f64::from(sign) > 0.0;
    if sign == side(b, c) && sign == side(c, a) && is_above { sign } else { 0 }
}
