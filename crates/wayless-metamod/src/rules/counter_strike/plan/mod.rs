//! One team's plan for a round: who goes by which way, who holds what, and when that changes.

mod bomb;
mod hostages;

use std::collections::{BTreeMap, HashMap};

use fastrand::Rng;
use glam::DVec3;
use wayless_nav::Team;

use super::playbook::{Mission, Playbook, nth};
use super::round::{Bomb, Member, Order, Round, Task};

/// For so many seconds a report counts.
const FRESH: f64 = 8.0;
/// An enemy within so many seconds of a site threatens it.
const THREAT: f64 = 9.0;
/// The weight of reports at which defenders go over to a site, and at which attackers turn from one.
const ROTATION: f64 = 1.9;
const DETERRENT: f64 = 3.0;
/// With fewer seconds to spare than this, attackers make haste.
const LATE: f64 = 25.0;
/// A via is passed from this near, and an escort keeps this near to the VIP.
const PASSED: f64 = 160.0;
const ESCORT: f64 = 600.0;

pub(super) struct Plan {
    team: Team,
    rng: Rng,
    /// The site to attack, and whether that has been changed already.
    target: usize,
    has_turned: bool,
    /// By which the choice of ways and holds differs from round to round.
    shift: usize,
    roles: HashMap<usize, Role>,
    /// By the id of whom or what each is about.
    reports: BTreeMap<u32, Report>,
    search: bomb::Search,
    rescue: hostages::Rescue,
}

#[derive(Clone, Copy)]
struct Role {
    site: usize,
    /// How many were sent to that site before.
    rank: usize,
    is_past_via: bool,
}

/// A sign of the enemy.
#[derive(Clone, Copy)]
pub(super) struct Report {
    pub position: DVec3,
    pub at: f64,
    /// 1 for one who was seen.
    pub weight: f64,
}

/// All that an order follows from.
#[derive(Clone, Copy)]
struct State<'a> {
    book: &'a Playbook,
    round: &'a Round,
    members: &'a [Member],
}

impl Plan {
    pub fn new(team: Team, book: &Playbook, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let target = if book.mission == Mission::Elimination {
            nth(team)
        } else {
            rng.usize(..book.sites.len())
        };
        let (roles, reports, search, rescue) = Default::default();
        Self {
            team,
            target,
            has_turned: false,
            shift: rng.usize(..60),
            rng,
            roles,
            reports,
            search,
            rescue,
        }
    }

    pub fn report(&mut self, about: u32, report: Report) {
        let known = self.reports.entry(about).or_insert(report);
        *known = if report.at >= known.at { report } else { *known };
    }

    pub fn strike(&mut self, about: u32) {
        self.reports.remove(&about);
    }

    /// The latest place at which an enemy was seen, and when.
    pub fn latest_sighting(&self) -> Option<(DVec3, f64)> {
        let seen = self.reports.values().filter(|it| it.weight >= 1.0);
        seen.max_by(|a, b| a.at.total_cmp(&b.at)).map(|it| (it.position, it.at))
    }

    /// One for each member.
    pub fn orders(&mut self, book: &Playbook, round: &Round, members: &[Member]) -> Vec<Order> {
        let state = State { book, round, members };
        let attacks = self.team == book.attackers || book.mission == Mission::Elimination;
        self.roles.retain(|client, _| members.iter().any(|it| it.client == *client));
        match (book.mission, round.bomb) {
            (_, Bomb::Planted(bomb, bursts_at)) if self.team == Team::Red => {
                self.guard(state, bomb, bursts_at)
            }
            (_, Bomb::Planted(bomb, bursts_at)) => self.retake(state, bomb, bursts_at),
            (Mission::Hostages, _) if attacks => self.rescue(state),
            _ if attacks => self.attack(state),
            _ => self.defend(state),
        }
    }

    /// For each site, the weight of the fresh reports near it.
    fn threats(&self, State { book, round, .. }: State) -> Vec<f64> {
        let mut threats = vec![0.0; book.sites.len()];
        for report in self.reports.values().filter(|it| round.now - it.at < FRESH) {
            let site = book.nearest_site(report.position);
            threats[site] +=
                report.weight * f64::from(book.seconds(report.position, site) < THREAT);
        }
        threats
    }

    /// A member's role at a site. One who is sent to another takes the first rank that is free there.
    fn role_at(&mut self, member: &Member, site: usize) -> &mut Role {
        if self.roles.get(&member.client).is_none_or(|role| role.site != site) {
            let is_free =
                |&rank: &usize| self.roles.values().all(|it| (it.site, it.rank) != (site, rank));
            let rank = (0..).find(is_free).unwrap_or(0);
            self.roles.insert(member.client, Role { site, rank, is_past_via: false });
        }
        self.roles.get_mut(&member.client).expect("it has just been given one")
    }

