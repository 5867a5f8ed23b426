//! How the bot moves and shoots in a fight.

use wayless_arena::arsenal;
use wayless_bot::{Bot, Character, Match, Motion};
use wayless_scenes::*;

use super::{EAST, Stage, WEST, play, yard};

/// What a dummy has suffered, apart from wear.
fn harm(stage: &mut Stage, dummy: usize) -> f64 {
    1e5 - f64::from(stage.game.body(dummy).health) - stage.game.seconds()
}

#[test]
fn it_strafes_on_an_island_and_never_steps_into_the_lava_or_off_the_edge() {
    for (pose, has_lava) in POSES.into_iter().flat_map(|pose| [(pose, true), (pose, false)]) {
        let islands = Scene::new(pose).banks([0.0, 128.0], [600.0, 700.0], [0.0, 200.0]);
        let ground = |z| islands.clone().slab([-400.0, 1100.0], [-400.0, 600.0], z);
        let lava = ground(-12.0).lava([-400.0, -400.0, -12.0], [1100.0, 600.0, -2.0]);
        let scene = if has_lava { lava } else { ground(-400.0) };
        play(scene, |stage| {
            let bot = stage.bot([64.0, 100.0, 0.0], EAST);
            let dummy = stage.dummy([650.0, 100.0, 0.0], Motion::Stand);
            stage.arm(bot, Some("railgun"));
            let (mut last, mut travelled) = (stage.feet(bot), 0.0);
            stage.watch(15.0, |stage| {
                stage.game.place(dummy, stage.built.origin([650.0, 100.0, 0.125]));
                let feet = stage.feet(bot);
                travelled += std::mem::replace(&mut last, feet).distance(feet);
                assert!(feet.z > -1.0, "{feet} in {}", stage.leaf(bot));
            });
            assert!(travelled > 2000.0 && harm(stage, dummy) > 600.0, "{travelled}");
        });
    }
}

#[test]
fn a_step_of_the_users_own_stops_at_the_brink_even_along_a_wall() {
    for pose in POSES {
        let scene = Scene::new(pose)
            .slab([0.0, 600.0], [0.0, 200.0], 0.0)
            .block([0.0, 200.0, -16.0], [900.0, 216.0, 128.0]);
        play(scene, |stage| {
            let runner = stage.dummy([64.0, 100.0, 0.0], Motion::Step(pose.turn([0.9, 0.4, 0.0])));
            stage.game.run(6.0);
            let feet = stage.feet(runner);
            assert!(feet.z > -1.0 && feet.x > 560.0, "{feet}");
        });
    }
}

#[test]
fn a_missile_is_aimed_ahead_of_one_who_runs() {
    for pose in POSES {
        play(Scene::new(pose).room([0.0, 700.0], [0.0, 1400.0], 256.0), |stage| {
            let bot = stage.sentry([64.0, 700.0, 0.0], [1.0, -0.8, 0.0]);
            let runner = stage.dummy([500.0, 100.0, 0.0], Motion::Step(pose.turn([0.0, 1.0, 0.0])));
            stage.arm(bot, Some("plasma-gun"));
            stage.until(3.0, |stage| stage.feet(runner).y > 600.0).unwrap();
            let (facing, way) = (stage.game.body(bot).facing, stage.feet(runner) - stage.feet(bot));
            let lead = pose.turn(way).normalize().cross(facing).z;
            assert!(lead > 0.05, "it aims to the north of the runner");
            assert!(harm(stage, runner) > 100.0);
        });
    }
}

#[test]
fn a_grenade_is_lobbed_on_to_its_target() {
    play(yard(PLAIN), |stage| {
        let bot = stage.sentry([64.0, 512.0, 0.0], EAST);
        let dummy = stage.dummy([500.0, 512.0, 0.0], Motion::Stand);
        stage.arm(bot, Some("grenade-launcher"));
        stage.until(1.5, |stage| harm(stage, dummy) > 90.0).unwrap();
    });
}

#[test]
fn it_holds_a_rocket_whose_splash_would_reach_it() {
    let fires = |far: f64| {
        play(yard(PLAIN), |stage| {
            let bot = stage.sentry([64.0, 512.0, 0.0], EAST);
            stage.dummy([64.0 + far, 512.0, 0.0], Motion::Stand);
            stage.arm(bot, Some("rocket-launcher"));
            let fires = stage.until(2.0, |stage| stage.game.action(bot).fire).is_some();
            stage.game.run(0.5);
            assert_eq!(stage.game.score(bot).self_damage, 0.0);
            fires
        })
    };
    assert_eq!([64.0, 256.0].map(fires), [false, true]);
}

