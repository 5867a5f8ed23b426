//! The tree, and the items that the bot goes for.

use wayless_arena::arsenal;
use wayless_bot::{Character, Leaf, Mind, Motion, Tree, Tuner, Verdict};
use wayless_scenes::*;

use super::{Always, EAST, Stage, WEST, play, yard};

const ARMOUR: &str = "item_armor_body";

fn has_picked_up(stage: &mut Stage) -> bool {
    stage.game.score(0).pickups > 0
}

/// Hands every tick on.
struct Fickle;

impl Leaf for Fickle {
    fn name(&self) -> &'static str {
        "fickle"
    }

    fn act(&mut self, mind: &mut Mind) -> Verdict {
        _ = mind.go_to([f64::NAN; 3]);
        Verdict::Pass("it has changed its mind")
    }
}

#[test]
fn a_tick_ends_in_an_action_however_many_leaves_pass() {
    play(yard(PLAIN).stocked(ARMOUR, [900.0, 512.0, 0.0]), |stage| {
        let bot = stage.bot([64.0, 512.0, 0.0], EAST);
        for before in ["dodge", "defend", "fetch"] {
            let tree = stage.game.bot(bot).tree_mut();
            assert!(tree.insert_before(before, Tree::leaf(Fickle)).is_ok());
        }
        let mut leaves = Vec::new();
        stage.watch(4.0, |stage| {
            let wish = stage.game.action(bot).movement.wish;
            assert!(wish.length() > 0.1, "{}", stage.game.bot(bot).trace());
            leaves.push(stage.leaf(bot));
        });
        leaves.dedup();
        assert_eq!(leaves, ["fetch", "roam"]);
        let trace = stage.game.bot(bot).trace().to_string();
        let start = "roam: nothing else needs doing; not fickle: it has changed";
        assert!(trace.starts_with(start), "{trace}");
    });
}

#[test]
fn a_leaf_of_the_users_own_acts_and_a_tree_without_leaves_stands() {
    play(yard(PLAIN), |stage| {
        let bot = stage.bot([512.0, 512.0, 0.0], EAST);
        let leaf = || Tree::leaf(Always(Motion::Step(WEST.into())));
        assert!(stage.game.bot(bot).tree_mut().insert_before("no such leaf", leaf()).is_err());
        assert!(stage.game.bot(bot).tree_mut().insert_before("roam", leaf()).is_ok());
        stage.game.run(1.0);
        assert!(stage.feet(bot).x < 250.0 && stage.leaf(bot) == "always");
        ["always", "roam"].into_iter().for_each(|name| stage.game.bot(bot).tree_mut().remove(name));
        stage.game.run(0.5);
        assert!(stage.leaf(bot) == "stand" && stage.game.body(bot).agent.velocity.length() < 1.0);
    });
}

#[test]
fn it_rounds_a_corner_without_a_pause() {
    for pose in POSES {
        play(door_in_the_north(pose).stocked(ARMOUR, [64.0, 64.0, 0.0]), |stage| {
            stage.bot([-64.0, 64.0, 0.0], EAST);
            let built = stage.built;
            let route = built.nav.route(built.origin([-64.0, 64.0, 0.0]), &built.nav.places()[0]);
            stage.until(route.unwrap().seconds + 0.5, has_picked_up).unwrap();
        });
    }
}

#[test]
fn it_takes_the_item_that_is_quickest_to_get_to_and_not_the_nearest() {
    for pose in POSES {
        let scene = door_in_the_north(pose)
            .stocked(ARMOUR, [48.0, 64.0, 0.0])
            .stocked(ARMOUR, [-440.0, 64.0, 0.0]);
        play(scene, |stage| {
            let bot = stage.bot([-48.0, 64.0, 0.0], EAST);
            stage.until(3.0, has_picked_up).unwrap();
            assert!(stage.feet(bot).x < -350.0);
        });
    }
}

#[test]
fn an_item_behind_bars_is_in_sight_and_never_sought() {
    for pose in SQUARE_POSES {
        let sought = |gap: f64| {
            let bars =
                (0..(1024.0 / (gap + 4.0)) as u32 + 1).map(|bar| f64::from(bar) * (gap + 4.0));
            let scene = bars
                .fold(yard(pose), |scene, y| scene.block([800.0, y, 0.0], [804.0, y + 4.0, 256.0]));
            play(scene.stocked(ARMOUR, [868.0, 518.0, 0.0]), |stage| {
                let bot = stage.bot([400.0, 518.0, 0.0], EAST);
                let (nav, origin) = (&stage.built.nav, stage.built.origin([400.0, 518.0, 0.0]));
                assert!(nav.share_seen(origin, nav.places()[0].origin) > 0.0);
                stage.until(5.0, |stage| stage.leaf(bot) == "fetch").is_some()
            })
        };
        assert_eq!([20.0, 40.0].map(sought), [false, true]);
    }
}

#[test]
fn it_walks_off_the_edge_into_a_narrow_trench_and_does_not_jump() {
    for pose in SQUARE_POSES {
        let scene = Scene::new(pose)
            .block([0.0, 0.0, -128.0], [480.0, 256.0, 0.0])
            .block([528.0, 0.0, -128.0], [1024.0, 256.0, 0.0])
            .slab([480.0, 528.0], [0.0, 256.0], -112.0)
            .walls([0.0, 1024.0], [0.0, 256.0], [-128.0, 256.0])
            .spawn_of(None, [64.0, 128.0, 0.0]);
        play(scene.stocked(ARMOUR, [504.0, 128.0, -112.0]), |stage| {
            let bot = stage.bot([64.0, 128.0, 0.0], EAST);
            let arrives = stage.until(4.0, |stage| {
                assert!(!stage.game.action(bot).movement.jump);
                stage.game.score(bot).pickups > 0
            });
            assert!(arrives.is_some());
        });
    }
}

