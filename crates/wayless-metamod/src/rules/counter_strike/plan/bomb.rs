//! The plans once the bomb is planted.

use glam::DVec3;
use wayless_nav::Team;

use super::{Order, Plan, State, Task, nth, on_floor};
use crate::rules::counter_strike::round::{Member, nearest};

/// The bomb is heard from this far, so a site is clear if it is not heard from that near its middle.
const AUDIBLE: f64 = 1100.0;
const CLEAR: f64 = 500.0;
/// The seconds that defusing takes without a kit, and with one.
const DEFUSING: [f64; 2] = [10.0, 5.0];
/// So many seconds before it bursts, nobody can defuse it any more and all run.
const FLIGHT: f64 = 4.5;
/// An enemy this near the bomb may be defusing it.
const TAMPERING: f64 = 250.0;

/// What the counter-terrorists know of where the bomb is. They are only told that it is planted.
#[derive(Default)]
pub(super) struct Search {
    is_found: bool,
    suspect: Option<usize>,
    cleared: Vec<usize>,
}

impl Plan {
    pub(super) fn guard(
        &mut self,
        State { book, round, members }: State,
        bomb: DVec3,
        bursts_at: f64,
    ) -> Vec<Order> {
        let site = book.nearest_site(bomb);
        let is_tampered = self
            .reports
            .values()
            .any(|it| round.now - it.at < 2.0 && it.position.distance(bomb) < TAMPERING);
        let order = |member: &Member| match () {
            () if bursts_at - round.now < FLIGHT => {
                Order::new(Task::Advance, book.spawns[nth(Team::Red)]).urgent(true)
            }
            () if is_tampered => Order::new(Task::Advance, on_floor(book, bomb)).urgent(true),
            () => self.hold(book, member, site),
        };
        members.iter().map(order).collect()
    }

    pub(super) fn retake(
        &mut self,
        state @ State { book, round, members }: State,
        bomb: DVec3,
        bursts_at: f64,
    ) -> Vec<Order> {
        let is_within =
            |reach: f64, of: DVec3| members.iter().any(|it| it.position.distance(of) < reach);
        self.search.is_found |= is_within(AUDIBLE, bomb);
        if !self.search.is_found {
            let sites = 0..book.sites.len();
            let cleared = sites.filter(|&site| {
                is_within(CLEAR, book.sites[site].spots[0]) && !self.search.cleared.contains(&site)
            });
            self.search.cleared.extend(Vec::from_iter(cleared));
            let goal = book.sites[self.suspect(state)].spots[0];
            return vec![Order::new(Task::Advance, goal).urgent(true); members.len()];
        }
        let (left, goal) = (bursts_at - round.now, on_floor(book, bomb));
        let defuser = nearest(members, bomb).map(|it| it.client);
        let order = |member: &Member| {
            let spare = left
                - DEFUSING[usize::from(member.has_defuser)]
                - member.position.distance(bomb) / 200.0;
            let is_at_it = member.position.distance(goal) < 64.0;
            match () {
                () if spare < 0.0 && !is_at_it => {
                    Order::new(Task::Advance, book.spawns[nth(Team::Blue)]).urgent(true)
                }
                () if defuser == Some(member.client) => {
                    Order::new(Task::Defuse(bomb), goal).urgent(spare < 3.0)
                }
                () if member.position.distance(bomb) > CLEAR => {
                    Order::new(Task::Advance, goal).urgent(true)
                }
                () => self.hold(book, member, book.nearest_site(bomb)),
            }
        };
        members.iter().map(order).collect()
    }

    /// The site at which most has been sensed, of those that are not known to be clear.
    fn suspect(&mut self, state: State) -> usize {
        let (threats, search) = (self.threats(state), &mut self.search);
        let open = (0..threats.len()).filter(|site| !search.cleared.contains(site));
        let likeliest = open
            .map(|site| (threats[site] + self.rng.f64() / 4.0, site))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let kept = search.suspect.filter(|site| !search.cleared.contains(site));
        *search.suspect.insert(kept.or(likeliest.map(|it| it.1)).unwrap_or(0))
    }
}
