//! Lifts, doors and the like.

use wayless::world::{Activator, Mover, MoverKind, Reset, Slide, Stop};
use wayless::{Agent, DVec3, Filter, Pawn, Progress};

use crate::geometry::{EAST, WEST, WIDE, hall, two_rooms};
use crate::scene::*;

const TOP: Point = [200.0, 0.0, 200.0];

impl Scene {
    pub fn mover(
        mut self,
        kind: MoverKind,
        [min, max]: [Point; 2],
        by: impl IntoIterator<Item = Activator>,
    ) -> Self {
        let mover = by
            .into_iter()
            .fold(Mover::new("mover", kind, vec![self.cuboid(min, max)]), Mover::activated_by);
        self.level.movers.push(mover);
        self
    }

    /// Mover 0: a button on the northern wall.
    pub fn button(self, x: f64) -> Self {
        let slide =
            Slide::new(DVec3::ZERO, self.pose.turn([0.0, 4.0, 0.0]), 40.0, Reset::After(1.0));
        self.mover(
            MoverKind::Button(slide),
            [[x - 8.0, 120.0, 24.0], [x + 8.0, 128.0, 40.0]],
            [Activator::Touch],
        )
    }

    pub fn door(self, by: Activator, wait: f64) -> Self {
        self.mover(MoverKind::Door(rising(96.0, wait)), DOORWAY, [by])
    }

    /// A lift up the side of `ledge(200)`.
    pub fn lift(self, by: Activator) -> Self {
        self.ledge(200.0).mover(
            MoverKind::Lift(rising(192.0, 2.0)),
            [[-96.0, -48.0, 0.0], [0.0, 48.0, 8.0]],
            [by],
        )
    }
}

pub const DOORWAY: [Point; 2] = [[-4.0, -48.0, 0.0], [4.0, 48.0, 96.0]];

fn rising(height: f64, wait: f64) -> Slide {
    Slide::new(DVec3::ZERO, DVec3::Z * height, 150.0, Reset::After(wait))
}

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
    let mut game = Pawn::new(&built.nav, built.origin([-200.0, 0.0, 0.125]));
    let mut agent = Agent::new(&built.nav, &game.observe(&built.nav));
    let arrivals = [TOP, [-200.0, 100.0, 0.0], TOP].map(|goal| {
        agent.go_to(&built.nav, built.origin(goal), &Filter::default()).unwrap();
        while agent.progress() == Progress::Going && game.seconds() < 30.0 {
            game.tick(&built.nav, &agent.steer(&built.nav, &game.observe(&built.nav)));
        }
        game.seconds()
    });
    assert!(arrivals[1] < 6.0 && (9.0..14.0).contains(&arrivals[2]), "{arrivals:?}");
    assert_eq!((agent.progress(), game.damage()), (Progress::Arrived, 0.0));
}

#[test]
fn a_lift_that_a_button_works_is_boarded_after_the_press() {
    let mut scene = hall(PLAIN).button(-110.0).lift(Activator::Mover(0));
    scene.level.movers[1].activations[0].delay = 2.0;
    assert_eq!(scene.build().trip(WEST, TOP), Some(vec!["lift", "lift"]));
}

#[test]
fn a_door_that_opens_by_itself_is_walked_through() {
    for pose in POSES {
        assert_eq!(
            two_rooms(pose, 96.0, 96.0).door(Activator::Touch, 2.0).build().trip(WEST, EAST),
            Some(vec![])
        );
    }
}