    /// Holds a site against the other team.
    fn hold(&mut self, book: &Playbook, member: &Member, site: usize) -> Order {
        let (holds, shift) = (&book.sites[site].holds[1 - nth(self.team)], self.shift % 2);
        let hold = holds[(self.role_at(member, site).rank + shift) % holds.len()];
        Order::new(Task::Hold(hold.watch), hold.position)
    }

    /// The via that a member has yet to pass on its way to the target. Three go by one way, and the next
    /// two by another.
    fn via(&mut self, book: &Playbook, member: &Member) -> Option<DVec3> {
        let (site, shift, has_turned) = (self.target, self.shift, self.has_turned);
        let (ways, role) = (&book.sites[site].ways[nth(self.team)], self.role_at(member, site));
        let flanks = role.rank % 5 >= 3 && !member.has_bomb;
        let via = ways.get((shift + usize::from(flanks)) % ways.len().max(1))?.via?;
        role.is_past_via |= has_turned
            || member.position.distance(via) < PASSED
            || book.seconds(member.position, site) < 3.0;
        (!role.is_past_via).then_some(via)
    }

    fn attack(&mut self, state @ State { book, round, members }: State) -> Vec<Order> {
        let spare =
            |member: &Member, site| round.ends_at - round.now - book.seconds(member.position, site);
        let other = (self.target + 1) % book.sites.len();
        if let Some(carrier) = members.iter().find(|it| it.has_bomb)
            && !self.has_turned
            && self.threats(state)[self.target] >= DETERRENT
            && book.seconds(carrier.position, self.target) > 5.0
            && spare(carrier, other) > LATE
        {
            (self.target, self.has_turned) = (other, true);
        }
        let order = |member: &Member| {
            let (site, via) = (self.target, self.via(book, member));
            let (spot, is_late) = (book.sites[site].spots[0], spare(member, site) < LATE);
            let advance = Order::new(Task::Advance, via.filter(|_| !is_late).unwrap_or(spot));
            let order = match (book.mission, round.bomb, round.vip) {
                (_, Bomb::Dropped(bomb), _)
                    if super::round::nearest(members, bomb)
                        .is_some_and(|it| it.client == member.client) =>
                {
                    Order::new(Task::Advance, on_floor(book, bomb))
                }
                _ if member.has_bomb && advance.goal == spot => Order::new(Task::Plant, spot),
                (Mission::Bomb, ..)
                    if !member.has_bomb && book.seconds(member.position, site) < 6.0 =>
                {
                    self.hold(book, member, site)
                }
                (Mission::Vip, _, Some((vip, at)))
                    if vip != member.client && at.distance(member.position) > ESCORT =>
                {
                    Order::new(Task::Advance, at)
                }
                (Mission::Vip, _, Some((vip, _)))
                    if vip != member.client && book.seconds(member.position, site) < 4.0 =>
                {
                    self.hold(book, member, site)
                }
                (Mission::Elimination, ..) => self.hunt(round, member, advance),
                _ => advance,
            };
            order.urgent(is_late)
        };
        members.iter().map(order).collect()
    }

    /// Goes where the enemy last was. With no news it goes on with `advance`, and then roams.
    fn hunt(&mut self, round: &Round, member: &Member, advance: Order) -> Order {
        self.reports.retain(|_, it| it.position.distance(member.position) > PASSED);
        self.has_turned |= member.position.distance(advance.goal) < PASSED
            && self.roles[&member.client].is_past_via;
        match self.latest_sighting().filter(|it| round.now - it.1 < 2.0 * FRESH) {
            Some((position, _)) => Order::new(Task::Advance, position),
            None if self.has_turned => Order::default(),
            None => advance,
        }
    }

    /// Shares the sites out. All but one at each other site go over to one that is attacked.
    fn defend(&mut self, state @ State { book, members, .. }: State) -> Vec<Order> {
        let threats = self.threats(state);
        let worst =
            (0..threats.len()).max_by(|&a, &b| threats[a].total_cmp(&threats[b])).unwrap_or(0);
        let order = |member: &Member| {
            let count = |site: usize| self.roles.values().filter(|it| it.site == site).count();
            let emptiest = || {
                (0..threats.len())
                    .map(|it| (it + self.shift) % threats.len())
                    .min_by_key(|&it| count(it))
            };
            let own =
                self.roles.get(&member.client).map(|role| role.site).or_else(emptiest).unwrap_or(0);
            let is_spare = count(own) > 1 || threats[worst] >= DETERRENT;
            let rotates = threats[worst] >= ROTATION && threats[own] < 1.0 && is_spare;
            self.hold(book, member, if rotates { worst } else { own })
        };
        members.iter().map(order).collect()
    }
}

/// Where to stand for something that lies at `position`.
fn on_floor(book: &Playbook, position: DVec3) -> DVec3 {
    let nav = book.tactics.nav();
    let origin = position + DVec3::Z * nav.profile().standing.origin_height;
    nav.nearest(origin, 128.0).unwrap_or(origin)
}
