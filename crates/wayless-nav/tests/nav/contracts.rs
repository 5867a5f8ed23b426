use std::collections::BTreeSet;

use wayless_core::data::{Bound, Run, Volumes};
use wayless_nav::{Area, BoundKind, Contract, Nav, Stance, Verdict, Volume};
use wayless_scenes::*;

/// A room with a platform, stairs up to it, a pillar, a crate and a pool of lava.
fn hall(pose: Pose) -> Nav {
    let room = Scene::new(pose).room([0.0, 768.0], [0.0, 512.0], 320.0);
    let stairs = room.each(1..5, |scene, step| {
        scene.block([384.0 + 32.0 * step, 0.0, 0.0], [768.0, 192.0, 16.0 * step])
    });
    let scene = stairs.block([192.0, 192.0, 0.0], [256.0, 256.0, 320.0]);
    let scene = scene.block([500.0, 320.0, 0.0], [564.0, 384.0, 64.0]);
    scene.lava([0.0, 400.0, 0.0], [128.0, 512.0, 8.0]).build().nav
}

fn breaches(nav: &Nav) -> BTreeSet<(Contract, &'static str)> {
    let of = |it: Verdict| it.breaches.into_iter().map(move |breach| (it.contract, breach.what));
    nav.verify_volumes().unwrap().into_iter().flat_map(of).collect()
}

#[track_caller]
fn assert_breaks(contract: Contract, words: &[&str], damage: impl FnOnce(&mut Volumes)) {
    let mut nav = hall(PLAIN);
    damage(&mut nav.data_mut().volumes);
    // Locating goes through an index, which must see the damage too.
    if contract == Contract::Covering {
        nav = Nav::from(nav.data().clone());
    }
    let found = breaches(&nav);
    for words in words {
        let is_found = found.iter().any(|it| it.0 == contract && it.1.contains(words));
        assert!(is_found, "{words}: {found:?}");
    }
}

fn advance(volumes: &mut Volumes, kind: BoundKind, distance: f64) {
    for bound in volumes.bounds.iter_mut().filter(|bound| bound.kind == kind as u32) {
        *bound = Bound::new(bound.plane().unwrap().advanced(distance), kind);
    }
}

#[test]
fn sound_volumes_keep_every_contract() {
    for pose in POSES {
        let verdicts = hall(pose).verify_volumes().unwrap();
        assert_eq!(verdicts.len(), 12);
        for verdict in verdicts {
            assert!(verdict.tested > 0 && verdict.breaches.is_empty(), "{pose:?} {verdict:?}");
        }
    }
}

#[test]
fn a_lost_bound_or_an_idle_one_is_not_convex() {
    assert_breaks(Contract::Convex, &["unbounded"], |all| {
        all.volumes[0].bounds.end = all.volumes[0].bounds.start + 3;
    });
    assert_breaks(Contract::Convex, &["no face"], |all| {
        let mut bounds = all.bounds[all.volumes[0].bounds.range()].to_vec();
        bounds.push(Bound::new(bounds[1].plane().unwrap().advanced(1.0), BoundKind::Face));
        all.volumes[0].bounds = Run::append(&mut all.bounds, bounds);
    });
}

#[test]
fn a_volume_that_reaches_into_a_wall_is_not_safe() {
    assert_breaks(Contract::Safe, &["holds a solid"], |all| advance(all, BoundKind::Face, 0.0625));
    assert_breaks(Contract::Safe, &["meets a wall"], |all| advance(all, BoundKind::Face, 16.0));
}

#[test]
fn a_volume_that_reaches_over_a_ledge_or_lava_is_not_safe() {
    assert_breaks(Contract::Safe, &["floor ends", "meets a drop"], |all| {
        advance(all, BoundKind::Gravity, 48.0);
    });
    assert_breaks(Contract::Safe, &["meets a hazard"], |all| {
        all.volumes.iter_mut().for_each(|volume| volume.area = Area::empty());
    });
}

#[test]
fn a_bound_that_stops_short_is_not_maximal_and_leaves_a_gap() {
    for (kind, words) in [
        (BoundKind::Face, "wall or ceiling"),
        (BoundKind::Face, "a face"),
        (BoundKind::Gravity, "gravity"),
        (BoundKind::Medium, "medium"),
    ] {
        assert_breaks(Contract::Maximal, &[words], |all| advance(all, kind, -0.5));
    }
    assert_breaks(Contract::Covering, &["no volume"], |all| advance(all, BoundKind::Face, -0.5));
}

#[test]
fn a_copy_of_a_volume_is_one_too_many() {
    assert_breaks(Contract::Few, &["cover"], |all| all.volumes[1] = all.volumes[0]);
}

#[test]
fn overlaps_that_are_lost_or_misflagged_are_found() {
    assert_breaks(Contract::Overlapping, &["no overlap"], |all| {
        all.volumes[0].extent.max = all.volumes[0].extent.min;
    });
    assert_breaks(Contract::Overlapping, &["is no walk", "no link"], |all| {
        let ids = 0..all.volumes.len() as u32;
        all.exceptions = ids.clone().flat_map(|a| ids.clone().map(move |b| [a, b])).collect();
    });
}

#[test]
fn a_horizon_in_a_small_level_is_not_maximal() {
    assert_breaks(Contract::Maximal, &["horizon"], |all| {
        all.bounds[1].kind = BoundKind::Horizon as u32;
    });
}

