//! Flies one traversal. The builder proves a traversal with the very pilot that later flies it.

pub mod control;
mod leap;
mod proof;
mod rehearsal;

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_world::{Controls, Events, GameState, Ground, Physics, Player};

pub use leap::{Leaper, heading};
pub use proof::Flight;
pub use rehearsal::{Outcome, Stage, path_of};

use crate::data::{Air, Area, Data, Launch, Manoeuvre, Press, RunUp, Traversal, TraversalKind};
use crate::floor::Footing;

/// How near a point in the air or the water counts as there.
const NEAR: f32 = 12.0;
/// The longest that a mover is waited for.
const LONGEST_WAIT: f32 = 6.0;

/// How far a [`Pilot`] has got. It passes over the phases that its orders do not need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// For its mover to come.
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
#[derive(Clone, Copy, Debug)]
pub struct Pilot {
    /// How far it has got.
    pub phase: Phase,
    /// Since it began.
    pub seconds: f32,
    /// Whether it has given any controls yet.
    pub has_begun: bool,
    /// Whether it has touched its place, or has none.
    pub has_touched: bool,
    /// How many times it has been thrown or teleported, and by what in the last tick.
    pub throws: u32,
    thrower: Option<u32>,
    /// Whether it has been off the floor, or through a trigger.
    has_left: bool,
    is_blocked: bool,
    /// The time for which it has hardly moved.
    idle: f32,
}

impl Pilot {
    /// One that is about to begin.
    pub fn new(orders: &Traversal) -> Self {
        let mut pilot = Self {
            phase: Phase::Wait,
            seconds: 0.0,
            has_begun: false,
            throws: 0,
            thrower: None,
            has_touched: orders.touch.is_none(),
            has_left: false,
            is_blocked: false,
            idle: 0.0,
        };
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
        let mut controls = match self.phase {
            Phase::Wait => stay_at(orders.from.position),
            Phase::Run => self.run_up(orders, physics, player),
            Phase::Via if self.throws > 0 => Controls::default(),
            Phase::Via => self.head_for(via, orders, physics, player),
            Phase::Ride => stay_at(via),
            Phase::Touch => {
                self.head_for(orders.touch.map_or(via, |it| it.point), orders, physics, player)
            }
            _ if orders.air == Air::Exploring => explore(orders, physics, player, self.has_left),
            _ => self.head_for(orders.to.position, orders, physics, player),
        };
        if self.phase == Phase::Aim
            && let Manoeuvre::Ride { mover, leaps_off: true, .. } = orders.manoeuvre
            && player.ground == Ground::Mover(mover.index)
        {
            let ahead = player.position - offset(orders, game)
                + player.velocity * physics.tick_length() * 2.0;
            let is_held = physics.scene().movers[mover.index as usize]
                .body
                .holds(ahead - Vec3::Z, player.stance);
            controls.jump = !is_held || self.is_blocked;
        }
        controls.use_key = orders.opener().is_some() && self.seconds % 0.5 < 0.25;
        controls.shoot = orders.opener().filter(|_| orders.shoots());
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
        let ahead = takeoff + line * (0.5 * line.dot(position - takeoff) + 12.0);
        let mut controls = Controls::towards(control::run(physics, player, ahead, orders.speed));
        let next = position + player.velocity.xy() * physics.tick_length() * 1.25;
        if edge.dot(next - takeoff) >= 0.0 {
            controls.jump = launch != Launch::Step;
            controls.rocket = (launch == Launch::Rocket).then_some(Vec3::NEG_Z);
            self.advance(orders);
        }
        controls
    }

