//! Running, jumping, stepping, crouching and falling.

use glam::Vec3;
use wayless_world::Stance;

use crate::yard::*;

#[test]
fn a_run_reaches_the_game_s_speed() {
    for (game, speed) in GAMES.into_iter().zip([320.0, 320.0, 320.0, 320.0, 250.0]) {
        let mut drive = Drive::new(&yard(game), [0.0; 3]);
        assert_near(drive.hold(east(), 1.5).player.velocity.x, speed, 0.01, game);
        assert_eq!(drive.hold(idle(), 1.0).player.velocity, Vec3::ZERO, "{game}");
    }
}

#[test]
fn the_first_tick_gains_acceleration_times_speed() {
    for (game, gain) in GAMES.into_iter().zip([32.0, 32.0, 3200.0 / 72.0, 32.0, 12.5]) {
        let mut drive = Drive::new(&yard(game), [0.0; 3]);
        drive.tick(east());
        assert_near(drive.player.velocity.x, gain, 0.01, game);
    }
}

#[test]
fn a_crouched_run_is_slower() {
    for (game, speed) in [("openarena", 80.0), ("half-life", 106.56), ("counter-strike", 83.25)] {
        let mut drive = Drive::new(&yard(game), [0.0; 3]);
        assert_near(drive.hold(east().crouching(true), 2.0).player.velocity.x, speed, 0.01, game);
    }
}

#[test]
fn a_jump_is_as_high_and_as_long_as_the_rules_say() {
    // A parabola of 270 peaks at 270² / 1600, and lasts 0.675 s. Quake takes all of a tick's
    // gravity first, which is like starting 800 / 144 slower. Half-Life's jump is made to rise 45.
    let jumps = [(45.56, 0.68), (45.56, 0.68), (43.7, 48.0 / 72.0), (45.0, 0.67), (45.0, 0.67)];
    for ((game, (height, time)), speed) in
        GAMES.into_iter().zip(jumps).zip([320, 320, 320, 320, 250])
    {
        let mut drive = Drive::new(&yard(game), [0.0; 3]);
        let from = drive.hold(east(), 1.5).feet().x;
        assert_near(drive.land(east().jumping(true)), time, 0.001, game);
        assert_near(drive.peak, height, 0.02, game);
        assert_near(drive.feet().x - from, speed as f32 * time, 0.1, game);
        assert_near(drive.game.physics().jump_height(Stance::Standing), height, 0.02, game);
        assert_near(drive.game.physics().jump_time(), time, 0.011, game);
    }
}

#[test]
fn snapping_at_125_ticks_a_second_makes_a_jump_higher() {
    // Gravity takes 6.4 a tick, which is rounded to 6: the sum of (266.8 - 6n) / 125 for n to 44.
    for (game, height) in [("quake3", 48.53), ("openarena", 45.56)] {
        let mut drive = Drive::new(&yard(game), [0.0; 3]);
        drive.game.set_tick(0.008);
        drive.land(idle().jumping(true));
        assert_near(drive.peak, height, 0.02, game);
        assert_near(drive.game.physics().jump_height(Stance::Standing), height, 0.02, game);
    }
}

#[test]
fn a_held_jump_is_one_jump() {
    for game in GAMES {
        let mut drive = Drive::new(&yard(game), [0.0; 3]);
        drive.hold(idle().jumping(true), 3.0);
        assert_eq!(drive.events.iter().filter(|events| events.jumped).count(), 1, "{game}");
    }
}

#[test]
fn a_second_jump_is_lower_in_counter_strike() {
    let mut drive = Drive::new(&yard("counter-strike"), [0.0; 3]);
    drive.land(idle().jumping(true));
    drive.tick(idle());
    drive.peak = 0.0;
    drive.land(idle().jumping(true));
    let vigour = 1.0 - 0.19 * (1.3158_f32 - 0.68);
    assert_near(drive.peak, 45.0 * vigour * vigour, 0.05, "height");
}

#[test]
fn steering_in_the_air_is_capped_where_the_game_caps_it() {
    for (game, speed) in
        [("openarena", 160.0), ("quake3", 150.0), ("quake", 30.0), ("half-life", 30.0)]
    {
        let mut drive = Drive::new(&yard(game), [0.0, 0.0, 500.0]);
        assert_near(drive.hold(east(), 0.5).player.velocity.x, speed, 0.01, game);
    }
}

