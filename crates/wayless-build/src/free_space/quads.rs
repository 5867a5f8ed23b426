//! Joins coplanar triangles into convex quadrilaterals, which halves the solids of most meshes.

use std::cmp::Reverse;

use glam::{I64Vec3, IVec3};
use smallvec::SmallVec;

/// A triangle or a convex quadrilateral. A triangle repeats its last corner.
#[derive(Clone, Copy)]
pub(super) struct Quad {
    pub(super) corners: [IVec3; 4],
    /// The one or two map surfaces that it came from.
    pub(super) surfaces: [u32; 2],
}

impl Quad {
    /// A triangle, anticlockwise about the axis `up`.
    pub(super) fn new([a, b, c]: [IVec3; 3], surface: u32, up: I64Vec3) -> Self {
        let corners = if turn([a, b, c]).dot(up) < 0 { [a, c, b, b] } else { [a, b, c, c] };
        Self { corners, surfaces: [surface; 2] }
    }

    pub(super) fn ring(&self) -> &[IVec3] {
        &self.corners[..if self.corners[2] == self.corners[3] { 3 } else { 4 }]
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = [IVec3; 2]> {
        let ring = self.ring();
        (0..ring.len()).map(|index| [ring[index], ring[(index + 1) % ring.len()]])
    }

    /// Whether it has any area, seen along `up`.
    pub(super) fn shows(&self, up: I64Vec3) -> bool {
        let [a, b, c, _] = self.corners;
        turn([a, b, c]).dot(up) > 0
    }

    /// The two as one, if they lie on either side of an edge and make a [`Quad`].
    fn joined(&self, other: &Self, up: I64Vec3) -> Option<Self> {
        let all = [self.surfaces, other.surfaces];
        let surfaces = [all[0][0].min(all[1][0]), all[0][1].max(all[1][1])];
        if !all.as_flattened().iter().all(|surface| surfaces.contains(surface)) {
            return None;
        }
        let (own, others) = (self.ring(), other.ring());
        let (here, there) = self.edges().enumerate().find_map(|(here, [from, to])| {
            Some((here, other.edges().position(|edge| edge == [to, from])?))
        })?;
        let rest = |ring: &[IVec3], edge: usize| -> SmallVec<[IVec3; 6]> {
            (1..ring.len()).map(|step| ring[(edge + step) % ring.len()]).collect()
        };
        let mut ring = rest(own, here);
        ring.extend(rest(others, there));
        let mut kept = SmallVec::<[IVec3; 6]>::new();
        for index in 0..ring.len() {
            let [a, b, c] = [0, 1, 2].map(|step| ring[(index + step) % ring.len()]);
            let bend = turn([a, b, c]);
            if bend.dot(up) > 0 {
                kept.push(b);
            } else if bend != I64Vec3::ZERO || (b - a).as_i64vec3().dot((c - b).as_i64vec3()) <= 0 {
                return None;
            }
        }
        let corners = match kept[..] {
            [a, b, c] => [a, b, c, c],
            [a, b, c, d] => [a, b, c, d],
            _ => return None,
        };
        Some(Self { corners, surfaces })
    }
}

fn turn([a, b, c]: [IVec3; 3]) -> I64Vec3 {
    (b - a).as_i64vec3().cross((c - b).as_i64vec3())
}

/// Joins neighbours, pair by pair, until no more can be joined.
pub(super) fn join(quads: &mut Vec<Quad>, up: I64Vec3) {
    while quads.len() > 1 {
        let mut edges = Vec::with_capacity(4 * quads.len());
        for (quad, index) in quads.iter().zip(0_u32..).filter(|(quad, _)| quad.shows(up)) {
            edges.extend(quad.edges().map(|[from, to]| {
                // The longest go first: they are the diagonals, and joining there keeps quads stout.
                let length = Reverse((to - from).as_i64vec3().length_squared());
                let [from, to] = [from, to].map(|end| end.to_array());
                ((length, from.min(to), from.max(to)), index)
            }));
        }
        edges.sort_unstable();
        let (mut used, mut joined) = (vec![false; quads.len()], Vec::new());
        for pair in edges.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            let [a, b] = [pair[0].1 as usize, pair[1].1 as usize];
            if !used[a]
                && !used[b]
                && let Some(both) = quads[a].joined(&quads[b], up)
            {
                (used[a], used[b]) = (true, true);
                joined.push(both);
            }
        }
        if joined.is_empty() {
            return;
        }
        joined.extend(quads.iter().zip(used).filter(|(_, used)| !used).map(|(quad, _)| *quad));
        *quads = joined;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn joined(triangles: &[[[i32; 2]; 3]]) -> Vec<Quad> {
        let lift = |[x, y]: [i32; 2]| IVec3::new(x, y, x);
        let quad = |corners: &[[i32; 2]; 3]| Quad::new(corners.map(lift), 0, I64Vec3::Z);
        let mut quads = triangles.iter().map(quad).collect();
        join(&mut quads, I64Vec3::Z);
        quads
    }

    #[test]
    fn a_grid_of_triangles_becomes_one_quad() {
        let cell = |[x, y]: [i32; 2]| {
            [[[x, y], [x + 1, y], [x + 1, y + 1]], [[x, y], [x, y + 1], [x + 1, y + 1]]]
        };
        let quads = joined([[0, 0], [1, 0], [0, 1], [1, 1]].map(cell).as_flattened());
        assert_eq!(quads.len(), 1);
        let mut corners = quads[0].corners.map(|corner| [corner.x, corner.y]);
        corners.sort_unstable();
        assert_eq!(corners, [[0, 0], [0, 2], [2, 0], [2, 2]]);
    }

    #[test]
    fn a_dart_and_a_fold_stay_in_two() {
        assert_eq!(joined(&[[[0, 0], [4, 0], [-1, 2]], [[0, 0], [4, 0], [-1, -2]]]).len(), 2);
        assert_eq!(joined(&[[[0, 0], [4, 0], [1, 2]], [[0, 0], [4, 0], [3, 2]]]).len(), 2);
    }
}
