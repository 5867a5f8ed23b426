//! What is inside a solid, and which islands matter.

use std::f64::consts::PI;

use wayless_scenes::*;

use super::stage::*;

const HUT: [Point; 2] = [[-1.5, -1.5, 0.0], [1.5, 1.5, 3.0]];
const ROOM: [Point; 2] = [[-5.0, -5.0, 0.0], [5.0, 5.0, 4.0]];
const MIDDLE: Point = [0.0; 3];

fn reachable(built: &Built, feet: Point) -> Option<bool> {
    floor_at(built, feet).map(|sector| sector.is_reachable())
}

#[test]
fn a_closed_box_or_a_brush_takes_its_grown_footprint_from_the_ground() {
    for pose in poses() {
        for z in [0.0, -0.5, 0.05] {
            let min = [-1.5, -1.5, z];
            for scene in [yard(pose).case(min, HUT[1]), yard(pose).block(min, HUT[1])] {
                let built = scene.build();
                let is_low =
                    |it: &wayless_nav::Sector| it.corners().all(|at| built.feet(at).z < 1.0);
                let footprint = 9.0 + 12.0 * RADIUS + PI * RADIUS * RADIUS;
                assert_near(area_of(&built, is_low), 9.4 * 9.4 - footprint, 0.3);
                assert_near(area_of(&built, |it| !is_low(it)), 2.4 * 2.4, 0.1);
            }
        }
    }
}

#[test]
fn a_closed_box_has_floor_inside_only_if_a_place_is_there() {
    for pose in poses() {
        let hut = || yard(pose).case(HUT[0], HUT[1]);
        assert_eq!(reachable(&hut().spawn(LEFT).build(), MIDDLE), None, "{pose:?}");
        let built = hut().spawn(MIDDLE).build();
        assert_eq!(reachable(&built, MIDDLE), Some(true), "{pose:?}");
        assert!(!built.joins(MIDDLE, LEFT));
    }
}

#[test]
fn a_room_that_looks_in_has_floor_and_a_crate_in_it_has_none() {
    for pose in poses() {
        let room = mesh(pose).case(ROOM[0], ROOM[1]).flipped();
        let built = room.case([-1.0, -1.0, 0.0], [1.0, 1.0, 2.0]).build();
        assert_eq!([LEFT, MIDDLE].map(|it| reachable(&built, it)), [Some(true), None], "{pose:?}");
        assert_ne!(reachable(&built, [0.0, 0.0, 4.0]), Some(true), "the ceiling, {pose:?}");
        assert!(built.joins(LEFT, RIGHT));
    }
}

#[test]
fn a_room_with_thick_walls_has_floor_in_its_hollow() {
    for pose in poses() {
        let hollow = mesh(pose).case(ROOM[0], ROOM[1]).flipped();
        let built = hollow.case([-6.0, -6.0, -3.0], [6.0, 6.0, 5.0]).build();
        let found = [MIDDLE, [0.0, 0.0, -3.0]].map(|it| reachable(&built, it));
        assert_eq!(found, [Some(true), None], "{pose:?}");
    }
}

#[test]
fn a_mesh_that_is_inside_out_keeps_its_ground() {
    for pose in poses() {
        let scene = yard(pose).case(HUT[0], HUT[1]);
        let [right, flipped] = [scene.clone(), scene.flipped()].map(|it| it.build());
        assert_eq!(reachable(&flipped, LEFT), Some(true), "{pose:?}");
        assert_near(flipped.length(LEFT, RIGHT), right.length(LEFT, RIGHT), 0.01);
    }
}

#[test]
fn a_desk_top_is_floor_that_nobody_is_sent_to() {
    for pose in poses() {
        let office = || yard(pose).case([-1.0, -0.5, 0.7], [1.0, 0.5, 0.75]);
        for built in [office().build(), office().spawn(LEFT).build()] {
            let found = [LEFT, [0.0, 0.0, 0.75]].map(|it| reachable(&built, it));
            assert_eq!(found, [Some(true), Some(false)], "{pose:?}");
            for_all(300, positions(&built.nav), |at| assert_near(built.feet(at).z, 0.0, 0.02));
        }
    }
}