#[test]
fn no_random_trip_starts_inside_a_shut_door() {
    let scene = Scene::new(crate::scene::PLAIN).room([-64.0, 64.0], [-64.0, 64.0], 128.0);
    let (min, max) = ([-16.0, -64.0, 0.0], [16.0, 64.0, 128.0]);
    let built =
        scene.mover(MoverKind::Door(rising(120.0, 2.0)), [min, max], [Activator::Touch]).build();
    let trips = wayless::random_trips(&built.nav, 40, 1, &wayless::Filter::default());
    assert_eq!(trips.count(wayless::Ending::Arrived), 40);
    for ([from, _], _) in &trips.trips {
        assert!(from.x.abs() >= 31.0 || from.z > 128.0, "{from}");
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
        let built = two_rooms(pose, 96.0, 96.0)
            .mover(MoverKind::Breakable { health: 1.0 }, DOORWAY, [Activator::Shot])
            .spawn(WEST)
            .item([200.0, 0.0, 16.0])
            .build();
        assert!(built.nav.check(&Default::default()).traps.is_empty());
        assert_eq!(built.trip(WEST, EAST), Some(vec!["breakable"]));
    }
}

#[test]
fn one_who_strays_on_to_glass_over_a_pit_is_not_taken_to_be_in_it() {
    let glass = [[0.0, -128.0, -4.0], [200.0, 128.0, 0.0]];
    let built = (Scene::new(PLAIN).slab([-320.0, 0.0], WIDE, 0.0))
        .slab([0.0, 200.0], WIDE, -200.0)
        .mover(MoverKind::Breakable { health: 1.0 }, glass, [Activator::Shot])
        .build();
    let mut game = Pawn::new(&built.nav, built.origin([20.0, 0.0, 0.1]));
    let mut agent = Agent::new(&built.nav, &game.observe(&built.nav));
    agent.go_to(&built.nav, built.origin(WEST), &Filter::default()).unwrap();
    while agent.progress() == Progress::Going && game.seconds() < 3.0 {
        game.tick(&built.nav, &agent.steer(&built.nav, &game.observe(&built.nav)));
    }
    assert_eq!(agent.progress(), Progress::Arrived);
}

#[test]
fn a_gate_that_never_opens_is_gone_round() {
    let built = hall(PLAIN).mover(MoverKind::Door(rising(96.0, 1.0)), DOORWAY, []).build();
    assert_eq!(built.trip(WEST, EAST), Some(vec![]));
    assert!(built.walk(WEST, EAST).unwrap().length > 410.0);
}

#[test]
fn a_crusher_is_passed_while_it_is_up() {
    let mut scene = two_rooms(PLAIN, 96.0, 96.0).mover(
        MoverKind::Door(rising(96.0, 0.5)),
        [[-30.0, -48.0, 0.0], [30.0, 48.0, 96.0]],
        [Activator::Automatic],
    );
    scene.level.movers[0].crush_damage = 1000.0;
    let built = scene.build();
    for x in [-100.0, -170.0, -240.0, -300.0] {
        assert_eq!(built.trip([x, 0.0, 0.0], EAST), Some(vec!["door"]));
    }
}

#[test]
fn an_item_over_a_bobbing_platform_is_ridden_to() {
    let bobbing = MoverKind::Bobbing { amplitude: DVec3::Z * 90.0, period: 6.0, phase: 0.0 };
    let built = hall(PLAIN)
        .mover(bobbing, [[-48.0, -48.0, 90.0], [48.0, 48.0, 98.0]], [])
        .item([0.0, 0.0, 230.0])
        .build();
    assert_eq!(built.fetch(WEST), Some("train"));
}

#[test]
fn a_train_carries_an_agent_over_a_chasm() {
    let stops = [0.0, 500.0].map(|x| Stop::new(DVec3::X * x, 1.5, 150.0)).into();
    let banks = Scene::new(PLAIN).slab([-300.0, 0.0], WIDE, 0.0).slab([600.0, 900.0], WIDE, 0.0);
    let built = banks
        .mover(
            MoverKind::Train { stops, loops_to: Some(0) },
            [[2.0, -48.0, -8.0], [98.0, 48.0, 0.0]],
            [Activator::Automatic],
        )
        .build();
    assert_eq!(built.trip(WEST, [800.0, 0.0, 0.0]), Some(vec!["train"]));
    assert_eq!(built.trip([800.0, 0.0, 0.0], WEST), Some(vec!["train"]));
}
