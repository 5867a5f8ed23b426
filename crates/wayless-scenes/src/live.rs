//! A scene whose level changes, and the agents that run in a scene.

use glam::DVec3;
use wayless_nav::{
    Agent, Area, Convex, Filter, Link, Nav, ObstacleId, Pawn, Pose, Progress, Route, RouteError,
    World,
};

use crate::{Built, Point, Scene, corners_of, kinds};

/// A level as it was built, and its world as it is now.
pub struct Live {
    pub built: Built,
    pub world: World,
}

impl Scene {
    pub fn live(&self) -> Live {
        let built = self.build();
        Live { world: World::new(built.nav.clone()), built }
    }
}

impl Live {
    pub fn pose(&self, point: Point) -> Pose {
        Pose::at(self.built.pose.put(point)).turned(self.built.pose.degrees)
    }

    pub fn hull_of(&mut self, corners: &[Point]) -> ObstacleId {
        let shape = Convex::around(corners.iter().copied()).unwrap();
        self.world.add_obstacle(&shape, self.pose([0.0; 3])).unwrap()
    }

    pub fn block(&mut self, min: Point, max: Point) -> ObstacleId {
        self.hull_of(&corners_of(min, max))
    }

    pub fn origin(&self, feet: Point) -> DVec3 {
        self.built.origin(feet)
    }

    pub fn route(&self, from: Point, to: Point) -> Result<Route, RouteError> {
        self.world.route(self.origin(from), self.origin(to))
    }

    pub fn kinds(&self, from: Point, to: Point) -> Option<Vec<&'static str>> {
        self.route(from, to).as_ref().map(kinds).ok()
    }

    pub fn walk(&self, from: Point, to: Point) -> Result<Route, RouteError> {
        let on_foot = Filter::default().on_foot();
        self.world.query().route(self.origin(from), self.origin(to), &on_foot).cloned()
    }

    pub fn area_at(&self, feet: Point) -> Option<Area> {
        Some(self.world.sector(self.world.locate(self.origin(feet)).sector()?)?.area())
    }

    /// Every sector, link and traversal is the level's own again, under its own id.
    #[track_caller]
    pub fn assert_as_built(&self) {
        let [now, built] = [self.world.nav(), &self.built.nav].map(|nav| {
            let link = |it: Link| (it.id(), it.ends(), it.flags(), it.right().map(|it| it.id()));
            let sectors =
                nav.sectors().map(|it| (it.id(), it.area(), it.island(), it.is_reachable()));
            let traversals = nav.traversals().map(|it| (it.id(), it.ends(), it.sectors()));
            let links = Vec::from_iter(nav.links().map(link));
            (Vec::from_iter(sectors), links, Vec::from_iter(traversals))
        });
        assert!(now == built, "the world differs from its level");
    }

    pub fn runner(&self, [x, y, z]: Point) -> Runner {
        Runner::new(&self.world, self.origin([x, y, z + 0.125]))
    }

    pub fn send(&self, from: Point, to: Point) -> Runner {
        let mut runner = self.runner(from);
        runner.go_to(&self.world, self.origin(to));
        runner
    }

    pub fn feet_of(&self, runner: &Runner) -> DVec3 {
        self.built.feet(runner.position(&self.world))
    }
}

/// An agent, and its body under the game's physics.
pub struct Runner {
    pub agent: Agent,
    pub pawn: Pawn,
}

impl Runner {
    pub fn new(nav: &Nav, origin: DVec3) -> Self {
        let pawn = Pawn::new(nav, origin);
        Self { agent: Agent::new(nav, &pawn.observe(nav)), pawn }
    }

    #[track_caller]
    pub fn go_to(&mut self, nav: &Nav, goal: DVec3) {
        self.agent.go_to(nav, goal, &Filter::default()).unwrap();
    }

    pub fn position(&self, nav: &Nav) -> DVec3 {
        self.pawn.observe(nav).position
    }

    /// Whether it is on its way, with its clock short of `end`.
    pub fn is_going(&self, end: f64) -> bool {
        self.agent.progress() == Progress::Going && self.pawn.seconds() < end
    }

    pub fn tick(&mut self, nav: &Nav) {
        self.pawn.tick(nav, &self.agent.steer(nav, &self.pawn.observe(nav)));
    }

    /// Until it has arrived or is lost, or for `seconds` more.
    pub fn run(&mut self, nav: &Nav, seconds: f64) -> Progress {
        let end = self.pawn.seconds() + seconds;
        self.tick(nav);
        while self.is_going(end) {
            self.tick(nav);
        }
        self.agent.progress()
    }
}
