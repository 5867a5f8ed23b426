//! From a caller's two ends to a route.

use glam::{DVec3, Vec3, Vec3Swizzles};
use wayless_world::{LiquidKind, Place};
use xxhash_rust::xxh3::xxh3_64;

use super::filter::Pace;
use super::search::{Goal, Search};
use super::{End, Filter, Route, RouteError, Step, corners, legs};
use crate::data::{Data, NONE, Role, Site};
use crate::floor::Spot;
use crate::{Area, Nav};

/// One end of a route: a position, or a place of the [`Nav`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    position: DVec3,
    /// For a place, the hash of its class: two may share an origin.
    class: Option<u64>,
}

impl From<DVec3> for Target {
    fn from(position: DVec3) -> Self {
        Self { position, class: None }
    }
}

impl From<Vec3> for Target {
    fn from(position: Vec3) -> Self {
        position.as_dvec3().into()
    }
}

impl From<[f64; 3]> for Target {
    fn from(position: [f64; 3]) -> Self {
        DVec3::from(position).into()
    }
}

impl From<&Place> for Target {
    fn from(place: &Place) -> Self {
        Self { position: place.origin, class: Some(xxh3_64(place.class.as_bytes())) }
    }
}

impl Target {
    /// The position, or the place's origin.
    pub fn position(&self) -> DVec3 {
        self.position
    }

    fn place(&self, data: &Data) -> Option<u32> {
        let class = self.class?;
        let is_it = |place: &Place| {
            place.origin == self.position && xxh3_64(place.class.as_bytes()) == class
        };
        data.header.places.iter().position(is_it).map(|index| index as u32)
    }
}

/// The memory that routing needs. Keep one for each thread: once warm, it allocates nothing.
pub struct Query<'a> {
    pub(crate) nav: &'a Nav,
    pub(crate) spots: Vec<Spot>,
    search: Search,
    found: Vec<Step>,
    route: Route,
}

impl Nav {
    /// The quickest way from one position or place to another, under the default [`Filter`].
    ///
    /// A position drops to the floor under it, unless it is in water. One that is too near a wall
    /// for the hull moves to the nearest from which the hull touches it. A route to a place ends
    /// where the agent touches that, which may be in mid-air.
    pub fn route(
        &self,
        from: impl Into<Target>,
        to: impl Into<Target>,
    ) -> Result<Route, RouteError> {
        self.query().route(from, to, &Filter::default()).cloned()
    }

    /// A [`Query`], for many routes or for a [`Filter`].
    pub fn query(&self) -> Query<'_> {
        Query {
            nav: self,
            spots: Vec::new(),
            search: Search::new(&self.data),
            found: Vec::new(),
            route: Route::default(),
        }
    }
}

