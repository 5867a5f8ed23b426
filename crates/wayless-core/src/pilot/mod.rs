//! Flies one traversal. The builder proves a traversal with the very pilot that later flies it.

pub mod control;
mod deeds;
mod hopping;
mod leap;
mod proof;
mod rehearsal;

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_world::{Controls, Events, GameState, Ground, Physics, Player, Stance};

pub use leap::{Leaper, Leaps, heading};
pub use proof::Flight;
pub use rehearsal::{Outcome, Stage, path_of};

use crate::data::{Air, Area, Data, Launch, Manoeuvre, RunUp, Traversal, TraversalKind};
use crate::floor::Footing;
use crate::tuning::{APART, LIFT, MOMENT, NEAR, START_UP, STOREY};

/// The longest that a mover is waited for.
const LONGEST_WAIT: f32 = 6.0;
/// A traversal has failed once it has taken this many times as long as it should.
const OVERTIME: f32 = 1.5;
/// One who moves at less than this share of a run is standing still.
const STILL: f32 = 1.0 / 64.0;
/// It is stuck after standing still for so many seconds. The top of a jump takes less.
const STUCK: f32 = 0.6;
/// A jump is pressed this many ticks before an edge, since one tick late is a fall.
const LEAD: f32 = 1.25;
/// It is pressed earlier on a mover, whose edge moves too.
const DECK_LEAD: f32 = 2.0;
/// One who falls this many steps below its aim has missed it.
const MISSED: f32 = 4.0;
/// A mover is level with the floor within this share of a step, though it may be moving on.
const LEVEL: f32 = 0.25;

/// How far a [`Pilot`] has got. It passes over the phases that its orders do not need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// For its mover to come.
    #[default]
    Wait,
    /// To its take-off.
    Run,
    /// To the point of its manoeuvre.
    Via,
    /// Until its mover is where it gets off.
    Ride,
    /// To its place.
    Touch,
    /// To where it lands.
    Aim,
    /// It has landed there.
    Done,
    /// It will not.
    Failed,
}

/// Gives the controls of one traversal, by feedback from each tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pilot {
    /// How far it has got.
    pub phase: Phase,
    /// Since it began.
    pub seconds: f32,
    /// Whether it has given any controls yet.
    pub has_begun: bool,
    /// Whether it has touched its place, or has none.
    pub has_touched: bool,
    /// Whether it has done its deed.
    has_done: bool,
    /// How many times it has been thrown or teleported, and by what in the last tick.
    pub throws: u32,
    thrower: Option<u32>,
    /// The mover that it is hopping to.
    stone: Option<u32>,
    /// Whether it has been off the floor, or through a trigger.
    has_left: bool,
    is_blocked: bool,
    /// The time for which it has hardly moved.
    idle: f32,
    /// The same, with nothing to wait for.
    stalled: f32,
}

impl Pilot {
    /// One that is about to begin.
    pub fn new(orders: &Traversal) -> Self {
        let mut pilot = Self { has_touched: orders.touch.is_none(), ..Self::default() };
        if !orders.rides() {
            pilot.advance(orders);
        }
        pilot
    }

    fn advance(&mut self, orders: &Traversal) {
        let phases = [
            (Phase::Run, orders.run_up.is_some()),
            (Phase::Via, orders.via().is_some()),
            (Phase::Ride, orders.rides()),
            (Phase::Touch, !self.has_touched),
        ];
        let next = phases.into_iter().find(|&(phase, is_needed)| is_needed && phase > self.phase);
        self.phase = next.map_or(Phase::Aim, |(phase, _)| phase);
    }

