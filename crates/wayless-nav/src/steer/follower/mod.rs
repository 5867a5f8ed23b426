//! Follows a route, and plans again when knocked off it.

mod changes;
mod flying;
mod vitals;
mod walking;

use glam::{Vec3, Vec3Swizzles};
use wayless_world::{Controls, Events, Game, Ground, Player, Stance};

pub(crate) use changes::Resting;

use super::control::leeway;
use super::crowd::Neighbour;
use super::pilot::Pilot;
use super::rehearsal::Stage;
use super::walker::{self, Walker};
use super::{Command, Observation, Progress, control};
use crate::data::{NONE, Site, Style, Traversal};
use crate::route::{Goal, Step};
use crate::{End, Filter, Nav, Query, Route, RouteError, Target, TraversalKind};

/// The longest wait for a mover to come round.
const PATIENCE: f32 = 20.0;
/// A walk that gets nowhere for this long is planned again.
const STALL: f32 = 1.5;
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
    spare: Vec<Step>,
    /// The ends of the traversal that it last began.
    flight: [Site; 2],
    /// How far the goal has moved since it planned.
    drift: f32,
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
    /// What the game last said its health is, less the damage since.
    health: Option<f64>,
    /// The game time at which it next asks whether it can bear the rest of its route.
    doubt_at: f64,
    /// Whether the route, and the walk at hand, cross a hazard.
    route_wades: bool,
    wades: bool,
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
            spare: Vec::new(),
            flight: [Site::afloat(player.position); 2],
            drift: 0.0,
            mode: Mode::Adrift(None),
            share: 1.0,
            governed_at: f64::MIN,
            tried_at: f64::MIN,
            mark: (player.position, 0.0),
            suspect: NONE,
            stalled_at: Vec3::MAX,
            plans: 0,
            health: None,
            doubt_at: f64::MAX,
            route_wades: false,
            wades: false,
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
        self.mind.filter.health = self.mind.health.unwrap_or(filter.health);
        self.set_air(filter.air.min(self.air()));
        self.mind.player.team = filter.team;
        self.mind.progress = Progress::Going;
        self.mind.mark = (self.mind.player.position, self.game.time());
        self.plan_after_flight()?;
        Ok(self.query.last_route())
    }

    fn plan_after_flight(&mut self) -> Result<(), RouteError> {
        let flight = self.mind.mode;
        let (progress, mut planned) = (self.mind.progress, self.plan());
        if let Mode::Fly(..) = flight {
            // What lies under a flight may lead nowhere.
            if planned.is_err() {
                self.mind.progress = progress;
                planned = self.plan_from(Ok(self.mind.flight[1]));
            }
            self.mind.mode = flight;
            self.mind.steps.clear();
        }
        planned
    }

    /// Gives up the goal, but sees a traversal through.
    pub(crate) fn halt(&mut self) {
        self.mind.progress = Progress::Idle;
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
        (self.mind.events, self.mind.health) = (Events::default(), None);
        self.mind.player.timers.submerged = 0.0;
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
        self.obey(controls, carried)
    }

    /// In place of [`Follower::steer`], for a tick in which the caller moves the agent itself. Any
    /// route is planned again afterwards.
    pub fn overrule(&mut self, agent: &Observation, command: &Command) {
        self.correct(agent);
        (self.mind.mode, self.mind.mark) =
            (Mode::Adrift(None), (self.mind.player.position, self.game.time()));
        self.obey(command.controls(&self.stage.data.header.frame), None);
    }

    /// Its model of the game, and of the agent in it, in local coordinates.
    pub fn model(&self) -> (&Game<'a>, &Player) {
        (&self.game, &self.mind.player)
    }

    /// Runs the model on.
    fn obey(&mut self, controls: Controls, carried: Option<Vec3>) -> Command {
        let nav = self.query.nav;
        self.mind.events = self.game.tick(&mut self.mind.player, &controls);
        match carried {
            Some(position) => self.mind.player = self.game.place(position),
            None => self.suffer(self.mind.events.damage.into()),
        }
        let carry_to = carried.map(|position| nav.to_map(position, Stance::Standing));
        Command { carry_to, ..Command::of(&controls, &nav.data.header.frame) }
    }

    /// Tells it where the agent is now, for a route that is planned before the tick is steered.
    pub fn correct(&mut self, agent: &Observation) {
        let (position, velocity) = agent.to_local(self.query.nav);
        if !(position + velocity).is_finite() {
            return;
        }
        if position.distance(self.mind.player.position) > leeway(&self.stage.physics) {
            let submerged = self.mind.player.timers.submerged;
            self.mind.player = self.game.place(position);
            self.mind.player.team = self.mind.filter.team;
            self.mind.player.timers.submerged = submerged;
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
                // Only an `Agent` rides objects.
                Mode::Fly(_, id) if self.orders(id).style.contains(Style::DOCK) => {
                    Some(Controls::default())
                }
                Mode::Fly(pilot, id) => self.fly(pilot, id),
                // One who sank would drown.
                _ if matches!(self.mind.progress, Progress::Lost(_))
                    && self.mind.player.is_swimming() =>
                {
                    Some(Controls::default().rising(1.0))
                }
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
        let player = &self.mind.player;
        let is_held_up = matches!(player.ground, Ground::Mover(_));
        let beside = is_held_up.then(|| self.stage.data.footing_of_player(player)).flatten();
        let position = beside.map_or(player.position, |footing| footing.position());
        let start = self.query.site_at(position, &self.mind.filter);
        self.plan_from(start.ok_or(RouteError::OffMap(End::Start)))
    }

    fn plan_from(&mut self, start: Result<Site, RouteError>) -> Result<(), RouteError> {
        (self.mind.plans, self.mind.drift) = (self.mind.plans + 1, 0.0);
        (self.mind.mode, self.mind.filter.air) = (Mode::Adrift(None), self.air());
        if start.is_ok_and(|start| {
            !self.mind.filter.snags.is_empty()
                && self.query.between(start, self.mind.goal, &self.mind.filter).is_err()
        }) {
            self.mind.filter.snags.clear();
        }
        let route =
            start.and_then(|start| self.query.between(start, self.mind.goal, &self.mind.filter));
        let route = route.inspect_err(|&error| self.mind.progress = Progress::Lost(error))?;
        self.mind.route_wades = route.wades;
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
        let (data, mut at) = (self.stage.data, start);
        let wades =
            |&turn: &Site| Step::straight(turn).wades(data, std::mem::replace(&mut at, turn));
        self.mind.wades = self.mind.route_wades && self.mind.turns.iter().any(wades);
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
            return self.plan_again().is_err().then(Controls::default);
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
}
