//! Many agents that move at once, and keep out of each other.
//!
//! Agents move one at a time, in order of rank, and each move is checked against the floor's edge
//! and the others' hulls. One who is in the way of a higher rank makes way, and borrows that rank
//! to do so, after priority inheritance (Okumura, Machida, Défago and Tamura, 2019).

mod aim;
mod body;
mod claims;
mod flight;
mod gates;
mod giving_way;
mod grid;
mod jostle;
mod landing;
mod lookout;
mod member;
mod narrows;
mod planner;
mod rank;
mod riding;
mod slide;
mod way;

use glam::DVec3;
use wayless_core::data::NONE;
use wayless_core::route::Router;
use wayless_world::{Frame, Stance};

pub use member::{CrowdError, Member, MemberId};

use crate::{Filter, IntoTarget, Nav, Progress, TraversalId, Vector};
use aim::Aim;
use body::{Body, Hull};
use claims::Claims;
use flight::Recordings;
use gates::Gates;
use jostle::Jostle;
use lookout::Lookout;
use planner::Planner;
use rank::{Rank, Tickets};

/// An update is cut into ticks in which nobody covers more than this share of a hull's width.
const LONGEST_STRIDE: f64 = 0.5;
/// Time beyond this many ticks is dropped, so that one long frame does not make the next longer.
const MOST_TICKS: f64 = 64.0;
/// The highest speed, as a multiple of the profile's.
const MOST_HASTE: f64 = 16.0;

/// Agents that move through a [`Nav`] or a [`World`](crate::World) together.
///
/// The crowd moves its agents itself, over the sectors, so none is ever pushed into a wall, off a
/// ledge or into a hazard. Each has the profile's hull. The same calls give the same positions.
///
/// Every call must be given the level or the world that the crowd was made for.
///
/// ```no_run
/// use wayless_nav::{Crowd, Nav, Progress};
///
/// let nav = Nav::load("arena.wnav")?;
/// let mut crowd = Crowd::new(&nav);
/// let id = crowd.add(&nav, nav.place("spawn")?.origin)?;
/// crowd.go_to(id, nav.place("weapon_railgun")?)?;
/// while crowd.member(id)?.progress == Progress::Going {
///     crowd.update(&nav, 1.0 / 60.0);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Crowd {
    bodies: Vec<Body>,
    vacant: Vec<u32>,
    hull: Hull,
    frame: Frame,
    sinks: [f64; 2],
    /// In local units a second.
    run_speed: f64,
    now: f64,
    tickets: Tickets,
    /// The bodies that are present, best rank first, and each lender before those who borrow.
    order: Vec<((Rank, bool), u32)>,
    planner: Planner,
    lookout: Lookout,
    claims: Claims,
    gates: Gates,
    recordings: Recordings,
    /// For the walks across objects.
    decks: Router,
}

impl Crowd {
    /// A crowd with nobody in it.
    pub fn new(nav: &Nav) -> Self {
        let data = &nav.data;
        Self {
            bodies: Vec::new(),
            vacant: Vec::new(),
            hull: Hull::new(&data.header),
            frame: data.header.frame,
            sinks: data.index.sinks,
            run_speed: data.header.local(data.header.profile.run_speed).into(),
            now: 0.0,
            tickets: Tickets::default(),
            order: Vec::new(),
            planner: Planner::new(nav),
            lookout: Lookout::default(),
            claims: Claims::default(),
            gates: Gates::default(),
            recordings: Recordings::default(),
            decks: Router::default(),
        }
    }

    /// Puts an agent on the floor at or under `position`, with no goal, the profile's speed and
    /// the default [`Filter`]. Agents that are put in each other move apart.
    pub fn add<A>(&mut self, nav: &Nav, position: impl Vector<A>) -> Result<MemberId, CrowdError> {
        let footing = planner::footing(nav, position.to_dvec3(), Stance::Standing)
            .ok_or(CrowdError::OffMap)?;
        self.catch_up(nav);
        let index = self.vacant.pop().unwrap_or_else(|| {
            self.bodies.push(Body::default());
            self.bodies.len() as u32 - 1
        });
        let body = &mut self.bodies[index as usize];
        body.enter(self.run_speed, self.tickets.next());
        body.stand(&nav.data, footing);
        self.order.push((Default::default(), index));
        Ok(MemberId { index, generation: body.generation })
    }

    /// Takes an agent out. Its id never names another.
    pub fn remove(&mut self, id: MemberId) -> Result<(), CrowdError> {
        self.body_mut(id)?.leave();
        self.vacant.push(id.index);
        self.order.retain(|&(_, index)| index != id.index);
        Ok(())
    }

    /// Sets an agent's goal. The route is planned in an update, and [`Member::progress`] then
    /// tells if there is none. A traversal that is under way is finished first.
    ///
    /// It is cheap to call every frame for a goal that moves.
    pub fn go_to<A>(&mut self, id: MemberId, goal: impl IntoTarget<A>) -> Result<(), CrowdError> {
        let ticket = self.tickets.next();
        self.body_mut(id).map(|body| body.go_to(goal.into_target(), ticket))
    }

    /// Takes an agent's goal away. It still makes way for others.
    pub fn stop(&mut self, id: MemberId) -> Result<(), CrowdError> {
        self.body_mut(id).map(|body| body.halt(Progress::Idle))
    }

