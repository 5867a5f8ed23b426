//! The faces of a level that touch open space: the mesh that a user would give to Recast.

use anyhow::{Result, bail};
use glam::DVec3;
use wayless_world::{Branch, Level, Shape, Tree};

use super::brush::{Brush, Face};
use super::polygon::{Polygon, Split, unit};

/// How far in front of a face to look for the interior. The face itself lies on its border.
const IN_FRONT: f64 = 0.125;

/// The surface of a level's solids, less what other solids bury and what faces the void outside.
///
/// Triangles are anticlockwise as seen from open space. Fails on Quake and Half-Life maps, whose
/// clip brushes exist only in a form already grown by a hull.
pub fn triangles(level: &Level) -> Result<Vec<[DVec3; 3]>> {
    let brushes = level.solids.iter().map(|solid| match &solid.shape {
        Shape::Brush(planes) => Ok(Brush::from_planes(planes)),
        Shape::Triangle(corners) => Ok(Brush::from_triangle(*corners)),
        _ => bail!("{} has solids that are neither brushes nor triangles", level.name),
    });
    let faces = unburied(&brushes.collect::<Result<Vec<_>>>()?);
    let polygons = faces.into_iter().flat_map(|face| match &level.interior {
        Some(tree) => {
            within(tree, tree.root, &face.polygon, face.normal).unwrap_or(vec![face.polygon])
        }
        None => vec![face.polygon],
    });
    Ok(polygons.flat_map(|polygon| polygon.triangles().collect::<Vec<_>>()).collect())
}

fn unburied(brushes: &[Brush]) -> Vec<Face> {
    let thick: Vec<_> = brushes.iter().enumerate().filter(|(_, brush)| !brush.is_flat).collect();
    let faces_of = |(index, brush): (usize, &Brush)| {
        let near = thick.iter().filter(|&&(at, other)| at != index && other.is_near(brush));
        near.fold(brush.faces.clone(), |faces, &(at, other)| {
            let wins_ties = at < index || brush.is_flat;
            let carve = |face| other.carve(&face, wins_ties).unwrap_or_else(|| vec![face]);
            faces.into_iter().flat_map(carve).collect()
        })
    };
    brushes.iter().enumerate().flat_map(faces_of).collect()
}

/// The parts of `polygon` that look into the tree's set, or `None` if all of it does: a needless
/// cut would cost Recast time.
fn within(tree: &Tree, branch: Branch, polygon: &Polygon, normal: DVec3) -> Option<Vec<Polygon>> {
    let node = match branch {
        Branch::Inside => return None,
        Branch::Outside => return Some(Vec::new()),
        Branch::Node(index) => tree.nodes[index as usize],
    };
    let descend = |branch, polygon: &Polygon| within(tree, branch, polygon, normal);
    let mut plane = unit(node.plane);
    plane.distance -= IN_FRONT * plane.normal.dot(normal);
    match polygon.split(plane) {
        Split::Front | Split::On => descend(node.front, polygon),
        Split::Back => descend(node.back, polygon),
        Split::Across { front, back } => {
            match (descend(node.front, &front), descend(node.back, &back)) {
                (None, None) => None,
                (a, b) => Some([a.unwrap_or(vec![front]), b.unwrap_or(vec![back])].concat()),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec3;
    use wayless_world::{HalfSpace, Solid, TreeNode};

    use super::*;

    fn level(shapes: impl IntoIterator<Item = Shape>) -> Level {
        let mut level = Level::default();
        level.solids.extend(shapes.into_iter().map(|shape| Solid::new(shape, 0)));
        level
    }

    fn cube(x: f64) -> Shape {
        Shape::cuboid(dvec3(x, 0.0, 0.0), dvec3(x + 10.0, 10.0, 10.0))
    }

    /// A square of side 10 at height `z` that looks up.
    fn facet(z: f64) -> Shape {
        let corner = dvec3(10.0, 10.0, z);
        let near = [DVec3::Z, -DVec3::Z, DVec3::X, DVec3::Y].map(|n| HalfSpace::through(n, corner));
        let far = [-DVec3::X, -DVec3::Y].map(|normal| HalfSpace::through(normal, DVec3::ZERO));
        Shape::Brush([&near[..], &far].concat())
    }

    /// Each triangle's normal times its area.
    fn areas(level: &Level) -> Vec<DVec3> {
        triangles(level).unwrap().iter().map(|&[a, b, c]| (b - a).cross(c - a) / 2.0).collect()
    }

    fn area(level: &Level) -> f64 {
        areas(level).iter().map(|area| area.length()).sum::<f64>().round()
    }

    #[test]
    fn a_cube_is_twelve_triangles_that_look_outwards() {
        let found = triangles(&level([cube(0.0)])).unwrap();
        assert_eq!(found.len(), 12);
        assert!(found.iter().all(|&[a, b, c]| (b - a).cross(c - a).dot(a - 5.0) > 0.0));
    }

    #[test]
    fn cubes_leave_the_surface_of_their_union() {
        for (shift, union) in [(0.0, 600.0), (5.0, 800.0), (10.0, 1000.0), (11.0, 1200.0)] {
            assert_eq!(area(&level([cube(0.0), cube(shift)])), union, "shifted by {shift}");
        }
    }

    #[test]
    fn a_facet_has_only_its_front() {
        assert_eq!(area(&level([facet(3.0)])), 100.0);
        assert!(areas(&level([facet(3.0)])).iter().all(|area| area.z > 0.0));
    }

    #[test]
    fn a_brush_buries_a_facet_in_it_or_on_it() {
        assert_eq!(area(&level([facet(5.0), facet(10.0), cube(0.0)])), 600.0);
    }

    #[test]
    fn a_mesh_keeps_its_triangles() {
        let corners = [DVec3::ZERO, DVec3::X, DVec3::Y];
        assert_eq!(triangles(&level([Shape::Triangle(corners)])).unwrap(), [corners]);
    }

    #[test]
    fn only_the_face_that_looks_into_the_interior_is_kept_and_it_stays_whole() {
        let plane = |normal, distance| HalfSpace { normal, distance };
        let (inside, outside) = (Branch::Inside, Branch::Outside);
        let nodes = vec![
            TreeNode { plane: plane(DVec3::X, 5.0), front: inside, back: inside },
            TreeNode { plane: plane(DVec3::Z, 10.0), front: Branch::Node(0), back: outside },
        ];
        let mut level = level([cube(0.0)]);
        level.interior = Some(Tree { root: Branch::Node(1), nodes });
        let areas: Vec<_> = areas(&level).into_iter().map(DVec3::round).collect();
        assert_eq!(areas, [50.0 * DVec3::Z; 2]);
    }
}
