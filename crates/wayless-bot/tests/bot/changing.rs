//! A bot in a world whose doors and obstacles change.

use wayless_nav::Door;
use wayless_scenes::*;

use super::{EAST, Stage};

#[test]
fn a_bot_on_another_thread_goes_round_what_the_game_puts_in_its_way() {
    let scene = doorway(PLAIN, true).spawn_of(None, [-280.0, 0.0, 0.0]);
    let mut live = scene.stocked("item_armor_body", [250.0, -80.0, 0.0]).live();
    let (built, tactics) =
        (Built { nav: live.built.nav.clone(), ..live.built }, live.world.tactics());
    let mut stage = Stage::new(&built, &tactics);
    let bot = stage.bot([-280.0, 0.0, 0.0], EAST);
    stage.game.run(0.3);

    live.world.set_door(0, Door::Locked).unwrap();
    let plug = live.block([-20.0, 60.0, 0.0], [20.0, 128.0, 320.0]);
    assert_eq!(stage.until(4.0, |stage| stage.feet(bot).x > 0.0), None, "both ways are shut");
    assert_ne!(stage.leaf(bot), "fetch");

    live.world.remove_obstacle(plug).unwrap();
    live.block([100.0, -128.0, 0.0], [140.0, 40.0, 320.0]);
    let crossing = stage.until(20.0, |stage| stage.feet(bot).x > 0.0);
    assert!(crossing.is_some() && stage.feet(bot).y > 70.0, "by the gap, and not the door");
    let mut game = stage.game;
    let played = std::thread::spawn(move || {
        game.run(20.0);
        game.score(bot).pickups
    });
    assert_eq!(played.join().unwrap(), 1);
}