    /// Sets an agent's speed on foot, in the map's units a second: from 0, at which it stands firm,
    /// to 16 times the profile's. Traversals take their own time.
    pub fn set_speed(&mut self, id: MemberId, speed: f64) -> Result<(), CrowdError> {
        let speed = speed * self.frame.scale();
        if !(0.0..=MOST_HASTE * self.run_speed).contains(&speed) {
            return Err(CrowdError::Speed);
        }
        self.body_mut(id).map(|body| body.speed = speed)
    }

    /// Sets what an agent's routes may use. Nor is it pushed into an area that `filter` forbids.
    pub fn set_filter(&mut self, id: MemberId, filter: &Filter) -> Result<(), CrowdError> {
        self.body_mut(id).map(|body| body.set_filter(filter))
    }

    /// Says where the game really has the origin of an agent's hull. It keeps its goal, and gives up
    /// any traversal, so leave this out while the game carries out a [`Member::traversal`].
    pub fn place<A>(
        &mut self,
        nav: &Nav,
        id: MemberId,
        position: impl Vector<A>,
    ) -> Result<(), CrowdError> {
        self.catch_up(nav);
        let (reach, body) = (self.hull.width, self.body_mut(id)?);
        let footing =
            planner::footing(nav, position.to_dvec3(), body.stance()).ok_or(CrowdError::OffMap)?;
        body.put(&nav.data, footing, reach);
        Ok(())
    }

    /// Sets how many routes one update may plan. The others wait their turn. The default is 64.
    pub fn set_plans_per_update(&mut self, plans: std::num::NonZeroUsize) {
        self.planner.budget = plans.get();
    }

    /// An agent as it is now.
    pub fn member(&self, id: MemberId) -> Result<Member, CrowdError> {
        let body = self.bodies.get(id.index as usize).filter(|body| body.is_named(id));
        body.map(|body| self.report(id.index, body)).ok_or(CrowdError::Gone)
    }

    /// Every agent.
    pub fn members(&self) -> impl Iterator<Item = Member> {
        let present = (0..).zip(&self.bodies).filter(|(_, body)| body.is_present);
        present.map(|(index, body)| self.report(index, body))
    }

    /// Takes in the changes of a world, plans, and moves every agent on by `seconds`.
    pub fn update(&mut self, nav: &Nav, seconds: f64) {
        self.catch_up(nav);
        self.planner.plan(nav, &mut self.bodies);
        if seconds.is_nan() || seconds <= 0.0 {
            return;
        }
        let fastest = self.bodies.iter().fold(self.run_speed, |most, body| most.max(body.speed));
        let longest = LONGEST_STRIDE * self.hull.width / fastest;
        let seconds = seconds.min(MOST_TICKS * longest);
        let ticks = (seconds / longest).ceil().max(1.0);
        self.bodies.iter_mut().for_each(|body| body.travelled = DVec3::ZERO);
        for _ in 0..ticks as u32 {
            self.tick(nav, seconds / ticks, fastest);
        }
        self.bodies.iter_mut().for_each(|body| body.velocity = body.travelled / seconds);
    }

    fn tick(&mut self, nav: &Nav, seconds: f64, fastest: f64) {
        let (data, hull, now) = (&nav.data, self.hull, self.now);
        self.claims.expire(&self.bodies, now);
        let (claims, recordings, tickets) =
            (&mut self.claims, &mut self.recordings, &mut self.tickets);
        let mut aim =
            Aim { nav, hull, now, seconds, claims, recordings, tickets, decks: &mut self.decks };
        for &(_, index) in &self.order {
            aim.take(index, &mut self.bodies[index as usize]);
        }
        self.gates.regulate(data, &mut self.bodies, hull, now);
        self.lookout.survey(data, &mut self.bodies, hull, seconds, fastest);
        for (rank, index) in &mut self.order {
            let body = &self.bodies[*index as usize];
            *rank = (body.rank(), body.is_giving_way());
        }
        self.order.sort_unstable();
        let (bodies, lookout) = (&mut self.bodies[..], &self.lookout);
        let mut jostle = Jostle { data, bodies, lookout, hull, now, seconds };
        self.order.iter().for_each(|&(_, index)| jostle.take_turn(index));
        for body in &mut self.bodies {
            if std::mem::take(&mut body.has_pushed) {
                self.gates.note_quarrel(data, body, hull, now);
            }
            if body.progress == Progress::Arrived && body.at.distance(body.rest.0) > body.rest.1 {
                (body.progress, body.ticket) = (Progress::Going, self.tickets.next());
                body.returns = body.returns.saturating_add(1);
                body.start_again();
            }
        }
        self.now += seconds;
    }

    fn catch_up(&mut self, nav: &Nav) {
        if self.planner.catch_up(nav, &mut self.bodies) {
            self.gates.revise(&nav.data, self.hull);
        }
    }

    fn body_mut(&mut self, id: MemberId) -> Result<&mut Body, CrowdError> {
        let body = self.bodies.get_mut(id.index as usize);
        body.filter(|body| body.is_named(id)).ok_or(CrowdError::Gone)
    }

    fn report(&self, index: u32, body: &Body) -> Member {
        let stance = body.stance();
        let traversal = body.flight.traversal().filter(|&id| id != NONE);
        Member {
            id: MemberId { index, generation: body.generation },
            position: self.frame.to_map(body.at - DVec3::Z * self.sinks[stance as usize]),
            velocity: self.frame.turn_to_map(body.velocity) / self.frame.scale(),
            stance,
            progress: body.progress,
            traversal: traversal.map(TraversalId),
            plans: body.plans,
        }
    }
}
