//! A follower that outlives the changes of its world.

use glam::DVec3;
use wayless_world::Stance;

use super::voyage::{Passage, Voyage};
use super::{Change, ObjectId, World};
use crate::steer::Resting;
use crate::{Command, End, Filter, Follower, Observation, Progress, Route, RouteError, Target};

/// Steers one agent through a [`World`], as a [`Follower`] does through a level.
///
/// It learns at its next tick of any change that touches its route, and plans again; other changes
/// cost it next to nothing. It rides objects from dock to dock. Always give it the same world.
///
/// ```no_run
/// use wayless_nav::{Agent, Filter, Nav, Pawn, Progress, World};
///
/// let world = World::new(Nav::load("arena.wnav")?);
/// let mut pawn = Pawn::new(&world, [0.0, 0.0, 24.0]);
/// let mut agent = Agent::new(&world, &pawn.observe(&world));
/// agent.go_to(&world, [512.0, 0.0, 24.0], &Filter::default())?;
/// while agent.progress() == Progress::Going {
///     // The game may change the world here.
///     pawn.tick(&world, &agent.steer(&world, &pawn.observe(&world)));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Agent {
    pub(super) ashore: Resting,
    pub(super) voyage: Option<Voyage>,
    /// The goal, and the object in whose frame it is.
    pub(super) goal: Option<(Option<ObjectId>, Target)>,
    pub(super) filter: Filter,
    pub(super) progress: Progress,
    pub(super) seen: Observation,
    pub(super) tick: Option<f32>,
    revision: u64,
    spoiler: Option<Change>,
    retry: Retry,
}

/// When an agent that has no whole route looks for one again. Each failure makes it wait longer, or
/// a world in which something moves every tick would keep it searching.
#[derive(Clone, Copy, Default)]
struct Retry {
    has_cause: bool,
    /// In ticks.
    wait: u32,
    waited: u32,
}

impl Agent {
    /// An agent with no goal, in a game that has just begun.
    pub fn new(world: &World, agent: &Observation) -> Self {
        Self {
            ashore: Resting::new(world.nav(), agent),
            voyage: None,
            goal: None,
            filter: Filter::default(),
            progress: Progress::Idle,
            seen: *agent,
            tick: None,
            revision: world.revision(),
            spoiler: None,
            retry: Retry::default(),
        }
    }

    /// Sets the goal, and plans from where the agent was last seen.
    ///
    /// If there is no route, the agent is [lost](Progress::Lost), and tries again as the world changes.
    pub fn go_to(
        &mut self,
        world: &World,
        goal: impl Into<Target>,
        filter: &Filter,
    ) -> Result<(), RouteError> {
        self.set_out(world, (None, goal.into()), filter)
    }

    /// Like [`Agent::go_to`], for a goal on an object and in its frame.
    pub fn go_aboard(
        &mut self,
        world: &World,
        object: ObjectId,
        goal: impl Into<Target>,
        filter: &Filter,
    ) -> Result<(), RouteError> {
        self.set_out(world, (Some(object), goal.into()), filter)
    }

    fn set_out(
        &mut self,
        world: &World,
        goal: (Option<ObjectId>, Target),
        filter: &Filter,
    ) -> Result<(), RouteError> {
        self.catch_up(world);
        self.filter.clone_from(filter);
        (self.goal, self.spoiler, self.retry) = (Some(goal), None, Retry::default());
        self.plan(world)
    }

    /// Like [`Follower::move_goal`]. A goal that was on an object stays in that object's frame.
    pub fn move_goal(&mut self, world: &World, goal: impl Into<Target>) -> Result<(), RouteError> {
        self.catch_up(world);
        let (object, goal) = (self.goal.and_then(|(object, _)| object), goal.into());
        self.goal = Some((object, goal));
        match (&self.voyage, object, self.progress) {
            (None, None, Progress::Going) => {
                let moved = self.with_follower(world, |follower| follower.move_goal(goal));
                moved.inspect_err(|&error| self.lose(world, error))
            }
            // It plans when it lands.
            (Some(_), None, Progress::Going) => Ok(()),
            _ => self.plan(world),
        }
    }

    /// How it is getting on.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// The route over the level that it last planned in full.
    pub fn route(&self) -> Option<&Route> {
        self.ashore.route().filter(|_| self.plans() > 0)
    }

    /// How many routes over the level it has planned.
    pub fn plans(&self) -> u32 {
        self.ashore.plans()
    }

    /// The change that last touched its route to this goal. If it is lost, that is why.
    pub fn spoiler(&self) -> Option<Change> {
        self.spoiler
    }

    /// Makes ticks last `seconds`, in place of the profile's tick.
    pub fn set_tick(&mut self, seconds: f64) {
        self.tick = Some(seconds as f32);
    }

    /// Like [`Follower::set_health`].
    pub fn set_health(&mut self, world: &World, health: f64) {
        self.with_follower(world, |follower| follower.set_health(health));
    }

    /// Like [`Follower::set_air`].
    pub fn set_air(&mut self, world: &World, seconds: f64) {
        self.with_follower(world, |follower| follower.set_air(seconds));
    }

    /// Like [`Follower::avoid`].
    pub fn avoid(&mut self, world: &World, others: impl IntoIterator<Item = Observation>) {
        self.with_follower(world, |follower| follower.avoid(others));
    }

