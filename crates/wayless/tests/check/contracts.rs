use std::collections::BTreeSet;

use wayless::data::{Bound, Run, Volumes};
use wayless::world::LiquidKind;
use wayless::{Area, BoundKind, Contract, Nav, VolumeKind};

use crate::scene::{PLAIN, POSES, Pose, Scene};

/// A room with a platform, stairs up to it, a pillar, a crate and a pool of lava.
fn hall(pose: Pose) -> Nav {
    let room = Scene::new(pose).room([0.0, 768.0], [0.0, 512.0], 320.0);
    let stairs = (1..=4).map(f64::from).fold(room, |scene, step| {
        scene.block([384.0 + 32.0 * step, 0.0, 0.0], [768.0, 192.0, 16.0 * step])
    });
    let scene = stairs.block([192.0, 192.0, 0.0], [256.0, 256.0, 320.0]);
    let scene = scene.block([500.0, 320.0, 0.0], [564.0, 384.0, 64.0]);
    scene.liquid(LiquidKind::Lava, [0.0, 400.0, 0.0], [128.0, 512.0, 8.0]).build().nav
}

fn breaches(nav: &Nav) -> BTreeSet<(Contract, &'static str)> {
    let verdicts = nav.verify_volumes();
    verdicts
        .iter()
        .flat_map(|it| it.breaches.iter().map(|breach| (it.contract, breach.what)))
        .collect()
}

#[track_caller]
fn assert_breaks(contract: Contract, words: &[&str], damage: impl FnOnce(&mut Volumes)) {
    let mut nav = hall(PLAIN);
    damage(&mut nav.data_mut().volumes);
    let found = breaches(&nav);
    for words in words {
        assert!(
            found.iter().any(|it| it.0 == contract && it.1.contains(words)),
            "{words}: {found:?}"
        );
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
        let verdicts = hall(pose).verify_volumes();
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
fn overlaps_that_are_lost_invented_or_misflagged_are_found() {
    assert_breaks(Contract::Overlapping, &["no overlap"], |all| _ = all.overlaps.pop());
    assert_breaks(Contract::Overlapping, &["do not touch"], |all| {
        let is_apart = |&other: &usize| !all.volumes[other].extent.touches(&all.volumes[0].extent);
        all.overlaps[0].volumes = [0, (0..).find(is_apart).unwrap() as u32];
    });
    assert_breaks(Contract::Overlapping, &["is no walk"], |all| {
        all.overlaps.iter_mut().for_each(|overlap| overlap.walk = 0);
    });
    assert_breaks(Contract::Overlapping, &["no link"], |all| {
        let is_ground = |id: u32| all.volumes[id as usize].kind == VolumeKind::Ground as u32;
        let on_ground = all.overlaps.iter_mut().filter(|it| it.volumes.into_iter().all(is_ground));
        on_ground.for_each(|overlap| overlap.walk = 1);
    });
}
