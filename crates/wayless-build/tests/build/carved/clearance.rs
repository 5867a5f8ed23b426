//! How far the floor keeps from walls and ledges, and what its outline is flagged as.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::DVec2;
use proptest::collection::vec;
use proptest::prelude::{Strategy, prop_oneof};
use wayless_nav::{Convex, LinkFlags, Stop, World};
use wayless_scenes::*;

use super::stage::*;

/// How far the outline may be from an obstacle. The grid may lose a tenth of a millimetre.
const CLEAR: Range<f64> = RADIUS - 1e-4..WIDEST;

fn ring(middle: DVec2, size: f64, sides: u32) -> Vec<[DVec2; 2]> {
    let corner =
        |at: u32| middle + size * DVec2::from_angle(TAU * f64::from(at % sides) / f64::from(sides));
    (0..sides).map(|at| [corner(at), corner(at + 1)]).collect()
}

/// Each part of the outline must be within `allowed` of the nearest of `edges`.
fn assert_keeps_clear(
    built: &Built,
    edges: &[[DVec2; 2]],
    allowed: Range<f64>,
    points: &[(f64, f64)],
) {
    let room = |at: DVec2| edges.iter().map(|&it| distance_to(it, at)).fold(f64::MAX, f64::min);
    for link in built.nav.links().filter(|link| link.right().is_none()) {
        let [from, to] = link.ends().map(|end| built.feet(end).truncate());
        for at in (0..=8).map(|eighth| from.lerp(to, f64::from(eighth) / 8.0)) {
            assert!(allowed.contains(&room(at)), "{} radii at {at}", room(at) / RADIUS);
        }
    }
    for &(x, y) in points {
        let (room, has_floor) = (room(DVec2::new(x, y)), floor_at(built, [x, y, 0.0]).is_some());
        assert!(if has_floor { room > allowed.start } else { room < allowed.end }, "{x} {y}");
    }
}

/// Scatters up to `most` walls and pillars over a yard. No pillar's radius is under `slimmest`.
fn assert_clear_of_clutter(most: usize, slimmest: f64, allowed: Range<f64>) {
    let place = || (-3.0..3.0, -3.0..3.0);
    let wall = (place(), 0.0..TAU, 0.05..1.5).prop_map(|(at, angle, length): (_, f64, f64)| {
        vec![[DVec2::from(at), DVec2::from(at) + DVec2::from_angle(angle) * length]]
    });
    let pillar = (place(), slimmest..0.28, 3..20_u32)
        .prop_map(|(at, size, sides)| ring(at.into(), size, sides));
    let clutter = vec(prop_oneof![wall, pillar], 1..=most);
    for_all(150, (0.0..360.0, clutter, vec(place(), 40)), |(degrees, clutter, spots)| {
        let mut edges = clutter.concat();
        let scene = edges.iter().fold(yard(Pose { degrees, shift: 0.0 }), |scene, &[a, b]| {
            scene.fence(a.into(), b.into(), [0.0, 3.0])
        });
        let rim = [[-5.0, -5.0], [5.0, -5.0], [5.0, 5.0], [-5.0, 5.0]].map(DVec2::from);
        edges.extend((0..4).map(|at| [rim[at], rim[(at + 1) % 4]]));
        assert_keeps_clear(&scene.build(), &edges, allowed.clone(), &spots);
    });
}

#[test]
fn the_floor_keeps_one_radius_from_a_wall_or_a_stout_pillar_at_any_angle() {
    assert_clear_of_clutter(1, 0.2, CLEAR);
}

#[test]
fn the_floor_is_never_within_a_radius_of_walls_and_pillars_that_crowd() {
    assert_clear_of_clutter(8, 0.02, CLEAR.start..f64::MAX);
}

#[test]
fn the_floor_keeps_one_radius_from_walls_and_pillars_that_crowd() {
    assert_clear_of_clutter(8, 0.02, CLEAR);
}

