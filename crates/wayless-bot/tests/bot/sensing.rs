//! What the bot sees and hears, and how soon.

use wayless_bot::{Character, Motion};
use wayless_scenes::*;

use super::{EAST, Stage, WEST, play, yard};

fn sees(stage: &mut Stage) -> bool {
    stage.game.bot(0).mind().enemy().is_some()
}

/// When a bot that stands at the west wall first knows of a silent enemy.
fn first_sight(scene: Scene, facing: [f64; 3], enemy: [f64; 3]) -> Option<f64> {
    play(scene, |stage| {
        stage.sentry([64.0, 512.0, 0.0], facing);
        stage.dummy(enemy, Motion::Stand);
        stage.until(2.0, sees)
    })
}

#[test]
fn it_sees_what_is_in_front_after_its_reaction_time_and_not_what_is_behind() {
    for pose in POSES {
        let seconds = first_sight(yard(pose), EAST, [800.0, 512.0, 0.0]).unwrap();
        assert!((0.15..0.3).contains(&seconds), "{seconds}");
        assert_eq!(first_sight(yard(pose), WEST, [800.0, 512.0, 0.0]), None);
    }
}

#[test]
fn it_sees_a_head_over_a_wall() {
    for pose in POSES {
        let behind = |height| yard(pose).block([600.0, 0.0, 0.0], [616.0, 1024.0, height]);
        let seen = [44.0, 64.0]
            .map(|height| first_sight(behind(height), EAST, [640.0, 512.0, 0.0]).is_some());
        assert_eq!(seen, [true, false]);
    }
}

#[test]
fn a_dark_corner_hides_until_one_is_near() {
    for pose in SQUARE_POSES {
        let seen =
            |dark, x| first_sight(yard(pose).dark_beyond(dark), EAST, [x, 512.0, 0.0]).is_some();
        assert!(seen(900.0, 800.0) && !seen(700.0, 800.0) && seen(100.0, 180.0));
    }
}

#[test]
fn a_shot_gives_away_one_who_hides_in_the_dark() {
    play(yard(PLAIN).dark_beyond(700.0), |stage| {
        stage.sentry([64.0, 512.0, 0.0], EAST);
        let lurker = stage.sentry([900.0, 512.0, 0.0], WEST);
        stage.until(1.0, |stage| stage.game.action(lurker).fire).unwrap();
        assert!(!sees(stage));
        stage.until(0.5, sees).unwrap();
    });
}

#[test]
fn it_turns_to_the_door_that_steps_are_heard_through_and_not_to_the_wall() {
    for pose in POSES {
        play(door_in_the_north(pose), |stage| {
            let bot = stage.sentry([-64.0, 64.0, 0.0], WEST);
            stage.dummy([48.0, 48.0, 0.0], Motion::Step(pose.turn(EAST)));
            stage.game.run(1.2);
            assert!(stage.game.body(bot).facing.dot(pose.turn([0.0, 1.0, 0.0])) > 0.9);
            assert!(!sees(stage));
        });
    }
}

#[test]
fn an_enemy_whom_it_cannot_sense_changes_nothing_that_it_does() {
    let actions = |has_enemy: bool| {
        let scene = door_in_the_north(PLAIN).block([-8.0, 352.0, 0.0], [8.0, 448.0, 160.0]);
        play(scene.stocked("item_armor_body", [-48.0, 400.0, 0.0]), |stage| {
            let bot = stage.bot([-400.0, 64.0, 0.0], EAST);
            if has_enemy {
                stage.dummy([48.0, 48.0, 0.0], Motion::Step([0.3, 1.0, 0.0].into()));
            }
            let mut actions = Vec::new();
            stage.watch(4.0, |stage| actions.push(*stage.game.action(bot)));
            assert_eq!(stage.game.score(bot).pickups, 1);
            actions
        })
    };
    assert!(actions(true) == actions(false));
}

#[test]
fn it_never_turns_faster_than_its_skill() {
    play(yard(PLAIN), |stage| {
        let bot = stage.bot([512.0, 512.0, 0.0], WEST);
        stage.bot([900.0, 512.0, 0.0], WEST);
        let (mut facing, mut fastest) = (stage.game.body(bot).facing, 0.0_f64);
        let tick = f64::from(stage.built.nav.profile().movement.tick);
        stage.watch(1.5, |stage| {
            let before = std::mem::replace(&mut facing, stage.game.body(bot).facing);
            fastest = fastest.max(before.distance(facing).to_degrees() / tick);
        });
        let limit = Character::plain().skill().turn_speed;
        assert!((0.9 * limit..1.001 * limit).contains(&fastest), "{fastest}");
    });
}
