//! A route across a large level, by signposts.
//!
//! The route heads for a hub that lies on the way to the goal, and for one of a lower tier as soon
//! as a signpost names one. Near the goal a search takes over.

use super::corridor::Corridor;
use super::pace::Pace;
use super::search::Search;
use super::{Goal, Step};
use crate::data::{Case, Cost, Data, Hierarchy, NO_HUB, Role, Site};

/// How many sectors are crossed between two looks at the lower tier.
const STRIDE: usize = 4;

/// Appends the steps of a nearly cheapest route, if the signposts give one that `pace` allows.
pub(super) fn follow(
    data: &Data,
    pace: &Pace,
    (start, goal): (Site, Goal),
    corridor: &mut Corridor,
    search: &mut Search,
    steps: &mut Vec<Step>,
) -> bool {
    let end = match goal {
        Goal::Site(site) => Some(site),
        Goal::Place(place) => data.graph.touching(place).map(|(_, node)| node.site).next(),
    };
    let is_plain =
        pace.filter.costs.is_empty() && pace.filter.snags.is_empty() && !start.is_afloat();
    let Some(end) = end.filter(|end| is_plain && !end.is_afloat()) else { return false };
    let case = if pace.filter.walk_only { Case::Walks } else { Case::Default };
    let tiers = Tiers {
        hierarchy: data.tables.hierarchy(case),
        sectors: data.floor.sectors.len(),
        goal: end.sector,
    };
    corridor.begin(start);
    let Some(near) = tiers.approach(data, pace, corridor, steps) else { return false };
    let found = search.hurry(data, pace, near, goal, steps);
    if found {
        corridor.straighten(data, pace, start, steps);
    }
    found
}

struct Tiers<'a> {
    hierarchy: &'a Hierarchy,
    sectors: usize,
    goal: u32,
}

impl Tiers<'_> {
    /// Follows the signposts to a site near the goal. `None` if the start is near it already.
    fn approach(
        &self,
        data: &Data,
        pace: &Pace,
        corridor: &mut Corridor,
        steps: &mut Vec<Step>,
    ) -> Option<Site> {
        let (floor, count) = (&data.floor, self.hierarchy.signposts.len() / self.sectors);
        let (mut tier, mut hub) = (0..count)
            .find_map(|tier| Some((tier, self.hub_on_the_way(tier, corridor.sector())?)))?;
        (tier > 0).then_some(())?;
        for crossed in 1..self.sectors * count {
            let sector = corridor.sector();
            let signpost = &self.hierarchy.signposts[tier * self.sectors + sector as usize];
            let exit = signpost.exits[signpost.hubs.iter().position(|&known| known == hub)?];
            if (crossed % STRIDE == 0 || exit == NO_HUB)
                && let Some(lower) = self.hub_on_the_way(tier - 1, sector)
            {
                (tier, hub) = (tier - 1, lower);
                if tier == 0 {
                    break;
                }
                continue;
            }
            if exit == NO_HUB {
                let nearest =
                    self.hierarchy.distances[tier * self.sectors + self.goal as usize].homes[0];
                if hub == nearest || !signpost.hubs.contains(&nearest) {
                    break;
                }
                hub = nearest;
                continue;
            }
            let links = floor.links_of(sector);
            if let Some(link) = links.get(usize::from(exit)) {
                floor.is_open(link, pace.barred).then(|| corridor.cross(link))?;
                continue;
            }
            let nodes = &data.graph.nodes[data.graph.nodes_in[sector as usize].range()];
            let departure = nodes
                .get(usize::from(exit) - links.len())
                .filter(|node| node.role == Role::DEPARTURE)?;
            let (_, arrival) =
                pace.across(data, departure.index).map(|_| data.arrival_of(departure.index))?;
            (!arrival.is_afloat()).then_some(())?;
            corridor.pull_tight(data, departure.site, steps);
            steps.push(Step::by(departure.index, arrival));
            corridor.begin(arrival);
        }
        let near = corridor.end(data);
        corridor.pull_tight(data, near, steps);
        Some(near)
    }

    /// Of the hubs near the goal that `sector` knows the way to, the one that is least out of the way.
    fn hub_on_the_way(&self, tier: usize, sector: u32) -> Option<u16> {
        let (Hierarchy { signposts, distances }, first) = (self.hierarchy, tier * self.sectors);
        let (here, goal) = (first + sector as usize, &distances[first + self.goal as usize]);
        let by = |(&home, onwards): (&u16, Cost)| {
            let known =
                signposts[here].hubs.iter().position(|&hub| hub == home && home != NO_HUB)?;
            Some((distances[here].to_hubs[known].get() + onwards.get(), home))
        };
        let ways = goal.homes.iter().zip(goal.from_homes).filter_map(by);
        ways.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, home)| home)
    }
}
