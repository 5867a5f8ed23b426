//! Where one can stand and walk.

use std::f64::consts::TAU;

use wayless_build::BuildError;
use wayless_nav::{DVec3, End, LinkFlags, RouteError, Stance, Stop};
use wayless_scenes::*;
use wayless_world::{HalfSpace, Shape};

#[test]
fn a_door_is_open_only_if_it_is_wider_than_the_hull() {
    for pose in SQUARE_POSES {
        let is_open = |width| two_rooms(pose, width, 96.0).build().joins(WEST, EAST);
        assert_eq!([31.0, 30.0, 29.0].map(is_open), [true, false, false]);
    }
}

#[test]
fn the_height_of_a_passage_decides_the_stance() {
    for pose in POSES {
        let [tall, low, closed] =
            [57.0, 55.0, 39.0].map(|height| two_rooms(pose, 96.0, height).build());
        let stances = |built: &Built| {
            Vec::from_iter(built.walk(WEST, EAST).unwrap().legs.iter().map(|leg| leg.stance))
        };
        assert_eq!(stances(&tall), [Stance::Standing]);
        assert!(stances(&low).contains(&Stance::Crouched));
        assert_eq!(low.walk_as(Stance::Standing, WEST, EAST), Err(RouteError::Unreachable));
        assert!(low.locate([0.0; 3]).volumes().is_empty());
        assert!(low.nav.locate_as(Stance::Crouched, low.origin([0.0; 3])).sector().is_some());
        assert!(!closed.joins(WEST, EAST));
    }
}

#[test]
fn a_crouched_half_life_hull_has_its_own_origin() {
    let built = two_rooms(PLAIN, 96.0, 40.0).game("half-life").build();
    let legs = built.walk(WEST, EAST).unwrap().legs;
    let heights: Vec<f64> = legs.iter().map(|leg| leg.to.z.round()).collect();
    assert_eq!(heights, [36.0, 18.0, 36.0]);
    assert!(built.nav.locate_as(Stance::Crouched, [0.0, 0.0, 18.0]).sector().is_some());
}

#[test]
fn a_riser_is_walked_up_to_the_step_height() {
    for pose in POSES {
        let with_riser = |height| hall(pose).ledge(height).build();
        let (low, high) = (with_riser(18.0), with_riser(19.0));
        assert!(low.joins(WEST, [200.0, 0.0, 18.0]));
        assert!(!high.joins(WEST, [200.0, 0.0, 19.0]));
        assert_eq!(high.probe(WEST, [400.0, 0.0, 0.0]).stop, Stop::Wall);
        assert_eq!(high.probe([200.0, 0.0, 19.0], [-400.0, 0.0, 0.0]).stop, Stop::Ledge);
        assert_near(low.feet(low.probe(WEST, [400.0, 0.0, 0.0]).end).z, 18.0, 0.2);
    }
}

#[test]
fn a_step_with_no_headroom_over_its_foot_is_not_walked() {
    let step = hall(PLAIN).game("quake").ledge(16.0);
    let built = step.block([-96.0, -128.0, 60.0], [-32.0, 128.0, 320.0]).build();
    assert!(!built.joins(WEST, [200.0, 0.0, 16.0]));
}

#[test]
fn a_step_with_a_bevel_or_a_lip_is_walked() {
    for pose in POSES {
        let with_bevel = |height| {
            hall(pose)
                .ramp([0.0, 6.0], WIDE, [0.0, height])
                .block([6.0, -128.0, 0.0], [320.0, 128.0, height])
        };
        assert!(with_bevel(17.0).build().joins(WEST, [200.0, 0.0, 17.0]));
        assert!(!with_bevel(19.0).build().joins(WEST, [200.0, 0.0, 19.0]));

        // An undercut riser, on a brush with no bevel to square it off.
        let [min, max] = [[-400.0, -400.0, 0.0], [400.0, 400.0, 16.0]].map(DVec3::from);
        let Shape::Brush(mut sides) =
            Shape::cuboid(pose.put([0.0; 3]) + min, pose.put([0.0; 3]) + max)
        else {
            unreachable!()
        };
        sides.push(HalfSpace::through(pose.turn([-1.0, 0.0, -0.3]), pose.put([0.0, 0.0, 16.0])));
        assert!(hall(pose).solid(Shape::Brush(sides)).build().joins(WEST, [200.0, 0.0, 16.0]));
    }
}

#[test]
fn stairs_with_treads_narrower_than_the_hull_are_one_straight_walk() {
    for pose in POSES {
        for tread_thickness in [16.0, 1.0] {
            let built = steep_stairs(pose, tread_thickness).build();
            assert!(built.joins(WEST, [200.0, 0.0, 160.0]));
            assert_eq!(built.walk(WEST, [200.0, 0.0, 160.0]).unwrap().legs.len(), 1);
            assert!(built.nav.links().any(|link| link.flags().contains(LinkFlags::STEP)));
        }
    }
}

