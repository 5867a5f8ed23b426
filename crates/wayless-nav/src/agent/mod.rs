//! One agent: its goal, its route, and the controls that follow that route tick by tick.

mod changes;
mod clearing;
mod dodge;
mod flying;
mod governor;
mod interface;
mod keys;
mod ladders;
mod logic;
mod manner;
mod model;
mod pawn;
mod planning;
mod report;
mod riding;
mod sighting;
mod slip;
mod trip;
mod tuning;
mod vitals;
pub(crate) mod voyage;
mod walker;
mod walking;

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_core::data::{Manoeuvre, NONE, Site};
use wayless_core::pilot::{Pilot, control};
use wayless_core::route::{Goal, Itinerary, Router};
use wayless_world::{Controls, Events, Game, GameState, LogicState, Player, Scratch};

pub use interface::{Command, Observation, Progress, Stuck};
pub use keys::{Buttons, Keys};
pub use manner::Manner;
pub use pawn::Pawn;
pub use sighting::MoverState;
pub use trip::{Ending, Trip};

use crate::{Change, Filter, Nav, ObjectId, Route, Target, TraversalKind};
use changes::Retry;
use dodge::Neighbour;
use model::Setting;
use report::Headway;
use tuning::{ARRIVAL, STALL};
use voyage::{Passage, Voyage};
use walker::Walker;

/// A change of mode costs no tick. So many in one tick would be going round in circles.
const MOST_MODES: usize = 4;
/// One who moves at less than this share of a run, though on no floor, is wedged somewhere.
const WEDGED: f32 = 0.16;

/// Steers one agent to its goal: it turns a route into controls, tick by tick.
///
/// It keeps its own model of the game, and tries each jump and each speed there before it commits
/// to them. The model is put right whenever the game disagrees.
///
/// Give every call the same [`Nav`] or [`World`](crate::World). In a world it learns at its next tick
/// of any change that touches its route, and plans again. It rides objects from dock to dock.
///
/// ```no_run
/// use wayless_nav::{Agent, Filter, Nav, Pawn, Progress};
///
/// let nav = Nav::load("arena.wnav")?;
/// let mut pawn = Pawn::new(&nav, nav.place("spawn")?.origin);
/// let mut agent = Agent::new(&nav, &pawn.observe(&nav));
/// agent.go_to(&nav, nav.place("weapon_railgun")?, &Filter::default())?;
/// while agent.progress() == Progress::Going {
///     pawn.tick(&nav, &agent.steer(&nav, &pawn.observe(&nav)));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Agent {
    // Its model of the game.
    game: GameState,
    player: Player,
    events: Events,
    scratch: Scratch,
    tick: Option<f32>,
    others: Vec<Neighbour>,
    /// What the game last said its health is, less the damage since.
    health: Option<f64>,

    /// The state that its model's logic settles in, and the revision of that logic.
    settled: Option<(Arc<LogicState>, u32)>,

    // Its goal.
    /// As the caller gave it, with the object in whose frame it is.
    target: Option<(Option<ObjectId>, Target)>,
    /// Where its route ends: there, at a dock, or as near as it can get.
    goal: Goal,
    filter: Filter,
    /// How many of the filter's forbidden traversals are the caller's. The rest have failed.
    callers: usize,
    progress: Progress,
    spoiler: Option<Change>,
    retry: Retry,

    // Its route.
    router: Router,
    /// While a search is under way, the level as it was when that began.
    planning: Option<Nav>,
    plans: u32,
    /// Whether the last of them found a route.
    has_route: bool,
    /// What is left of it.
    way: Itinerary,
    /// The ends of the traversal that it last began.
    flight: [Site; 2],
    voyage: Option<Voyage>,
    /// Itself in an object's frame, while it walks across that.
    aboard: Option<Box<Agent>>,

    // Its steering.
    /// In local units.
    manner: Manner,
    /// The velocity that a crowd advises for this tick.
    pub(crate) advice: Option<Vec2>,
    headway: Headway,
    /// Whether the game carries out the traversal that it last began.
    is_in_other_hands: bool,
    mode: Mode,
    /// Of the top speed.
    share: f32,
    /// Whether the walk at hand crosses a hazard.
    wades: bool,
    /// The game times at which it last chose a speed, and last tried a traversal in its model.
    governed_at: f64,
    tried_at: f64,
    /// The game time at which it last waited with a signal on its way.
    expected_at: f64,
    /// The game time at which it next asks whether it can bear the rest of its route.
    doubt_at: f64,
    /// Where it last was a stride away, and when.
    mark: (Vec3, f64),
    /// The traversal that last failed.
    suspect: u32,
    /// Where its walk last stalled.
    stalled_at: Vec3,
    retreat: Option<clearing::Retreat>,
}

