//! Capture the flag.

use wayless_bot::Motion;
use wayless_scenes::*;
use wayless_world::{PlaceKind, Team};

use super::{EAST, play};

const RED: Option<Team> = Some(Team::Red);
const BLUE: Option<Team> = Some(Team::Blue);

fn bases(pose: Pose) -> Scene {
    door_in_the_north(pose)
        .place(PlaceKind::Objective, "team_ctf_redflag", [-450.0, 64.0, 0.0], RED)
        .place(PlaceKind::Objective, "team_ctf_blueflag", [450.0, 64.0, 0.0], BLUE)
        .spawn_of(RED, [-450.0, 450.0, 0.0])
        .spawn_of(BLUE, [64.0, 48.0, 0.0])
}

#[test]
fn it_takes_the_flag_and_carries_it_home() {
    for pose in POSES {
        play(bases(pose), |stage| {
            let bot = stage.bot_of(RED, [-300.0, 256.0, 0.0], EAST);
            let mut leaves = Vec::new();
            let captures = stage.until(9.0, |stage| {
                leaves.push(stage.leaf(bot));
                stage.game.score(bot).captures == 1
            });
            leaves.dedup();
            assert_eq!((captures.is_some(), &leaves[..]), (true, &["raid", "carry"][..]));
        });
    }
}

#[test]
fn it_escorts_a_team_mate_who_has_the_flag() {
    play(bases(PLAIN), |stage| {
        let mate = stage.bot_of(RED, [400.0, 64.0, 0.0], EAST);
        let bot = stage.bot_of(RED, [100.0, 100.0, 0.0], EAST);
        stage.until(1.0, |stage| stage.leaf(bot) == "escort").unwrap();
        stage.until(6.0, |stage| stage.game.score(mate).captures == 1).unwrap();
        assert!(stage.feet(bot).distance(stage.feet(mate)) < 450.0, "{}", stage.feet(bot));
        let ammo = [mate, bot].map(|it| stage.game.body(it).ammo[1]);
        assert_eq!(ammo, [Some(100); 2], "and neither shoots");
    });
}

#[test]
fn it_kills_the_thief_and_returns_its_flag() {
    play(bases(PLAIN), |stage| {
        let bot = stage.bot_of(RED, [-100.0, 450.0, 0.0], [0.0, -1.0, 0.0]);
        stage.game.bot(bot).defend(Some((stage.built.origin([-100.0, 450.0, 0.0]), 64.0)));
        let thief = stage.bot_of(BLUE, [-490.0, 64.0, 0.0], EAST);
        stage.hold(thief, Motion::Step(EAST.into()));
        stage.arm(thief, None);
        stage.arm(bot, Some("lightning-gun"));
        stage.until(1.0, |stage| stage.game.body(thief).has_flag).unwrap();
        stage.until(4.0, |stage| stage.game.score(bot).frags == 1).unwrap();
        let lies = stage.feet(thief);
        let why = "its flag lies there";
        stage.until(1.0, |stage| stage.game.bot(bot).trace().acted.why == why).unwrap();
        stage.until(3.0, |stage| stage.feet(bot).distance(lies) < 48.0).unwrap();
        stage.until(1.0, |stage| stage.leaf(bot) != "return").unwrap();
        stage.watch(2.0, |stage| assert_ne!(stage.leaf(bot), "return", "the flag is home"));
    });
}
