//! Half-Life's compilers grow each hull on its own, and the two do not quite agree.

use wayless_nav::DVec3;
use wayless_scenes::*;
use wayless_world::{Branch, ClipHulls, Hull, Shape, Tree, TreeNode};

/// A block whose far corner is off by `error` for the standing hull alone.
fn miscompiled(scene: Scene, min: Point, max: Point, error: Point) -> Scene {
    let (min, max) = (DVec3::from(min), DVec3::from(max));
    let grown = |hull: Hull, error: DVec3| {
        let reach = |height: f64| DVec3::new(hull.radius, hull.radius, height);
        let head = hull.height - hull.origin_height;
        (hull, tree_of(min - reach(head), max + reach(hull.origin_height) + error))
    };
    let mut hulls = ClipHulls::new(tree_of(min, max), [min - 256.0, max + 256.0]);
    hulls.grown = vec![
        grown(scene.profile.standing, error.into()),
        grown(scene.profile.crouched.unwrap(), DVec3::ZERO),
    ];
    scene.solid(Shape::ClipHulls(Box::new(hulls)))
}

fn tree_of(min: DVec3, max: DVec3) -> Tree {
    let Shape::Brush(sides) = Shape::cuboid(min, max) else { unreachable!() };
    let mut tree = Tree { root: Branch::Inside, nodes: Vec::new() };
    for (plane, index) in sides.into_iter().zip(0..) {
        tree.nodes.push(TreeNode { plane, front: Branch::Outside, back: tree.root });
        tree.root = Branch::Node(index);
    }
    tree
}

fn cliff(height: f64, error: f64) -> Scene {
    let ground = Scene::new(PLAIN).game("half-life").slab(LONG, WIDE, 0.0);
    miscompiled(ground, [-320.0, -128.0, 0.0], [0.0, 128.0, height], [error, 0.0, 0.0])
}

#[test]
fn one_who_stands_beyond_the_brink_of_a_cliff_is_still_on_top() {
    let built = cliff(450.0, 6.0).build();
    let (top, brink) = ([-200.0, 0.0, 450.0], [20.0, 0.0, 450.0]);
    assert_eq!(built.trip(brink, top), Some(vec![]));
    assert_eq!(built.trip(top, EAST), Some(vec!["drop"]));
    assert!(built.route(brink, EAST).unwrap().damage > 0.0);
}

#[test]
fn no_drop_ends_on_a_roof_that_only_the_standing_hull_meets() {
    let mut scene = cliff(900.0, 150.0);
    // In single player the fall would kill.
    scene.level.deathmatch = true;
    let built = scene.build();
    assert_eq!(built.trip([-200.0, 0.0, 900.0], [300.0, 0.0, 0.0]), Some(vec!["drop"]));
}

fn sunken_hall() -> Scene {
    let scene = hall(PLAIN).game("half-life");
    miscompiled(scene, [-320.0, -128.0, 0.0], [320.0, 128.0, 32.0], [0.0, 0.0, -3.0])
}

#[test]
fn one_who_stands_deeper_than_the_floor_still_ducks_under_a_lintel() {
    let built = sunken_hall().block([0.0, -128.0, 80.0], [32.0, 128.0, 320.0]).build();
    built.go_level([WEST[0], 0.0, 32.0], [EAST[0], 0.0, 32.0]);
}

#[test]
fn one_who_wades_deeper_than_the_floor_is_not_afloat() {
    let built = sunken_hall().water([-320.0, -128.0, 0.0], [320.0, 128.0, 72.0]).build();
    assert_eq!(built.trip([WEST[0], 0.0, 29.1], [WEST[0] + 40.0, 0.0, 32.0]), Some(vec![]));
}