    fn head_for(
        &self,
        target: Vec3,
        orders: &Traversal,
        physics: &Physics,
        player: &Player,
    ) -> Controls {
        let is_last = self.phase >= Phase::Aim;
        if let Some(ladder) = player.ladder.filter(|_| orders.kind == TraversalKind::Ladder) {
            return control::climb(physics, player, ladder, target);
        }
        if player.is_swimming() && is_last && !orders.to.is_afloat() {
            let hops = matches!(orders.manoeuvre, Manoeuvre::Surface { hops: true, .. });
            return control::swim_ashore(physics, player, target, self.is_blocked).jumping(hops);
        }
        if player.is_swimming() {
            return control::swim(physics, player, target);
        }
        let wish = if player.is_grounded() {
            let share = if self.has_left { 1.0 } else { orders.speed };
            // Until it has dropped, the aim may lie behind the edge or right under it.
            let is_leaving = !self.has_left && orders.run_up.is_some() && orders.via().is_none();
            let target = if is_leaving {
                player.position.xy() + orders.heading() * 64.0
            } else {
                target.xy()
            };
            control::run(physics, player, target, share)
        } else if player.timers.water_exit > 0.0 {
            (target - player.position).xy().normalize_or_zero()
        } else if is_last && orders.air == Air::Free
            || orders.air == Air::Coasting
                && player.velocity.z > 0.0
                && player.position.z < target.z
        {
            Vec2::ZERO
        } else if self.is_blocked && player.position.z < target.z {
            (target - player.position).xy().normalize_or_zero()
        } else {
            let early = !is_last && !orders.touch.is_some_and(|touch| touch.is_late);
            control::fly(
                physics,
                player,
                target.xy(),
                control::time_to_height(physics, player, target.z, early),
            )
        };
        Controls::towards(wish)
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
        self.idle = if player.velocity.length_squared() < 25.0 { self.idle + tick } else { 0.0 };
        let strays = fired.is_some() && orders.trigger().is_none() && orders.air != Air::Exploring;
        let may_wait = orders.mover().is_some() || events.touched.is_some();
        let limit =
            orders.own_seconds() * 1.5 + if orders.mover().is_none() { 1.0 } else { LONGEST_WAIT };
        self.has_touched = self.has_touched || data.touches(orders.place(), physics, player);
        if events.in_hazard
            || events.stuck
            || events.crushed
            || strays
            || self.idle > 0.6 && !may_wait
            || self.seconds > limit
        {
            self.phase = Phase::Failed;
            return;
        }
        let is_at = |stop: Vec3| is_docked(offset(orders, game) - stop, physics);
        let is_through = match (self.phase, orders.manoeuvre) {
            (Phase::Wait, Manoeuvre::Ride { offsets, .. }) => is_at(offsets[0]),
            (Phase::Ride, Manoeuvre::Ride { offsets, .. }) => self.has_touched && is_at(offsets[1]),
            (Phase::Run, _) => fired.is_some(),
            (Phase::Via, Manoeuvre::Ride { mover, .. }) => {
                player.ground == Ground::Mover(mover.index)
            }
            (Phase::Via, Manoeuvre::Press(press)) => {
                game.is_some_and(|game| is_set_off(press, game, physics))
            }
            (Phase::Via, Manoeuvre::Throw { chain, .. }) => self.throws > chain,
            (Phase::Via, Manoeuvre::Climb { .. }) => player.ladder.is_some(),
            (Phase::Via, Manoeuvre::Surface { surface, .. }) => {
                player.position.distance(surface) < NEAR || events.left_water
            }
            (Phase::Touch, _) => self.has_touched,
            _ => return self.look_for_end(orders, data, physics, player),
        };
        if self.phase == Phase::Ride && player.ground == Ground::World && self.idle > 0.6 {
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

    fn look_for_end(
        &mut self,
        orders: &Traversal,
        data: &Data,
        physics: &Physics,
        player: &Player,
    ) {
        let is_standing = player.ground == Ground::World;
        let is_done = if orders.air == Air::Exploring {
            self.has_left
                && (player.is_swimming()
                    || is_standing && player.timers.skid == 0.0 && data.is_safe(player.position))
        } else if orders.to.is_afloat() {
            player.is_swimming() && player.position.distance(orders.to.position) < 2.0 * NEAR
        } else if player.is_swimming() {
            player.position.distance(orders.to.position) < 4.0 * NEAR
                && data.walks_to(player.position, orders.to, Area::UNSAFE)
        } else {
            // What holds it up may be no floor, and have that of its aim far below.
            let is_there = |footing: Footing| {
                player.position.z - footing.height <= 2.0 * control::leeway(physics)
                    && data.sees(footing, orders.to, Area::UNSAFE)
            };
            is_standing && data.footing_below(player.position, Area::UNSAFE).is_some_and(is_there)
        };
        let is_lost = player.velocity.z < 0.0
            && player.position.z < orders.to.position.z - 4.0 * control::leeway(physics)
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

/// Goes over the edge, and then lets the game take its course.
fn explore(orders: &Traversal, physics: &Physics, player: &Player, has_left: bool) -> Controls {
    if has_left || !player.is_grounded() {
        return Controls::default();
    }
    Controls::towards(control::run(
        physics,
        player,
        player.position.xy() + orders.heading() * 64.0,
        orders.speed,
    ))
}

fn offset(orders: &Traversal, game: Option<&GameState>) -> Vec3 {
    game.and_then(|game| *game.offsets().get(orders.mover()? as usize)?).unwrap_or_default()
}

/// Whether a mover that is `way` from where one gets on or off is near enough.
fn is_docked(way: Vec3, physics: &Physics) -> bool {
    way.z.abs() <= control::leeway(physics) / 4.0 && way.xy().length() <= NEAR
}

/// Whether the button has been pressed or, where a trigger opens the way, the way has begun to open.
fn is_set_off(press: Press, game: &GameState, physics: &Physics) -> bool {
    let mover = press.button.unwrap_or(press.mover) as usize;
    let at_start = if physics.scene().movers.get(mover).is_some_and(|mover| mover.parked) {
        wayless_world::Phase::Active
    } else {
        wayless_world::Phase::Rest
    };
    mover < game.offsets().len() && game.phase(mover) != at_start
}
