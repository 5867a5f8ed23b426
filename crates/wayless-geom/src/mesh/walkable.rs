//! Groups of walkable faces, stairs included.

use std::collections::BTreeMap;

use super::{EdgeKind, FaceKind, HalfEdge, Mesh};
use crate::rational::{self, Ratio};

/// Walkable faces that edges and steps join.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WalkableGroup {
    /// The walkable faces, in order.
    pub faces: Vec<usize>,
    /// The blocking faces at the top and the base of its steps, in order.
    pub risers: Vec<usize>,
}

/// An edge between a walkable face and a wall.
struct Rim {
    floor: usize,
    wall: usize,
    is_top: bool,
    /// How far along the wall each end is, and how high. The first is less far.
    ends: [(Ratio, f64); 2],
}

impl Mesh {
    /// Groups the walkable faces, with z up. Two are in one group if they share an edge, or if one
    /// is at the top of a flat wall and the other at most `step` units below, at its base.
    ///
    /// ```
    /// use wayless_geom::mesh::{FaceKind, Mesh};
    /// use wayless_geom::{Polytope, bsp::Tree, glam::DVec3};
    ///
    /// let tread = |x: f64| Polytope::cuboid([x, 0.0, -8.0].into(), [x + 8.0, 32.0, x].into());
    /// let faces = Tree::from_brushes([0.0, 8.0, 16.0].map(tread)).boundary();
    /// let stairs = Mesh::new(faces.into_iter().map(|face| match face.support().normal().z {
    ///     1.. => (face, FaceKind::Walkable),
    ///     _ => (face, FaceKind::Blocking),
    /// }));
    /// assert_eq!(stairs.walkable_groups(8.0).len(), 1);
    /// assert_eq!(stairs.walkable_groups(7.0).len(), 3);
    /// ```
    pub fn walkable_groups(&self, step: f64) -> Vec<WalkableGroup> {
        let steps = self.steps(step);
        let joins = self.neighbours(FaceKind::Walkable, |_| true);
        let leaders = leaders(self.faces.len(), joins.chain(steps.iter().map(|step| step.0)));
        let mut groups = BTreeMap::<usize, WalkableGroup>::new();
        for face in (0..self.faces.len()).filter(|&face| self.is(face, FaceKind::Walkable)) {
            groups.entry(leaders[face]).or_default().faces.push(face);
        }
        for ([floor, _], walls) in steps {
            groups.entry(leaders[floor]).or_default().risers.extend(walls);
        }
        for WalkableGroup { risers, .. } in groups.values_mut() {
            risers.sort_unstable();
            risers.dedup();
        }
        groups.into_values().collect()
    }

    /// The two floors of each step, and the wall face at each.
    fn steps(&self, step: f64) -> Vec<([usize; 2], [usize; 2])> {
        let flat = self.neighbours(FaceKind::Blocking, |edge| edge.kind == EdgeKind::Flat);
        let walls = leaders(self.faces.len(), flat);
        let mut rims: Vec<Rim> = self.half_edges.iter().filter_map(|edge| self.rim(edge)).collect();
        rims.sort_by_key(|rim| (walls[rim.wall], rim.is_top));
        let mut steps = Vec::new();
        for wall in rims.chunk_by(|a, b| walls[a.wall] == walls[b.wall]) {
            let (bases, tops) = wall.split_at(wall.partition_point(|rim| !rim.is_top));
            for top in tops {
                let below = bases.iter().filter(|base| top.is_step_from(base, step));
                steps.extend(below.map(|base| ([top.floor, base.floor], [top.wall, base.wall])));
            }
        }
        steps
    }

    fn rim(&self, edge: &HalfEdge) -> Option<Rim> {
        let (floor, wall) = (edge.face, self.across(edge)?);
        if !self.is(floor, FaceKind::Walkable) || !self.is(wall, FaceKind::Blocking) {
            return None;
        }
        // Every piece of a wall must measure along it on one scale.
        let [x, y, _] = rational::normal(&self.faces[wall].polygon.support().canonical());
        let end = |end: usize| (self.points[end].along([-y, x, 0]), self.vertex(end).z);
        let mut ends = [edge.from, edge.to].map(end);
        ends.sort_by(|a, b| a.0.compare(&b.0));
        Some(Rim { floor, wall, is_top: edge.kind == EdgeKind::Acute, ends })
    }

    /// The pairs of faces of one kind that share an edge that `counts`.
    fn neighbours(
        &self,
        kind: FaceKind,
        counts: impl Fn(&&HalfEdge) -> bool,
    ) -> impl Iterator<Item = [usize; 2]> {
        let edges = self.half_edges.iter().filter(counts);
        let pairs = edges.filter_map(|edge| Some([edge.face, self.across(edge)?]));
        pairs.filter(move |pair| pair.iter().all(|&face| self.is(face, kind)))
    }

    fn is(&self, face: usize, kind: FaceKind) -> bool {
        self.faces[face].kind == kind
    }
}

impl Rim {
    /// Whether it runs over `base` for some way, and is somewhere at most `step` above it.
    fn is_step_from(&self, base: &Self, step: f64) -> bool {
        let start = std::cmp::max_by(self.ends[0].0, base.ends[0].0, Ratio::compare);
        let end = std::cmp::min_by(self.ends[1].0, base.ends[1].0, Ratio::compare);
        let [a, b] = [start, end].map(|at| self.height(at) - base.height(at));
        start.compare(&end).is_lt() && a.max(b) >= 0.0 && a.min(b) <= step
    }

    fn height(&self, at: Ratio) -> f64 {
        let [(start, first), (end, last)] = self.ends.map(|(at, z)| (at.approximate(), z));
        first + (last - first) * (at.approximate() - start) / (end - start)
    }
}

/// For each of `count` items, the first of those that `pairs` join it to.
fn leaders(count: usize, pairs: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let groups = crate::Groups::joined(count, pairs.map(|pair| pair.map(|item| item as u32)));
    groups.into_lowest().into_iter().map(|item| item as usize).collect()
}
