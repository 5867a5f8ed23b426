//! A mesh's triangles as planes, ready to be grown.

use std::hash::BuildHasher;

use glam::{DVec3, I64Vec3, IVec3};
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use wayless_geom::{Plane, grid, minkowski};
use wayless_world::{Frame, Shape, Soup};

use super::quads::{self, Quad};
use super::solids::Pieces;

/// Triangles that share edges and lie within this many units of one plane are given that plane.
const COPLANAR: f64 = 1.0 / 64.0;

struct Triangle {
    corners: [IVec3; 3],
    /// As long as twice the area. It comes from the corners as they were before snapping.
    normal: DVec3,
    surface: u32,
}

impl Triangle {
    fn edges(&self) -> [[IVec3; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [a, c]]
    }
}

/// The triangles of a mesh, joined where they can be, each with the planes of its two sides.
pub(super) struct Triangles(Vec<(Quad, [Plane; 2])>);

impl Triangles {
    /// Those among `shapes` that have an area, each labelled with its surface.
    pub(super) fn new<'a>(shapes: impl Iterator<Item = (&'a Shape, u32)>, frame: &Frame) -> Self {
        let triangles: Vec<Triangle> = shapes
            .filter_map(|(shape, surface)| match *shape {
                Shape::Triangle(corners) => triangle(corners.map(|it| frame.to_local(it)), surface),
                _ => None,
            })
            .collect();
        Self::joined(&triangles)
    }

    pub(super) fn of_soup(soup: &Soup) -> Self {
        Self::joined(&Vec::from_iter(
            (0..soup.len()).filter_map(|it| triangle(soup.corners(it), 0)),
        ))
    }

    fn joined(triangles: &[Triangle]) -> Self {
        let mut all = Vec::with_capacity(triangles.len());
        groups(triangles, |group| {
            let members = group.iter().map(|&index| &triangles[index]);
            let corners = || members.clone().flat_map(|triangle| triangle.corners);
            // Each side takes the farther plane, so that the grown faces overlap and hide the bevels.
            let normal = triangles[group[0]].normal;
            if let [Some(a), Some(b)] = [normal, -normal].map(|it| Plane::enclosing(it, corners()))
            {
                let sides = [a.reversed(), b.reversed()];
                let up = main_axis(&sides[0]);
                let mut quads = members.map(|it| Quad::new(it.corners, it.surface, up)).collect();
                quads::join(&mut quads, up);
                all.extend(quads.into_iter().map(|quad| (quad, sides)));
            }
        });
        Self(all)
    }

    /// Each with its bevels, grown by a box.
    pub(super) fn grown(&self, growth: [IVec3; 2]) -> Pieces {
        let bevelled = |(quad, sides): &(Quad, [Plane; 2])| {
            let (mut planes, up) = (Vec::with_capacity(20), main_axis(&sides[0]));
            planes.extend(sides);
            if growth == [IVec3::ZERO; 2] && quad.shows(up) {
                // What does not grow needs no bevels, only a plane at each edge.
                planes.extend(quad.edges().filter_map(|[from, to]| {
                    Plane::enclosing_exactly((to - from).as_i64vec3().cross(up), quad.corners)
                }));
            } else {
                minkowski::box_bevels(quad.ring(), quad.edges(), &mut planes);
            }
            (planes, 0)
        };
        self.bevelled(Pieces::for_quads(self.0.len(), growth), bevelled)
    }

    /// Each in a simple hull that holds it, grown by the upright cylinder in a box.
    pub(super) fn grown_round(&self, growth: [IVec3; 2]) -> Pieces {
        let bevelled = |(quad, sides): &(Quad, [Plane; 2])| {
            let mut planes = Vec::with_capacity(24);
            planes.extend(sides);
            let add = |planes: &mut Vec<Plane>, normal: DVec3, edge: Option<IVec3>| {
                for normal in [normal, -normal] {
                    let height = |corner: IVec3| normal.dot(corner.as_dvec3());
                    let top = quad.corners.map(height).into_iter().fold(f64::MIN, f64::max);
                    if edge.is_none_or(|edge| top - height(edge) <= normal.length()) {
                        let plane = Plane::enclosing(normal, quad.corners);
                        planes.extend(plane.filter(|plane| !planes.contains(plane)));
                    }
                }
            };
            add(&mut planes, DVec3::Z, None);
            for [from, to] in quad.edges() {
                let along = (to - from).as_dvec3();
                let aside = along.cross(DVec3::Z);
                add(&mut planes, aside, Some(from));
                add(&mut planes, along.cross(aside), Some(from));
            }
            // An upright quad has no width in plan, so nothing above ends it.
            let normal = sides[0].normal().as_dvec3();
            if normal.z == 0.0 {
                add(&mut planes, normal.cross(DVec3::Z), None);
            }
            let square = planes.len();
            for [x, y] in [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, -1.0]] {
                add(&mut planes, DVec3::new(x, y, 0.0), None);
            }
            let rounding = planes.len() - square;
            (planes, rounding)
        };
        self.bevelled(Pieces::for_round_quads(self.0.len(), growth), bevelled)
    }

    fn bevelled(
        &self,
        mut pieces: Pieces,
        bevelled: impl Fn(&(Quad, [Plane; 2])) -> (Vec<Plane>, usize) + Sync,
    ) -> Pieces {
        for batch in self.0.chunks(4096) {
            let planes: Vec<_> = batch.par_iter().map(&bevelled).collect();
            for ((quad, _), (planes, rounding)) in batch.iter().zip(planes) {
                pieces.add_quad(quad, &planes, rounding);
            }
        }
        pieces
    }
}