    /// Without a `game`, there are no movers.
    pub fn controls(
        &mut self,
        orders: &Traversal,
        physics: &Physics,
        game: Option<&GameState>,
        player: &Player,
    ) -> Controls {
        let via = orders.via().unwrap_or_default()
            + if orders.rides() { offset(orders, game) } else { Vec3::ZERO };
        let stay_at =
            |point: Vec3| Controls::towards(control::stop_at(physics, player, point.xy(), 1.0));
        let seek = |target| self.seek(target, orders, physics, player);
        let mut controls = match self.phase {
            Phase::Wait => stay_at(orders.from.position),
            Phase::Run => self.run_up(orders, physics, player),
            Phase::Via if self.throws > 0 => Controls::default(),
            Phase::Via if orders.shoots_from_afar() && player.is_swimming() => {
                seek(orders.from.position)
            }
            Phase::Via if orders.shoots_from_afar() => stay_at(orders.from.position),
            Phase::Via => seek(via),
            Phase::Ride => match orders.manoeuvre {
                Manoeuvre::Ride { switch: Some(point), .. }
                    if !self.has_done && !orders.shoots() =>
                {
                    seek(point)
                }
                _ => stay_at(via),
            },
            Phase::Touch => seek(orders.touch.map_or(via, |it| it.point)),
            _ if orders.air == Air::Hopping && !player.is_swimming() => game
                .map(|game| self.hop(orders.to.position, (physics, game), player))
                .unwrap_or_default(),
            _ if orders.air != Air::Exploring => seek(orders.to.position),
            // It goes over the edge, and then lets the game take its course.
            _ if self.has_left || !player.is_grounded() => Controls::default(),
            _ => Controls::towards(run_on(orders, physics, player)),
        };
        if self.phase == Phase::Aim
            && let Manoeuvre::Ride { mover, leaps_off: true, .. } = orders.manoeuvre
            && player.ground == Ground::Mover(mover.index)
        {
            let ahead = player.position - offset(orders, game)
                + player.velocity * physics.tick_length() * DECK_LEAD;
            let deck = &physics.scene().movers[mover.index as usize].body;
            controls.jump = !deck.holds(ahead - Vec3::Z * LIFT, player.stance) || self.is_blocked;
        }
        if let Some(game) = game {
            self.use_hands(orders, (physics, game), player, &mut controls);
        }
        self.has_begun = true;
        let tucks = orders.tucks && self.phase > Phase::Run;
        controls.crouching((tucks || orders.crouches) && !controls.jump)
    }

    fn run_up(&mut self, orders: &Traversal, physics: &Physics, player: &Player) -> Controls {
        let Some(RunUp { takeoff, edge, launch }) = orders.run_up else {
            return Controls::default();
        };
        let (position, takeoff, line) = (player.position.xy(), takeoff.xy(), orders.heading());
        // Aiming beyond the take-off brings the run on to its line.
        let ahead = takeoff + line * (0.5 * line.dot(position - takeoff) + NEAR.of(physics));
        let mut controls = Controls::towards(control::run(physics, player, ahead, orders.speed));
        let next = position + player.velocity.xy() * physics.tick_length() * LEAD;
        if edge.dot(next - takeoff) >= 0.0 {
            controls.jump = launch != Launch::Step;
            controls.rocket = (launch == Launch::Rocket).then_some(Vec3::NEG_Z);
            self.advance(orders);
        }
        controls
    }

