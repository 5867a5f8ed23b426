//! Lifts, doors and the like.

use wayless_nav::{DVec3, Progress};
use wayless_scenes::*;
use wayless_world::{Activation, Activator, MoverKind, Push, Signal, Stop, TriggerKind};

const TOP: Point = [200.0, 0.0, 200.0];

#[test]
fn a_lift_is_ridden() {
    for pose in POSES {
        assert_eq!(hall(pose).lift(Activator::Touch).build().trip(WEST, TOP), Some(vec!["lift"]));
    }
}

#[test]
fn a_lift_that_is_at_the_top_is_waited_for() {
    let mut scene = hall(PLAIN).lift(Activator::Touch);
    scene.level.movers[0].kind = MoverKind::Lift(rising(192.0, 6.0));
    scene.level.movers[0].crush_damage = 1000.0;
    let built = scene.build();
    let mut runner = Runner::new(&built.nav, built.origin([-200.0, 0.0, 0.125]));
    let arrivals = [TOP, [-200.0, 100.0, 0.0], TOP].map(|goal| {
        runner.go_to(&built.nav, built.origin(goal));
        runner.run(&built.nav, 30.0);
        runner.pawn.seconds()
    });
    assert!(arrivals[1] < 6.0 && (9.0..14.0).contains(&arrivals[2]), "{arrivals:?}");
    assert_eq!((runner.agent.progress(), runner.pawn.damage()), (Progress::Arrived, 0.0));
}

#[test]
fn a_lift_that_a_button_works_is_boarded_after_the_press() {
    let mut scene = hall(PLAIN).button(-220.0).lift(Activator::Mover(0));
    scene.level.movers[1].activations[0].delay = 2.0;
    assert_eq!(scene.build().trip(WEST, TOP), Some(vec!["lift", "lift"]));
}

#[test]
fn a_door_that_opens_by_itself_is_walked_through() {
    for pose in POSES {
        let built = two_rooms(pose, 96.0, 96.0).door(Activator::Touch, 2.0).build();
        assert_eq!(built.trip(WEST, EAST), Some(vec![]));
    }
}

#[test]
fn a_route_visits_the_button_before_its_door() {
    for pose in POSES {
        let built = two_rooms(pose, 96.0, 96.0)
            .block([-240.0, -40.0, 0.0], [-230.0, 128.0, 320.0])
            .button(-285.0)
            .door(Activator::Mover(0), 4.0)
            .build();
        assert_eq!(built.trip([-100.0, 0.0, 0.0], EAST), Some(vec!["door", "door"]));
        assert_eq!(built.trip(EAST, [-100.0, 0.0, 0.0]), None);
    }
}

#[test]
fn glass_in_the_only_exit_is_broken() {
    for pose in POSES {
        let built =
            two_rooms(pose, 96.0, 96.0).glass(DOORWAY).spawn(WEST).item([200.0, 0.0, 16.0]).build();
        assert!(built.nav.check(&Default::default()).traps.is_empty());
        assert_eq!(built.trip(WEST, EAST), Some(vec!["breakable"]));
    }
}

#[test]
fn one_who_strays_on_to_glass_over_a_pit_is_not_taken_to_be_in_it() {
    let pit = Scene::new(PLAIN).slab([-320.0, 0.0], WIDE, 0.0).slab([0.0, 200.0], WIDE, -200.0);
    let built = pit.glass([[0.0, -128.0, -4.0], [200.0, 128.0, 0.0]]).build();
    assert_eq!(built.send([20.0, 0.0, 0.1], WEST).run(&built.nav, 3.0), Progress::Arrived);
}

#[test]
fn a_gate_that_never_opens_is_gone_round() {
    let built = hall(PLAIN).mover(MoverKind::Door(rising(96.0, 1.0)), DOORWAY, &[]).build();
    assert_eq!(built.trip(WEST, EAST), Some(vec![]));
    assert!(built.length(WEST, EAST) > 410.0);
}

#[test]
fn a_crusher_is_passed_while_it_is_up() {
    let (kind, jaw) =
        (MoverKind::Door(rising(96.0, 0.5)), [[-30.0, -48.0, 0.0], [30.0, 48.0, 96.0]]);
    let mut scene = two_rooms(PLAIN, 96.0, 96.0).mover(kind, jaw, &[Activator::Automatic]);
    scene.level.movers[0].crush_damage = 1000.0;
    let built = scene.build();
    for x in [-100.0, -170.0, -240.0, -300.0] {
        assert_eq!(built.trip([x, 0.0, 0.0], EAST), Some(vec!["door"]));
    }
}

#[test]
fn an_item_over_a_bobbing_platform_is_ridden_to() {
    let bobbing = MoverKind::Bobbing { amplitude: DVec3::Z * 90.0, period: 6.0, phase: 0.0 };
    let scene = hall(PLAIN).mover(bobbing, [[-48.0, -48.0, 90.0], [48.0, 48.0, 98.0]], &[]);
    assert_eq!(scene.item([0.0, 0.0, 230.0]).build().fetch(WEST), Some("train"));
}

#[test]
fn a_train_carries_an_agent_over_a_chasm() {
    let stops = [0.0, 500.0].map(|x| Stop::new(DVec3::X * x, 1.5, 150.0)).into();
    let banks = Scene::new(PLAIN).banks([-300.0, 0.0], [600.0, 900.0], WIDE);
    let train = MoverKind::Train { stops, loops_to: Some(0) };
    let deck = [[2.0, -48.0, -8.0], [98.0, 48.0, 0.0]];
    let built = banks.mover(train, deck, &[Activator::Automatic]).build();
    assert_eq!(built.trip(WEST, [800.0, 0.0, 0.0]), Some(vec!["train"]));
    assert_eq!(built.trip([800.0, 0.0, 0.0], WEST), Some(vec!["train"]));
}

#[test]
fn a_wind_blows_one_into_a_teleporter_that_is_switched_on_at_the_start() {
    let wind = TriggerKind::Push(Push::Carry(DVec3::X * 800.0));
    let mut scene = Scene::new(PLAIN).game("half-life").slab([-300.0, 0.0], WIDE, 0.0);
    scene = scene.slab([2000.0, 2400.0], WIDE, 1000.0).spawn(WEST);
    scene = scene.trigger(wind, [8.0, -256.0, -900.0], [900.0, 256.0, 200.0]);
    let arrival = wayless_world::Arrival::new(DVec3::new(2200.0, 0.0, 1040.0), 0.0, DVec3::ZERO);
    let kind = TriggerKind::Teleport(vec![arrival]);
    scene = scene.trigger(kind, [500.0, -256.0, -900.0], [900.0, 256.0, 200.0]);
    scene.level.triggers[1].lock.is_set = true;
    scene.level.triggers[1].activations =
        vec![Activation::sending(Activator::Start, Signal::Unlock, 0.2)];
    assert_eq!(scene.build().trip(WEST, [2300.0, 0.0, 1000.0]), Some(vec!["pad"]));
}
