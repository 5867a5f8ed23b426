//! A route across a large level, by signposts.
//!
//! The route heads for a hub that lies on the way to the goal, and for one of a lower tier as soon
//! as a signpost names one. Near the goal a short search takes over or, if that finds nothing, the
//! route goes on to the hub and from there by the goal's own signposts.

use super::corridor::{Corridor, Move};
use super::pace::Pace;
use super::search::Search;
use super::{Goal, Step};
use crate::data::{Case, Cost, Data, Hierarchy, NO_HUB, Role, Site};

/// How many sectors are crossed between two looks at the lower tier.
const STRIDE: usize = 4;
/// And between two choices of a hub, while that tier is out of sight.
const LONG_STRIDE: usize = 2 * STRIDE;
/// A hub of the lower tier is taken once the way by it costs no more than this many times as much.
const EAGERNESS: f32 = 1.02;
/// The steps that the search near the goal may take.
const PATIENCE: usize = 96;

/// Appends the steps of a nearly cheapest route, if the signposts give one that `pace` allows.
pub(super) fn follow(
    pace: &Pace,
    case: Case,
    (start, goal): (Site, Goal),
    (corridor, search): (&mut Corridor, &mut Search),
    steps: &mut Vec<Step>,
) -> Option<()> {
    let data = pace.data;
    let end = match goal {
        Goal::Site(site) => site,
        Goal::Place(place) => data.graph.touching(place).next()?.1.site,
    };

    (!start.is_afloat() && !end.is_afloat()).then_some(())?;

    let (hierarchy, sectors) = (data.tables.hierarchy(case), data.floor.sectors.len());
    corridor.begin(start);
    let mut journey = Journey { data, pace, hierarchy, sectors, goal: end.sector, corridor, steps };
    let (tier, hub) = journey.approach()?;

    let near = journey.corridor.end(data);
    if search.hurry(pace, near, goal, PATIENCE) {
        journey.corridor.pull_tight(data, near, journey.steps);
    } else {
        journey.go_by(tier, hub)?;
        journey.corridor.pull_tight(data, end, journey.steps);
        search.hurry(pace, end, goal, usize::MAX).then_some(())?;
    }
    search.trace_back(data, steps);
    super::corridor::straighten(pace, start, steps);
    Some(())
}

struct Journey<'a> {
    data: &'a Data,
    pace: &'a Pace<'a>,
    hierarchy: &'a Hierarchy,
    sectors: usize,
    goal: u32,
    corridor: &'a mut Corridor,
    steps: &'a mut Vec<Step>,
}