    fn seek(&self, aim: Vec3, orders: &Traversal, physics: &Physics, player: &Player) -> Controls {
        let is_last = self.phase >= Phase::Aim;
        if let Some(ladder) = player.ladder.filter(|_| orders.kind == TraversalKind::Ladder) {
            return control::climb(physics, player, ladder, aim);
        }
        if player.is_swimming() && is_last && !orders.to.is_afloat() {
            let hops = matches!(orders.manoeuvre, Manoeuvre::Surface { hops: true, .. });
            return control::swim_ashore(physics, player, aim, self.is_blocked).jumping(hops);
        }
        if player.is_swimming() {
            return control::swim(physics, player, aim);
        }
        // One who has slipped off a ladder, high above its foot, takes hold again.
        if let Manoeuvre::Climb { rung } = orders.manoeuvre
            && is_last
            && !player.is_grounded()
            && player.position.z - aim.z > physics.safe_fall_height()
        {
            return Controls::towards((rung - player.position).xy().normalize_or_zero());
        }
        // Until it has dropped, the aim may lie behind the edge or right under it.
        let is_leaving = !self.has_left && orders.run_up.is_some() && orders.via().is_none();
        let is_under = player.position.z < aim.z;
        let coasts = is_last && orders.air == Air::Free
            || orders.air == Air::Coasting && player.velocity.z > 0.0 && is_under;
        Controls::towards(if player.is_grounded() && is_leaving {
            run_on(orders, physics, player)
        } else if player.is_grounded() {
            control::run(physics, player, aim.xy(), if self.has_left { 1.0 } else { orders.speed })
        } else if player.timers.water_exit > 0.0 || self.is_blocked && is_under && !coasts {
            (aim - player.position).xy().normalize_or_zero()
        } else if coasts {
            Vec2::ZERO
        } else {
            let early = !is_last && !orders.touch.is_some_and(|touch| touch.is_late);
            let seconds = control::time_to_height(physics, player, aim.z, early);
            control::fly(physics, player, aim.xy(), seconds)
        })
    }

    /// Takes in the tick that has just passed.
    pub fn observe(
        &mut self,
        orders: &Traversal,
        (data, physics): (&Data, &Physics),
        game: Option<&GameState>,
        player: &Player,
        events: &Events,
    ) {
        let tick = physics.tick_length();
        let fired = events.teleported.or(events.pushed);
        self.seconds += tick;
        self.throws += u32::from(fired.is_some() && fired != self.thrower);
        self.thrower = fired;
        self.is_blocked = events.blocked.is_some();
        self.has_left |=
            player.ground != Ground::World && self.phase > Phase::Run || fired.is_some();
        let is_still = player.velocity.length() < STILL * physics.run_speed(Stance::Standing);
        self.idle = if is_still { self.idle + tick } else { 0.0 };
        let strays = fired.is_some() && orders.trigger().is_none() && orders.air != Air::Exploring;
        self.has_done =
            self.has_done || game.is_some_and(|game| deeds::is_done(orders, physics, game));
        let is_at_a_wall = self.is_blocked
            && events.touched.is_none()
            && player.ground == Ground::World
            && orders.air != Air::Hopping;
        let may_wait = (orders.needs_game() || events.touched.is_some())
            && !is_at_a_wall
            && game.is_none_or(|game| game.is_astir(orders.mover(), events.touched));
        self.stalled = if may_wait || !is_still { 0.0 } else { self.stalled + tick };
        let grace = if orders.mover().is_none() { 2.0 * START_UP } else { LONGEST_WAIT };
        let is_late = self.seconds > orders.own_seconds() * OVERTIME + grace;
        let is_harmed = events.in_hazard || events.stuck || events.crushed;
        self.has_touched = self.has_touched || data.touches(orders.place(), physics, player);
        if is_harmed || strays || is_late || self.stalled > STUCK {
            self.phase = Phase::Failed;
            return;
        }
        if self.has_touched && data.is_exit(orders.place()) {
            self.phase = Phase::Done;
            return;
        }
        let is_at = |stop: Vec3| is_docked(offset(orders, game) - stop, physics);
        let is_through = match (self.phase, orders.manoeuvre) {
            (Phase::Wait, Manoeuvre::Ride { offsets, .. }) => is_at(offsets[0]),
            (Phase::Ride, Manoeuvre::Ride { offsets, .. }) => self.has_touched && is_at(offsets[1]),
            (Phase::Run, _) => fired.is_some(),
            (Phase::Via, Manoeuvre::Ride { mover, .. }) => {
                // A deck that is level with the floor, or sunk in it, comes up under the feet.
                let over =
                    player.position - orders.via().unwrap_or_default() - offset(orders, game);
                player.ground == Ground::Mover(mover.index)
                    || player.is_grounded()
                        && over.xy().length() < NEAR.of(physics)
                        && (0.0..STOREY).contains(&(over.z + LIFT))
            }
            (Phase::Via, Manoeuvre::Press(_)) => self.has_done,
            (Phase::Via, Manoeuvre::Throw { chain, .. }) => self.throws > chain,
            (Phase::Via, Manoeuvre::Climb { .. }) => player.ladder.is_some(),
            (Phase::Via, Manoeuvre::Surface { surface, .. }) => {
                player.position.distance(surface) < NEAR.of(physics) || events.left_water
            }
            (Phase::Touch, _) => self.has_touched,
            _ => return self.try_to_end(orders, data, physics, player),
        };
        if self.phase == Phase::Ride
            && player.ground == Ground::World
            && self.idle > STUCK
            && self.has_left
        {
            self.phase = Phase::Failed;
        } else if is_through {
            let was_running = self.phase == Phase::Run;
            self.advance(orders);
            let is_chain = matches!(orders.manoeuvre, Manoeuvre::Throw { chain: 1.., .. });
            if was_running && self.phase == Phase::Via && !is_chain {
                self.advance(orders);
            }
        }
    }

