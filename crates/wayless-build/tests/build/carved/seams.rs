//! Floors in pieces that do not quite meet.

use proptest::prelude::*;
use wayless_scenes::*;

use super::stage::*;

fn cracked(pose: Pose, width: f64, rise: f64) -> Built {
    let west = mesh(pose).flat([-5.0, -width / 2.0], [-2.0, 2.0], 0.0);
    west.flat([width / 2.0, 5.0], [-2.0, 2.0], rise).build()
}

#[test]
fn a_crack_of_up_to_half_a_radius_is_walked_straight_over() {
    for pose in poses() {
        for (radii, rise) in
            [0.001, 0.1, 0.3, 0.49].into_iter().flat_map(|it| [(it, 0.0), (it, 0.2)])
        {
            let length = walked(&cracked(pose, radii * RADIUS, rise), LEFT, [3.0, 0.0, rise]);
            assert!(length.is_some_and(|it| it < 6.1), "{radii} {rise} {pose:?}: {length:?}");
        }
    }
}

#[test]
fn a_crack_takes_nothing_from_the_floor() {
    for pose in poses() {
        assert_is_whole(&cracked(pose, 0.4 * RADIUS, 0.0), [10.0, 4.0], "crack");
    }
}

#[test]
fn a_gap_of_one_and_a_half_radii_is_two_ledges() {
    for pose in poses() {
        let built = cracked(pose, 1.5 * RADIUS, 0.0);
        assert!(!built.joins(LEFT, RIGHT), "{pose:?}");
        assert_near(area_of(&built, |_| true), 2.0 * (5.0 - 2.75 * RADIUS) * 3.4, 0.15);
    }
}

#[test]
fn courses_of_slabs_that_meet_at_t_junctions_are_one_floor() {
    for pose in poses() {
        let course = |scene: Scene, row: f64| {
            let count = 3.0 + row;
            scene.each(0..count as i32, |scene, at| {
                let x = [at, at + 1.0].map(|it| 8.0 * it / count - 4.0);
                scene.flat(x, [row - 3.0, row - 2.0], 0.0)
            })
        };
        assert_is_whole(&mesh(pose).each(0..6, course).build(), [8.0, 6.0], "courses");
    }
}

#[test]
fn triangles_that_are_unwelded_shuffled_and_wound_either_way_are_one_floor() {
    let order = Just(Vec::from_iter(0..32_u32)).prop_shuffle();
    let slips = prop::collection::vec(
        ([vectors(0.002), vectors(0.002), vectors(0.002)], any::<bool>()),
        32,
    );
    for_all(20, (0.0..360.0, order, slips), |(degrees, order, slips)| {
        let add = |scene: Scene, index: u32| {
            let (slips, is_flipped) = slips[index as usize];
            let corners = [[0, 0], [1, 1], [index % 2, 1 - index % 2]];
            let mut corners: [Point; 3] = std::array::from_fn(|at| {
                let [x, y] =
                    [index / 2 % 4 + corners[at][0], index / 8 + corners[at][1]].map(f64::from);
                // The rim stays true, so that the area is known.
                let slip = slips[at] * f64::from(u8::from(x % 4.0 != 0.0 && y % 4.0 != 0.0));
                [x - 2.0 + slip.x, y - 2.0 + slip.y, slip.z]
            });
            if is_flipped {
                corners.reverse();
            }
            scene.triangle(corners)
        };
        let scene = order.into_iter().fold(mesh(Pose { degrees, shift: 0.0 }), add);
        assert_is_whole(&scene.build(), [4.0, 4.0], "soup");
    });
}

/// Sixteen tiles a metre square, whose edges fall by `depth` over `width`.
fn tiled(pose: Pose, width: f64, depth: f64) -> Built {
    let tile = |scene: Scene, index: f64| {
        let (x, y) = (index % 4.0 - 1.5, (index / 4.0).floor() - 1.5);
        let ring = |half: f64, z| {
            [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
                .map(|[dx, dy]| [x + dx * half, y + dy * half, z])
        };
        let (top, foot) = (ring(0.5 - width, 0.0), ring(0.5, -depth));
        (0..4).fold(scene.quad(top), |scene, at| {
            scene.quad([foot[at], foot[(at + 1) % 4], top[(at + 1) % 4], top[at]])
        })
    };
    mesh(pose).each(0..16, tile).build()
}

#[test]
fn tiles_with_gentle_chamfers_leave_no_holes() {
    for pose in poses() {
        for (width, depth) in [(0.01, 0.01), (0.05, 0.05), (0.05, 0.02)] {
            assert_is_whole(&tiled(pose, width, depth), [4.0, 4.0], &format!("{width} by {depth}"));
        }
    }
}

#[test]
fn tiles_with_chamfers_too_steep_to_stand_on_leave_no_holes() {
    for pose in poses() {
        for (width, depth) in [(0.01, 0.02), (0.03, 0.06), (0.05, 0.1)] {
            // The chamfers round the rim are no floor.
            let size = [4.0 - 2.0 * width; 2];
            assert_is_whole(&tiled(pose, width, depth), size, &format!("{width} by {depth}"));
        }
    }
}
