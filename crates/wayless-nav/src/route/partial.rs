//! How near one can get to a goal that is out of reach.

use glam::Vec3Swizzles;

use super::pace::Pace;
use super::{Goal, sight};
use crate::data::{Data, Role, Site};

#[derive(Default)]
pub(super) struct Flood {
    stack: Vec<Site>,
    /// For each sector, and then for each node.
    seen: Vec<bool>,
}

impl Flood {
    /// The site nearest to `goal` among all the floor that can be reached from `start`.
    pub(super) fn nearest_to(&mut self, data: &Data, pace: &Pace, start: Site, goal: Goal) -> Site {
        let (floor, graph, mut best) = (&data.floor, &data.graph, start);
        let goal = match goal {
            Goal::Site(site) => site.position,
            Goal::Place(place) => data.place_boxes[place as usize].centre(),
        };
        self.seen.clear();
        self.seen.resize(floor.sectors.len() + graph.nodes.len(), false);
        let (sectors, nodes) = self.seen.split_at_mut(floor.sectors.len());
        self.stack.push(start);
        if start.is_afloat() {
            sight::seen_from(data, pace, start, Role::ARRIVAL, |node, _| {
                self.stack.push(graph.nodes[node as usize].site);
            });
        }
        while let Some(at) = self.stack.pop() {
            if let Some(seen) = sectors.get_mut(at.sector as usize) {
                if std::mem::replace(seen, true) {
                    continue;
                }
                let spot = floor.nearest_spot(at.sector, goal.xy().as_dvec2());
                let site = data.footing_at(data.clear_of_walls(spot, pace.barred)).site();
                if site.position.distance(goal) < best.position.distance(goal) {
                    best = site;
                }
                let open = floor
                    .links_of(at.sector)
                    .iter()
                    .filter(|link| floor.leads_on(link, pace.barred));
                self.stack.extend(open.map(|link| Site { sector: link.right, ..at }));
            }
            for index in graph.nodes_at(at) {
                let node = &graph.nodes[index];
                if node.role == Role::DEPARTURE
                    && !std::mem::replace(&mut nodes[index], true)
                    && pace.across(data, node.index).is_some()
                {
                    self.stack.push(data.arrival_of(node.index).1);
                }
            }
        }
        best
    }
}