impl Journey<'_> {
    /// Follows the signposts as far down the tiers as they go, and gives the last hub that it chose.
    /// `None` if the start is so near the goal that a search is better.
    fn approach(&mut self) -> Option<(usize, u16)> {
        let tiers = self.hierarchy.signposts.len() / self.sectors;
        let (mut tier, mut hub) =
            (0..tiers).find_map(|tier| Some((tier, self.hub_on_the_way(tier)?.1)))?;
        (tier > 0).then_some(())?;
        for crossed in 1..self.sectors * tiers {
            let is_at_hub = !self.head_for(tier, hub)?;
            if !is_at_hub && crossed % STRIDE != 0 {
                continue;
            }
            let lower = self.hub_on_the_way(tier - 1);
            if !is_at_hub && lower.is_none() && crossed % LONG_STRIDE != 0 {
                continue;
            }
            // The cost of the whole way only ever falls, so the route cannot go round in circles.
            let (cost, best) = self.hub_on_the_way(tier)?;
            let is_settled = is_at_hub && best == hub;
            match lower.filter(|lower| is_settled || lower.0 <= cost * EAGERNESS) {
                Some((_, lower)) if tier == 1 => return Some((0, lower)),
                Some((_, lower)) => (tier, hub) = (tier - 1, lower),
                None if is_settled => return Some((tier, hub)),
                None => hub = best,
            }
        }
        None
    }

    /// Goes to a hub, and from there to the goal's sector.
    fn go_by(&mut self, tier: usize, hub: u16) -> Option<()> {
        let (data, mut sector) = (self.data, self.goal);
        self.corridor.backwards.clear();
        while self.corridor.backwards.len() < self.sectors {
            let distances = &self.hierarchy.distances[tier * self.sectors + sector as usize];
            let entry = distances.entries[distances.homes.iter().position(|&home| home == hub)?];
            let Some(back) = self.way_out(sector, entry, Role::ARRIVAL) else { break };
            let (before, onwards) = match back {
                Move::Cross(link) => {
                    let link = &data.floor.links[link as usize];
                    (link.right, Move::Cross(link.twin))
                }
                Move::Traverse(id) => (data.traversals[id as usize].from.sector, back),
            };
            self.corridor.backwards.push((before, onwards));
            sector = (before < self.sectors as u32).then_some(before)?;
        }
        // The way to the hub may join the way from it early.
        for _ in 0..self.sectors {
            let here = self.corridor.sector();
            let joined = self.corridor.backwards.iter().position(|&(sector, _)| sector == here);
            if let Some(left) = if here == self.goal { Some(0) } else { joined.map(|at| at + 1) } {
                return (0..left).rev().try_for_each(|at| self.make(self.corridor.backwards[at].1));
            }
            self.head_for(tier, hub)?.then_some(())?;
        }
        None
    }

    /// Makes one move towards a hub. `Some(false)` if it is there already.
    #[inline]
    fn head_for(&mut self, tier: usize, hub: u16) -> Option<bool> {
        let sector = self.corridor.sector();
        let signpost = &self.hierarchy.signposts[tier * self.sectors + sector as usize];
        let exit = signpost.exits[signpost.rank_of(hub)?];
        let Some(onwards) = self.way_out(sector, exit, Role::DEPARTURE) else { return Some(false) };
        self.make(onwards).map(|()| true)
    }

    /// The link of `sector`, or the traversal of its node of `role`, that `exit` counts to.
    #[inline]
    fn way_out(&self, sector: u32, exit: u16, role: Role) -> Option<Move> {
        let (data, links) = (self.data, self.data.floor.sectors[sector as usize].links);
        let Some(node) = usize::from(exit).checked_sub(links.range().len()) else {
            return Some(Move::Cross(links.start + u32::from(exit)));
        };
        let node = data.graph.nodes[data.graph.nodes_in[sector as usize].range()].get(node)?;
        (exit != NO_HUB && node.role == role).then_some(Move::Traverse(node.index))
    }

    /// `None` if the filter does not allow it.
    #[inline]
    fn make(&mut self, onwards: Move) -> Option<()> {
        let data = self.data;
        match onwards {
            Move::Cross(link) => {
                let link = data.floor.links.get(link as usize)?;
                data.floor.is_open(link, self.pace.barred).then(|| self.corridor.cross(link))
            }
            Move::Traverse(id) => {
                let (_, arrival) = self.pace.across(id).map(|_| data.arrival_of(id))?;
                let departure = data.traversals[id as usize].from;
                (!arrival.is_afloat() && !departure.is_afloat()).then_some(())?;
                self.corridor.pull_tight(data, departure, self.steps);
                self.steps.push(Step::by(id, arrival));
                self.corridor.begin(arrival);
                Some(())
            }
        }
    }

    /// Of the hubs near the goal that it knows the way to, the one that is least out of the way,
    /// with the cost of going by it.
    fn hub_on_the_way(&self, tier: usize) -> Option<(f32, u16)> {
        let (Hierarchy { signposts, distances }, first) = (self.hierarchy, tier * self.sectors);
        let (here, goal) =
            (first + self.corridor.sector() as usize, &distances[first + self.goal as usize]);
        let by = |(&home, onwards): (&u16, Cost)| {
            let known = signposts[here].rank_of(home).filter(|_| home != NO_HUB)?;
            Some((distances[here].to_hubs[known].get() + onwards.get(), home))
        };
        let ways = goal.homes.iter().zip(goal.from_homes).filter_map(by);
        ways.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}