#[test]
fn a_beam_before_a_step_leaves_no_standing_walk_up_it() {
    // There is room to stand under the beam and on the step, which begins just where it ends.
    let room = Scene::new(PLAIN).room([0.0, 512.0], [0.0, 128.0], 320.0);
    let scene = room.block([256.0, 0.0, 0.0], [512.0, 128.0, 16.0]);
    let built = scene.block([128.0, 0.0, 64.0], [226.0, 128.0, 320.0]).build();
    let (foot, top) = ([64.0, 64.0, 0.0], [400.0, 64.0, 16.0]);
    assert!(built.walk_as(Stance::Standing, foot, top).is_err());
    assert!(built.walk(foot, top).is_ok());
    assert_eq!(breaches(&built.nav), BTreeSet::new());
}

#[test]
fn stairs_that_go_under_water_and_rough_meshes_keep_every_contract() {
    for pose in POSES {
        let room = Scene::new(pose).room([0.0, 512.0], [0.0, 256.0], 320.0);
        let stairs = room.each(1..9, |scene, step| {
            scene.block([128.0 + 32.0 * step, 0.0, 0.0], [512.0, 96.0, 16.0 * step])
        });
        let pool = stairs.water([0.0; 3], [512.0, 256.0, 97.0]);
        let rough = |x: f64, y: f64| 40.0 * (x * 0.021).sin() * (y * 0.017).cos() + x * y * 1e-3;
        for scene in [pool, Scene::new(pose).terrain(6, 96.0, rough)] {
            assert_eq!(breaches(&scene.build().nav), BTreeSet::new(), "{pose:?}");
        }
    }
}

#[test]
fn the_volumes_of_a_large_level_end_at_horizons_and_keep_every_contract() {
    let field = Scene::new(PLAIN).terrain(92, 30.0, |_, _| 0.0);
    let nav = field.block([900.0, -64.0, 0.0], [1100.0, 64.0, 200.0]).build().nav;
    let ends = |volume: Volume| volume.bounds().any(|bound| bound.kind == BoundKind::Horizon);
    assert!(nav.volumes().any(ends));
    assert_eq!(breaches(&nav), BTreeSet::new());
}

#[test]
fn a_kerb_that_runs_up_a_ramp_keeps_every_contract() {
    // The kerb is stepped over, though from end to end it climbs far more than a step.
    let section = [[-96.0, 0.0], [0.0, 0.0], [8.0, 10.0], [96.0, 10.0]];
    let scene = section.windows(2).fold(Scene::new(PLAIN), |scene, pair| {
        let [[y0, z0], [y1, z1]] = [pair[0], pair[1]];
        scene.quad([[0.0, y0, z0], [256.0, y0, z0 + 32.0], [256.0, y1, z1 + 32.0], [0.0, y1, z1]])
    });
    let built = scene.build();
    assert!(built.joins([128.0, -64.0, 17.875], [128.0, 64.0, 27.875]));
    assert_eq!(breaches(&built.nav), BTreeSet::new());
}

#[test]
fn a_bound_moves_on_when_its_neighbour_shaves_its_obstacle_off() {
    // Part of a boulder and the ground at its foot. Two of its grown faces are nearly parallel.
    let foot =
        [[120.602, 18.794, -103.768], [119.594, 18.794, -104.25], [120.455, 18.794, -102.661]];
    let rim =
        [[119.612, 20.364, -104.157], [120.519, 20.364, -103.723], [118.919, 20.364, -103.428]];
    let triangles = [
        [[120.0, 19.719, -104.0], [122.0, 19.748, -104.0], [122.0, 19.539, -106.0]],
        [foot[0], foot[1], rim[0]],
        [foot[0], rim[0], rim[1]],
        [foot[1], rim[2], rim[0]],
        [foot[2], foot[0], rim[1]],
        [rim[1], rim[0], [119.68, 20.745, -103.783]],
    ];
    let scene = triangles.into_iter().fold(Scene::new(PLAIN).game("person"), Scene::triangle);
    for round in [false, true] {
        let mut scene = scene.clone();
        (scene.level.game, scene.profile.round) = (Some("person".into()), round);
        assert_eq!(breaches(&scene.build_whole().nav), BTreeSet::new(), "round: {round}");
    }
}

#[test]
fn a_steep_shelf_under_a_roof_and_over_nothing_is_covered() {
    // A box with no bottom. Halfway up one wall is a bevel, between two treads of hardly any width.
    let tread = 1.0 / 32.0;
    let shell = [[-64.0, 128.0], [128.0, 128.0], [128.0, -128.0]];
    let edge = 4.0 + 2.0 * tread;
    let wall =
        [[0.0, 128.0], [0.0, 8.0], [tread, 8.0], [4.0 + tread, 0.0], [edge, 0.0], [edge, -128.0]];
    let scene = shell.windows(2).chain(wall.windows(2)).fold(Scene::new(PLAIN), |scene, pair| {
        let [[x0, z0], [x1, z1]] = [pair[0], pair[1]];
        scene.quad([[x0, -64.0, z0], [x0, 64.0, z0], [x1, 64.0, z1], [x1, -64.0, z1]])
    });
    let side = |y| [[-64.0, y, -128.0], [128.0, y, -128.0], [128.0, y, 128.0], [-64.0, y, 128.0]];
    let built = scene.quad(side(-64.0)).quad(side(64.0)).build();
    assert!(!built.locate([17.0, 0.0, 8.0]).volumes().is_empty());
    assert_eq!(breaches(&built.nav), BTreeSet::new());
}
