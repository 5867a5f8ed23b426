//! Risers, flights and ramps.

use wayless_scenes::*;

use super::stage::*;

const WIDTH: Span = [-1.0, 1.0];
const STEPS: i32 = 8;

/// `step` adds one, from its span along x, its top, and its rise.
fn assert_is_climbed(step: impl Fn(Scene, Span, f64, f64) -> Scene) {
    for pose in poses() {
        for (run, rise) in [(0.28, 0.18), (0.2, 0.2), (0.5, 0.38)] {
            let [end, top] = [run, rise].map(|it| it * f64::from(STEPS));
            let landings =
                mesh(pose).flat([-4.0, end], WIDTH, 0.0).flat([end, end + 2.0], WIDTH, top);
            let add =
                |scene, at: f64| step(scene, [at * run, (at + 1.0) * run], (at + 1.0) * rise, rise);
            let (built, case) = (landings.each(0..STEPS, add).build(), format!("{run} {pose:?}"));
            // A straight walk up either side shows that the flight has its full width.
            for y in [-0.68, 0.0, 0.68] {
                let end =
                    built.feet(built.probe([-3.0, y, 0.0], [end + 4.0, 0.0, 0.0]).end).to_array();
                let goal = [run * f64::from(STEPS) + 1.0, y, top];
                assert!((0..3).all(|at| (end[at] - goal[at]).abs() < 0.02), "{case}: {end:?}");
            }
            assert!(built.joins(LEFT, [end + 1.0, 0.0, top]), "{case}");
        }
    }
}

#[test]
fn stairs_of_treads_and_risers_are_climbed() {
    assert_is_climbed(|scene, x, top, rise| {
        scene.flat(x, WIDTH, top).fence([x[0], 1.0], [x[0], -1.0], [top - rise, top])
    });
}

#[test]
fn stairs_of_bare_treads_are_climbed() {
    assert_is_climbed(|scene, x, top, _| scene.flat(x, WIDTH, top));
}

#[test]
fn stairs_of_boxes_that_stand_on_the_ground_are_climbed() {
    assert_is_climbed(|scene, [x0, x1], top, _| scene.case([x0, -1.0, 0.0], [x1, 1.0, top]));
}

#[test]
fn stairs_of_brushes_are_climbed() {
    assert_is_climbed(|scene, [x0, x1], top, _| scene.block([x0, -1.0, 0.0], [x1, 1.0, top]));
}

#[test]
fn stairs_of_open_planks_that_overlap_are_climbed() {
    assert_is_climbed(|scene, [x0, x1], top, _| {
        scene.case([x0 - 0.03, -1.0, top - 0.04], [x1, 1.0, top])
    });
}

#[test]
fn stairs_of_open_planks_with_gaps_between_are_climbed() {
    assert_is_climbed(|scene, [x0, x1], top, _| {
        scene.case([x0, -1.0, top - 0.04], [x1 - 0.03, 1.0, top])
    });
}

#[test]
fn a_riser_is_walked_if_it_is_just_under_a_step_and_not_if_just_over() {
    for pose in poses() {
        for (z, is_walked) in [(STEP - 0.005, true), (STEP + 0.005, false)] {
            let (min, max) = ([0.0, -5.0, 0.0], [5.0, 5.0, z]);
            let sheet = yard(pose).flat([0.0, 5.0], [-5.0, 5.0], z);
            for scene in [sheet, yard(pose).case(min, max), yard(pose).block(min, max)] {
                assert_eq!(scene.build().joins(LEFT, [3.0, 0.0, z]), is_walked, "{z} {pose:?}");
            }
        }
    }
}

fn ramp(pose: Pose, ground_end: f64, top: f64) -> Built {
    let scene = mesh(pose).flat([-4.0, ground_end], WIDTH, 0.0).flat([2.0, 4.0], WIDTH, top);
    scene.quad([[0.0, -1.0, 0.0], [2.0, -1.0, top], [2.0, 1.0, top], [0.0, 1.0, 0.0]]).build()
}

#[test]
fn a_ramp_of_45_degrees_is_climbed_from_a_flush_foot_and_one_of_50_is_not() {
    for pose in poses() {
        assert_is_whole(&ramp(pose, 0.0, 2.0), [8.0, 2.0], "ramp");
        for ground_end in [0.0, 4.0] {
            assert!(ramp(pose, ground_end, 2.0).joins(LEFT, [3.0, 0.0, 2.0]), "{pose:?}");
            assert!(!ramp(pose, ground_end, 2.4).joins(LEFT, [3.0, 0.0, 2.4]), "{pose:?}");
        }
    }
}