#[derive(Clone, Copy)]
enum Mode {
    /// It needs a plan, as soon as it stands or swims. Until then it makes for the point.
    Adrift(Option<Vec3>),
    Walk(Walker),
    Fly(Pilot, u32),
}

impl Agent {
    /// An agent with no goal, in a game that has just begun.
    pub fn new(nav: &Nav, agent: &Observation) -> Self {
        let game = Game::new(nav.physics());
        let player = game.place(nav.to_local(agent.position, agent.stance));
        let (here, mut way) = (Site::afloat(player.position), Itinerary::default());
        way.revision = nav.data.revision();
        Self {
            game: game.into_state(),
            player,
            events: Events::default(),
            scratch: Scratch::default(),
            tick: None,
            others: Vec::new(),
            health: None,
            settled: None,
            target: None,
            goal: Goal::Site(here),
            filter: Filter::default(),
            callers: 0,
            progress: Progress::Idle,
            spoiler: None,
            retry: Retry::default(),
            router: Router::default(),
            planning: None,
            plans: 0,
            has_route: false,
            way,
            flight: [here; 2],
            voyage: None,
            aboard: None,
            manner: Manner::local(&nav.data.header),
            advice: None,
            headway: Headway::default(),
            is_in_other_hands: false,
            mode: Mode::Adrift(None),
            share: 1.0,
            wades: false,
            governed_at: f64::MIN,
            tried_at: f64::MIN,
            expected_at: 0.0,
            doubt_at: f64::MAX,
            mark: (player.position, 0.0),
            suspect: NONE,
            stalled_at: Vec3::MAX,
            retreat: None,
        }
    }

    /// How it is getting on.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// The route over the level that it last planned in full, unless that plan failed.
    pub fn route(&self) -> Option<&Route> {
        self.has_route.then(|| self.router.last())
    }

    /// Whether its search has run out of [`Filter::budget`], and goes on in the next tick.
    pub fn is_planning(&self) -> bool {
        self.planning.is_some()
    }

    /// How many routes over the level it has planned.
    pub fn plans(&self) -> u32 {
        self.plans
    }

    /// The change that last touched its route to this goal. If it is lost, that is why.
    pub fn spoiler(&self) -> Option<Change> {
        self.spoiler
    }

    /// Whether it is in the middle of a traversal or a ride, which it finishes even after arriving.
    pub fn is_traversing(&self) -> bool {
        matches!(self.mode, Mode::Fly(..)) || self.voyage.is_some_and(|it| it.is_under_way())
    }

    /// Says where the other players are, in place of those it knew of. Walks go round them.
    pub fn avoid(&mut self, nav: &Nav, others: impl IntoIterator<Item = Observation>) {
        self.others.clear();
        self.others.extend(others.into_iter().map(|other| {
            let (position, velocity) = other.to_local(nav);
            Neighbour { position, velocity }
        }));
    }

    /// Takes the speed, the stopping distance and the traversals to hand over from `manner`. The rest
    /// is up to the game's physics, and to [a crowd](crate::Crowd::steer).
    pub fn set_manner(&mut self, nav: &Nav, manner: &Manner) {
        self.manner = manner.scaled(nav.frame().scale());
        self.manner.is_advised = false;
    }

    /// Whether the game must now carry out its [leg](Agent::leg), and then [hand it back](Agent::hand_back).
    pub fn is_handed_over(&self) -> bool {
        matches!(self.mode, Mode::Fly(..)) && self.is_in_other_hands
    }

    /// Ends the traversal that it has been handed over for. It goes on from wherever it is next seen.
    pub fn hand_back(&mut self) {
        if self.is_handed_over() {
            self.mode = Mode::Adrift(None);
            self.mark_here();
        }
    }

    /// Gives up the goal and any traversal or ride under way, as after a death.
    pub fn forget(&mut self, nav: &Nav) {
        (self.target, self.voyage, self.way.revision) = (None, None, nav.data.revision());
        (self.progress, self.mode) = (Progress::Idle, Mode::Adrift(None));
        (self.events, self.health, self.planning) = (Events::default(), None, None);
        self.player.timers.submerged = 0.0;
    }