#[test]
fn its_goal_follows_an_item_that_moves() {
    for pose in POSES {
        play(yard(pose).stocked(ARMOUR, [900.0, 200.0, 0.0]), |stage| {
            let bot = stage.bot([64.0, 200.0, 0.0], EAST);
            let caught = stage.until(4.5, |stage| {
                let carried = [900.0, 200.0 + 120.0 * stage.game.seconds(), 0.0];
                stage.game.move_item(0, stage.built.origin(carried));
                stage.game.score(bot).pickups > 0
            });
            let feet = stage.feet(bot);
            assert!(caught.is_some() && feet.y > 450.0, "{caught:?} {feet}");
        });
    }
}

#[test]
fn it_keeps_an_items_timer_and_camps_until_it_returns() {
    play(yard(PLAIN).stocked(ARMOUR, [512.0, 512.0, 0.0]), |stage| {
        let bot = stage.bot([400.0, 512.0, 0.0], EAST);
        let first = stage.until(2.0, has_picked_up).unwrap();
        assert_near(stage.game.bot(bot).mind().item_due(0).unwrap(), first + 25.0, 0.02);
        let mut has_camped = false;
        let second = stage.until(30.0, |stage| {
            has_camped |= stage.leaf(bot) == "camp";
            stage.game.score(bot).pickups == 2
        });
        assert_near(second.unwrap(), 25.0, 0.4);
        assert!(has_camped);
    });
}

#[test]
fn it_times_an_item_that_it_only_hears_taken() {
    play(door_in_the_north(PLAIN).stocked(ARMOUR, [200.0, 64.0, 0.0]), |stage| {
        let bot = stage.sentry([-200.0, 64.0, 0.0], WEST);
        let thief = stage.dummy([64.0, 64.0, 0.0], Motion::Step(EAST.into()));
        let taken = stage.until(2.0, |stage| stage.game.score(thief).pickups > 0).unwrap();
        assert_eq!(stage.game.bot(bot).mind().item_due(0), None, "it has not yet reacted");
        stage.game.run(0.2);
        assert_near(stage.game.bot(bot).mind().item_due(0).unwrap(), taken + 25.0, 0.02);
    });
}

#[test]
fn it_defends_an_area_and_is_not_drawn_out_of_it() {
    play(door_in_the_north(PLAIN), |stage| {
        let (bot, middle) =
            (stage.bot([300.0, 256.0, 0.0], WEST), stage.built.origin([-300.0, 256.0, 0.0]));
        stage.game.bot(bot).defend(Some((middle, 200.0)));
        stage.game.body(bot).armour = 200.0;
        stage.game.run(4.0);
        stage.dummy([48.0, 48.0, 0.0], Motion::Step(EAST.into()));
        let strays =
            stage.until(20.0, |stage| stage.game.body(bot).agent.position.distance(middle) > 220.0);
        assert_eq!((strays, stage.leaf(bot)), (None, "defend"));
    });
}

#[test]
fn tuning_mends_a_bad_weight_and_does_not_hang_on_the_threads() {
    let scene = yard(PLAIN).spawn_of(None, [200.0, 200.0, 0.0]).spawn_of(None, [600.0, 500.0, 0.0]);
    let (built, mut arsenal) = (scene.build(), arsenal());
    let levels = [built.nav.tactics()];
    // It likes a weapon that does no harm.
    let bad = Character::plain()
        .to_toml()
        .replace("[weapons.gauntlet]\nalways = 5.0", "[weapons.gauntlet]\nalways = 45.0");
    arsenal.weapons[0].range = None;
    arsenal.weapons[0].damage = 0.0;
    let tune = |threads| {
        let mut tuner = Tuner::new(&levels, &arsenal, Character::from_toml(&bad).unwrap(), 2, 1);
        tuner.set_duel(8.0);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| (0..2).for_each(|_| tuner.round()));
        tuner.character().to_toml()
    };
    let tuned = tune(1);
    let weight =
        tuned.split("[weapons.gauntlet]\nalways = ").nth(1).unwrap().lines().next().unwrap();
    assert!(weight.parse::<f64>().unwrap() < 42.0, "{weight}");
    assert_eq!(tuned, tune(3));
}

#[test]
fn a_character_file_reads_back_as_it_was_written_and_a_bad_one_says_why() {
    for character in [Character::plain(), Character::default()] {
        let text = character.to_toml();
        let from_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(Character::from_toml(&from_windows).as_ref(), Ok(&character));
        assert!(character.skill().reaction >= 0.15);
        let novice = character.clone().at_level(1).unwrap();
        assert!(novice.skill().reaction > character.skill().reaction);
        assert!(character.at_level(6).is_err());
        for (old, new, cause) in [
            ("reaction = 0.5", "reaction = -1.0", "skills"),
            ("[habits]", "[habit]", "habit"),
            ("health is low", "health is nil", "health.nil"),
        ] {
            let error = Character::from_toml(&text.replace(old, new)).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
