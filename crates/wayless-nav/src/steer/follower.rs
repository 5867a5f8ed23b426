//! Follows a route, and plans again when knocked off it.

use glam::{Vec3, Vec3Swizzles};
use wayless_world::{Controls, Events, Game, Player, Stance};

use super::control::leeway;
use super::crowd::{self, Dodge, Neighbour};
use super::pilot::{Phase, Pilot};
use super::rehearsal::{Outcome, Stage};
use super::slip::SLIPS;
use super::walker::{self, Course, Walker};
use super::{Command, Observation, Progress, control, governor};
use crate::data::{NONE, Site, Traversal};
use crate::route::{Goal, Step};
use crate::{End, Filter, Nav, Query, Route, RouteError, Target, TraversalId, TraversalKind};

/// How near the start of a traversal, in local units, it is first tried in the mind.
const APPROACH: f32 = 160.0;
/// The seconds between such tries.
const TRY_PERIOD: f32 = 0.03;
/// The longest wait for a mover to come round.
const PATIENCE: f32 = 20.0;
/// A walk that gets nowhere for this long is planned again.
const STALL: f32 = 1.5;
/// Less than this is nowhere.
const STRIDE: f32 = 28.0;

/// Turns a route into controls, tick by tick.
///
/// It keeps its own model of the game, and tries each jump and each speed there before it commits
/// to them. The model is put right whenever the game disagrees.
///
/// ```no_run
/// use wayless_nav::{Filter, Nav, Progress, Simulation};
///
/// let nav = Nav::load("arena.wnav")?;
/// let mut game = Simulation::new(&nav, nav.place("spawn")?.origin);
/// let mut follower = nav.follower(&game.agent());
/// follower.go_to(nav.place("weapon_railgun")?, &Filter::default())?;
/// while follower.progress() == Progress::Going {
///     game.tick(&follower.steer(&game.agent()));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Follower<'a> {
    query: Query<'a>,
    /// The model.
    game: Game<'a>,
    stage: Stage<'a>,
    mind: Mind,
}

/// All of a [`Follower`] that borrows nothing.
struct Mind {
    filter: Filter,
    goal: Goal,
    progress: Progress,
    player: Player,
    events: Events,
    crowd: Vec<Neighbour>,
    /// What is left of the route, last step first.
    steps: Vec<Step>,
    /// The turns of the walk at hand.
    turns: Vec<Site>,
    mode: Mode,
    share: f32,
    /// Game times.
    governed_at: f64,
    tried_at: f64,
    /// Where it last was a stride away, and when.
    mark: (Vec3, f64),
    /// The traversal that last failed.
    suspect: u32,
    /// Where its walk last stalled.
    stalled_at: Vec3,
    plans: u32,
}

#[derive(Clone, Copy)]
enum Mode {
    /// It needs a plan, as soon as it stands or swims. Until then it makes for the point.
    Adrift(Option<Vec3>),
    Walk(Walker),
    Fly(Pilot, u32),
}

impl Nav {
    /// A [`Follower`] with no goal, for an agent in a game that has just begun.
    pub fn follower(&self, agent: &Observation) -> Follower<'_> {
        let stage = Stage::new(&self.data);
        let game = Game::new(stage.physics);
        let player = game.place(self.to_local(agent.position, agent.stance));
        let mind = Mind {
            filter: Filter::default(),
            goal: Goal::Site(Site::afloat(player.position)),
            progress: Progress::Idle,
            player,
            events: Events::default(),
            crowd: Vec::new(),
            steps: Vec::new(),
            turns: Vec::new(),
            mode: Mode::Adrift(None),
            share: 1.0,
            governed_at: f64::MIN,
            tried_at: f64::MIN,
            mark: (player.position, 0.0),
            suspect: NONE,
            stalled_at: Vec3::MAX,
            plans: 0,
        };
        Follower { query: self.query(), game, stage, mind }
    }
}

impl<'a> Follower<'a> {
    /// Sets the goal, and gives the route from where the agent was last seen. A traversal that is
    /// under way is finished first.
    pub fn go_to(
        &mut self,
        goal: impl Into<Target>,
        filter: &Filter,
    ) -> Result<&Route, RouteError> {
        self.mind.goal = self.query.goal(goal.into(), filter)?;
        self.mind.filter.clone_from(filter);
        self.mind.player.team = filter.team;
        self.mind.progress = Progress::Going;
        self.mind.mark = (self.mind.player.position, self.game.time());
        let flight = self.mind.mode;
        self.plan()?;
        if let Mode::Fly(..) = flight {
            self.mind.mode = flight;
            self.mind.steps.clear();
        }
        Ok(self.query.last_route())
    }