    /// What to do in the next tick. Call it once a tick.
    ///
    /// On an object, `agent`'s velocity is its own, without the object's. An agent that an obstacle
    /// has come down on is led out with [`Command::carry_to`].
    pub fn steer(&mut self, nav: &Nav, agent: &Observation) -> Command {
        let (at, was_planning) = (&self.setting(nav), self.is_planning());
        self.see(at, agent);
        self.catch_up(at);
        if let Some(command) = self.squeeze_out(at) {
            return command;
        }
        self.heed_logic(at);
        self.try_again(at);
        if was_planning {
            self.think(at);
        }
        if let Some(command) = self.sail(at) {
            return command;
        }
        if self.progress == Progress::Going && self.has_arrived(at) {
            match &mut self.voyage {
                Some(voyage) => voyage.passage = Passage::Wait,
                None => self.progress = Progress::Arrived,
            }
        }
        let (controls, carried) = self.decide(at);
        self.note_headway(at);
        self.advice = None;
        self.obey(at, controls, carried)
    }

    /// In place of [`Agent::steer`], for a tick in which the caller moves the agent itself. Any route
    /// is planned again afterwards.
    pub fn overrule(&mut self, nav: &Nav, agent: &Observation, command: &Command) {
        let at = &self.setting(nav);
        self.see(at, agent);
        (self.mode, self.planning) = (Mode::Adrift(None), None);
        self.mark_here();
        self.obey(at, command.controls(nav.frame()), None);
    }

    fn mark_here(&mut self) {
        self.mark = (self.player.position, self.game.time());
    }

    fn has_arrived(&self, at: &Setting) -> bool {
        let is_last_walk = matches!(self.mode, Mode::Walk(_))
            && self.voyage.is_none()
            && self.way.walk().len() == self.way.steps.len();
        if self.manner.stopping_distance > 0.0
            && is_last_walk
            && f64::from(self.length_left()) < self.manner.stopping_distance
        {
            return true;
        }
        match self.goal {
            Goal::Place(place) => at.data.touches(place, &at.physics, &self.player),
            Goal::Site(site) => {
                let (way, physics) = (site.position - self.player.position, &at.physics);
                way.xy().length() < ARRIVAL.of(physics) && way.z.abs() <= control::leeway(physics)
            }
        }
    }

    /// The controls, and where a traversal of the user's own carries the player.
    fn decide(&mut self, at: &Setting) -> (Controls, Option<Vec3>) {
        for _ in 0..MOST_MODES {
            let controls = match self.mode {
                Mode::Fly(..) if self.is_in_other_hands => Some(Controls::default()),
                // A flight is seen through even after arriving, so as to land well.
                Mode::Fly(pilot, id) if at.orders(id).kind == TraversalKind::Custom => {
                    return self.be_carried(at, pilot, id);
                }
                Mode::Fly(_, id) if at.orders(id).manoeuvre == Manoeuvre::Voyage => {
                    (self.voyage, self.mode) =
                        (at.nav.ride(id).map(Voyage::between), Mode::Adrift(None));
                    Some(Controls::default())
                }
                Mode::Fly(pilot, id) => self.fly(at, pilot, id),
                // One who sank would drown.
                _ if matches!(self.progress, Progress::Lost(_)) && self.player.is_swimming() => {
                    Some(Controls::default().rising(1.0))
                }
                _ if self.progress != Progress::Going || self.is_planning() => {
                    Some(Controls::towards(self.wish_for(at, self.advice.unwrap_or_default())))
                }
                Mode::Adrift(towards) => self.drift(at, towards),
                Mode::Walk(walker) => self.walk(at, walker),
            };
            if let Some(controls) = controls {
                return (controls, None);
            }
        }
        (Controls::default(), None)
    }

    fn drift(&mut self, at: &Setting, towards: Option<Vec3>) -> Option<Controls> {
        let (physics, player) = (&at.physics, &self.player);
        let is_wedged = self.game.time() - self.mark.1 > f64::from(STALL)
            && player.velocity.length() < WEDGED * physics.run_speed(player.stance);
        if self.can_steer() || is_wedged {
            return self.plan_again(at).is_err().then(Controls::default);
        }
        let seconds = |to: Vec3| control::time_to_height(physics, player, to.z, false);
        let wish = towards.map(|to| control::fly(physics, player, to.xy(), seconds(to)));
        Some(Controls::towards(wish.unwrap_or_default()))
    }

    /// The wish that brings its velocity to `velocity`.
    fn wish_for(&self, at: &Setting, velocity: Vec2) -> Vec2 {
        let (physics, player, here) = (&at.physics, &self.player, self.player.position.xy());
        match velocity.length() / physics.run_speed(player.stance) {
            0.0 => control::stop_at(physics, player, here, 0.0),
            share => control::run(physics, player, here + velocity, share.min(1.0)),
        }
    }

    fn can_steer(&self) -> bool {
        self.player.is_grounded() || self.player.is_swimming() || self.player.ladder.is_some()
    }
}
