//! Many agents that move at once, and keep out of each other.
//!
//! Agents move one at a time, in order of rank, and each move is checked against the floor's edge
//! and the others' hulls. One who is in the way of a higher rank makes way, and borrows that rank
//! to do so, after priority inheritance (Okumura, Machida, Défago and Tamura, 2019).

mod advice;
mod aim;
mod avoidance;
mod body;
mod claims;
mod figure;
mod flight;
mod gate;
mod gates;
mod giving_way;
mod grid;
mod hull;
mod jostle;
mod knots;
mod landing;
mod lookout;

mod member;
mod momentum;
mod narrows;
mod planner;
mod rank;
mod riding;
mod roster;
mod slide;
mod throngs;
mod tick;
mod traversing;
mod way;
mod workers;

use std::num::NonZeroUsize;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};
use wayless_core::route::Delays;
use wayless_world::{Frame, Stance};

pub use member::{CrowdError, Member, MemberId};

use crate::{Filter, IntoTarget, Manner, Nav, Progress, Vector};

use claims::Claims;
use flight::Recordings;
use gates::Gates;
use planner::Planner;
use rank::Tickets;
use roster::Roster;
use throngs::Throngs;
use tick::{Desk, Scene};
use workers::Workers;

/// An update is cut into ticks in which nobody covers more than this share of a hull's width.
const LONGEST_STRIDE: f64 = 0.5;
/// Time beyond this many ticks is dropped, so that one long frame does not make the next longer.
const MOST_TICKS: f64 = 64.0;
/// The highest speed, as a multiple of the profile's.
const MOST_HASTE: f64 = 16.0;
/// After a longer update than this, nobody would see a velocity flip.
const LONGEST_FRAME: f64 = 0.125;

/// Agents that move through a [`Nav`] or a [`World`](crate::World) together.
///
/// The crowd moves its agents itself, over the sectors, so none is ever pushed into a wall, off a
/// ledge or into a hazard. Each has one of the level's hulls. The same calls give the same positions.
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
    roster: Roster,
    frame: Frame,
    now: f64,
    tickets: Tickets,
    planner: Planner,
    claims: Claims,
    gates: Gates,
    throngs: Throngs,
    /// How long its queues take.
    delays: Arc<Delays>,
    recordings: Recordings,
    workers: Workers,
    /// One for each thread.
    desks: Vec<Desk>,
    scene: Scene,
}

impl Crowd {
    /// A crowd with nobody in it.
    pub fn new(nav: &Nav) -> Self {
        Self {
            roster: Roster::default(),
            frame: nav.data.header.frame,
            now: 0.0,
            tickets: Tickets::default(),
            planner: Planner::new(nav),
            claims: Claims::default(),
            gates: Gates::default(),
            throngs: Throngs::default(),
            delays: Arc::default(),
            recordings: Recordings::default(),
            workers: Workers::default(),
            desks: vec![Desk::default()],
            scene: Scene::default(),
        }
    }

    /// Puts an agent on the floor at or under `position`, with no goal, the profile's speed and
    /// the default [`Filter`]. Agents that are put in each other move apart.
    pub fn add<A>(&mut self, nav: &Nav, position: impl Vector<A>) -> Result<MemberId, CrowdError> {
        self.enter(nav, 0, position.to_dvec3())
    }

    /// Like [`Crowd::add`], for an agent with another of the level's [hulls](Nav::hull).
    pub fn add_as<A>(
        &mut self,
        nav: &Nav,
        hull: &str,
        position: impl Vector<A>,
    ) -> Result<MemberId, CrowdError> {
        self.enter(nav, nav.hull_index(hull).ok_or(CrowdError::NoHull)?, position.to_dvec3())
    }

    fn enter(&mut self, all: &Nav, size: usize, position: DVec3) -> Result<MemberId, CrowdError> {
        let nav = all.hull_at(size);
        let footing =
            planner::footing(nav, position, Stance::Standing).ok_or(CrowdError::OffMap)?;
        self.catch_up(all);
        let body = self.roster.spare();
        body.enter((size, &nav.data), self.tickets.next());
        body.stand(&nav.data, footing);
        Ok(body.id)
    }

    /// Takes an agent out. Its id never names another.
    pub fn remove(&mut self, id: MemberId) -> Result<(), CrowdError> {
        self.roster.remove(id)
    }

    /// Sets an agent's goal. The route is planned in an update, and [`Member::progress`] then
    /// tells if there is none. A traversal that is under way is finished first.
    ///
    /// It is cheap to call every frame for a goal that moves.
    pub fn go_to<A>(&mut self, id: MemberId, goal: impl IntoTarget<A>) -> Result<(), CrowdError> {
        let (ticket, scale) = (self.tickets.next(), self.frame.scale());
        self.roster.get_mut(id).map(|body| body.go_to(goal.into_target(), ticket, scale))
    }

    /// Takes an agent's goal away. It still makes way for others.
    pub fn stop(&mut self, id: MemberId) -> Result<(), CrowdError> {
        self.roster.get_mut(id).map(|body| body.halt(Progress::Idle))
    }

    /// How an agent moves.
    pub fn manner(&self, id: MemberId) -> Result<Manner, CrowdError> {
        self.roster.get(id).map(|body| body.manner.scaled(self.frame.scale().recip()))
    }

    /// Sets how an agent moves.
    pub fn set_manner(&mut self, id: MemberId, manner: &Manner) -> Result<(), CrowdError> {
        let (manner, body) = (manner.scaled(self.frame.scale()), self.roster.get_mut(id)?);
        (0.0..=MOST_HASTE * body.hull.run_speed)
            .contains(&manner.speed)
            .then_some(())
            .ok_or(CrowdError::Speed)?;
        manner.is_sound().then(|| body.manner = manner).ok_or(CrowdError::Manner)
    }