fn main_axis(plane: &Plane) -> I64Vec3 {
    I64Vec3::AXES[plane.normal().abs().max_position()]
}

fn triangle(mut local: [DVec3; 3], surface: u32) -> Option<Triangle> {
    // One order, so that a flipped triangle is the same triangle.
    local.sort_by_key(|&corner| grid::snap(corner).to_array());
    let corners @ [a, b, c] = local.map(grid::snap);
    let normal = (local[1] - local[0]).cross(local[2] - local[0]);
    let has_area = (b - a).as_i64vec3().cross((c - a).as_i64vec3()).to_array() != [0; 3];
    (has_area && normal.length() > 0.0).then_some(Triangle { corners, normal, surface })
}

/// Finds the triangles at an edge. It stores no edge, so it is far smaller than a hash map.
struct Edges<'a> {
    triangles: &'a [Triangle],
    /// For each hash, the first edge of a chain, as three times its triangle plus its place there.
    first: Vec<u32>,
    next: Vec<u32>,
}

impl<'a> Edges<'a> {
    const END: u32 = u32::MAX;

    fn new(triangles: &'a [Triangle]) -> Self {
        let count = 3 * triangles.len();
        let (first, next) = (vec![Self::END; count.next_power_of_two()], vec![Self::END; count]);
        let mut edges = Self { triangles, first, next };
        // Backwards, so that each chain is in the triangles' order, whatever the hash.
        for index in (0..count).rev() {
            let chain = edges.chain(triangles[index / 3].edges()[index % 3]);
            edges.next[index] = std::mem::replace(&mut edges.first[chain], index as u32);
        }
        edges
    }

    fn chain(&self, edge: [IVec3; 2]) -> usize {
        FxBuildHasher.hash_one(edge) as usize & (self.first.len() - 1)
    }

    fn sharing(&self, edge: [IVec3; 2]) -> impl Iterator<Item = usize> {
        let link = |index: u32| (index != Self::END).then_some(index as usize);
        std::iter::successors(link(self.first[self.chain(edge)]), move |&at| link(self.next[at]))
            .filter(move |at| self.triangles[at / 3].edges()[at % 3] == edge)
            .map(|at| at / 3)
    }
}

/// Groups coplanar neighbours, each group behind its largest triangle, whose normal is surest.
fn groups(triangles: &[Triangle], mut visit: impl FnMut(&[usize])) {
    let edges = Edges::new(triangles);
    let mut order: Vec<usize> = (0..triangles.len()).collect();
    let size = |index: usize| triangles[index].normal.length_squared();
    order.sort_by(|&a, &b| size(b).total_cmp(&size(a)));
    let mut taken = vec![false; triangles.len()];
    for seed in order {
        if std::mem::replace(&mut taken[seed], true) {
            continue;
        }
        let (normal, origin) = (triangles[seed].normal.normalize(), triangles[seed].corners[0]);
        let is_on = |&corner: &IVec3| normal.dot(grid::position(corner - origin)).abs() <= COPLANAR;
        let (mut group, mut done) = (vec![seed], 0);
        while let Some(&member) = group.get(done) {
            done += 1;
            for next in triangles[member].edges().into_iter().flat_map(|edge| edges.sharing(edge)) {
                if !taken[next] && triangles[next].corners.iter().all(is_on) {
                    taken[next] = true;
                    group.push(next);
                }
            }
        }
        visit(&group);
    }
}
