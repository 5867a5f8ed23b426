//! How near one can get to a goal that is out of reach.

use glam::{Vec3, Vec3Swizzles};

use super::pace::Pace;
use super::{Goal, sight};
use crate::data::{Data, NONE, Role, Site};

#[derive(Default)]
pub(super) struct Flood {
    stack: Vec<Site>,
    /// For each sector, and then for each node.
    seen: Vec<bool>,
}

impl Flood {
    /// The site nearest to `goal` among all the floor that can be reached from `start`.
    pub(super) fn nearest_to(&mut self, data: &Data, pace: &Pace, start: Site, goal: Vec3) -> Site {
        let mut best = start;
        self.any(data, pace, start, |sector| {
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
    pub(super) fn reaches(&mut self, data: &Data, pace: &Pace, start: Site, goal: Goal) -> bool {
        let is_on = |sector: u32| match goal {
            Goal::Site(site) => site.sector == sector,
            Goal::Place(place) => {
                data.graph.touching(place).any(|(_, it)| it.site.sector == sector)
            }
        };
        is_on(NONE) || self.any(data, pace, start, is_on)
    }

    /// Whether any sector that can be reached from `start` passes `test`.
    fn any(
        &mut self,
        data: &Data,
        pace: &Pace,
        start: Site,
        mut test: impl FnMut(u32) -> bool,
    ) -> bool {
        let (floor, graph) = (&data.floor, &data.graph);
        self.stack.clear();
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
                if test(at.sector) {
                    return true;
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
        false
    }
}
