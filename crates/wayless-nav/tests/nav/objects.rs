//! Objects that carry sectors of their own.

use wayless_nav::{Change, ChangeError, DVec3, Dock, Filter, ObjectId, Progress, RouteError};
use wayless_scenes::*;

/// A deck 240 by 120, with a cabin in the middle that one must walk round.
fn barge() -> Scene {
    Scene::new(PLAIN)
        .slab([-120.0, 120.0], [-60.0, 60.0], 0.0)
        .block([-20.0, -60.0, 0.0], [20.0, 10.0, 100.0])
}

/// A barge that plies a chasm, and turns about once on the way.
struct Ferry {
    live: Live,
    id: ObjectId,
    /// The seconds at each dock.
    stay: f64,
}

impl Ferry {
    const VOYAGE: f64 = 5.0;

    fn new(pose: Pose, stay: f64) -> Self {
        let mut live =
            Scene::new(pose).banks([-700.0, -500.0], [500.0, 700.0], [-60.0, 60.0]).live();
        let ends = [0.0, 1.0].map(|share| Self::pose_at(&live, share));
        let id = live.world.add_object(&barge().object(true), ends[1]).unwrap();
        live.world.set_docks(id, &ends.map(|pose| Dock::new(pose, stay + Self::VOYAGE))).unwrap();
        Self { live, id, stay }
    }

    /// It draws clear of each shore before it turns.
    fn pose_at(live: &Live, share: f64) -> wayless_nav::Pose {
        let turned = ((share - 0.1) / 0.8).clamp(0.0, 1.0);
        live.pose([-378.0 + 756.0 * share, 0.0, 0.0]).turned(360.0 * turned)
    }

    /// It starts at the eastern dock.
    fn run(
        &mut self,
        runner: &mut Runner,
        seconds: f64,
        mut watch: impl FnMut(&Self, &Runner),
    ) -> Progress {
        let (end, leg) = (runner.pawn.seconds() + seconds, self.stay + Self::VOYAGE);
        while runner.is_going(end) {
            let gone = ((runner.pawn.seconds() % leg - self.stay) / Self::VOYAGE).max(0.0);
            let share = if runner.pawn.seconds() % (2.0 * leg) < leg { 1.0 - gone } else { gone };
            self.live.world.move_object(self.id, Self::pose_at(&self.live, share)).unwrap();
            runner.tick(&self.live.world);
            assert_near(self.live.feet_of(runner).z, 0.0, 0.5);
            watch(self, runner);
        }
        runner.agent.progress()
    }

    fn aboard(&self, runner: &Runner) -> Option<DVec3> {
        self.live.world.aboard(runner.position(&self.live.world)).map(|(_, at)| at)
    }
}

#[test]
fn an_agent_rides_a_turning_platform_across_a_chasm_and_walks_to_its_far_end_on_the_way() {
    for pose in POSES {
        let mut ferry = Ferry::new(pose, 0.6);
        let mut runner = ferry.live.send([-650.0, 0.0, 0.0], [650.0, 0.0, 0.0]);
        let kinds: Vec<_> =
            runner.agent.route().unwrap().legs.iter().map(|leg| leg.kind.name()).collect();
        assert_eq!(kinds, ["walk", "train", "walk"]);
        let mut under_way = Vec::new();
        let progress = ferry.run(&mut runner, 18.0, |ferry, runner| {
            let is_moving = (0..2).all(|dock| !ferry.live.world.is_docked(ferry.id, dock));
            under_way.extend(ferry.aboard(runner).filter(|_| is_moving).map(|at| at.x));
        });
        assert_eq!(progress, Progress::Arrived);
        assert!(under_way[0] < 0.0 && under_way.last() > Some(&80.0), "{under_way:?}");
    }
}

#[test]
fn an_agent_walks_on_a_platform_while_it_turns() {
    let mut ferry = Ferry::new(POSES[1], 2.0);
    let (mut runner, filter) = (ferry.live.runner([650.0, 0.0, 0.0]), Filter::default());
    let [bow, stern] = [[90.0, -30.0, 24.0], [-90.0, -30.0, 24.0]].map(DVec3::from);
    for goal in [bow, stern, bow, stern] {
        runner.agent.go_aboard(&ferry.live.world, ferry.id, goal, &filter).unwrap();
        assert_eq!(ferry.run(&mut runner, 3.0, |_, _| ()), Progress::Arrived);
        assert!(ferry.aboard(&runner).unwrap().distance(goal) < 8.0);
    }
    assert!(!ferry.live.world.is_docked(ferry.id, 1), "it has left by now");
    let there = ferry.live.world.position_on(ferry.id, stern).unwrap();
    assert!(there.distance(runner.position(&ferry.live.world)) < 8.0);
    runner.agent.go_to(&ferry.live.world, ferry.live.origin([-650.0, 0.0, 0.0]), &filter).unwrap();
    assert_eq!(ferry.run(&mut runner, 8.0, |_, _| ()), Progress::Arrived);
}

