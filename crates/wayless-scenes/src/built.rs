//! A compiled scene, which is asked in the scene's own coordinates.

use glam::DVec3;
use wayless_build::{BuildError, BuildOptions, build_with};
use wayless_nav::{
    Ending, Filter, Location, Nav, Object, Probe, Route, RouteError, Sector, Stance, Trip, Volume,
};

use crate::{Point, Pose, Runner, Scene};

impl Scene {
    pub fn try_build(&self) -> Result<Built, BuildError> {
        Ok(Built { nav: wayless_build::build(&self.level, &self.profile)?, pose: self.pose })
    }

    pub fn build(&self) -> Built {
        self.try_build().unwrap()
    }

    /// With the jumps and the volumes that a mesh otherwise lacks.
    pub fn build_whole(&self) -> Built {
        self.build_with(|it| (it.jumps, it.volumes) = (true, true))
    }

    pub fn build_with(&self, change: impl FnOnce(&mut BuildOptions)) -> Built {
        let nav = build_with(&self.level, &self.profile, &options(change), |_| ());
        Built { nav: nav.unwrap(), pose: self.pose }
    }

    pub fn object(&self, turns: bool) -> Object {
        Object::new(self.build_with(|it| it.turns = turns).nav)
    }
}

/// The defaults, with a change.
pub fn options<T: Default>(change: impl FnOnce(&mut T)) -> T {
    let mut options = T::default();
    change(&mut options);
    options
}

pub fn filter(change: impl FnOnce(&mut Filter)) -> Filter {
    options(change)
}

/// The kinds of traversal on a route.
pub fn kinds(route: &Route) -> Vec<&'static str> {
    route.legs.iter().map(|leg| leg.kind.name()).filter(|&kind| kind != "walk").collect()
}

pub struct Built {
    pub nav: Nav,
    pub pose: Pose,
}

impl Built {
    /// The standing hull's origin over these feet.
    pub fn origin(&self, feet: Point) -> DVec3 {
        self.pose.put(feet) + DVec3::Z * self.nav.profile().standing.origin_height
    }

    /// The feet, in the scene's own coordinates, under the standing hull's origin.
    pub fn feet(&self, origin: DVec3) -> DVec3 {
        self.pose.take(origin) - DVec3::Z * self.nav.profile().standing.origin_height
    }

    pub fn route_with(&self, from: Point, to: Point, filter: &Filter) -> Result<Route, RouteError> {
        self.nav.query().route(self.origin(from), self.origin(to), filter).cloned()
    }

    pub fn route(&self, from: Point, to: Point) -> Result<Route, RouteError> {
        self.route_with(from, to, &Filter::default())
    }

    pub fn walk_as(&self, stance: Stance, from: Point, to: Point) -> Result<Route, RouteError> {
        self.route_with(from, to, &filter(|it| it.stance = Some(stance)).on_foot())
    }

    pub fn walk(&self, from: Point, to: Point) -> Result<Route, RouteError> {
        self.route_with(from, to, &Filter::default().on_foot())
    }

    /// Of the walk, which must exist.
    #[track_caller]
    pub fn length(&self, from: Point, to: Point) -> f64 {
        self.walk(from, to).unwrap().length
    }

    /// Whether one can walk there. It must be the same on the way back.
    pub fn joins(&self, from: Point, to: Point) -> bool {
        let [there, back] = [self.walk(from, to), self.walk(to, from)].map(Result::err);
        assert_eq!(there, back);
        assert!(there.is_none_or(|error| error == RouteError::Unreachable), "{there:?}");
        there.is_none()
    }

    pub fn locate(&self, feet: Point) -> Location {
        self.nav.locate(self.origin(feet))
    }

    pub fn probe(&self, feet: Point, way: Point) -> Probe {
        self.nav.probe(self.origin(feet), self.pose.turn(way))
    }

    pub fn sector(&self, feet: Point) -> Sector<'_> {
        self.nav.sector(self.locate(feet).sector().unwrap()).unwrap()
    }

    pub fn volumes(&self, feet: Point) -> Vec<Volume<'_>> {
        self.locate(feet).volumes().iter().map(|&id| self.nav.volume(id).unwrap()).collect()
    }

    /// The same, after it has been through a file.
    pub fn reloaded(&self) -> Self {
        Self { nav: Nav::from_bytes(&self.nav.to_bytes()).unwrap(), pose: self.pose }
    }

    pub fn send(&self, from: Point, to: Point) -> Runner {
        let mut runner = Runner::new(&self.nav, self.origin(from));
        runner.go_to(&self.nav, self.origin(to));
        runner
    }

    /// An agent's trip, which must end at the goal.
    #[track_caller]
    pub fn travel(&self, from: Point, to: Point, filter: &Filter) -> Trip {
        let trip = self.nav.simulate(self.origin(from), self.origin(to), filter).unwrap();
        let end = self.feet(*trip.path.last().unwrap());
        assert_eq!(trip.ending, Ending::Arrived, "{:?} at {end}", self.pose);
        trip
    }

    /// The kinds of traversal on the quickest route, which an agent must then follow to its end
    /// with no more damage than it promised.
    #[track_caller]
    pub fn trip_with(&self, from: Point, to: Point, filter: &Filter) -> Option<Vec<&'static str>> {
        let route = self.route_with(from, to, filter);
        let route = route.inspect_err(|error| assert_eq!(*error, RouteError::Unreachable)).ok()?;
        let damage = self.travel(from, to, filter).damage;
        assert!(damage <= route.damage, "{damage} damage");
        Some(kinds(&route))
    }

    #[track_caller]
    pub fn trip(&self, from: Point, to: Point) -> Option<Vec<&'static str>> {
        self.trip_with(from, to, &Filter::default())
    }

    /// An agent must get there on time, and neither climb nor hop on the way.
    #[track_caller]
    pub fn go_level(&self, from: Point, to: Point) {
        let trip = self.travel(from, to, &Filter::default());
        let highest = trip.path.iter().map(|&at| self.feet(at).z).fold(f64::MIN, f64::max);
        assert!(trip.is_on_time(), "{} s", trip.seconds);
        assert!(highest < from[2] + 18.0, "up to {highest}");
    }

    /// The kind of the last leg to the first place, which an agent must then touch.
    #[track_caller]
    pub fn fetch(&self, from: Point) -> Option<&'static str> {
        let item = &self.nav.places()[0];
        let route = self.nav.route(self.origin(from), item).ok()?;
        let trip = self.nav.simulate(self.origin(from), item, &Filter::default()).unwrap();
        assert_eq!(trip.ending, Ending::Arrived);
        route.legs.last().map(|leg| leg.kind.name())
    }
}