#[test]
fn a_position_inside_a_stair_is_not_located() {
    let built = steep_stairs(PLAIN, 16.0).build();
    assert!(built.locate([20.0, 0.0, 80.0]).sector().is_some());
    assert!(built.locate([20.0, 0.0, 79.5]).volumes().is_empty());
}

#[test]
fn a_ramp_is_floor_up_to_the_slope_limit() {
    for pose in POSES {
        for (degrees, is_floor) in [(45.0_f64, true), (46.0, false)] {
            let top = 100.0 * degrees.to_radians().tan();
            assert_eq!(ramp_hall(pose, top).build().joins(WEST, [200.0, 0.0, top]), is_floor);
        }
    }
}

#[test]
fn a_lumpy_slope_that_is_too_steep_everywhere_has_no_floor() {
    for pose in SQUARE_POSES {
        let built =
            Scene::new(pose).terrain(10, 8.0, |x, y| 0.9 * (x + y) + 0.3 * (x * y).sin()).build();
        // The hull rests on its uphill corner, and can also stand on the rim.
        let within = |corner| (built.feet(corner).truncate() + 15.0).abs().max_element() < 24.0;
        assert_eq!(built.nav.sectors().filter(|sector| sector.corners().any(within)).count(), 0);
    }
}

#[test]
fn a_spiral_stair_is_one_walk_and_its_turns_stay_apart() {
    let at = |step: f64, radius: f64, z: f64| {
        [radius * (step / 16.0 * TAU).cos(), radius * (step / 16.0 * TAU).sin(), z]
    };
    for pose in POSES {
        let built = Scene::new(pose).each(0..48, |scene, step| {
            let ring = |z| [0.0, 1.0].map(|side| [40.0, 160.0].map(|it| at(step + side, it, z)));
            scene.hull_of(&[ring(8.0 * step), ring(8.0 * step - 8.0)].concat().concat())
        });
        let built = built.block([-32.0, -32.0, 0.0], [32.0, 32.0, 500.0]).build();
        let on_turn = |turn: f64| at(16.0 * turn + 0.1, 130.0, 128.0 * turn);
        let route = built.walk(on_turn(0.0), at(47.5, 130.0, 376.0)).unwrap();
        assert!(route.legs.iter().all(|leg| leg.to.z >= leg.from.z) && route.length > 900.0);
        let [a, b, c] = [0.0, 1.0, 2.0].map(|turn| built.locate(on_turn(turn)).sector().unwrap());
        assert!(a != b && b != c && a != c);
    }
}

#[test]
fn a_bridge_and_the_road_under_it_are_two_floors() {
    for pose in POSES {
        let built = hall(pose).slab([-48.0, 48.0], WIDE, 96.0).build();
        let (road, deck) = ([0.0; 3], [0.0, 0.0, 96.0]);
        assert_ne!(built.locate(road).sector().unwrap(), built.locate(deck).sector().unwrap());
        assert!(!built.joins(road, deck));
        assert_eq!(built.walk(WEST, EAST).unwrap().legs.len(), 1);
    }
}

#[test]
fn the_hull_spans_a_crack_and_stands_on_a_beam() {
    for pose in POSES {
        for width in [0.01, 20.0] {
            assert_eq!(crack(pose, width).build().walk(WEST, EAST).unwrap().legs.len(), 1);
        }
        assert!(!crack(pose, 150.0).build().joins(WEST, EAST));
        assert!(crack(pose, 150.0).slab([0.0, 150.0], [60.0, 62.0], 0.0).build().joins(WEST, EAST));
    }
}

#[test]
fn a_wall_of_no_thickness_blocks_from_both_sides() {
    let wall = [[0.0, -200.0, 0.0], [0.0, 200.0, 0.0], [0.0, 200.0, 320.0], [0.0, -200.0, 320.0]];
    for pose in POSES {
        for corners in [wall, [wall[3], wall[2], wall[1], wall[0]]] {
            assert!(!hall(pose).quad(corners).build().joins(WEST, EAST));
        }
    }
}

#[test]
fn a_doubled_and_flipped_triangle_changes_nothing() {
    let [a, b, c] = [[-300.0, -200.0, 0.0], [300.0, -200.0, 40.0], [0.0, 300.0, 90.0]];
    for pose in POSES {
        let outline = |scene: Scene| {
            scene.build().nav.sectors().flat_map(|sector| sector.corners()).collect::<Vec<_>>()
        };
        let once = || Scene::new(pose).triangle([a, b, c]);
        assert_eq!(outline(once().triangle([c, b, a])), outline(once()));
    }
}

