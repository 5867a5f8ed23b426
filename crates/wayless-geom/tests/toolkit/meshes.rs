use wayless_geom::bsp::Tree;
use wayless_geom::glam::DVec3;
use wayless_geom::mesh::{EdgeKind, FaceKind, FlawKind, Mesh};
use wayless_geom::{Placement, Plane, Polygon, Polytope};
use wayless_scenes::for_all;

use crate::solids::{point, tree};

fn mesh(faces: impl IntoIterator<Item = Polygon>) -> Mesh {
    Mesh::new(faces.into_iter().map(|face| {
        let is_floor = face.support().normal().z > 0;
        (face, if is_floor { FaceKind::Walkable } else { FaceKind::Blocking })
    }))
}

fn block(min: [f64; 3], max: [f64; 3]) -> Polytope {
    Polytope::cuboid(min.into(), max.into())
}

#[test]
fn closed_solids_are_well_behaved_and_their_edges_are_classed_rightly() {
    for_all(80, (tree(), tree(), point()), |(solid, hole, normal)| {
        let (mut faces, cut) =
            (solid.difference(&hole).boundary(), Plane::new(normal, 0.0).unwrap());
        let halves = faces.iter_mut().step_by(2).filter_map(|face| face.split_off(&cut));
        let halves: Vec<_> = halves.collect();
        let mesh = mesh(faces.into_iter().chain(halves));
        assert!(mesh.report().is_well_behaved(), "{}", mesh.report());
        let edges = mesh.half_edges();
        for (index, edge) in edges.iter().enumerate() {
            let other = edges[edge.companion.unwrap()];
            assert_eq!((other.companion, other.from, other.to), (Some(index), edge.to, edge.from));
            assert_eq!((edges[edge.next].from, edges[edge.next].face), (edge.to, edge.face));
            let [own, other] = [edge.face, other.face].map(|face| &mesh.faces()[face].polygon);
            let expected = match other.placement(own.support()) {
                Placement::Back => EdgeKind::Acute,
                Placement::Front => EdgeKind::Obtuse,
                _ => EdgeKind::Flat,
            };
            assert_eq!(edge.kind, expected);
        }
    });
}

#[test]
fn blocks_that_touch_each_keep_their_own_companions() {
    for offset in [DVec3::X, DVec3::new(1.0, 1.0, 0.0), DVec3::new(0.5, -1.0, 1.0)] {
        let blocks = [DVec3::ZERO, offset].map(|min| Polytope::cuboid(min, min + 1.0));
        let mesh = mesh(blocks.iter().flat_map(Polytope::faces));
        let edges = mesh.half_edges();
        assert!(edges.iter().all(|edge| edge.face / 6 == edges[edge.companion.unwrap()].face / 6));
    }
}

#[test]
fn the_report_names_dangling_and_folded_faces() {
    let face = block([0.0; 3], [1.0; 3]).faces().next().unwrap();
    let kinds = |mesh: Mesh| Vec::from_iter(mesh.report().flaws.iter().map(|flaw| flaw.kind));
    assert_eq!(kinds(mesh([face.clone()])), [FlawKind::Dangling]);
    assert_eq!(kinds(mesh([face.clone(), face.reversed()])), [FlawKind::Folded; 8]);
    assert_eq!(kinds(Mesh::new([(face, FaceKind::Passable)])), []);
}

#[test]
fn stairs_join_the_ground_and_a_crate_beside_them_does_not() {
    let tread = |x: f64| block([x, 0.0, 0.0], [x + 8.0, 32.0, x + 8.0]);
    let rest = [
        block([-64.0, -64.0, -8.0], [64.0, 64.0, 0.0]),
        block([-40.0, 0.0, 0.0], [-20.0, 32.0, 9.0]),
    ];
    let mesh =
        mesh(Tree::from_brushes([0.0, 8.0, 16.0].map(tread).into_iter().chain(rest)).boundary());
    let mut groups = mesh.walkable_groups(8.0);
    groups.sort_by_key(|group| group.risers.len());
    let [top, ground] = &groups[..] else { panic!("{groups:?}") };
    let height = |&face: &usize| mesh.faces()[face].polygon.centre().z;
    assert!(top.risers.is_empty() && top.faces.iter().all(|face| height(face) == 9.0));
    assert!(ground.faces.iter().any(|face| height(face) == 24.0) && ground.risers.len() >= 3);
}