    fn try_to_end(&mut self, orders: &Traversal, data: &Data, physics: &Physics, player: &Player) {
        // A mover that is no higher than a step is part of the floor, unless one has yet to get off it.
        let is_aboard = orders.rides() && orders.mover().map(Ground::Mover) == Some(player.ground);
        let is_standing = player.is_grounded() && !is_aboard;
        let distance = player.position.distance(orders.to.position);
        let is_done = if orders.air == Air::Exploring {
            self.has_left
                && (player.is_swimming()
                    || is_standing && player.timers.skid == 0.0 && data.is_safe(player.position))
        } else if orders.to.is_afloat() {
            player.is_swimming() && distance < 2.0 * NEAR.of(physics)
        } else if player.is_swimming() {
            distance < APART.of(physics) && data.walks_to(player.position, orders.to, Area::UNSAFE)
        } else {
            // What holds it up may be no floor, and have that of its aim far below.
            let is_there = |footing: Footing| {
                player.position.z - footing.height <= 2.0 * control::leeway(physics)
                    && data.sees(footing, orders.to, Area::UNSAFE)
            };
            is_standing && data.footing_below(player.position, Area::UNSAFE).is_some_and(is_there)
        };
        let lowest = if orders.air == Air::Hopping {
            orders.from.position.z.min(orders.to.position.z) - 2.0 * STOREY
        } else {
            orders.to.position.z
        };
        let is_lost = player.velocity.z < 0.0
            && player.position.z < lowest - MISSED * control::leeway(physics)
            && !(orders.mover().is_some() && player.is_grounded()
                || player.is_swimming()
                || player.ladder.is_some()
                || orders.to.is_afloat()
                || matches!(orders.air, Air::Exploring | Air::Free));
        if is_done {
            self.phase = Phase::Done;
        } else if is_lost {
            self.phase = Phase::Failed;
        }
    }
}

impl Traversal {
    /// The direction of the run-up.
    fn heading(&self) -> Vec2 {
        let along = |it: RunUp| (it.takeoff - self.from.position).xy().normalize_or(it.edge);
        self.run_up.map(along).unwrap_or_default()
    }
}

/// The wish that goes on along the line of the run-up.
fn run_on(orders: &Traversal, physics: &Physics, player: &Player) -> Vec2 {
    let ahead = orders.heading() * (2.0 * MOMENT * physics.run_speed(Stance::Standing));
    control::run(physics, player, player.position.xy() + ahead, orders.speed)
}

fn offset(orders: &Traversal, game: Option<&GameState>) -> Vec3 {
    game.and_then(|game| *game.offsets().get(orders.mover()? as usize)?).unwrap_or_default()
}

/// Whether a mover that is `way` from where one gets on or off is near enough.
pub fn is_docked(way: Vec3, physics: &Physics) -> bool {
    way.z.abs() <= LEVEL * control::leeway(physics) && way.xy().length() <= NEAR.of(physics)
}
