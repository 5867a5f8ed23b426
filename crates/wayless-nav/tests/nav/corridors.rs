//! A route's corridor, and the room in one volume.

use wayless_nav::{Convex, DVec3, Pose as At, Stance, Stop, TraversalKind, VolumeId};
use wayless_scenes::*;

const SOUTH_WEST: Point = [-400.0, 100.0, 0.0];
const SOUTH_EAST: Point = [400.0, 100.0, 0.0];

#[test]
fn a_corridor_is_the_two_rooms_and_the_door_between_them() {
    for pose in SQUARE_POSES {
        let built = door_in_the_north(pose).build();
        let corridor = built.nav.corridor(&built.route(SOUTH_WEST, SOUTH_EAST).unwrap()).unwrap();
        let volumes: Vec<VolumeId> = corridor.passages().iter().map(|it| it.volume).collect();
        let only = |feet| built.locate(feet).volumes()[0];
        assert_eq!(volumes, [only(SOUTH_WEST), only([0.0, 400.0, 0.0]), only(SOUTH_EAST)]);
        let corners: Vec<_> = corridor.passages().iter().map(|it| it.overlap.len()).collect();
        assert_eq!(corners, [4, 4, 0]);
        for pair in corridor.passages().windows(2) {
            let held = built.nav.locate(pair[0].to);
            assert!(pair.iter().all(|it| held.volumes().contains(&it.volume)));
        }
    }
}

#[test]
fn a_move_that_it_allows_is_safe_and_the_goal_is_straight_moves_on() {
    let scene = compound("quake3").block([1000.0, 200.0, 0.0], [1060.0, 260.0, 448.0]);
    for built in
        [scene.build(), steep_stairs(TURNED, 160.0).build(), door_in_the_north(TURNED).build()]
    {
        let (nav, mut moves) = (&built.nav, 0);
        for_all(200, (positions(nav), positions(nav), vectors(300.0)), |(from, to, way)| {
            let Ok(route) = nav
                .query()
                .route(from, to, &filter(|it| it.stance = Some(Stance::Standing)).on_foot())
                .cloned()
            else {
                return;
            };
            let corridor = nav.corridor(&route).unwrap();
            let walk = |from: DVec3, to: DVec3| {
                let probe = nav.probe(from, to - from);
                assert_eq!(probe.stop, Stop::None, "{from} to {to}");
                probe.end
            };
            let Some(end) = corridor.reach(from, from + way) else {
                return assert!(route.legs.is_empty());
            };
            let dodged = walk(from, end);
            let (index, mut at) = (corridor.passage_at(dodged).unwrap(), dodged);
            for passage in &corridor.passages()[index..] {
                at = walk(at, corridor.reach(at, passage.to).unwrap());
                if at.distance(passage.to) > 1.0 {
                    return assert_eq!(nav.probe(at, passage.to - at).stop, Stop::Hazard, "{at}");
                }
            }
            assert!(at.distance(to) < 1.0);
            moves += usize::from(dodged.distance(from) > 30.0);
        });
        assert!(moves > 50, "{moves}");
    }
}

#[test]
fn a_move_goes_through_the_door_but_stops_at_the_wall_and_at_a_crate() {
    let Live { built, mut world } = door_in_the_north(PLAIN).live();
    let reach = |nav: &wayless_nav::Nav, y: f64| {
        let corridor = nav
            .corridor(&nav.route(built.origin(SOUTH_WEST), built.origin(SOUTH_EAST)).unwrap())
            .unwrap();
        corridor.reach(built.origin([-100.0, y, 0.0]), built.origin([300.0, y, 0.0])).unwrap().x
    };
    assert_near(reach(&world, 400.0), 300.0, 0.01);
    assert_near(reach(&world, 200.0), -23.0, 0.3);
    world.add_obstacle(&Convex::cuboid([40.0; 3]).unwrap(), At::at([250.0, 400.0, 20.0])).unwrap();
    assert_near(reach(&world, 400.0), 215.0, 0.3);
}

#[test]
fn a_move_crosses_a_step_but_not_the_ledge_that_it_grows_into() {
    let scene = hall(PLAIN).slab([-320.0, 0.0], WIDE, 100.0);
    let slope = [[0.0, -128.0, 95.0], [0.0, 128.0, 0.0], [0.0, -128.0, -16.0], [0.0, 128.0, -16.0]];
    let built = scene.hull_of(&[slope, slope.map(|[_, y, z]| [320.0, y, z])].concat()).build();
    let from = [-200.0, -110.0, 100.0];
    let corridor = built.nav.corridor(&built.walk(from, [200.0, -110.0, 95.0]).unwrap()).unwrap();
    let reach = |y| {
        corridor.reach(built.origin([-100.0, y, 100.0]), built.origin([100.0, y, 100.0])).unwrap().x
    };
    assert_near(reach(-110.0), 100.0, 0.01);
    assert_near(reach(50.0), 15.0, 0.3);
}

#[test]
fn it_breaks_at_a_jump_and_at_a_change_of_stance_and_holds_a_flight() {
    let breaks = |built: &Built, from, to| {
        let corridor = built.nav.corridor(&built.route(from, to).unwrap()).unwrap();
        let ends = corridor.passages().iter().filter(|it| it.overlap.is_empty());
        ends.map(|it| it.stance).collect::<Vec<_>>()
    };
    assert_eq!(
        breaks(&gap(PLAIN, 300.0, 100.0).build(), WEST, [300.0, 0.0, 0.0]),
        [Stance::Standing; 2]
    );
    let low = two_rooms(PLAIN, 64.0, 48.0).build();
    assert_eq!(breaks(&low, WEST, EAST), [Stance::Standing, Stance::Crouched, Stance::Standing]);
    let built = door_in_the_north(PLAIN).build();
    let flight =
        built.nav.fly(built.origin([-400.0, 100.0, 50.0]), built.origin(SOUTH_EAST)).unwrap();
    let corridor = built.nav.corridor(&flight).unwrap();
    assert_eq!(Vec::from_iter(corridor.passages().iter().map(|it| it.overlap.len())), [8, 8, 0]);
}

#[test]
fn room_is_the_distance_to_the_nearest_side_and_exits_are_the_door_and_the_jumps() {
    let built = door_in_the_north(PLAIN).block([-512.0, 0.0, 0.0], [-448.0, 512.0, 40.0]).build();
    let room = built.nav.standpoint(built.origin([-200.0, 100.0, 0.0])).unwrap().room().unwrap();
    assert_near(room.distance, 85.0, 0.01);
    assert_near(room.headroom, 104.0, 0.2);
    assert_near(room.area, 410.0 * 482.0, 1.0);
    assert_eq!(room.direction, DVec3::NEG_Y);
    let exits = built.nav.volume(room.volume).unwrap().exits();
    let (door, jumps) = exits.split_first().unwrap();
    assert_eq!(door.volume, Some(built.locate([0.0, 400.0, 0.0]).volumes()[0]));
    assert_near(door.ends[0].distance(door.ends[1]), 66.0, 0.01);
    let kinds = jumps.iter().map(|it| built.nav.traversal(it.traversal.unwrap()).unwrap().kind());
    assert!(!jumps.is_empty() && kinds.into_iter().all(|kind| kind == TraversalKind::Jump));
}
