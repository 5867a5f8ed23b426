//! A user's own profile.

use glam::Vec3;
use wayless_scenes::{PLAIN, Scene};
use wayless_world::{Profile, ProfileError, Stance, TriggerKind};

use crate::yard::*;

const SIZES: &str = "name = 'robot'\nup = 'z'\nstep_height = 18\nmax_slope = 45.5\nrun_speed = 200
crouch_speed = 100\nswim_speed = 100\nswim_depth = 36\nstanding = { radius = 16, height = 60 }\n";

fn robot_yard() -> Scene {
    Scene { profile: Profile::from_toml(SIZES).unwrap(), ..yard("quake") }
}

#[test]
fn a_person_on_a_mesh_starts_and_stops_at_once_and_jumps_half_its_height() {
    let corners = [[-20.0, 0.0, -20.0], [40.0, 0.0, 0.0], [-20.0, 0.0, 20.0]];
    let scene = Scene::new(PLAIN).game("person").triangle(corners);
    let mut drive = Drive::new(&scene, [0.0; 3]);
    assert_near(drive.hold(east(), 1.0).hold(idle(), 1.0).feet().x, 4.0, 0.001, "run");
    assert_near(drive.land(idle().jumping(true)), 2.0 * (1.8_f32 / 9.81).sqrt(), 0.02, "time");
    assert_near(drive.peak / 32.0, 0.9, 0.001, "height");
    assert_near(drive.game.physics().jump_height(Stance::Standing), drive.peak, 0.01, "figure");
    assert_eq!(drive.game.physics().safe_fall_height(), f32::INFINITY);
}

#[test]
fn a_kinematic_character_keeps_to_steps_and_ramps_both_ways() {
    let stairs = robot_yard().each(1..12, |yard, step| {
        yard.solid(across([100.0 + 20.0 * step, 1000.0], [0.0, 18.0 * step]))
    });
    for yard in [stairs, robot_yard().solid(slope(45.0))] {
        let mut drive = Drive::new(&yard, [0.0; 3]);
        assert_near(drive.hold(east(), 2.0).feet().x, 400.0, 1.0, "up");
        assert!(drive.hold(west(), 2.0).feet().distance(Vec3::ZERO) < 1.0);
        assert!(drive.events.iter().all(|events| events.landed.is_none()));
    }
}

#[test]
fn a_kinematic_character_gets_out_of_a_pool_and_up_a_ladder() {
    let pool = robot_yard().water([-900.0, -200.0, 0.0], [100.0, 200.0, 195.0]);
    let ladder =
        robot_yard().trigger(TriggerKind::Ladder, [96.0, -200.0, 0.0], [100.0, 200.0, 200.0]);
    for yard in [pool, ladder] {
        let mut drive = Drive::new(&yard.solid(across([100.0, 1000.0], [0.0, 200.0])), [0.0; 3]);
        assert_near(drive.hold(east().rising(1.0), 6.0).feet().z, 200.0, 0.1, "top");
    }
}

#[test]
fn rules_that_make_no_sense_are_named() {
    for (rule, name) in [
        ("tick = 0", "movement.tick"),
        ("gravity = -800", "movement.gravity"),
        ("ground.friction = nan", "movement.ground.friction"),
        ("slide.overclip = 0.5", "movement.slide.overclip"),
        ("rocket.speed = 900", "movement.rocket.radius"),
    ] {
        let error = Profile::from_toml(&format!("{SIZES}[movement]\n{rule}")).unwrap_err();
        assert!(matches!(error, ProfileError::Value { field, .. } if field == name), "{error}");
    }
    let misspelt = Profile::from_toml(&format!("{SIZES}[movement]\ngravty = 800"));
    assert!(matches!(misspelt, Err(ProfileError::Syntax(_))));
}