#[test]
fn an_object_that_turns_has_walls_of_the_outer_cylinder_and_floors_of_the_inner() {
    let built = barge().build_with(|it| it.turns = true);
    let wall = built.probe([90.0, -30.0, 0.0], [-100.0, 0.0, 0.0]);
    assert_near(wall.end.x, 20.0 + 15.0 * 2f64.sqrt() + 0.2, 0.2);
    let [side, corner] = [
        built.probe([90.0, 30.0, 0.0], [100.0, 0.0, 0.0]),
        built.probe([90.0, 30.0, 0.0], [99.0, 99.0, 0.0]),
    ];
    assert_near(side.end.x - 120.0, 14.7, 0.3);
    assert_near(corner.end.truncate().distance([120.0, 60.0].into()), 14.7, 0.3);
    assert_eq!((wall.stop, side.stop), (wayless_nav::Stop::Wall, wayless_nav::Stop::Ledge));
    // A box spans this crack when it is turned, but not when it is square to it.
    let cracked = |width: f64| {
        let scene = Scene::new(PLAIN).banks([-300.0, 0.0], [width, 300.0], [-60.0, 60.0]);
        scene.build_with(|it| it.turns = true).joins(WEST, EAST)
    };
    assert_eq!((cracked(28.0), cracked(36.0)), (true, false));
}

#[test]
fn a_lift_is_ridden_up_and_is_gone_with_its_rides() {
    let mut live = hall(PLAIN).block([100.0, -128.0, 0.0], [320.0, 128.0, 160.0]).live();
    let lift = Scene::new(PLAIN).block([-48.0, -48.0, 0.0], [48.0, 48.0, 8.0]).object(false);
    let top = [200.0, 0.0, 160.0];
    let at = |share: f64| wayless_nav::Pose::at([50.0, 0.0, 152.0 * share]);
    let id = live.world.add_object(&lift, at(0.0)).unwrap();
    assert_eq!(live.world.move_object(id, at(0.0).turned(10.0)), Err(ChangeError::CannotTurn));
    let docks = |upper| [0.0, upper].map(|share| Dock::new(at(share), 3.0));
    assert_eq!(live.world.set_docks(id, &docks(0.5)), Err(ChangeError::NoShore(1)));
    live.world.set_docks(id, &docks(1.0)).unwrap();
    let mut runner = live.send(WEST, top);
    while runner.is_going(8.0) {
        live.world.move_object(id, at((runner.pawn.seconds() - 2.0).clamp(0.0, 1.0))).unwrap();
        runner.tick(&live.world);
    }
    assert_eq!(runner.agent.progress(), Progress::Arrived);
    let route = live.route(WEST, top).unwrap();
    live.world.remove_object(id).unwrap();
    assert_eq!(live.world.spoiler_of(&route), Some(Change::Object(id)));
    live.assert_as_built();
}

#[test]
fn scenery_is_put_in_many_times_and_walked_through() {
    // A wall of triangles with a gate in it, and a low sill.
    let side =
        |y0: f64, y1: f64| [[0.0, y0, 0.0], [0.0, y1, 0.0], [0.0, y1, 200.0], [0.0, y0, 200.0]];
    let gate = Scene::new(PLAIN).quad(side(-200.0, 30.0)).quad(side(100.0, 200.0));
    let gate = gate.block([-8.0, 30.0, 0.0], [8.0, 100.0, 12.0]).object(false);
    for pose in POSES {
        let mut live = hall(pose).live();
        for (x, degrees) in [(-60.0, 0.0), (60.0, 180.0)] {
            live.world.add_scenery(&gate, live.pose([x, 0.0, 0.0]).turned(degrees)).unwrap();
        }
        assert!(live.walk(WEST, EAST).unwrap().length > 440.0);
        assert_eq!(live.send(WEST, EAST).run(&live.world, 4.0), Progress::Arrived);
        live.world.add_scenery(&gate, live.pose([-59.0, 0.0, 0.0]).turned(180.0)).unwrap();
        assert_eq!(live.walk(WEST, EAST), Err(RouteError::Unreachable));
    }
}

#[test]
fn an_agent_that_waits_for_a_ride_learns_that_it_is_off() {
    let mut ferry = Ferry::new(PLAIN, 2.0);
    let mut runner = ferry.live.send([-650.0, 0.0, 0.0], [650.0, 0.0, 0.0]);
    assert_eq!(ferry.run(&mut runner, 1.5, |_, _| ()), Progress::Going);
    ferry.live.world.set_docks(ferry.id, &[]).unwrap();
    assert_eq!(runner.run(&ferry.live.world, 0.0), Progress::Lost(RouteError::Unreachable));
    assert_eq!(runner.agent.spoiler(), Some(Change::Object(ferry.id)));
}