#[test]
fn the_floor_keeps_one_radius_from_the_ledges_of_a_star() {
    for_all(60, (0.0..360.0, vec(1.5..5.0, 5..14)), |(degrees, reaches): (f64, Vec<f64>)| {
        let spokes = ring(DVec2::ZERO, 1.0, reaches.len() as u32).into_iter().enumerate();
        let reach = |at: usize| reaches[at % reaches.len()];
        let edges = Vec::from_iter(spokes.map(|(at, [a, b])| [a * reach(at), b * reach(at + 1)]));
        let scene = edges.iter().fold(mesh(Pose { degrees, shift: 0.0 }), |scene, [a, b]| {
            scene.triangle([[0.0; 3], [a.x, a.y, 0.0], [b.x, b.y, 0.0]])
        });
        assert_keeps_clear(&scene.build(), &edges, CLEAR, &[(0.0, 0.0), (0.5, 0.3)]);
    });
}

#[test]
fn a_door_is_open_if_it_is_just_wider_than_the_agent_and_shut_if_just_narrower() {
    for pose in poses() {
        for (half, is_open) in [(WIDEST, true), (0.99 * RADIUS, false)] {
            let sheets = yard(pose).fence([0.0, -5.0], [0.0, -half], [0.0, 3.0]);
            let sheets = sheets.fence([0.0, half], [0.0, 5.0], [0.0, 3.0]);
            let jambs =
                [([-0.2, -5.0, 0.0], [0.2, -half, 3.0]), ([-0.2, half, 0.0], [0.2, 5.0, 3.0])];
            let cases = jambs.iter().fold(yard(pose), |scene, it| scene.case(it.0, it.1));
            let brushes = jambs.iter().fold(yard(pose), |scene, it| scene.block(it.0, it.1));
            for (name, scene) in [("sheets", sheets), ("cases", cases), ("brushes", brushes)] {
                assert_eq!(scene.build().joins(LEFT, RIGHT), is_open, "{name} {half} {pose:?}");
            }
        }
    }
}

#[test]
fn a_plank_bears_the_agent_only_if_it_is_as_wide() {
    for pose in poses() {
        for (half, bears) in [(WIDEST, true), (0.99 * RADIUS, false)] {
            let banks = mesh(pose).flat([-5.0, -1.0], [-2.0, 2.0], 0.0);
            let banks = banks.flat([1.0, 5.0], [-2.0, 2.0], 0.0);
            let built = banks.flat([-1.0, 1.0], [-half, half], 0.0).build();
            assert_eq!(built.joins(LEFT, RIGHT), bears, "{half} {pose:?}");
        }
    }
}

#[track_caller]
fn assert_stops_short_of(built: &Built, x: f64) -> Stop {
    let probe = built.probe(LEFT, [9.0, 0.0, 0.0]);
    let room = x - built.feet(probe.end).x;
    let is_near = (CLEAR.start..CLEAR.end + built.nav.tolerance()).contains(&room);
    assert!(is_near, "{:?}: {room}", built.pose);
    probe.stop
}

#[test]
fn a_one_sided_table_top_blocks_from_just_over_a_step_to_just_under_the_head() {
    for pose in poses() {
        let table = |z| yard(pose).flat([0.0, 1.5], [-1.0, 1.0], z);
        for z in [0.45, 0.75, 1.75] {
            for built in [table(z).build(), table(z).flipped().build()] {
                assert_stops_short_of(&built, 0.0);
                assert!(floor_at(&built, [0.75, 0.0, 0.0]).is_none(), "{z} {pose:?}");
            }
        }
        assert_near(table(1.85).build().length(LEFT, RIGHT), 6.0, 0.01);
    }
}

#[test]
fn the_floor_ends_at_a_low_table_top_as_at_a_wall() {
    for z in [0.45, 0.75] {
        let built = yard(PLAIN).flat([0.0, 1.5], [-1.0, 1.0], z).build();
        assert_eq!(built.probe(LEFT, [9.0, 0.0, 0.0]).stop, Stop::Wall, "{z}");
    }
}

