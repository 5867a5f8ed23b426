//! What a real game does to an agent: coarse keys, and other players.

use wayless_nav::{Command, DVec3, Filter, Pawn, Progress};
use wayless_scenes::*;

/// Each tick's command on the way, in a game whose keys have 127 strengths. It must arrive.
#[track_caller]
fn commands(built: &Built, from: Point, to: Point) -> Vec<Command> {
    let (mut runner, nav, mut commands) = (built.send(from, to), &built.nav, Vec::new());
    let limit = 2.0 * runner.agent.route().unwrap().seconds;
    while runner.is_going(limit) {
        let mut command = runner.agent.steer(nav, &runner.pawn.observe(nav));
        let (way, share) = command.wish.normalize_and_length();
        command.wish = way * (share * 127.0).round() / 127.0;
        runner.pawn.tick(nav, &command);
        commands.push(command);
    }
    let end = built.feet(runner.position(nav));
    assert_eq!(runner.agent.progress(), Progress::Arrived, "from {from:?}, at {end}");
    commands
}

#[test]
fn a_run_does_not_waver_after_a_turn() {
    let built = hall(PLAIN).block([-320.0, -128.0, 0.0], [-250.0, 64.0, 320.0]).build();
    let commands = commands(&built, [-290.0, 110.0, 0.0], [300.0, -100.0, 0.0]);
    let cruise = &commands[commands.len() / 4..commands.len() * 3 / 4];
    assert!(cruise.windows(2).all(|pair| pair[0].wish.distance(pair[1].wish) < 0.05));
}

#[test]
fn a_jump_that_is_begun_at_a_run_seldom_fails_for_a_slip() {
    let mut falls = 0;
    for gap in (8..20).map(|tens| f64::from(10 * tens)) {
        let scene = Scene::new(PLAIN).game("openarena").slab([-512.0, 400.0], [-96.0, 0.0], 0.0);
        // The wall makes the jump go straight across, so it is come at from the side.
        let scene = scene.block([-512.0, gap - 16.0, -400.0], [0.0, gap + 96.0, 200.0]);
        let built = scene.slab([0.0, 60.0], [gap, gap + 96.0], 0.0).build();
        for start in (0..40).map(f64::from) {
            let from = [-500.0 + 3.3 * start, -90.0 + 2.1 * start, 0.0];
            let Runner { mut agent, pawn: mut game } = built.send(from, [30.0, gap + 48.0, 0.0]);
            let mut slip = Some(DVec3::new(1.0, -0.5, 0.0) * (start - 20.0).signum());
            while agent.progress() == Progress::Going && game.seconds() < 5.0 {
                let (seen, command) =
                    (game.observe(&built.nav), agent.steer(&built.nav, &game.observe(&built.nav)));
                if let Some(slip) = slip.take_if(|_| agent.is_traversing()) {
                    game = Pawn::new(&built.nav, seen.position + slip);
                    game.knock(&built.nav, seen.velocity);
                }
                game.tick(&built.nav, &command);
            }
            falls += u32::from(agent.progress() != Progress::Arrived);
        }
    }
    assert!(falls < 10, "{falls} of 480 fell");
}

#[test]
fn a_steep_lip_that_is_met_at_a_slant_is_crossed() {
    let lip = [-512.0, 512.0]
        .map(|x| [[x, 0.0, 0.0], [x, 10.0, 12.0], [x, 256.0, 12.0], [x, 256.0, 0.0]]);
    let scene = Scene::new(PLAIN).game("openarena").slab([-512.0, 512.0], [-256.0, 256.0], 0.0);
    let built = scene.hull_of(lip.as_flattened()).build();
    for north in [-4.0, 0.0, 8.0] {
        commands(&built, [-300.0, -20.0, 0.0], [300.0, north, 12.0]);
    }
}

#[test]
fn two_who_meet_head_on_pass_each_other() {
    for pose in POSES {
        let built = hall(pose).build();
        let mut runners = [built.send(WEST, EAST), built.send(EAST, WEST)];
        while runners.iter().any(|it| it.agent.progress() == Progress::Going) {
            let seen = runners.each_ref().map(|it| it.pawn.observe(&built.nav));
            let apart = (seen[0].position - seen[1].position).abs().max_element();
            assert!(apart >= 30.0 && runners[0].pawn.seconds() < 3.0, "{pose:?}: {apart}");
            for (index, runner) in runners.iter_mut().enumerate() {
                runner.agent.avoid(&built.nav, [seen[1 - index]]);
                runner.tick(&built.nav);
            }
        }
        assert!(runners.iter().all(|it| it.agent.progress() == Progress::Arrived));
    }
}

#[test]
fn a_swimmer_who_meets_a_lintel_dives_under_it() {
    let scene = hall(PLAIN).block([0.0, -128.0, 64.0], [320.0, 128.0, 320.0]);
    let built = scene.water([-320.0, -128.0, 0.0], [320.0, 128.0, 120.0]).build();
    let mut runner = built.send([-40.0, 0.0, 0.0], EAST);
    runner.pawn.knock(&built.nav, [0.0, 0.0, 200.0]);
    let progress = runner.run(&built.nav, 3.0);
    assert_eq!(progress, Progress::Arrived, "at {}", runner.position(&built.nav));
}

#[test]
fn it_brakes_for_the_corner_of_a_narrow_ledge_round_a_tower() {
    let scene = Scene::new(PLAIN).slab([0.0, 300.0], [0.0, 600.0], 0.0).slab(
        [-300.0, 0.0],
        [137.0, 300.0],
        0.0,
    );
    let built = scene.block([10.0, 8.0, 0.0], [290.0, 590.0, 200.0]).build();
    for nth in (0..60).map(f64::from) {
        let trip = built.travel(
            [-290.0 + 1.7 * nth, 150.0 + 2.0 * nth, 0.0],
            [280.0, -10.0, 0.0],
            &Filter::default(),
        );
        assert!(trip.path.iter().all(|&at| built.feet(at).z > -1.0));
    }
}