    /// How it is getting on.
    pub fn progress(&self) -> Progress {
        self.mind.progress
    }

    /// How many routes it has planned.
    pub fn plans(&self) -> u32 {
        self.mind.plans
    }

    /// Makes ticks last `seconds`, in place of the profile's tick.
    pub fn set_tick(&mut self, seconds: f64) {
        self.game.set_tick(seconds as f32);
        self.stage.physics = *self.game.physics();
    }

    /// Puts the whole model right, for a caller who knows the movers and the player's timers.
    /// `game` must be of this follower's [`Nav`].
    pub fn align(&mut self, game: &Game<'a>, player: &Player) {
        self.game.imitate(game);
        self.mind.player = *player;
    }

    /// Says where the other players are, in place of those it knew of. Walks go round them.
    pub fn avoid(&mut self, others: impl IntoIterator<Item = Observation>) {
        let nav = self.query.nav;
        self.mind.crowd.clear();
        self.mind.crowd.extend(others.into_iter().map(|other| {
            let (position, velocity) = other.to_local(nav);
            Neighbour { position, velocity }
        }));
    }

    /// Gives up the goal and any traversal under way, as after a death.
    pub fn forget(&mut self) {
        (self.mind.progress, self.mind.mode) = (Progress::Idle, Mode::Adrift(None));
        self.mind.events = Events::default();
    }

    /// Whether it is in the middle of a traversal, which it finishes even after arriving.
    pub fn is_traversing(&self) -> bool {
        matches!(self.mind.mode, Mode::Fly(..))
    }

    /// What to do in the next tick. Call it once a tick.
    pub fn steer(&mut self, agent: &Observation) -> Command {
        self.correct(agent);
        if self.mind.progress == Progress::Going && self.has_arrived() {
            self.mind.progress = Progress::Arrived;
        }
        let (controls, carried) = self.decide();
        let nav = self.query.nav;
        self.mind.events = self.game.tick(&mut self.mind.player, &controls);
        if let Some(position) = carried {
            self.mind.player = self.game.place(position);
        }
        let carry_to = carried.map(|position| nav.to_map(position, Stance::Standing));
        Command { carry_to, ..Command::of(&controls, &nav.data.header.frame) }
    }

    fn correct(&mut self, agent: &Observation) {
        let (position, velocity) = agent.to_local(self.query.nav);
        if !(position + velocity).is_finite() {
            return;
        }
        if position.distance(self.mind.player.position) > leeway(&self.stage.physics) {
            self.mind.player = self.game.place(position);
            self.mind.player.team = self.mind.filter.team;
        }
        (self.mind.player.position, self.mind.player.velocity, self.mind.player.stance) =
            (position, velocity, agent.stance);
    }

    fn has_arrived(&self) -> bool {
        match self.mind.goal {
            Goal::Place(place) => {
                self.stage.data.touches(place, &self.stage.physics, &self.mind.player)
            }
            Goal::Site(site) => {
                let way = site.position - self.mind.player.position;
                way.xy().length() < 4.0 && way.z.abs() <= leeway(&self.stage.physics)
            }
        }
    }

    /// The controls, and where a traversal of the user's own carries the player.
    fn decide(&mut self) -> (Controls, Option<Vec3>) {
        // A change of mode costs no tick, and cannot go round for ever.
        for _ in 0..4 {
            let controls = match self.mind.mode {
                // A flight is seen through even after arriving, so as to land well.
                Mode::Fly(pilot, id) if self.orders(id).kind() == TraversalKind::Custom => {
                    return self.be_carried(pilot, id);
                }
                Mode::Fly(pilot, id) => self.fly(pilot, id),
                _ if self.mind.progress != Progress::Going => {
                    Some(Controls::towards(control::stop_at(
                        &self.stage.physics,
                        &self.mind.player,
                        self.mind.player.position.xy(),
                        0.0,
                    )))
                }
                Mode::Adrift(towards) => self.drift(towards),
                Mode::Walk(walker) => self.walk(walker),
            };
            if let Some(controls) = controls {
                return (controls, None);
            }
        }
        (Controls::default(), None)
    }

    fn orders(&self, id: u32) -> &Traversal {
        &self.stage.data.traversals[id as usize]
    }