    /// Sets only [`Manner::speed`]. Traversals take their own time.
    pub fn set_speed(&mut self, id: MemberId, speed: f64) -> Result<(), CrowdError> {
        let mut manner = self.manner(id)?;
        manner.speed = speed;
        self.set_manner(id, &manner)
    }

    /// Sets what an agent's routes may use. Nor is it pushed into an area that `filter` forbids.
    pub fn set_filter(&mut self, id: MemberId, filter: &Filter) -> Result<(), CrowdError> {
        self.roster.get_mut(id).map(|body| body.set_filter(filter))
    }

    /// Says where the game really has the origin of an agent's hull. It keeps its goal, and gives up
    /// any traversal that it has not [been handed over](Member::is_handed_over) for.
    pub fn place<A>(
        &mut self,
        nav: &Nav,
        id: MemberId,
        position: impl Vector<A>,
    ) -> Result<(), CrowdError> {
        self.catch_up(nav);
        let (body, position) = (self.roster.get_mut(id)?, position.to_dvec3());
        let nav = body.nav(nav);
        if body.flight.landing().is_some() && body.flight.is_handed_over && position.is_finite() {
            body.at = nav.to_local(position, body.stance()).into();
            return Ok(());
        }
        let footing = planner::footing(nav, position, body.stance()).ok_or(CrowdError::OffMap)?;
        body.put(&nav.data, footing, 2.0 * body.hull.width);
        Ok(())
    }

    /// Ends the traversal that an agent has [been handed over](Member::is_handed_over) for. It goes
    /// on from `position`, which need not be where the traversal was to end.
    pub fn hand_back<A>(
        &mut self,
        nav: &Nav,
        id: MemberId,
        position: impl Vector<A>,
    ) -> Result<(), CrowdError> {
        self.catch_up(nav);
        let body = self.roster.get_mut(id)?;
        let to = body
            .flight
            .landing()
            .filter(|_| body.flight.is_handed_over)
            .ok_or(CrowdError::NotHandedOver)?;
        let (nav, position) = (body.nav(nav), position.to_dvec3());
        let point = nav.to_local(position, Stance::Standing);
        let footing = planner::footing(nav, position, Stance::Standing);
        let is_there = f64::from(point.distance(to.position)) < body.hull.width;
        (footing.is_some() || to.is_afloat() && is_there)
            .then_some(())
            .ok_or(CrowdError::OffMap)?;
        body.at = point.into();
        body.land(nav, to, !is_there);
        Ok(())
    }

    /// Has an update work on so many threads, the caller's among them. The result is the same with
    /// any number. They help once an update takes over a millisecond.
    pub fn set_threads(&mut self, threads: NonZeroUsize) -> Result<(), CrowdError> {
        self.workers = Workers::new(threads)?;
        self.desks.resize_with(threads.get(), Desk::default);
        Ok(())
    }

    /// Sets how many routes one update may plan. The others wait their turn. The default is 64,
    /// or one for every 16 agents if that is more.
    pub fn set_plans_per_update(&mut self, plans: NonZeroUsize) {
        self.planner.budget = Some(plans.get());
    }

    /// Sets the seed from which each agent gets its own [variety](Filter::variety), unless its filter
    /// has one. The default is 0. With `None`, agents take the quickest routes.
    pub fn set_variety(&mut self, seed: Option<u64>) {
        self.planner.variety = seed;
    }

    /// An agent as it is now.
    pub fn member(&self, id: MemberId) -> Result<Member, CrowdError> {
        self.roster.get(id).map(|body| Member::of(body, &self.frame))
    }

    /// Every agent.
    pub fn members(&self) -> impl Iterator<Item = Member> {
        self.roster.present().map(|body| Member::of(body, &self.frame))
    }

    /// Takes in the changes of a world, plans, and moves every agent on by `seconds`.
    pub fn update(&mut self, nav: &Nav, seconds: f64) {
        self.catch_up(nav);
        self.roster.sort(self.now);
        self.plan(nav);
        if seconds.is_nan() || seconds <= 0.0 || self.roster.is_empty() {
            return;
        }
        let (mut most, mut longest) = (DVec3::ZERO, f64::INFINITY);
        for body in self.roster.bodies.iter_mut().filter(|body| body.is_present) {
            let speed = body.manner.speed.max(body.hull.run_speed);
            most = most.max(DVec3::new(body.hull.width, body.hull.height(false), speed));
            longest = longest.min(LONGEST_STRIDE * body.hull.width / speed);
            body.travelled = DVec3::ZERO;
            body.anchor = (body.manner.is_advised && body.is_on_foot()).then(|| body.footing());
        }
        let seconds = seconds.min(MOST_TICKS * longest);
        let ticks = (seconds / longest).ceil().max(1.0);
        for _ in 0..ticks as u32 {
            self.tick(nav, seconds / ticks, most.with_z(most.z * seconds / ticks));
        }
        for body in self.roster.bodies.iter_mut().filter(|body| body.is_present) {
            body.velocity = body.travelled / seconds;
            let is_seen = seconds <= LONGEST_FRAME && body.is_on_foot();
            body.momentum.shown = if is_seen { body.velocity.xy() } else { DVec2::ZERO };
            if let Some(footing) = body.anchor.filter(|_| body.is_on_foot()) {
                body.way.stray_from(body.site());
                body.stand(&body.nav(nav).data, footing);
            }
        }
    }
}
