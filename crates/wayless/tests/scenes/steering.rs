//! What a real game does to an agent: coarse keys, and other players.

use wayless::world::LiquidKind;
use wayless::{Agent, Command, DVec3, Filter, Pawn, Progress};

use crate::geometry::{EAST, WEST, hall};
use crate::scene::*;

impl Built {
    /// Each tick's command on the way, in a game whose keys have 127 strengths. It must arrive.
    #[track_caller]
    fn commands(&self, from: Point, to: Point) -> Vec<Command> {
        let mut game = Pawn::new(&self.nav, self.origin(from));
        let mut agent = Agent::new(&self.nav, &game.observe(&self.nav));
        agent.go_to(&self.nav, self.origin(to), &Filter::default()).unwrap();
        let limit = 2.0 * agent.route().unwrap().seconds;
        let mut commands = Vec::new();
        while agent.progress() == Progress::Going && game.seconds() < limit {
            let mut command = agent.steer(&self.nav, &game.observe(&self.nav));
            let (way, share) = command.wish.normalize_and_length();
            command.wish = way * (share * 127.0).round() / 127.0;
            game.tick(&self.nav, &command);
            commands.push(command);
        }
        let end = self.feet(game.observe(&self.nav).position);
        assert_eq!(agent.progress(), Progress::Arrived, "from {from:?}, at {end}");
        commands
    }
}

#[test]
fn a_run_does_not_waver_after_a_turn() {
    let built = hall(PLAIN).block([-320.0, -128.0, 0.0], [-250.0, 64.0, 320.0]).build();
    let commands = built.commands([-290.0, 110.0, 0.0], [300.0, -100.0, 0.0]);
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
            let from = built.origin([-500.0 + 3.3 * start, -90.0 + 2.1 * start, 0.0]);
            let mut game = Pawn::new(&built.nav, from);
            let mut agent = Agent::new(&built.nav, &game.observe(&built.nav));
            agent
                .go_to(&built.nav, built.origin([30.0, gap + 48.0, 0.0]), &Filter::default())
                .unwrap();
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
        built.commands([-300.0, -20.0, 0.0], [300.0, north, 12.0]);
    }
}

#[test]
fn two_who_meet_head_on_pass_each_other() {
    for pose in POSES {
        let built = hall(pose).build();
        let mut walkers = [[WEST, EAST], [EAST, WEST]].map(|[from, to]| {
            let game = Pawn::new(&built.nav, built.origin(from));
            let mut agent = Agent::new(&built.nav, &game.observe(&built.nav));
            agent.go_to(&built.nav, built.origin(to), &Filter::default()).unwrap();
            (game, agent)
        });
        while walkers.iter().any(|(_, agent)| agent.progress() == Progress::Going) {
            let agents = [0, 1].map(|index| walkers[index].0.observe(&built.nav));
            let apart = (agents[0].position - agents[1].position).abs().max_element();
            assert!(apart >= 30.0 && walkers[0].0.seconds() < 3.0, "{pose:?}: {apart}");
            for (index, (game, agent)) in walkers.iter_mut().enumerate() {
                agent.avoid(&built.nav, [agents[1 - index]]);
                game.tick(&built.nav, &agent.steer(&built.nav, &agents[index]));
            }
        }
        assert!(walkers.iter().all(|(_, agent)| agent.progress() == Progress::Arrived));
    }
}

#[test]
fn a_swimmer_who_meets_a_lintel_dives_under_it() {
    let scene = hall(PLAIN).block([0.0, -128.0, 64.0], [320.0, 128.0, 320.0]);
    let built =
        scene.liquid(LiquidKind::Water, [-320.0, -128.0, 0.0], [320.0, 128.0, 120.0]).build();
    let mut game = Pawn::new(&built.nav, built.origin([-40.0, 0.0, 0.0]));
    let mut agent = Agent::new(&built.nav, &game.observe(&built.nav));
    agent.go_to(&built.nav, built.origin(EAST), &Filter::default()).unwrap();
    game.knock(&built.nav, [0.0, 0.0, 200.0]);
    while agent.progress() == Progress::Going && game.seconds() < 3.0 {
        game.tick(&built.nav, &agent.steer(&built.nav, &game.observe(&built.nav)));
    }
    assert_eq!(
        agent.progress(),
        Progress::Arrived,
        "at {}",
        built.feet(game.observe(&built.nav).position)
    );
}