    /// Gives up the goal and any traversal or ride under way, as after a death.
    pub fn forget(&mut self, world: &World) {
        (self.goal, self.voyage, self.progress) = (None, None, Progress::Idle);
        self.with_follower(world, |follower| follower.forget());
    }

    /// What to do in the next tick. Call it once a tick.
    ///
    /// On an object, `agent`'s velocity is its own, without the object's. An agent that an obstacle
    /// has come down on is led out with [`Command::carry_to`].
    pub fn steer(&mut self, world: &World, agent: &Observation) -> Command {
        self.seen = *agent;
        let (nav, position) = (world.nav(), world.nav().to_local(agent.position, agent.stance));
        if self.voyage.is_none()
            && nav.data.is_engulfed(agent.stance, position)
            && let Some(exit) = nav.data.way_out(position)
        {
            self.catch_up(world);
            return self
                .with_follower(world, |follower| follower.squeeze_to(agent, exit.position()));
        }
        self.catch_up(world);
        self.try_again(world);
        if let Some(command) = self.sail(world) {
            return command;
        }
        let (command, progress, ride, allowance) = self.with_follower(world, |follower| {
            (follower.steer(agent), follower.progress(), follower.ride(), follower.allowance())
        });
        // Later plans go by what has happened since the goal was set.
        ((self.filter.health, self.filter.max_damage), self.filter.air) =
            (allowance, f64::INFINITY);
        if let Some(ride) = ride.and_then(|id| world.ride(id)) {
            self.voyage = Some(Voyage::between(ride));
            self.with_follower(world, |follower| follower.forget());
        } else if self.progress == Progress::Going {
            match (&mut self.voyage, progress) {
                (Some(voyage), Progress::Arrived) => voyage.passage = Passage::Wait,
                _ => self.progress = progress,
            }
        }
        command
    }

    pub(super) fn with_follower<T>(
        &mut self,
        world: &World,
        act: impl FnOnce(&mut Follower) -> T,
    ) -> T {
        self.ashore.wake((world.nav(), self.tick), act)
    }

    fn catch_up(&mut self, world: &World) {
        let since = std::mem::replace(&mut self.revision, world.revision());
        if since == world.revision() {
            return;
        }
        let (seen, is_going) = (self.seen, self.progress == Progress::Going);
        let is_afoot =
            self.voyage.as_ref().is_none_or(|voyage| matches!(voyage.passage, Passage::Approach));
        let spoiler = self.with_follower(world, |follower| {
            follower.correct(&seen);
            follower.review(world, since)
        });
        let is_off = |voyage: &&Voyage| !voyage.is_possible(world);
        let called_off = self.voyage.as_ref().filter(is_off).map(|it| Change::Object(it.object));
        self.retry.has_cause = true;
        if let Some(spoiler) = spoiler.filter(|_| is_afoot).or(called_off).filter(|_| is_going) {
            (self.spoiler, self.retry.has_cause) = (Some(spoiler), false);
            // A failure shows in its progress.
            _ = self.plan(world);
        }
    }

    fn try_again(&mut self, world: &World) {
        const LONGEST_WAIT: u32 = 32;
        let is_partial = self.goal.is_some() && self.route().is_some_and(|route| route.is_partial);
        let Retry { has_cause, wait, waited } = self.retry;
        // One who was in mid-air may have landed.
        let has_cause =
            has_cause || self.progress == Progress::Lost(RouteError::OffMap(End::Start));
        if !is_partial && !matches!(self.progress, Progress::Lost(_)) {
            self.retry = Retry::default();
        } else if has_cause && waited >= wait {
            self.retry = Retry { wait: (2 * wait + 1).min(LONGEST_WAIT), ..Retry::default() };
            _ = self.plan(world);
        } else {
            self.retry.waited = waited.saturating_add(1);
        }
    }

    pub(super) fn plan(&mut self, world: &World) -> Result<(), RouteError> {
        let Some(goal) = self.goal else { return Ok(()) };
        let nav = world.nav();
        let position =
            nav.to_map(nav.to_local(self.seen.position, self.seen.stance), Stance::Standing);
        self.progress = Progress::Going;
        self.plan_from(world, position, goal).inspect_err(|&error| self.lose(world, error))
    }

    fn plan_from(
        &mut self,
        world: &World,
        position: DVec3,
        goal @ (object, target): (Option<ObjectId>, Target),
    ) -> Result<(), RouteError> {
        if object.is_some_and(|object| world.object(object).is_none()) {
            return Err(RouteError::OffMap(End::Goal));
        }
        self.voyage = self.voyage_for(world, position, goal)?;
        let (filter, seen) = (self.filter.clone(), self.seen);
        let target = self.voyage.as_ref().map_or(Some(target), |voyage| voyage.shore(world));
        self.with_follower(world, |follower| {
            follower.correct(&seen);
            match target {
                Some(target) => follower.go_to(target, &filter).map(drop),
                None => {
                    follower.forget();
                    Ok(())
                }
            }
        })
    }

    pub(super) fn lose(&mut self, world: &World, error: RouteError) {
        (self.progress, self.voyage) = (Progress::Lost(error), None);
        self.with_follower(world, |follower| follower.halt());
    }
}
