//! The counter-terrorists' plan on a map with hostages.

use std::collections::HashMap;

use glam::DVec3;

use super::{LATE, Order, Plan, State, Task, on_floor};
use crate::rules::counter_strike::round::{Member, nearest};

/// A hostage is made for from this far. One who leads some already takes on another from that far.
const SIGHT: f64 = 700.0;
const GATHERING: f64 = 500.0;
/// A leader waits for one that is farther behind than this, and goes back for one that then stands
/// still for so many seconds.
const LAG: f64 = 280.0;
const BALK: f64 = 3.0;

#[derive(Default)]
pub(super) struct Rescue(HashMap<u32, Follower>);

#[derive(Clone, Copy)]
struct Follower {
    leader: usize,
    /// Where it last was when it moved or kept up, and when.
    mark: (DVec3, f64),
}

impl Plan {
    /// A member has asked a hostage to follow.
    pub fn note_freed(&mut self, hostage: u32, leader: usize, now: f64) {
        self.rescue.0.insert(hostage, Follower { leader, mark: (DVec3::MAX, now) });
    }

    pub(super) fn rescue(&mut self, state @ State { round, members, .. }: State) -> Vec<Order> {
        let position = |id: u32| round.hostages.iter().find(|it| it.0 == id).map(|it| it.1);
        self.rescue.0.retain(|&id, follower| {
            let leader = members.iter().find(|it| it.client == follower.leader);
            leader.zip(position(id)).is_some_and(|(leader, at)| {
                if at.distance(follower.mark.0) > 32.0 || at.distance(leader.position) < LAG / 2.0 {
                    follower.mark = (at, round.now);
                }
                round.now - follower.mark.1 < BALK
            })
        });
        let waiting = Vec::from_iter(
            round.hostages.iter().copied().filter(|it| !self.rescue.0.contains_key(&it.0)),
        );
        let is_late = round.ends_at - round.now < 3.0 * LATE;
        members
            .iter()
            .map(|member| self.rescue_order(state, member, &waiting).urgent(is_late))
            .collect()
    }

    fn rescue_order(
        &mut self,
        State { book, round, members }: State,
        member: &Member,
        waiting: &[(u32, DVec3)],
    ) -> Order {
        let far = |at: DVec3| at.distance(member.position);
        let is_led = |it: &&(u32, DVec3)| {
            self.rescue.0.get(&it.0).is_some_and(|it| it.leader == member.client)
        };
        let last = round
            .hostages
            .iter()
            .filter(is_led)
            .map(|it| it.1)
            .max_by(|&a, &b| far(a).total_cmp(&far(b)));
        let is_own = |it: &&(u32, DVec3)| {
            nearest(members, it.1).is_some_and(|it| it.client == member.client)
        };
        let next = waiting.iter().filter(is_own).min_by(|a, b| far(a.1).total_cmp(&far(b.1)));
        let free = |&(id, at): &(u32, DVec3)| Order::new(Task::Free(id), on_floor(book, at));
        if let Some(last) = last {
            let zones = book.rescues.iter().min_by(|a, b| far(a[0]).total_cmp(&far(b[0])));
            let spots = zones.map_or(&[][..], Vec::as_slice);
            // A hostage stops short of its leader, so in the zone that walks about.
            let is_there = spots.iter().any(|&spot| far(spot) < 100.0);
            let turn = if is_there { (round.now / 3.0) as usize % spots.len() } else { 0 };
            let lead = Order::new(
                Task::Lead((far(last) > LAG).then_some(last)),
                spots.get(turn).copied().unwrap_or(last),
            );
            return next.filter(|it| far(it.1) < GATHERING).map_or(lead, free);
        }
        let via = self.via(book, member);
        let mut leaders =
            members.iter().filter(|it| self.rescue.0.values().any(|led| led.leader == it.client));
        match (next, via, waiting.iter().min_by(|a, b| far(a.1).total_cmp(&far(b.1)))) {
            (Some(hostage), ..) if via.is_none() || far(hostage.1) < SIGHT => free(hostage),
            (_, Some(via), Some(_)) => Order::new(Task::Advance, via),
            (_, _, Some(hostage)) if far(hostage.1) > GATHERING => {
                Order::new(Task::Advance, on_floor(book, hostage.1))
            }
            (_, _, Some(hostage)) => self.hold(book, member, book.nearest_site(hostage.1)),
            // An escort goes ahead, out of the hostages' way.
            _ => leaders.next().map_or_else(Order::default, |leader| {
                let ahead = Order::new(Task::Hold(book.spawns[0]), book.spawns[1]);
                if far(leader.position) > SIGHT {
                    Order::new(Task::Advance, leader.position)
                } else {
                    ahead
                }
            }),
        }
    }
}
