//! The quickest way out of a blast.

use std::task::{Poll, ready};

use glam::{DVec2, DVec3, Vec3Swizzles};
use wayless_geom::Aabb;
use wayless_world::Stance;

use super::planning::Plan;
use super::router::Job;
use super::{End, Filter, Goal, Route, RouteError, Router};
use crate::data::{Area, CLEARANCE, Data, Role};
use crate::floor::{Footing, Spot};

#[derive(Default)]
pub(super) struct Escape {
    start: Option<Footing>,
    centre: DVec2,
    radius: f64,
    /// Those that have not been tried, the nearest last.
    exits: Vec<Spot>,
    /// The quickest so far, if it has a time.
    best: Route,
}

impl Router {
    /// Starts on the quickest walk to safe floor that is `radius` from `centre`, all in the map's
    /// coordinates.
    pub fn begin_escape(
        &mut self,
        data: &Data,
        [position, centre]: [DVec3; 2],
        radius: f64,
        filter: &Filter,
    ) -> Result<(), RouteError> {
        self.job = Job::None;
        let site = data.site_in_map(position, &filter.on_foot());
        let start = data.footing_of(site.ok_or(RouteError::OffMap(End::Start))?);
        let (centre, escape) = (data.header.frame.to_local(centre).xy(), &mut self.escape);
        (escape.start, escape.centre) = (Some(start), centre);
        (escape.radius, escape.best.seconds) = (radius * data.header.frame.scale(), f64::INFINITY);
        let (radius, exits) = (escape.radius + f64::from(CLEARANCE), &mut escape.exits);
        exits.clear();
        if start.spot.point.distance(centre) >= radius {
            exits.push(start.spot);
        } else {
            find_exits(data, start, centre, radius, exits);
        }
        let distance = |spot: &Spot| spot.point.distance(start.spot.point);
        exits.sort_unstable_by(|a, b| distance(b).total_cmp(&distance(a)));
        (self.job, self.plan) = (Job::Escape, None);
        Ok(())
    }

    pub(super) fn advance_escape(
        &mut self,
        data: &Data,
        filter: &Filter,
        steps: &mut usize,
    ) -> Poll<Result<(), RouteError>> {
        loop {
            self.plan = self.plan.take().or_else(|| self.escape.next(data, filter));
            if self.plan.is_none() {
                std::mem::swap(&mut self.route, &mut self.escape.best);
                let arrives = self.route.seconds.is_finite();
                return Poll::Ready(arrives.then_some(()).ok_or(RouteError::Unreachable));
            }
            let arrives = ready!(self.pursue(data, filter, steps)).is_ok();
            if arrives && self.route.seconds < self.escape.best.seconds {
                std::mem::swap(&mut self.route, &mut self.escape.best);
            }
        }
    }
}

impl Escape {
    /// For the next exit that may be the quickest.
    fn next(&mut self, data: &Data, filter: &Filter) -> Option<Plan> {
        let (start, barred) = (self.start?, filter.unsafe_areas());
        let range = self.best.seconds / f64::from(data.index.paces[0]);
        loop {
            let exit = self.exits.pop_if(|exit| exit.point.distance(start.spot.point) < range)?;
            let area = data.floor.sectors[exit.sector as usize].area;
            let goal = data.footing_at(data.clear_of_edges(exit, barred | (Area::CROUCH - area)));
            let stance =
                if area.contains(Area::CROUCH) { Stance::Crouched } else { Stance::Standing };
            if !area.intersects(barred)
                && goal.spot.point.distance(self.centre) >= self.radius
                && data.has_room(goal, stance)
            {
                return Some(Plan::new(start.site(), Goal::Site(goal.site())));
            }
        }
    }
}

/// A shortest way out meets the circle at a link, or runs straight out from the start or a corner.
fn find_exits(data: &Data, start: Footing, centre: DVec2, radius: f64, exits: &mut Vec<Spot>) {
    let floor = &data.floor;
    let radius = radius + f64::from(CLEARANCE);
    let column = Aabb {
        min: (centre - radius).as_vec2().extend(f32::MIN),
        max: (centre + radius).as_vec2().extend(f32::MAX),
    };
    let outwards = |from: Spot| {
        let point = centre + (from.point - centre).try_normalize().unwrap_or(DVec2::X) * radius;
        let walked = floor.walk(from, point, |_, _| true);
        walked.stopped_by.is_none().then(|| floor.nearest_spot(walked.sector, point))
    };
    exits.extend(outwards(start.spot));
    data.sectors_touching(&column, |sector| {
        if floor.sectors[sector as usize].island != floor.sectors[start.spot.sector as usize].island
        {
            return;
        }
        let corners = &data.graph.nodes[data.graph.nodes_in[sector as usize].range()];
        let corners = corners.iter().filter(|node| node.role == Role::CORNER);
        exits.extend(corners.filter_map(|node| outwards(data.footing_of(node.site).spot)));
        for link in floor.links_of(sector) {
            let (from, length) = (link.from.as_dvec2(), link.span().length());
            let along = link.span() / length;
            let (middle, half) = (
                along.dot(centre - from),
                (radius.powi(2) - along.perp_dot(centre - from).powi(2)).sqrt(),
            );
            let crossings =
                [middle - half, middle + half].into_iter().filter(|at| (0.0..=length).contains(at));
            exits.extend(crossings.map(|at| floor.nearest_spot(sector, from + along * at)));
        }
    });
}