#[test]
fn it_picks_the_weapon_for_the_distance() {
    let picks = |far: f64| {
        play(yard(PLAIN), |stage| {
            let bot = stage.sentry([32.0, 512.0, 0.0], EAST);
            stage.dummy([32.0 + far, 512.0, 0.0], Motion::Stand);
            for name in ["shotgun", "railgun"] {
                stage.game.body(bot).ammo[arsenal().weapon(name).unwrap()] = Some(10);
            }
            stage.game.run(0.4);
            arsenal().weapons[stage.game.action(bot).weapon.unwrap()].name.clone()
        })
    };
    assert_eq!([100.0, 900.0].map(picks), ["shotgun", "railgun"]);
}

#[test]
fn it_dodges_rockets() {
    let harm = |dodges: bool| {
        play(yard(PLAIN), |stage| {
            let gunner = stage.sentry([64.0, 512.0, 0.0], EAST);
            let bot = stage.bot([800.0, 512.0, 0.0], WEST);
            stage.arm(gunner, Some("rocket-launcher"));
            stage.arm(bot, None);
            stage.game.body(bot).health = 1e5;
            let others = ["combat", "roam"].into_iter().chain((!dodges).then_some("dodge"));
            others.for_each(|name| stage.game.bot(bot).tree_mut().remove(name));
            stage.game.run(1.6);
            harm(stage, bot)
        })
    };
    assert!(harm(false) > 70.0 && harm(true) < 15.0, "{} {}", harm(false), harm(true));
}

#[test]
fn it_retreats_to_cover_when_it_is_weak() {
    play(yard(PLAIN).block([300.0, 600.0, 0.0], [364.0, 800.0, 256.0]), |stage| {
        let bot = stage.bot([200.0, 400.0, 0.0], EAST);
        let dummy = stage.dummy([950.0, 500.0, 0.0], Motion::Stand);
        (stage.game.body(bot).health, stage.game.body(dummy).weapon) =
            (15.0, arsenal().weapon("railgun"));
        stage.hold(bot, Motion::Stand);
        stage.game.run(0.3);
        *stage.game.bot(bot).tree_mut() = Default::default();
        stage.game.run(1.6);
        let [own, other] = [bot, dummy].map(|index| stage.game.body(index).agent.position);
        assert_eq!((stage.leaf(bot), stage.built.nav.share_seen(other, own)), ("retreat", 0.0));
    });
}

#[test]
fn it_chases_an_enemy_round_a_corner_when_it_is_strong() {
    play(door_in_the_north(PLAIN), |stage| {
        let bot = stage.bot([-450.0, 400.0, 0.0], EAST);
        let runner = stage.dummy([60.0, 410.0, 0.0], Motion::Stand);
        stage.arm(bot, Some("railgun"));
        stage.game.body(bot).armour = 200.0;
        stage.until(1.0, |stage| stage.game.bot(bot).mind().enemy().is_some()).unwrap();
        stage.game.place(runner, stage.built.origin([64.0, 64.0, 0.125]));
        stage.until(2.0, |stage| stage.leaf(bot) == "chase").unwrap();
        stage.until(3.0, |stage| stage.feet(bot).x > -40.0).unwrap();
    });
}

#[test]
fn bots_fight_in_a_level_that_is_in_metres_with_y_up() {
    let ground = [[-8.0, 0.0, -8.0], [8.0, 0.0, -8.0], [8.0, 0.0, 8.0], [-8.0, 0.0, 8.0]];
    let nav = Scene::new(PLAIN).game("person").quad(ground).build().nav;
    let (tactics, mut arsenal) = (nav.tactics(), arsenal());
    (arsenal.knockback, arsenal.earshot, arsenal.weapons[0].range) = (0.0, 40.0, Some(1.0));
    let mut game = Match::new(&tactics, &arsenal, 1);
    let bots = [1, 2]
        .map(|seed| game.join(Bot::new(&tactics, &arsenal, &Character::default(), seed), None));
    game.run(40.0);
    let scores = bots.map(|bot| game.score(bot));
    assert!(scores[0].frags + scores[1].frags >= 3, "{scores:?}");
    assert_eq!(scores.map(|it| it.suicides), [0, 0]);
}

#[test]
fn a_leaning_wall_of_triangles_stops_its_shots() {
    let wall =
        [[0.0, -900.0, -40.0], [9.0, 900.0, -40.0], [19.0, 900.0, 900.0], [10.0, -900.0, 900.0]];
    let [open, walled] = [false, true].map(|has_wall| {
        let ground = Scene::new(PLAIN).terrain(2, 400.0, |x, y| 0.001 * (x + y) - 1.0);
        play(if has_wall { ground.quad(wall) } else { ground }, |stage| {
            let bot = stage.bot([-200.0, 0.0, 0.0], EAST);
            let dummy = stage.dummy([200.0, 0.0, 0.0], Motion::Stand);
            stage.arm(bot, Some("railgun"));
            stage.game.run(4.0);
            harm(stage, dummy)
        })
    });
    assert!(open > 90.0 && walled < 5.0, "{open} {walled}");
}
