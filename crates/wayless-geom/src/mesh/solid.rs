//! The solid that a mesh closes in.

use glam::DVec3;

use super::Mesh;
use crate::bsp::{Heuristic, Tree};

/// No face that a person would write lies along it.
const RAY: DVec3 = DVec3::new(0.537_281_946_3, 0.318_947_205_1, 0.780_763_412_9);

impl Mesh {
    /// The non-leafy tree of a well-behaved mesh: its blocking faces are structural, and its
    /// passable ones are assigned.
    ///
    /// Where a text file's planes were rounded, a face may stick out past its neighbours by a hair.
    /// Each leaf is then classed by counting the file's faces along a ray from its centre, in time
    /// that grows with leaves times faces.
    ///
    /// ```
    /// use wayless_geom::mesh::{FaceKind, Mesh};
    /// use wayless_geom::{Polytope, bsp::Heuristic, glam::DVec3};
    ///
    /// let block = Polytope::cuboid(DVec3::ZERO, DVec3::splat(8.0));
    /// let mesh = Mesh::new(block.faces().map(|face| (face, FaceKind::Blocking)));
    /// assert_eq!(mesh.to_tree(Heuristic::default()).brushes().len(), 1);
    /// ```
    pub fn to_tree(&self, heuristic: Heuristic) -> Tree {
        let polygons = |blocks: bool| {
            let faces = self.faces.iter().filter(move |face| face.kind.blocks() == blocks);
            faces.map(|face| face.polygon.clone())
        };
        let mut tree = Tree::from_faces(polygons(true), heuristic);
        if self.rounded {
            self.class_by_rays(&mut tree);
        }
        tree.assign(polygons(false));
        tree
    }

    fn class_by_rays(&self, tree: &mut Tree) {
        let triangles = self.triangles();
        // Faces that look inwards make a room, with solid all around.
        let is_room = triangles.iter().map(|[a, b, c]| a.dot(b.cross(*c))).sum::<f64>() < 0.0;
        let centres: Vec<_> = tree.leaves().map(|leaf| (leaf.id, leaf.cell.centre())).collect();
        for (leaf, centre) in centres {
            let exits: i32 =
                triangles.iter().map(|corners| exits(corners.map(|at| at - centre))).sum();
            tree.set_leaf(leaf, exits + i32::from(is_room) > 0);
        }
    }

    fn triangles(&self) -> Vec<[DVec3; 3]> {
        let blocking = self.faces.iter().filter(|face| face.kind.blocks());
        let fans = blocking.map(|face| self.ring(face)).flat_map(|ring| {
            ring[1..ring.len() - 1].iter().map(|edge| [ring[0].from, edge.from, edge.to])
        });
        fans.map(|corners| corners.map(|corner| self.vertex(corner))).collect()
    }
}

/// 1 if the ray from the origin leaves the solid by a triangle, -1 if it enters, and 0 if it misses.
fn exits([a, b, c]: [DVec3; 3]) -> i32 {
    let leaves = a.dot(b.cross(c)) > 0.0;
    let hits =
        [a.cross(b), b.cross(c), c.cross(a)].iter().all(|side| (side.dot(RAY) > 0.0) == leaves);
    i32::from(hits) * if leaves { 1 } else { -1 }
}