#[test]
fn a_riser_of_18_is_walked_and_one_of_19_is_not() {
    for game in GAMES {
        for (riser, height) in [(18.0, 18.0), (19.0, 0.0)] {
            let mut drive =
                Drive::new(&yard(game).solid(across([100.0, 900.0], [0.0, riser])), [0.0; 3]);
            assert_near(drive.hold(east(), 1.5).feet().z, height, 0.2, game);
            assert_eq!(drive.tick(east()).blocked, (riser > 18.0).then_some(Vec3::NEG_X), "{game}");
        }
    }
}

#[test]
fn a_ramp_of_45_degrees_is_climbed_and_one_of_46_is_not() {
    for game in GAMES {
        for (degrees, is_floor) in [(45.0, true), (46.0, false)] {
            let mut drive = Drive::new(&yard(game).solid(slope(degrees)), [0.0; 3]);
            assert_eq!(drive.hold(east(), 3.5).peak > 199.0, is_floor, "{game} {degrees}");
        }
    }
}

fn gets_on_ledge(game: &str, height: f64, crouches: bool) -> bool {
    let mut drive = Drive::new(&yard(game).solid(across([17.0, 900.0], [0.0, height])), [0.0; 3]);
    drive.tick(east().jumping(true));
    drive.hold(east().crouching(crouches), 1.5).feet().z > 1.0
}

#[test]
fn a_jump_gets_on_a_ledge_up_to_its_height() {
    // Quake 3 adds a step in mid-air, and Half-Life lifts the feet of a player who crouches.
    for (game, stance, height) in [
        ("quake3", Stance::Standing, 63.0),
        ("quake3", Stance::Crouched, 63.0),
        ("quake", Stance::Standing, 43.0),
        ("half-life", Stance::Standing, 44.5),
        ("half-life", Stance::Crouched, 62.5),
        ("counter-strike", Stance::Crouched, 62.5),
    ] {
        let crouches = stance == Stance::Crouched;
        assert!(gets_on_ledge(game, height, crouches), "{game} {stance:?}");
        assert!(!gets_on_ledge(game, height + 1.0, crouches), "{game} {stance:?}");
        let ledge = yard(game).build().nav.physics().ledge_height(stance);
        assert_near(ledge, height as f32 + 0.5, 0.25, game);
    }
}

#[test]
fn a_player_stays_crouched_under_a_low_ceiling() {
    for game in ["quake3", "half-life"] {
        let mut drive =
            Drive::new(&yard(game).solid(across([50.0, 400.0], [48.0, 100.0])), [0.0; 3]);
        assert!(drive.hold(east(), 1.0).feet().x < 50.0, "{game}");
        drive.hold(east().crouching(true), 1.5).hold(east(), 0.2);
        assert_eq!(drive.player.stance, Stance::Crouched, "{game}");
        drive.until(east(), |drive, _| drive.player.stance == Stance::Standing);
        assert_near(drive.feet().x, 416.0, 4.0, game);
    }
}

#[test]
fn a_fall_hurts_beyond_the_game_s_height() {
    // A fall of h lands at the root of 1600 h.
    for (game, safe, falls) in [
        ("quake3", 250.0, [(249.0, 0.0), (251.0, 5.0), (376.0, 10.0)]),
        ("quake", 264.1, [(260.0, 0.0), (280.0, 5.0), (900.0, 5.0)]),
        ("half-life", 210.2, [(208.0, 0.0), (405.0, 49.5), (630.0, 94.6)]),
        ("counter-strike", 156.2, [(155.0, 0.0), (405.0, 62.5), (630.0, 104.2)]),
    ] {
        let scene = yard(game);
        assert_near(scene.build().nav.physics().safe_fall_height(), safe, 0.1, game);
        for (height, damage) in falls {
            let mut drive = Drive::new(&scene, [0.0, 0.0, height]);
            assert_near(drive.hold(idle(), 1.6).damage(), damage, 0.1, game);
        }
    }
}

#[test]
fn a_rocket_at_the_feet_throws_a_jumper_higher() {
    for game in ["quake3", "quake", "half-life"] {
        let scene = yard(game);
        let (mut drive, mut fire) = (Drive::new(&scene, [0.0; 3]), idle().jumping(true));
        fire.rocket = Some(Vec3::NEG_Z);
        drive.tick(fire);
        drive.hold(idle(), 1.0);
        let (heights, damage) =
            if game == "half-life" { (44.0..46.0, 0.0..1.0) } else { (250.0..380.0, 45.0..55.0) };
        assert!(heights.contains(&drive.peak), "{game}: {}", drive.peak);
        assert!(damage.contains(&drive.damage()), "{game}: {}", drive.damage());
    }
}