#[test]
fn a_thin_railing_blocks_unless_it_is_under_a_step() {
    for pose in poses() {
        let sheet = |z| yard(pose).fence([0.0, -5.0], [0.0, 5.0], z).build();
        let bar = yard(pose).case([0.0, -5.0, 0.48], [0.02, 5.0, 0.5]).build();
        for built in [sheet([0.0, 0.45]), sheet([0.9, 0.92]), bar] {
            assert_eq!(assert_stops_short_of(&built, 0.0), Stop::Wall);
            assert!(!built.joins(LEFT, RIGHT), "{pose:?}");
        }
        assert!(sheet([0.0, 0.35]).joins(LEFT, RIGHT), "{pose:?}");
    }
}

#[test]
fn links_are_flagged_by_what_lies_beyond_them() {
    for pose in poses() {
        // A step within one sector has no link, so the label parts the floor there.
        let scene = mesh(pose).flat([0.0, 4.0], [-2.0, 2.0], 0.3).labelled("dais");
        let scene =
            scene.flat([-4.0, 0.0], [-2.0, 2.0], 0.0).fence([0.0, -2.0], [0.0, 2.0], [0.0, 0.3]);
        let built = scene.fence([-4.0, -2.0], [-4.0, 2.0], [0.0, 3.0]).build();
        let length = |flag| -> f64 {
            let links = built.nav.links().filter(|link| link.flags().contains(flag));
            links.map(|link| (link.ends()[0] - link.ends()[1]).truncate().length()).sum()
        };
        // A step has a link on each side.
        let expected = [3.4, 3.4 + 2.0 * 7.4, 2.0 * 3.4];
        let found = [LinkFlags::WALL_BASE, LinkFlags::LEDGE, LinkFlags::STEP].map(length);
        assert!((0..3).all(|at| (found[at] - expected[at]).abs() < 0.1), "{pose:?}: {found:?}");
    }
}

fn field(pose: Pose) -> Scene {
    mesh(pose).flat([-12.0, 12.0], [-12.0, 12.0], 0.0)
}

#[test]
fn each_corner_of_a_hut_is_leaned_round_from_both_sides() {
    for pose in poses() {
        let built = field(pose).case([-2.0, -2.0, 0.0], [2.0, 2.0, 3.0]).build();
        let corners = built.nav.tactics().leanable_corners();
        assert_eq!(corners.len(), 8, "{pose:?}");
        for corner in corners {
            let [out, hidden] = [corner.out, corner.hidden].map(|it| built.feet(it).truncate());
            assert!(out.abs().distance(DVec2::splat(2.0 + RADIUS)) < 0.1, "{pose:?}: {out}");
            assert_near(out.distance(hidden), 3.0 * RADIUS, 0.01);
            assert_near(corner.facing.dot(corner.out - corner.hidden), 0.0, 0.2);
        }
    }
}

#[test]
fn a_hut_that_is_added_to_a_world_has_the_same_corners() {
    for pose in POSES {
        let mut world = World::new(field(pose).build().nav);
        let hut = Convex::cuboid([4.0, 4.0, 3.0]).unwrap();
        world.add_obstacle(&hut, wayless_nav::Pose::at(pose.put([0.0, 0.0, 1.5]))).unwrap();
        assert_eq!(world.tactics().leanable_corners().len(), 8, "{pose:?}");
    }
}

#[test]
fn the_end_of_a_thin_wall_is_leanable_and_a_round_tower_is_not() {
    for pose in poses() {
        let wall = field(pose).fence([0.0, -12.0], [0.0, 0.0], [0.0, 3.0]).build();
        let corners = wall.nav.tactics().leanable_corners();
        let sides = Vec::from_iter(corners.iter().map(|it| wall.feet(it.hidden).x > 0.0));
        assert!(sides == [true, false] || sides == [false, true], "{pose:?}: {corners:?}");

        let side = |scene: Scene, [a, b]: [DVec2; 2]| scene.fence(a.into(), b.into(), [0.0, 3.0]);
        let tower = ring(DVec2::ZERO, 3.0, 16).into_iter().fold(field(pose), side).build();
        assert!(tower.nav.links().all(|it| !it.flags().contains(LinkFlags::LEANABLE)), "{pose:?}");
    }
}
