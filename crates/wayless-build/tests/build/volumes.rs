//! What volumes and overlaps look like.

use std::f64::consts::FRAC_PI_2;
use std::num::NonZero;

use wayless_build::PointVolumes;
use wayless_nav::{BoundKind, DVec3, Nav, RouteError, Stance, Volume, VolumeKind};
use wayless_scenes::*;

/// The standing hull's volumes that lie inside `hall`'s walls, and not on its roof.
fn indoors(built: &Built) -> Vec<Volume<'_>> {
    let is_indoors = |volume: &Volume| {
        let corners = volume.faces().into_iter().flat_map(|(_, corners)| corners);
        corners.map(|corner| built.feet(corner)).all(|feet| feet.z < 320.0 && feet.x.abs() < 320.0)
    };
    built.nav.volumes().filter(|it| it.stance() == Stance::Standing && is_indoors(it)).collect()
}

fn area(corners: &[DVec3]) -> f64 {
    let triangle = |pair: &[DVec3]| (pair[0] - corners[0]).cross(pair[1] - corners[0]).length();
    corners.windows(2).map(triangle).sum::<f64>() / 2.0
}

#[test]
fn a_room_is_one_volume_and_a_door_adds_one_that_runs_through_both_rooms() {
    for pose in POSES {
        assert_eq!(indoors(&hall(pose).build()).len(), 1);
    }
    let built = two_rooms(PLAIN, 64.0, 96.0).build();
    assert_eq!(indoors(&built).len(), 3);
    let [door] = built.locate([0.0; 3]).volumes()[..] else { panic!() };
    assert!([WEST, EAST].iter().all(|&end| built.locate(end).volumes().contains(&door)));
}

#[test]
fn an_overlap_knows_its_map_faces_and_each_sides_portals() {
    let built = two_rooms(PLAIN, 64.0, 96.0).build();
    let door = built.volumes([0.0; 3])[0];
    assert_eq!(door.overlaps().len(), 2);
    for overlap in door.overlaps() {
        let total = |faces: &[Vec<DVec3>]| faces.iter().map(|face| area(face)).sum::<f64>();
        let (long, wide, high) = (258.0, 34.0, 40.0);
        let (portals, own) =
            (overlap.portals(), usize::from(overlap.volumes()[1].id() == door.id()));
        assert!(overlap.is_walk() && overlap.faces().len() == 6);
        assert_near(total(&overlap.map_faces()), wide * (long + high), 0.1);
        assert_near(total(&portals[own]), long * (wide + 2.0 * high), 0.1);
        assert_near(total(&portals[1 - own]), wide * high, 0.1);
    }
}

#[test]
fn a_ledge_has_a_gravity_plane_and_the_volumes_across_it_are_no_walk() {
    let built = hall(PLAIN).ledge(64.0).build();
    let top = built.volumes([200.0, 0.0, 64.0])[0];
    let gravity: Vec<_> = top.bounds().filter(|bound| bound.kind == BoundKind::Gravity).collect();
    assert_eq!((gravity.len(), gravity[0].normal, gravity[0].distance), (1, DVec3::NEG_X, 15.0));
    assert_eq!(top.overlaps().map(|overlap| overlap.is_walk()).collect::<Vec<_>>(), [false]);
}

#[test]
fn water_and_air_have_volumes_of_their_own() {
    let scene = hall(PLAIN).water([-320.0, -128.0, 0.0], [320.0, 128.0, 200.0]);
    let built =
        scene.slab([-40.0, 40.0], WIDE, 90.0).ramp([200.0, 320.0], WIDE, [0.0, 170.0]).build();
    let kinds = |feet| Vec::from_iter(built.volumes(feet).iter().map(Volume::kind));
    assert_eq!(kinds([-200.0, 0.0, 230.0]), [VolumeKind::Air]);
    assert_eq!(kinds([260.0, 0.0, 150.0]).first(), Some(&VolumeKind::Water));
    assert!(kinds(WEST).contains(&VolumeKind::Ground));
}

#[test]
fn stairs_a_bumpy_yard_and_a_curved_ramp_are_each_a_handful_of_volumes() {
    for pose in POSES {
        let bumps = |x: f64, y: f64| 4.0 + 4.0 * (x * 0.37).sin() * (y * 0.23).cos();
        let yard = Scene::new(pose)
            .terrain(8, 32.0, bumps)
            .walls([-120.0, 120.0], [-120.0, 120.0], [0.0, 330.0])
            .slab(LONG, LONG, 330.0);
        let curve = |piece: f64| 120.0 * (1.0 - (piece / 32.0 * FRAC_PI_2).cos());
        let ramp = hall(pose).each(0..32, |scene, piece| {
            let x = piece * 10.0;
            scene.ramp([x, x + 10.0], WIDE, [curve(piece), curve(piece + 1.0)])
        });
        for scene in [steep_stairs(pose, 160.0), yard, ramp] {
            let built = scene.build();
            let count =
                indoors(&built).iter().filter(|volume| volume.kind() == VolumeKind::Ground).count();
            assert!((1..=5).contains(&count), "{count} in {pose:?}");
        }
    }
}

fn for_two_hulls(Scene { level, profile: slim, .. }: Scene) -> PointVolumes {
    let mut wide = slim.clone();
    (wide.standing.radius, wide.crouched) = (24.0, None);
    PointVolumes::new(level, vec![slim, wide]).unwrap()
}

#[test]
fn one_set_of_volumes_rules_out_a_gap_that_is_too_narrow_for_a_wide_hull() {
    let volumes = for_two_hulls(two_rooms(PLAIN, 40.0, 96.0));
    let (from, to) = ([-200.0, 90.0, 24.0], [200.0, 90.0, 24.0]);
    assert!(volumes.route(0, from, to).unwrap().is_ok());
    // The door's volume runs on into both rooms, so its overlaps have room even for the wide hull.
    assert_eq!(volumes.route(1, from, to).unwrap(), Err(RouteError::Unreachable));
}

#[test]
fn flags_alone_rule_out_a_crooked_duct() {
    let scene = hall(PLAIN)
        .block([-60.0, -128.0, 0.0], [-20.0, 60.0, 320.0])
        .block([20.0, -60.0, 0.0], [60.0, 128.0, 320.0])
        .block([-60.0, 100.0, 0.0], [20.0, 128.0, 320.0]);
    let volumes = for_two_hulls(scene);
    let (from, to) = ([-200.0, 0.0, 24.0], [200.0, 0.0, 24.0]);
    assert!(volumes.may_connect(0, from, to) && !volumes.may_connect(1, from, to));
    assert!(volumes.overlaps(1).any(|(_, fits)| !fits));
    assert!(volumes.overlaps(0).all(|(_, fits)| fits));
}

#[test]
fn any_number_of_threads_gives_the_same_bytes_and_they_load() {
    let scene =
        steep_stairs(TURNED, 4.0).terrain(6, 40.0, |x, y| 20.0 * (x * 0.02).sin() + y * 0.1);
    let [one, three] =
        [1, 3].map(|count| scene.build_with(|it| it.threads = NonZero::new(count)).nav);
    assert!(one.to_bytes() == three.to_bytes());
    assert!(Nav::from_bytes(&one.to_bytes()).unwrap() == one);
}