    fn plan(&mut self) -> Result<(), RouteError> {
        self.mind.plans += 1;
        self.mind.mode = Mode::Adrift(None);
        let start = self
            .query
            .site_at(self.mind.player.position, &self.mind.filter)
            .ok_or(RouteError::OffMap(End::Start));
        if start.is_ok_and(|start| {
            !self.mind.filter.snags.is_empty()
                && self.query.between(start, self.mind.goal, &self.mind.filter).is_err()
        }) {
            self.mind.filter.snags.clear();
        }
        let route =
            start.and_then(|start| self.query.between(start, self.mind.goal, &self.mind.filter));
        let route = route.inspect_err(|&error| self.mind.progress = Progress::Lost(error))?;
        self.mind.steps.clear();
        self.mind.steps.extend(route.steps.iter().rev());
        if route.is_partial {
            self.mind.goal =
                Goal::Site(self.mind.steps.first().map_or(route.start, |step| step.to));
        }
        let (start, mark) = (route.start, self.mind.mark);
        self.begin_walk(start);
        // Planning again is no progress.
        self.mind.mark = mark;
        Ok(())
    }

    /// Takes the steps up to the next traversal.
    fn begin_walk(&mut self, start: Site) {
        self.mind.turns.clear();
        while let Some(step) = self.mind.steps.pop_if(|step| step.traversal == NONE) {
            self.mind.turns.push(step.to);
        }
        if self.mind.turns.is_empty() {
            self.mind.turns.push(start);
        }
        walker::widen(
            &mut self.mind.turns,
            start,
            self.stage.data,
            self.mind.filter.unsafe_areas(),
        );
        (self.mind.mode, self.mind.governed_at, self.mind.tried_at) =
            (Mode::Walk(Walker::new(start)), f64::MIN, f64::MIN);
        self.mind.mark = (self.mind.player.position, self.game.time());
    }

    fn drift(&mut self, towards: Option<Vec3>) -> Option<Controls> {
        let (physics, player) = (&self.stage.physics, &self.mind.player);
        let is_stalled = self.game.time() - self.mind.mark.1 > f64::from(STALL);
        if player.is_grounded()
            || player.is_swimming()
            || player.ladder.is_some()
            || is_stalled && player.velocity.length() < 50.0
        {
            return self.plan().is_err().then(Controls::default);
        }
        let steer = |to: Vec3| {
            control::fly(
                physics,
                player,
                to.xy(),
                control::time_to_height(physics, player, to.z, false),
            )
        };
        Some(Controls::towards(towards.map(steer).unwrap_or_default()))
    }

    fn fly(&mut self, mut pilot: Pilot, id: u32) -> Option<Controls> {
        let orders = &self.stage.data.traversals[id as usize];
        if pilot.has_begun {
            pilot.observe(
                orders,
                &self.stage,
                Some(&self.game),
                &self.mind.player,
                &self.mind.events,
            );
        }
        self.mind.mark = (self.mind.player.position, self.game.time());
        match pilot.phase {
            Phase::Done if !self.mind.steps.is_empty() => self.begin_walk(orders.to),
            Phase::Done => self.mind.mode = Mode::Adrift(None),
            Phase::Failed => self.give_up(id),
            _ => {
                let controls = pilot.controls(
                    orders,
                    &self.stage.physics,
                    Some(&self.game),
                    &self.mind.player,
                );
                self.mind.mode = Mode::Fly(pilot, id);
                return Some(controls);
            }
        }
        None
    }

    /// A traversal that fails twice running is not tried again on the way to this goal.
    fn give_up(&mut self, id: u32) {
        if std::mem::replace(&mut self.mind.suspect, id) == id {
            self.mind.filter.forbidden.push(TraversalId(id));
        }
        self.mind.mode = Mode::Adrift(Some(self.orders(id).to.position));
    }

    fn be_carried(&mut self, mut pilot: Pilot, id: u32) -> (Controls, Option<Vec3>) {
        let orders = *self.orders(id);
        pilot.seconds += self.stage.physics.tick_length();
        let share = (pilot.seconds / orders.seconds).min(1.0);
        self.mind.mode = if share < 1.0 { Mode::Fly(pilot, id) } else { Mode::Adrift(None) };
        (Controls::default(), Some(orders.from.position.lerp(orders.to.position, share)))
    }