#[test]
fn a_flat_field_of_many_triangles_is_one_sector() {
    for pose in POSES {
        let built = Scene::new(pose).terrain(72, 32.0, |_, _| 0.0).build();
        assert_eq!(built.nav.sectors().len(), 1);
        assert_eq!(built.walk([-1000.0, -900.0, 0.0], [1000.0, 700.0, 0.0]).unwrap().legs.len(), 1);
    }
}

#[test]
fn the_walk_round_a_pillar_is_the_shortest_whatever_the_triangles() {
    for pose in SQUARE_POSES {
        let rim = |index: f64| {
            [600.0 * (index / 90.0 * TAU).cos(), 600.0 * (index / 90.0 * TAU).sin(), 0.0]
        };
        let field = Scene::new(pose)
            .each(0..90, |scene, index| scene.triangle([[0.0; 3], rim(index), rim(index + 1.0)]));
        let built = field.block([-5.0, -15.0, 0.0], [5.0, 5.0, 200.0]).build();
        assert_near(built.length(WEST, EAST), 2.0 * 180.0_f64.hypot(20.0) + 40.0, 0.3);
    }
}

#[test]
fn rolling_terrain_is_few_sectors_and_heights_follow_the_ground() {
    let ground = |x: f64, y: f64| 40.0 * (x / 200.0).sin() * (y / 170.0).cos();
    for pose in POSES {
        let built = Scene::new(pose).terrain(16, 64.0, ground).build();
        assert!(built.nav.sectors().len() < 128, "{}", built.nav.sectors().len());
        for index in 0..400 {
            let [x, y] = [index % 20, index / 20].map(|it| f64::from(it) * 47.0 - 450.0);
            let end = built.probe([0.0, 0.0, 60.0], [x, y, 0.0]);
            assert_eq!(end.stop, Stop::None);
            assert_near(built.feet(end.end).z, ground(x, y) + 2.0, 4.0);
            assert!(built.nav.locate(end.end).sector().is_some());
            assert!(built.nav.locate(end.end - DVec3::Z).volumes().is_empty());
        }
    }
}

#[test]
fn a_goal_just_behind_a_thin_wall_stays_on_its_own_side() {
    for pose in POSES {
        let built = hall(pose).block([-0.1, -128.0, 0.0], [0.1, 40.0, 320.0]).build();
        let route = built.walk([-40.0, -60.0, 0.0], [1.1, -60.0, 0.0]).unwrap();
        assert!(built.feet(route.legs.last().unwrap().to).x > 14.0 && route.length > 200.0);
    }
}

#[test]
fn a_route_may_start_on_any_vertex_or_link() {
    for pose in POSES {
        let built = two_rooms(pose, 64.0, 96.0).build();
        let island = built.sector(WEST).island();
        for link in built.nav.links().filter(|link| link.left().island() == island) {
            let [from, to] = link.ends();
            assert!(built.nav.route(from, built.origin(EAST)).is_ok());
            assert!(built.nav.route(built.origin(WEST), from.midpoint(to)).is_ok());
        }
        assert_eq!(built.length(WEST, WEST), 0.0);
    }
}

#[test]
fn an_end_in_a_wall_or_not_a_number_is_off_the_map() {
    let built = hall(PLAIN).block([-64.0, -64.0, 0.0], [64.0, 64.0, 320.0]).build();
    assert_eq!(built.walk(WEST, [0.0; 3]), Err(RouteError::OffMap(End::Goal)));
    assert_eq!(built.walk([f64::NAN, 0.0, 0.0], EAST), Err(RouteError::OffMap(End::Start)));
    assert_eq!(built.probe(WEST, [f64::INFINITY, 0.0, 0.0]).stop, Stop::OffMap);
    assert!(built.locate([f64::NAN; 3]).volumes().is_empty());
}

#[test]
fn walks_keep_out_of_lava() {
    for pose in POSES {
        let built = hall(pose).lava([-50.0, -128.0, 0.0], [50.0, 60.0, 8.0]).build();
        let probe = built.probe(WEST, [400.0, 0.0, 0.0]);
        assert_eq!(probe.stop, Stop::Hazard);
        assert_near(built.feet(probe.end).x, -50.0, 0.2);
        assert_near(built.length(WEST, EAST), 2.0 * 150.0_f64.hypot(60.0) + 100.0, 0.7);
    }
}

#[test]
fn a_level_with_no_floor_says_so() {
    let error = Scene::new(PLAIN).try_build().err().unwrap();
    assert!(matches!(error, BuildError::NoFloor { .. }) && error.to_string().contains("--up"));
}

#[test]
fn a_level_beyond_the_range_is_refused() {
    let error = hall(PLAIN).slab([3e5, 3.1e5], WIDE, 0.0).try_build().err().unwrap();
    assert!(matches!(error, BuildError::TooLarge { .. }));
}
