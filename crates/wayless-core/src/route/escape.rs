//! The quickest way out of a blast.

use glam::{DVec2, DVec3, Vec3Swizzles};
use wayless_geom::Aabb;
use wayless_world::Stance;

use super::Router;
use crate::data::{Area, CLEARANCE, Data, Role};
use crate::floor::{Footing, Spot};
use crate::route::{End, Filter, Goal, Route, RouteError};

impl Router {
    /// The quickest walk to safe floor that is `radius` from `centre`, all in the map's coordinates.
    pub fn escape(
        &mut self,
        data: &Data,
        position: DVec3,
        centre: DVec3,
        radius: f64,
        filter: &Filter,
    ) -> Result<&Route, RouteError> {
        let filter = &filter.on_foot();
        let site = data.site_in_map(position, filter).ok_or(RouteError::OffMap(End::Start))?;
        let start = data.footing_of(site);
        let centre = data.header.frame.to_local(centre).xy();
        let radius = radius * data.header.frame.scale() + f64::from(CLEARANCE);
        let mut exits = std::mem::take(&mut self.spots);
        exits.clear();
        if start.spot.point.distance(centre) >= radius {
            exits.push(start.spot);
        } else {
            find_exits(data, start, centre, radius, &mut exits);
        }
        let distance = |spot: &Spot| spot.point.distance(start.spot.point);
        exits.sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)));
        let (speed, mut best) = (f64::from(data.header.local(data.header.profile.run_speed)), None);
        for exit in exits.iter().filter(|exit| {
            !data.floor.sectors[exit.sector as usize].area.intersects(filter.unsafe_areas())
        }) {
            if best.is_some_and(|(seconds, _)| seconds <= distance(exit) / speed) {
                break;
            }
            let area = data.floor.sectors[exit.sector as usize].area;
            let goal = data.footing_at(
                data.clear_of_walls(*exit, filter.unsafe_areas() | (Area::CROUCH - area)),
            );
            let stance =
                if area.contains(Area::CROUCH) { Stance::Crouched } else { Stance::Standing };
            let is_clear = goal.spot.point.distance(centre) >= radius - f64::from(CLEARANCE)
                && data.has_room(goal, stance);
            let found = self
                .between(data, site, Goal::Site(goal.site()), filter)
                .ok()
                .map(|route| (route.seconds, goal));
            best = found
                .filter(|(seconds, _)| is_clear && best.is_none_or(|(least, _)| *seconds < least))
                .or(best);
        }
        self.spots = exits;
        self.between(data, site, Goal::Site(best.ok_or(RouteError::Unreachable)?.1.site()), filter)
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
