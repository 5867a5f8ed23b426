//! Volumes are few beside clutter and absent where nobody gets, and still keep their contracts.

use std::f64::consts::{PI, TAU};

use wayless_nav::{Contract, DVec3, LegKind, Nav, Stance};
use wayless_scenes::*;
use wayless_world::{Arrival, Place, PlaceKind, TriggerKind, Up};

/// A closed room for a person, with z up.
fn room(round: bool) -> Scene {
    let mut scene = Scene::new(PLAIN).game("person");
    (scene.level.game, scene.profile.up, scene.profile.round) =
        (Some("person".into()), Up::Z, round);
    let inside = corners_of([-6.0, -4.0, 0.0], [6.0, 4.0, 4.0]);
    with_spawn(cuboid(scene, inside, true), [-5.0, -3.0, 0.0])
}

fn cuboid(scene: Scene, corners: [Point; 8], looks_in: bool) -> Scene {
    let faces =
        [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    faces.into_iter().fold(scene, |scene, mut face| {
        if looks_in {
            face.reverse();
        }
        scene.quad(face.map(|index| corners[index]))
    })
}

fn block(scene: Scene, min: Point, max: Point) -> Scene {
    cuboid(scene, corners_of(min, max), false)
}

fn with_spawn(mut scene: Scene, feet: Point) -> Scene {
    let origin = DVec3::from(feet) + DVec3::Z * scene.profile.standing.origin_height;
    scene.level.places.push(Place::new(PlaceKind::Spawn, "spawn", origin));
    scene
}

/// A lumpy ball of about twice `sides` squared triangles.
fn boulder(scene: Scene, [x, y]: [f64; 2], sides: i32) -> Scene {
    let corner = move |ring: f64, side: f64| {
        let [up, round] = [PI * ring, TAU * side].map(|it| it / f64::from(sides));
        let size = 1.0 + 0.05 * up.sin() * (7.0 * round).sin();
        [x + size * up.sin() * round.cos(), y + size * up.sin() * round.sin(), 0.9 - up.cos()]
    };
    scene.each(0..sides, |scene, ring| {
        scene.each(0..sides, |scene, side| {
            scene.quad(
                [(0.0, 0.0), (0.0, 1.0), (1.0, 1.0), (1.0, 0.0)]
                    .map(|(up, on)| corner(ring + up, side + on)),
            )
        })
    })
}

/// A round hull can be stopped under an overhang where the floor allows for a capsule.
fn assert_sound(nav: &Nav) {
    for verdict in nav.verify_volumes().unwrap() {
        let mut breaches = verdict.breaches.iter();
        let is_walk = |what: &str| verdict.contract == Contract::Safe && what.contains("walk");
        assert!(breaches.all(|it| nav.profile().round && is_walk(it.what)), "{verdict:?}");
    }
}

#[test]
fn a_boulder_takes_few_volumes_however_fine_it_is() {
    for (round, sides) in [(true, 10), (true, 40), (false, 10), (false, 24)] {
        let nav = boulder(room(round), [0.0; 2], sides).build_with(|it| it.volumes = true).nav;
        assert!(nav.volumes().len() < 40, "{} for {sides}", nav.volumes().len());
        assert_sound(&nav);
    }
}

#[test]
fn pictures_on_a_wall_do_not_shape_the_room() {
    for round in [true, false] {
        let scene = room(round).each(0..5, |scene, nth| {
            block(scene, [2.0 * nth - 4.5, 3.95, 1.0], [2.0 * nth - 3.5, 4.0, 1.8])
        });
        let nav = scene.build_with(|it| it.volumes = true).nav;
        assert_eq!(nav.volumes().len(), 1);
        assert_sound(&nav);
    }
}

#[test]
fn a_narrow_way_between_boulders_keeps_its_volumes_joined() {
    for round in [true, false] {
        let scene = boulder(boulder(room(round), [0.0, 1.4], 12), [0.2, -1.4], 12);
        let scene = block(
            block(scene, [-0.2, 1.4, 0.0], [0.2, 4.0, 4.0]),
            [0.0, -4.0, 0.0],
            [0.4, -1.4, 4.0],
        );
        let built = scene.build_with(|it| it.volumes = true);
        let route = built.walk([-3.0, 3.0, 0.0], [3.0, -3.0, 0.0]).unwrap();
        let corridor = built.nav.corridor(&route).unwrap();
        let (last, others) = corridor.passages().split_last().unwrap();
        assert!(others.iter().all(|it| !it.overlap.is_empty()) && last.to.x > 2.9);
    }
}

#[test]
fn a_plain_window_that_barely_fits_is_flown_through() {
    for round in [true, false] {
        let parts = [
            ([-4.0, 0.0], [0.0, 4.0]),
            ([0.7, 0.0], [4.0, 4.0]),
            ([0.0; 2], [0.7, 1.5]),
            ([0.0, 3.4], [0.7, 4.0]),
        ];
        let wall = parts.into_iter().fold(room(round), |scene, ([y, z], [yy, zz])| {
            block(scene, [0.0, y, z], [0.3, yy, zz])
        });
        let built = wall.build_with(|it| it.volumes = true);
        let flight = built.nav.fly([-3.0, -2.0, 0.5], [3.0, -2.0, 0.5]).unwrap();
        assert!(flight.legs.iter().all(|leg| leg.kind == LegKind::Fly));
    }
}

#[test]
fn all_of_a_hillside_is_in_a_volume_and_a_drop_off_it_is_found() {
    let mut scene = Scene::new(PLAIN).game("person");
    (scene.level.game, scene.profile.up) = (Some("person".into()), Up::Z);
    let slope = |x: f64, y: f64| 0.5 * x + 0.3 * (1.3 * y).sin();
    let ramp = [[-3.0, -2.0, 1.0], [3.0, -2.0, 4.0], [3.0, 2.0, 4.0], [-3.0, 2.0, 1.0]];
    let built = scene.terrain(10, 2.0, slope).quad(ramp).build_whole();
    let route = built.route([0.0, 0.0, 2.5], [0.0, 5.0, 1.0]).unwrap();
    assert_eq!(kinds(&route), ["drop"]);
    for_all(300, positions(&built.nav), |at| {
        let is_in_the_open = built.nav.standpoint(at).unwrap().nearest_wall(0.6).is_none();
        assert!(!is_in_the_open || !built.nav.locate(at).volumes().is_empty());
    });
}

fn two_cells() -> Scene {
    with_spawn(two_rooms(PLAIN, 0.0, 0.0), WEST)
}

#[test]
fn a_sealed_room_has_floor_and_no_volume_until_something_leads_there() {
    let count = |built: &Built| built.locate(EAST).volumes().len();
    let sealed = two_cells().build();
    assert!(count(&sealed) == 0 && sealed.locate(EAST).sector().is_some());
    assert_sound(&sealed.nav);
    let arrival = Arrival::new(DVec3::new(200.0, 0.0, 100.0), 0.0, DVec3::ZERO);
    let teleporter = TriggerKind::Teleport(vec![arrival]);
    assert_eq!(
        count(&two_cells().trigger(teleporter, [-300.0, 64.0, 0.0], [-280.0, 100.0, 64.0]).build()),
        1
    );

    let mut scene = two_cells();
    let hatch = [[-40.0, -20.0, 150.0], [40.0, 20.0, 195.0]].map(DVec3::from);
    wayless_build::replace_solids(&mut scene.level, &scene.profile, hatch, []).unwrap();
    let edited = wayless_build::rebuild(&sealed.nav, &scene.level, hatch).unwrap();
    // Only a crouched hull fits through, and it may stand up on the other side.
    for nav in [scene.build().nav, edited] {
        assert_eq!(
            nav.locate_as(Stance::Standing, sealed.origin([300.0, 100.0, 0.0])).volumes().len(),
            1
        );
    }
}

#[test]
fn a_position_a_hair_inside_a_slanting_wall_is_in_no_volume() {
    let built = Scene::new(wayless_scenes::Pose { degrees: 45.0, shift: 0.0 })
        .room(LONG, WIDE, 320.0)
        .build();
    let wall = 128.0 - 15.0 * 2.0_f64.sqrt();
    assert_eq!(
        [0.0, 0.042].map(|depth| built.locate([0.0, wall + depth, 50.0]).volumes().len()),
        [1, 0]
    );
}