impl Query<'_> {
    /// Like [`Nav::route`], under `filter`.
    pub fn route(
        &mut self,
        from: impl Into<Target>,
        to: impl Into<Target>,
        filter: &Filter,
    ) -> Result<&Route, RouteError> {
        let (data, from) = (&self.nav.data, from.into());
        let touch = |place| {
            data.graph.nodes.iter().find(|node| (node.role, node.index) == (Role::TOUCH, place))
        };
        let start = from
            .place(data)
            .and_then(touch)
            .map(|node| node.site)
            .or_else(|| self.site(from.position, filter));
        let (start, goal) =
            (start.ok_or(RouteError::OffMap(End::Start))?, self.goal(to.into(), filter)?);
        self.between(start, goal, filter)
    }

    pub(crate) fn last_route(&self) -> &Route {
        &self.route
    }

    pub(crate) fn goal(&self, target: Target, filter: &Filter) -> Result<Goal, RouteError> {
        let place = target.place(&self.nav.data).map(Goal::Place);
        place
            .or_else(|| self.site(target.position, filter).map(Goal::Site))
            .ok_or(RouteError::OffMap(End::Goal))
    }

    pub(crate) fn site(&self, position: DVec3, filter: &Filter) -> Option<Site> {
        let point = self.nav.to_local(position, filter.stance.unwrap_or_default());
        point.is_finite().then(|| self.site_at(point, filter)).flatten()
    }

    pub(crate) fn site_at(&self, point: Vec3, filter: &Filter) -> Option<Site> {
        let (data, barred) = (&self.nav.data, filter.too_low());
        if let Some(footing) = data.footing_under(point, barred) {
            return Some(footing.site());
        }
        let swims = !filter.walk_only && data.scene.liquid_at(point) == Some(LiquidKind::Water);
        if swims && !data.scene.solids[0].is_solid(point, 0.0) {
            return Some(Site::afloat(point));
        }
        data.footing_below(point, barred)
            .or_else(|| data.footing_touching(point, barred))
            .map(|footing| footing.site())
    }

    /// The time of the quickest route between two sites.
    #[doc(hidden)]
    pub fn seconds_between(&mut self, start: Site, goal: Site, filter: &Filter) -> Option<f32> {
        self.between(start, Goal::Site(goal), filter).ok().map(|route| route.seconds as f32)
    }

    pub(crate) fn between(
        &mut self,
        start: Site,
        goal: Goal,
        filter: &Filter,
    ) -> Result<&Route, RouteError> {
        let data = &self.nav.data;
        let at_goal = if let Goal::Site(site) = goal { data.area_of(site) } else { Area::empty() };
        if at_goal.contains(Area::FORBIDDEN) {
            return Err(RouteError::Unreachable);
        }
        let pace = Pace::new(filter, data, data.area_of(start) | at_goal);
        let apart =
            matches!(goal, Goal::Site(site) if data.island_of(site) != data.island_of(start));
        self.found.clear();
        let hopeless = apart && filter.walk_only && !filter.partial;
        let arrives = !hopeless && self.search.run(data, &pace, start, goal, &mut self.found);
        // A swimmer with no node in sight may still sink to the floor.
        let sunk = (!arrives && start.is_afloat())
            .then(|| data.footing_below(start.position, filter.too_low()))
            .flatten();
        if let Some(footing) = sunk {
            return self.between(footing.site(), goal, filter);
        }
        if !arrives {
            let nearest = filter.partial.then(|| self.nearest_reached(start, goal, &pace));
            let nearest = Goal::Site(nearest.ok_or(RouteError::Unreachable)?);
            self.search
                .run(data, &pace, start, nearest, &mut self.found)
                .then_some(())
                .ok_or(RouteError::Unreachable)?;
        }
        self.route.is_partial = !arrives;
        self.route.start = start;
        self.route.place =
            if let (Goal::Place(place), true) = (goal, arrives) { place } else { NONE };
        self.unfold(&pace)?;
        self.keep_clear(&pace);
        legs::write(self.nav, &pace, &mut self.route);
        Ok(&self.route)
    }

    /// Puts in the way from each button to the door that it opens.
    fn unfold(&mut self, pace: &Pace) -> Result<(), RouteError> {
        let (data, steps) = (&self.nav.data, &mut self.route.steps);
        steps.clear();
        for &step in &self.found {
            let press =
                data.traversals.get(step.traversal as usize).filter(|orders| orders.then != NONE);
            let Some(press) = press else {
                steps.push(step);
                continue;
            };
            let door = &data.traversals[press.then as usize];
            steps.push(Step { to: press.to, ..step });
            let found = self.search.run(
                data,
                &pace.with_doors_shut(),
                press.to,
                Goal::Site(door.from),
                steps,
            );
            found.then_some(()).ok_or(RouteError::Unreachable)?;
            steps.push(Step { to: door.to, traversal: press.then });
        }
        Ok(())
    }

    /// Turns at the corners that a walk would only just miss, since an engine would stop it there.
    fn keep_clear(&mut self, pace: &Pace) {
        let (data, steps) = (&self.nav.data, &mut self.route.steps);
        let (mut at, mut index, mut spare) = (self.route.start, 0, 8 + steps.len());
        while let Some(&Step { to, traversal }) = steps.get(index) {
            let is_walk = traversal == NONE && !at.is_afloat() && !to.is_afloat() && spare > 0;
            match is_walk.then(|| corners::shaved(data, at, to, pace.barred)).flatten() {
                Some(corner) => {
                    steps.insert(index, Step { to: corner, traversal });
                    spare -= 1;
                }
                None => (at, index) = (to, index + 1),
            }
        }
    }

    /// The site nearest to `goal` among the floor that a search which has just failed could get to.
    fn nearest_reached(&self, start: Site, goal: Goal, pace: &Pace) -> Site {
        let (data, floor) = (&self.nav.data, &self.nav.data.floor);
        let goal = match goal {
            Goal::Site(site) => site.position,
            Goal::Place(place) => data.place_boxes[place as usize].centre(),
        };
        let nodes = self.search.reached().map(|node| data.graph.nodes[node as usize].site.sector);
        let mut stack: Vec<u32> =
            nodes.chain([start.sector]).filter(|&sector| sector != NONE).collect();
        let (mut seen, mut best) = (vec![false; floor.sectors.len()], start);
        while let Some(sector) = stack.pop() {
            if !std::mem::replace(&mut seen[sector as usize], true) {
                let spot = data
                    .clear_of_walls(floor.nearest_spot(sector, goal.xy().as_dvec2()), pace.barred);
                let site = data.footing_at(spot).site();
                if site.position.distance(goal) < best.position.distance(goal) {
                    best = site;
                }
                stack.extend(
                    floor
                        .links_of(sector)
                        .iter()
                        .filter(|link| floor.is_open(link, pace.barred))
                        .map(|link| link.right),
                );
            }
        }
        best
    }
}
