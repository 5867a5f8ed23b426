//! Half-Life's compilers grow each hull on its own, and the two do not quite agree.

use wayless::world::{Branch, ClipHulls, Hull, LiquidKind, Shape, Tree, TreeNode};
use wayless::{DVec3, Filter};

use crate::geometry::{EAST, WEST, WIDE, hall};
use crate::scene::*;

impl Scene {
    /// A block whose far corner is off by `error` for the standing hull alone.
    fn miscompiled(self, min: Point, max: Point, error: Point) -> Self {
        let (min, max) = (DVec3::from(min), DVec3::from(max));
        let grown = |hull: Hull, error: DVec3| {
            let reach = |height: f64| DVec3::new(hull.radius, hull.radius, height);
            let head = hull.height - hull.origin_height;
            (hull, tree_of(min - reach(head), max + reach(hull.origin_height) + error))
        };
        let mut hulls = ClipHulls::new(tree_of(min, max), [min - 256.0, max + 256.0]);
        hulls.grown = vec![
            grown(self.profile.standing, error.into()),
            grown(self.profile.crouched.unwrap(), DVec3::ZERO),
        ];
        self.solid(Shape::ClipHulls(Box::new(hulls)))
    }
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

#[test]
fn one_who_stands_beyond_the_brink_of_a_cliff_is_still_on_top() {
    let built = (Scene::new(PLAIN).game("half-life").slab([-320.0, 320.0], WIDE, 0.0))
        .miscompiled([-320.0, -128.0, 0.0], [0.0, 128.0, 450.0], [6.0, 0.0, 0.0])
        .build();
    let (top, brink) = ([-200.0, 0.0, 450.0], [20.0, 0.0, 450.0]);
    assert_eq!(built.trip(brink, top), Some(vec![]));
    assert_eq!(built.trip(top, EAST), Some(vec!["drop"]));
    assert!(built.route(brink, EAST, &Filter::default()).unwrap().damage > 0.0);
}

#[test]
fn no_drop_ends_on_a_roof_that_only_the_standing_hull_meets() {
    let mut scene = (Scene::new(PLAIN).game("half-life").slab([-320.0, 320.0], WIDE, 0.0))
        .miscompiled([-320.0, -128.0, 0.0], [0.0, 128.0, 900.0], [150.0, 0.0, 0.0]);
    // In single player the fall would kill.
    scene.level.deathmatch = true;
    let built = scene.build();
    assert_eq!(built.trip([-200.0, 0.0, 900.0], [300.0, 0.0, 0.0]), Some(vec!["drop"]));
}

fn sunken_hall() -> Scene {
    hall(PLAIN).game("half-life").miscompiled(
        [-320.0, -128.0, 0.0],
        [320.0, 128.0, 32.0],
        [0.0, 0.0, -3.0],
    )
}

#[test]
fn one_who_stands_deeper_than_the_floor_still_ducks_under_a_lintel() {
    let built = sunken_hall().block([0.0, -128.0, 80.0], [32.0, 128.0, 320.0]).build();
    built.go_level([WEST[0], 0.0, 32.0], [EAST[0], 0.0, 32.0]);
}

#[test]
fn one_who_wades_deeper_than_the_floor_is_not_afloat() {
    let water = [[-320.0, -128.0, 0.0], [320.0, 128.0, 72.0]];
    let built = sunken_hall().liquid(LiquidKind::Water, water[0], water[1]).build();
    assert_eq!(built.trip([WEST[0], 0.0, 29.1], [WEST[0] + 40.0, 0.0, 32.0]), Some(vec![]));
}
