use proptest::collection::vec;
use proptest::prelude::*;
use wayless_geom::bsp::{Form, Heuristic, Node, NodeId, Tree, TreeError};
use wayless_geom::glam::DVec3;
use wayless_geom::{Placement, Plane, Polygon, Polytope, Side, faces};
use wayless_scenes::for_all;

use crate::solids::{assert_near, brush, brushes, holds, point, points, tree};

#[track_caller]
fn assert_same_solid(a: &Tree, b: &Tree) {
    assert!(a.difference(b).brushes().is_empty() && b.difference(a).brushes().is_empty());
}

fn held(tree: &Tree) -> impl Iterator<Item = (NodeId, &Polygon)> {
    let ids = (0..tree.nodes().len() as u32).map(NodeId);
    ids.flat_map(|id| tree.faces_at(id).map(move |face| (id, face)))
}

#[test]
fn volumes_add_up_under_set_operations() {
    for_all(60, (tree(), tree(), points(200)), |(a, b, points)| {
        let (either, both, only) = (a.union(&b), a.intersection(&b), a.difference(&b));
        assert_near(either.volume() + both.volume(), a.volume() + b.volume());
        assert_near(only.volume() + both.volume(), a.volume());
        for point in points {
            let [a, b] = [&a, &b].map(|tree| tree.is_solid(point));
            let found = [&either, &both, &only].map(|tree| tree.is_solid(point));
            assert_eq!(found, [a || b, a && b, a && !b]);
        }
    });
}

#[test]
fn tree_to_brushes_to_tree_keeps_every_points_class() {
    for_all(60, (brushes(), points(300)), |(brushes, points)| {
        let first = Tree::from_brushes(brushes.clone());
        let second = Tree::from_brushes(first.brushes());
        assert_same_solid(&first, &second);
        for point in points {
            let solid = brushes.iter().any(|brush| holds(brush, point));
            assert_eq!([first.is_solid(point), second.is_solid(point)], [solid; 2]);
        }
    });
}

#[test]
fn every_heuristic_rebuilds_a_solid_from_its_boundary() {
    for_all(40, (tree(), brush(1.0)), |(tree, hole)| {
        let solid = tree.difference(&Tree::from_brushes([hole]));
        for heuristic in Heuristic::all() {
            assert_same_solid(&Tree::from_faces(solid.boundary(), heuristic), &solid);
        }
    });
}

#[test]
fn several_runs_and_predefined_planes_give_the_same_solid() {
    let solids = tree().prop_flat_map(|it| (Just(it.boundary()).prop_shuffle(), Just(it)));
    let forms = prop_oneof![Just(Form::Leafy), Just(Form::NonLeafy)];
    for_all(60, (solids, forms, vec((point(), 0.0..1.0), 3)), |((faces, solid), form, cuts)| {
        let mut built = Tree::uniform(false);
        built.convert(form);
        for (run, (normal, offset)) in faces.chunks(faces.len() / 3 + 1).zip(cuts) {
            built.split(Plane::new(normal, offset).unwrap(), Polytope::everything());
            built.insert(run.iter().cloned(), Heuristic::default());
        }
        assert_same_solid(&built, &solid);
        built.prune();
        assert_same_solid(&built, &solid);
        let splits = built.nodes().len() / 2;
        assert_eq!(built.leaves().count(), splits + 1, "every leaf has volume");
    });
}

#[test]
fn faces_can_be_inserted_into_a_tree_made_of_brushes() {
    let block = |at: f64| Polytope::cuboid(DVec3::splat(at), DVec3::splat(at + 2.0));
    let mut tree = Tree::from_brushes([block(0.0)]);
    tree.insert(block(4.0).faces(), Heuristic::default());
    assert_near(tree.volume(), 16.0);
}

#[test]
fn faces_move_between_splits_and_empty_leaves_and_keep_their_area() {
    for_all(30, tree().prop_map(|tree| tree.boundary()), |faces| {
        let area: f64 = faces.iter().map(Polygon::area).sum();
        let mut tree = Tree::from_faces(faces, Heuristic::default());
        for form in [Form::NonLeafy, Form::Leafy, Form::NonLeafy] {
            tree.convert(form);
            assert_near(held(&tree).map(|(_, face)| face.area()).sum(), area);
            assert!(held(&tree).all(|(id, face)| match tree.nodes()[id.0 as usize] {
                Node::Leaf { solid } => form == Form::Leafy && !solid,
                Node::Split { plane, .. } =>
                    form == Form::NonLeafy && face.placement(&plane) == Placement::On,
            }));
        }
    });
}

#[test]
fn assigned_faces_lie_in_their_leaves_and_split_nothing() {
    for_all(30, (tree(), brush(3.0)), |(mut tree, lamp)| {
        let nodes = tree.nodes().to_vec();
        tree.assign(lamp.faces());
        assert_eq!(tree.nodes(), nodes);
        tree.split(Plane::new(DVec3::X, 0.5).unwrap(), Polytope::everything());
        let mut area = 0.0;
        for leaf in tree.leaves() {
            for face in tree.assigned_to(leaf.id) {
                let is_behind = |plane| face.sides(plane).all(|side| side != Side::Front);
                assert!(leaf.cell.planes().all(is_behind));
                area += face.area();
            }
        }
        assert_near(area, lamp.faces().map(|face| face.area()).sum());
    });
}

#[test]
fn portals_pair_up_and_cover_each_leafs_faces() {
    let range: Vec<Plane> = Polytope::everything().planes().copied().collect();
    for_all(30, tree(), |tree| {
        let portals = tree.portals();
        for leaf in tree.leaves() {
            let behind = portals.iter().filter(|portal| portal.back == leaf.id);
            let ahead = portals.iter().filter(|portal| portal.front == leaf.id);
            let own = behind.map(|portal| portal.polygon.clone());
            let own: Vec<_> = own.chain(ahead.map(|portal| portal.polygon.reversed())).collect();
            for portal in &own {
                let cell = std::slice::from_ref(&leaf.cell);
                assert!(faces::carve_brushes(portal.clone(), cell).is_empty());
                assert_eq!(leaf.cell.placement(portal.support()), Placement::Back);
            }
            for face in leaf.cell.faces().filter(|face| !range.contains(face.support())) {
                assert!(faces::carve(face, &own).is_empty());
            }
        }
    });
}

#[test]
fn a_very_deep_tree_needs_no_stack() {
    const DEPTH: u32 = 50_000;
    let mut nodes = vec![Node::Leaf { solid: true }, Node::Leaf { solid: false }];
    for level in 0..DEPTH {
        let plane = Plane::new(DVec3::X, level.into()).unwrap();
        nodes.push(Node::Split { plane, back: NodeId(level + 1), front: NodeId(level % 2) });
    }
    let mut tree = Tree::from_nodes(&nodes, NodeId(DEPTH + 1)).unwrap();
    tree.prune();
    assert_eq!(tree.leaves().count(), DEPTH as usize + 1);
    assert!(tree.is_solid(DVec3::X * 0.5) && !tree.is_solid(DVec3::X * 1.5));
    assert_eq!(tree.union(&Tree::uniform(true)).nodes().len(), 1);
}

#[test]
fn nodes_that_are_no_tree_are_refused() {
    let plane = Plane::new(DVec3::X, 0.0).unwrap();
    let split = |child| [Node::Split { plane, back: NodeId(child), front: NodeId(child) }];
    let error = |child| Tree::from_nodes(&split(child), Tree::ROOT).unwrap_err();
    assert_eq!(error(0), TreeError::Shared(NodeId(0)));
    assert_eq!(error(7), TreeError::Missing(NodeId(7)));
}
