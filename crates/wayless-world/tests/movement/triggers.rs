//! Pads, teleporters, winds, ladders and triggers that hurt.

use glam::{DVec3, Vec3};
use wayless_scenes::Scene;
use wayless_world::{Arrival, Push, Team, TriggerKind};

use crate::yard::*;

fn with_trigger(game: &str, kind: TriggerKind) -> Scene {
    yard(game).trigger(kind, [100.0, -200.0, 0.0], [164.0, 200.0, 1.0])
}

#[test]
fn a_pad_throws_to_its_apex_under_the_level_s_gravity() {
    for gravity in [None, Some(400.0)] {
        let arc = Push::Arc { from: DVec3::X * 132.0, apex: DVec3::new(332.0, 0.0, 300.0) };
        let mut yard = with_trigger("openarena", TriggerKind::Push(arc));
        yard.level.gravity = gravity;
        let mut drive = Drive::new(&yard, [132.0, 0.0, 0.0]);
        assert_eq!(drive.tick(idle()).pushed, Some(0));
        drive.land(idle());
        assert_near(drive.peak, 300.0, 0.1, "height");
        assert_near(drive.feet().x, 532.0, 3.0, "landing");
    }
}

#[test]
fn a_teleporter_spits_the_player_out_skidding() {
    let arrival = Arrival::new(DVec3::new(-500.0, 0.0, 24.2), 0.0, DVec3::X * 400.0);
    let scene = with_trigger("quake3", TriggerKind::Teleport(vec![arrival]));
    let mut drive = Drive::new(&scene, [0.0; 3]);
    drive.until(east(), |_, events| events.teleported == Some(0));
    assert!(drive.feet().distance(Vec3::new(-500.0, 0.0, 0.2)) < 0.01);
    assert_eq!(drive.hold(idle(), 0.15).player.velocity.x, 400.0);
    assert!(drive.hold(idle(), 0.05).player.velocity.x < 320.0);
}

#[test]
fn a_wind_carries_a_player_who_stands_still() {
    let scene = with_trigger("half-life", TriggerKind::Push(Push::Carry(DVec3::X * 50.0)));
    let mut drive = Drive::new(&scene, [100.0, 0.0, 0.0]);
    assert_near(drive.hold(idle(), 1.0).feet().x, 150.0, 0.6, "x");
}

#[test]
fn a_trigger_hurts_by_the_second_and_only_its_team() {
    let mut yard = with_trigger("quake3", TriggerKind::Hurt);
    (yard.level.triggers[0].damage, yard.level.triggers[0].team) = (50.0, Some(Team::Red));
    let mut drive = Drive::new(&yard, [132.0, 0.0, 0.0]);
    assert_eq!(drive.hold(idle(), 1.0).damage(), 0.0);
    drive.player.team = Some(Team::Red);
    assert_near(drive.hold(idle(), 1.0).damage(), 50.0, 0.01, "damage");
}

#[test]
fn a_trigger_that_acts_once_is_gone_until_the_game_is_reset() {
    let mut yard = with_trigger("quake", TriggerKind::Push(Push::Set(DVec3::Z * 300.0)));
    yard.level.triggers[0].once = true;
    let mut drive = Drive::new(&yard, [132.0, 0.0, 0.0]);
    drive.hold(idle(), 3.0);
    assert_eq!(drive.events.iter().filter(|events| events.pushed.is_some()).count(), 1);
    drive.game.reset();
    assert_eq!(drive.tick(idle()).pushed, Some(0));
}

fn ladder() -> Scene {
    let scene = yard("half-life").solid(across([100.0, 900.0], [0.0, 400.0]));
    scene.trigger(TriggerKind::Ladder, [96.0, -200.0, 0.0], [100.0, 200.0, 400.0])
}

#[test]
fn a_ladder_is_climbed_by_walking_into_it() {
    let scene = ladder();
    for (rise, speed) in [(0.0, 200.0), (1.0, 282.84)] {
        let mut drive = Drive::new(&scene, [0.0; 3]);
        drive.until(east().rising(rise), |drive, _| drive.feet().z > 100.0);
        assert_near(drive.player.velocity.z, speed, 0.01, "speed");
        let height = drive.feet().z;
        assert_eq!(drive.hold(idle(), 0.5).feet().z, height);
        drive.until(east().rising(rise), |drive, _| drive.feet().x > 150.0);
        assert!(drive.feet().z > 400.0);
    }
}

#[test]
fn a_ladder_is_left_by_a_jump_or_at_its_foot() {
    let scene = ladder();
    let mut drive = Drive::new(&scene, [82.0, 0.0, 200.0]);
    drive.tick(idle().jumping(true));
    assert_eq!(drive.player.velocity.x, -270.0);
    let mut drive = Drive::new(&scene, [82.0, 0.0, 200.0]);
    assert_near(drive.land(idle().rising(-1.0)), 1.0, 0.02, "time");
    assert_eq!(drive.damage(), 0.0);
}
