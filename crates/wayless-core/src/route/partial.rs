//! How near one can get to a goal that is out of reach.

use glam::{Vec3, Vec3Swizzles};

use super::pace::Pace;
use super::{Goal, sight};
use crate::data::{NONE, Node, Role, Site};
use crate::search::Flood;

/// Finds the floor that can be reached, with no regard to time or harm.
#[derive(Default)]
pub(super) struct Range(Flood);

impl Range {
    /// The site nearest to `goal` among all the floor that can be reached from `start`.
    pub(super) fn nearest_to(&mut self, pace: &Pace, start: Site, goal: Vec3) -> Site {
        let data = pace.data;
        let mut best = start;
        self.any(pace, start, |sector| {
            let spot = data.floor.nearest_spot(sector, goal.xy().as_dvec2());
            let site = data.footing_at(data.clear_of_walls(spot, pace.barred)).site();
            if site.position.distance(goal) < best.position.distance(goal) {
                best = site;
            }
            false
        });
        best
    }

    /// Whether a route may lead from `start` to `goal`.
    pub(super) fn reaches(&mut self, pace: &Pace, start: Site, goal: Goal) -> bool {
        let is_on = |sector: u32| match goal {
            Goal::Site(site) => site.sector == sector,
            Goal::Place(place) => {
                pace.data.graph.touching(place).any(|(_, it)| it.site.sector == sector)
            }
        };
        is_on(NONE) || self.any(pace, start, is_on)
    }

    /// Whether any sector that can be reached from `start` passes `test`.
    fn any(&mut self, pace: &Pace, start: Site, mut test: impl FnMut(u32) -> bool) -> bool {
        let data = pace.data;
        let (floor, graph, flood) = (&data.floor, &data.graph, &mut self.0);
        // A site in open water is numbered after the sectors, by its first node.
        let vertex = |site: Site| match site.sector {
            NONE => floor.sectors.len() + graph.nodes_at(site).start,
            sector => sector as usize,
        };
        flood.clear();
        if start.is_afloat() {
            sight::seen_from(pace, start, Role::ARRIVAL, |node, _| {
                flood.push(vertex(graph.nodes[node as usize].site));
            });
        } else {
            flood.push(vertex(start));
        }
        while let Some(at) = flood.pop() {
            let nodes = if let Some(first) = at.checked_sub(floor.sectors.len()) {
                graph.nodes.get(first).map_or(0..0, |node| graph.nodes_at(node.site))
            } else if test(at as u32) {
                return true;
            } else {
                let open =
                    floor.links_of(at as u32).iter().filter(|it| floor.leads_on(it, pace.barred));
                flood.extend(open.map(|link| link.right as usize));
                graph.nodes_in[at].range()
            };
            let departs =
                |node: &&Node| node.role == Role::DEPARTURE && pace.across(node.index).is_some();
            let departures = graph.nodes[nodes].iter().filter(departs);
            flood.extend(departures.map(|node| vertex(data.arrival_of(node.index).1)));
        }
        false
    }
}
