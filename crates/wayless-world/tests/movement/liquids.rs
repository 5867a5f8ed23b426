//! Swimming, getting out, and what lava does.

use wayless_scenes::Scene;
use wayless_world::Immersion;

use crate::yard::*;

/// Water up to a height of 300, west of a rim at x = 500.
fn pool(game: &str, rim: f64) -> Scene {
    yard(game)
        .water([-1000.0, -200.0, 0.0], [500.0, 200.0, 300.0])
        .solid(across([500.0, 1000.0], [0.0, 300.0 + rim]))
}

#[test]
fn a_swimmer_reaches_the_game_s_speed() {
    // Quake's drag comes last, and takes 0.8 · 3 / 72 from 224.
    for (game, speed) in [("openarena", 160.0), ("quake", 216.53), ("half-life", 256.0)] {
        let mut drive = Drive::new(&pool(game, 0.0), [-900.0, 0.0, 100.0]);
        assert_near(drive.hold(east(), 3.0).player.velocity.x, speed, 0.01, game);
        assert_eq!(drive.player.immersion, Immersion::Eyes);
    }
}

#[test]
fn a_swimmer_gets_over_a_low_rim_and_not_a_high_one() {
    for game in GAMES {
        for (rim, gets_out) in [(8.0, true), (48.0, false)] {
            let mut drive = Drive::new(&pool(game, rim), [400.0, 0.0, 230.0]);
            drive.hold(east().rising(0.5), 2.0);
            assert_eq!(drive.feet().x > 500.0, gets_out, "{game} {rim}");
            assert_eq!(drive.events.iter().any(|events| events.left_water), gets_out, "{game}");
        }
    }
}

#[test]
fn water_breaks_a_fall_and_then_drowns() {
    for game in GAMES {
        let mut drive = Drive::new(&pool(game, 0.0), [0.0, 0.0, 1200.0]);
        assert_eq!(drive.hold(idle(), 13.0).damage(), 0.0, "{game}");
        assert!(drive.hold(idle(), 2.0).damage() > 0.0, "{game}");
    }
}

#[test]
fn lava_hurts_in_doses() {
    for (game, damage) in [("quake3", 2.0 * 30.0), ("quake", 5.0 * 10.0)] {
        let mut drive =
            Drive::new(&yard(game).lava([-99.0, -200.0, 0.0], [99.0, 200.0, 8.0]), [0.0; 3]);
        assert_eq!(drive.hold(idle(), 0.95).damage(), damage, "{game}");
        assert!(drive.tick(idle()).in_hazard);
    }
}