    fn walk(&mut self, mut walker: Walker) -> Option<Controls> {
        let (now, position) = (self.game.time(), self.mind.player.position);
        let ahead = self
            .mind
            .steps
            .last()
            .map(|step| step.traversal)
            .filter(|_| walker.next + 1 == self.mind.turns.len());
        if position.distance(self.mind.mark.0) > STRIDE {
            self.mind.mark = (position, now);
        }
        let waited = (now - self.mind.mark.1) as f32;
        let is_waiting =
            ahead.is_some_and(|id| self.orders(id).from.position.distance(position) < 12.0);
        if let Some(id) =
            ahead.filter(|&id| self.may_begin(id, if is_waiting { waited } else { 0.0 }))
        {
            self.mind.steps.pop();
            self.mind.mode = Mode::Fly(Pilot::new(self.orders(id)), id);
            return None;
        }
        let crouches = self.mind.filter.stance == Some(Stance::Crouched);
        let course =
            Course { turns: &self.mind.turns, barred: self.mind.filter.unsafe_areas(), crouches };
        walker.observe(&self.mind.events);
        let is_due = now - self.mind.governed_at >= governor::PERIOD.into();
        if is_due && self.mind.player.is_grounded() && walker.sidestep.seconds <= 0.0 {
            let gait = governor::choose(&mut self.stage, &course, walker, self.mind.player);
            (self.mind.share, walker.sidestep, self.mind.governed_at) =
                (gait.share, gait.sidestep, now);
        }
        let controls = walker.controls(
            &course,
            self.stage.data,
            &self.stage.physics,
            &self.mind.player,
            self.mind.share,
        );
        let controls = controls.map(|controls| self.dodge(controls, self.mind.turns[walker.next]));
        let is_held_up =
            is_waiting || self.mind.events.touched.is_some() && waited < PATIENCE / 4.0;
        let is_thrown = self
            .mind
            .events
            .teleported
            .or(self.mind.events.pushed)
            .take_if(|_| self.mind.mark.1 < now)
            .is_some();
        // Planning again and again in one spot is a stall too.
        let blind = || {
            Controls::towards(
                (self.mind.turns[walker.next].position - position).xy().normalize_or_zero(),
            )
        };
        match controls.or_else(|| (waited >= STALL).then(blind)).filter(|_| !is_thrown) {
            Some(mut controls) if waited < STALL || is_held_up => {
                controls.use_key = self.mind.events.touched.is_some();
                self.mind.mode = Mode::Walk(walker);
                Some(controls)
            }
            // A hop clears most of what snags a walk. If it does not, another way is sought.
            Some(controls) => {
                if std::mem::replace(&mut self.mind.stalled_at, position).distance(position)
                    < STRIDE
                {
                    self.mind.filter.snags.push(position);
                }
                (self.mind.mode, self.mind.mark.1) =
                    (Mode::Adrift(Some(self.mind.turns[walker.next].position)), now);
                Some(controls.jumping(true))
            }
            None => {
                self.mind.mode = Mode::Adrift(None);
                None
            }
        }
    }

    fn dodge(&self, mut controls: Controls, turn: Site) -> Controls {
        let (physics, player) = (&self.stage.physics, &self.mind.player);
        if self.mind.crowd.is_empty() || !player.is_grounded() || player.is_swimming() {
            return controls;
        }
        let way = (turn.position.xy(), self.mind.filter.unsafe_areas());
        match crowd::dodge(&self.mind.crowd, self.stage.data, physics, player, way) {
            Some(Dodge::Towards(to)) => {
                controls.wish = control::run(physics, player, to, self.mind.share)
            }
            Some(Dodge::Hop) => controls.jump = !player.jump_held,
            None => {}
        }
        controls
    }

    /// Whether a traversal, begun now, would do as well as from rest at its start. One that has
    /// been `waited` for long enough is begun whatever the model says.
    fn may_begin(&mut self, id: u32, waited: f32) -> bool {
        let (orders, now) = (&self.stage.data.traversals[id as usize], self.game.time());
        let distance = orders.from.position.distance(self.mind.player.position);
        let has_movers = !self.stage.data.scene.movers.is_empty();
        if orders.kind() == TraversalKind::Custom {
            return distance < 4.0 || waited > STALL / 2.0;
        }
        let period = if waited > STALL { 4.0 * TRY_PERIOD } else { TRY_PERIOD };
        let can_steer = self.mind.player.is_grounded()
            || self.mind.player.is_swimming()
            || self.mind.player.ladder.is_some();
        if distance > APPROACH || now - self.mind.tried_at < period.into() || !can_steer {
            return false;
        }
        self.mind.tried_at = now;
        let allowed = orders.seconds
            + distance / self.stage.physics.run_speed(self.mind.player.stance)
            + 0.25;
        let is_good = |outcome: Outcome| {
            outcome.damage <= orders.damage + 1.0 && (outcome.seconds <= allowed || waited > 0.2)
        };
        // The first moment at which it works is the one at which it only just does.
        let slips = if waited > 0.2 { &SLIPS[..1] } else { &SLIPS };
        slips.iter().all(|slip| {
            let mut game = has_movers.then(|| self.game.clone());
            let (orders, player) = slip.applied(orders, &self.stage, self.mind.player);
            self.stage.rehearse(&orders, game.as_mut(), player, |_, _, _| ()).is_some_and(is_good)
        }) || waited > if has_movers { PATIENCE } else { STALL }
    }
}
