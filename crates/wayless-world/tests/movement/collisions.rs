//! Seams, sight, and the memory of what is near.

use glam::{DVec3, Vec2, Vec3};
use wayless_scenes::{PLAIN, Scene};
use wayless_world::{Controls, Push, Scratch, TriggerKind};

use crate::yard::*;

#[test]
fn seams_in_a_floor_and_a_wall_catch_nothing() {
    for game in ["quake", "half-life"] {
        let tiles = (-2..60).map(|tile| f64::from(tile) * 16.0);
        let yard = tiles.fold(Scene::new(PLAIN).game(game), |yard, x| {
            yard.solid(across([x, x + 16.0], [-16.0, 0.0]))
                .block([x, 16.1, 0.0], [x + 16.0, 50.0, 100.0])
        });
        let (mut drive, controls) =
            (Drive::new(&yard, [0.0; 3]), Controls::towards(Vec2::new(1.0, 0.1)));
        drive.hold(controls, 0.5);
        while drive.feet().x < 900.0 {
            drive.tick(controls);
            assert!(drive.player.velocity.x > 315.0, "{game} at {}", drive.feet());
        }
    }
}

#[test]
fn a_clip_stops_a_player_and_not_sight() {
    let mut yard = yard("quake3").solid(across([100.0, 116.0], [0.0, 99.0]));
    yard.level.solids[1].clip = true;
    let mut drive = Drive::new(&yard.solid(across([300.0, 316.0], [0.0, 99.0])), [0.0; 3]);
    let eyes = drive.game.physics().eyes_at(drive.player.position, drive.player.stance);
    let sight = drive.game.physics().scene().points.trace(eyes, eyes + Vec3::X * 1000.0, 0.0);
    assert_near(sight.end.x - eyes.x, 300.0, 0.01, "sight");
    assert_near(drive.hold(east(), 1.0).feet().x, 85.0, 0.13, "player");
}

#[test]
fn a_player_placed_in_the_floor_is_lifted_out() {
    for game in GAMES {
        let drive = Drive::new(&yard(game), [0.0, 0.0, -10.5]);
        assert_near(drive.feet().z, 0.3, 0.3, game);
    }
}

#[test]
fn no_result_depends_on_the_scratch() {
    for game in GAMES {
        let pad = TriggerKind::Push(Push::Set(DVec3::new(-300.0, 0.0, 500.0)));
        let mut yard =
            yard(game).solid(slope(30.0)).trigger(pad, [150.0, -200.0, 0.0], [160.0, 200.0, 60.0]);
        yard = yard.water([-400.0, -200.0, 0.0], [-200.0, 200.0, 60.0]);
        // More pebbles in one place than a scratch has room for.
        for pebble in 0..80 {
            let (x, y) = (f64::from(pebble % 9) * 5.0, f64::from(pebble / 9) * 5.0);
            yard = yard.block([x, y, 0.0], [x + 3.0, y + 3.0, f64::from(1 + pebble % 4)]);
        }
        let drive = Drive::new(&yard, [-50.0, 0.0, 0.0]);
        let (physics, mut player, mut kept) =
            (drive.game.physics(), drive.player, Scratch::default());
        for tick in 0..3000_u16 {
            let wish =
                Vec2::from_angle(f32::from(tick / 40) * 2.4) - player.position.truncate() / 300.0;
            let controls =
                Controls::towards(wish).jumping(tick % 170 > 160).crouching(tick % 300 > 240);
            let mut twin = player;
            let fresh = physics.tick(&mut twin, &controls, &mut Scratch::default());
            assert_eq!((physics.tick(&mut player, &controls, &mut kept), player), (fresh, twin));
        }
    }
}

#[test]
fn controls_that_are_not_numbers_do_nothing() {
    let mut drive = Drive::new(&yard("quake3"), [0.0; 3]);
    let start = drive.feet();
    assert_eq!(drive.hold(Controls::towards(Vec2::NAN).rising(f32::INFINITY), 0.1).feet(), start);
}
