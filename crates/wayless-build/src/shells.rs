//! The closed surfaces among a mesh's triangles, and what they hold.

use std::num::Wrapping;

use glam::{DVec3, IVec3, Vec3Swizzles};
use rustc_hash::{FxHashMap, FxHashSet};
use wayless_geom::{Aabb, Groups, grid};
use wayless_world::Soup;

/// The sets of triangles that shared corners join.
pub(crate) struct Shells {
    /// For each vertex, the lowest of its set.
    sets: Vec<u32>,
    /// At that index, six times the set's volume. It is negative if the faces look in, and zero if
    /// the set is not closed.
    volumes: Vec<f64>,
}

impl Shells {
    pub(crate) fn new(soup: &Soup) -> Self {
        let (vertices, triangles, _) = soup.parts();
        let pairs = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [a, c]]);
        let sets = Groups::joined(vertices.len(), pairs).into_lowest();
        let (mut volumes, mut rims) = (vec![0.0; sets.len()], vec![Wrapping(0_u64); sets.len()]);
        for &[a, b, c] in triangles {
            let set = sets[a as usize] as usize;
            let spoke = |at: u32| (vertices[at as usize] - vertices[set]).as_dvec3();
            volumes[set] += spoke(a).dot(spoke(b).cross(spoke(c)));
            rims[set] += mark([a, b]) + mark([b, c]) + mark([c, a]);
        }
        volumes.iter_mut().zip(rims).filter(|(_, rim)| rim.0 != 0).for_each(|(it, _)| *it = 0.0);
        Self { sets, volumes }
    }

    /// Whether the smallest closed surface round `point` has faces that look out.
    pub(crate) fn is_solid(&self, soup: &Soup, point: DVec3) -> bool {
        let size = |set: u32| self.volumes[set as usize].abs().to_bits();
        self.around(soup, point).min_by_key(|&(set, _)| (size(set), set)).is_some_and(|it| it.1 > 0)
    }

    /// For each triangle, whether it is of a closed surface that looks out and holds none of `points`.
    pub(crate) fn of_solids<'a>(
        &'a self,
        soup: &'a Soup,
        points: impl Iterator<Item = DVec3>,
    ) -> impl Fn(usize) -> bool + 'a {
        let holders: FxHashSet<u32> =
            points.flat_map(|it| self.around(soup, it)).map(|it| it.0).collect();
        move |triangle| {
            let set = self.of(soup, triangle);
            self.volumes[set as usize] > 0.0 && !holders.contains(&set)
        }
    }

    #[inline]
    fn of(&self, soup: &Soup, triangle: usize) -> u32 {
        self.sets[soup.parts().1[triangle][0] as usize]
    }

    /// The closed surfaces round `point`, each with how often it winds round it.
    fn around(&self, soup: &Soup, point: DVec3) -> impl Iterator<Item = (u32, i32)> + use<> {
        let mut windings = FxHashMap::<u32, i32>::default();
        soup.bvh().touching(&Aabb::around([point, point.with_z(grid::RANGE)]), |triangle| {
            let set = self.of(soup, triangle);
            if self.volumes[set as usize] != 0.0 {
                *windings.entry(set).or_default() += crossing(soup.ticks(triangle), point);
            }
        });
        windings.into_iter().filter(|&(_, winding)| winding != 0)
    }
}

/// A hash of an edge that the same edge, run backwards, cancels. In a closed surface all do.
fn mark([from, to]: [u32; 2]) -> Wrapping<u64> {
    let hash = (u64::from(from.min(to)) << 32 | u64::from(from.max(to)))
        .wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let hash = (hash ^ hash >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    if from < to { Wrapping(hash) } else { -Wrapping(hash) }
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
