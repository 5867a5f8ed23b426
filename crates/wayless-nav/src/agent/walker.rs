//! Walks a run of straight legs, tick by tick.

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_core::data::{Data, Site};
use wayless_core::floor::Footing;
use wayless_core::pilot::control;
use wayless_core::route::Step;
use wayless_world::{Controls, Events, Physics, Player};

use super::ladders;
use super::tuning::{ANKLE, APART, ARRIVAL, BESIDE, GAP, KICK, LIFT, MOMENT, SHIN, Widths};
use crate::Area;

/// The seconds for which a walk ducks after a ladder has caught it by the head.
const DUCK: f32 = 1.5;
/// A turn takes time, so it begins this many seconds early.
const TURNING: f32 = 0.04;
/// A swimmer turns wide, so it begins this far from the turn.
const SWIM_TURNING: Widths = Widths(0.5);
/// In the air it keeps at least this share of the top speed, since it cannot stop there and wait.
const DRIFT: f32 = 0.1;
/// How wide a corner is taken, and the shares of that to fall back on where there is less room.
const BERTH: (Widths, [f32; 3]) = (Widths(0.3125), [1.0, 0.5, 1.0 / 6.0]);

/// The state of a walk. It is cheap to copy, so that an agent can try a speed before using it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Walker {
    /// The index of the turn that it is making for.
    pub(super) next: usize,
    is_blocked: bool,
    /// Whether it is swimming in open water, with no floor to keep to.
    is_afloat: bool,
    pub(super) sidestep: Sidestep,
    /// What is left of [`DUCK`].
    ducking: f32,
}

/// A short departure from the straight walk.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sidestep {
    /// Whether it begins with a jump.
    pub(super) hops: bool,
    /// What is added to the wish, and for how long.
    pub(super) veer: Vec2,
    pub(super) seconds: f32,
}

/// Where a walk goes.
#[derive(Clone, Copy)]
pub(super) struct Course<'c> {
    pub(super) turns: &'c [Step],
    pub(super) barred: Area,
    pub(super) crouches: bool,
    /// The offsets of the movers whose tops are floor.
    pub(super) panes: &'c [Option<Vec3>],
}

impl Walker {
    pub(super) fn new(start: Site) -> Self {
        Self { is_afloat: start.is_afloat(), ..Self::default() }
    }

    pub(super) fn observe(&mut self, events: &Events) {
        self.is_blocked = events.blocked.is_some();
    }

    /// The controls for one tick at `share` of the top speed. `None` if the player is off its course.
    pub(super) fn controls(
        &mut self,
        course: &Course,
        data: &Data,
        physics: &Physics,
        player: &Player,
        share: f32,
    ) -> Option<Controls> {
        if self.is_afloat || course.turns[self.next].to.is_afloat() {
            return self.swim(course, physics, player);
        }
        let footing = data.footing_of_player(player);
        let on_course =
            footing.is_some_and(|footing| self.advance(course, data, physics, player, footing));
        let is_free =
            player.is_grounded() && footing.is_some() || player.is_swimming() && !self.is_blocked;
        if !on_course && is_free {
            return None;
        }
        let target = course.turns[self.next].to.position;
        let is_last = self.next + 1 == course.turns.len();
        if player.is_swimming() {
            let ahead = footing.map_or(target, |footing| floor_ahead(data, footing, target.xy()));
            // What is in the way may be a lintel, with the floor clear under it.
            let must_dive = footing.filter(|_| self.is_blocked).is_some_and(|footing| {
                let [from, to] = [footing.position(), ahead].map(|point| point + Vec3::Z * LIFT);
                data.scene.solids(player.stance).trace(from, to, 0.0).fraction == 1.0
                    && player.position.z > from.z.max(to.z)
            });
            let is_low = player.position.z < ahead.z + control::leeway(physics);
            let must_rise = self.is_blocked && is_low && !must_dive;
            let aim = ahead + Vec3::Z * if must_dive { -2.0 * SHIN } else { ANKLE };
            return Some(control::swim_ashore(physics, player, aim, must_rise));
        }
        let wish = if !player.is_grounded() && player.ladder.is_none() {
            let cruising = target.xy().distance(player.position.xy())
                / (physics.run_speed(player.stance) * share.max(DRIFT));
            let landing =
                control::time_to_height(physics, player, target.z.min(player.position.z), false);
            let seconds = if is_last { cruising.max(landing) } else { cruising };
            control::fly(physics, player, target.xy(), seconds)
        } else if is_last {
            control::stop_at(physics, player, target.xy(), share)
        } else {
            control::run(physics, player, target.xy(), share)
        };
        let is_caught =
            footing.is_some_and(|footing| ladders::is_overhead(physics, player, footing));
        self.ducking = if is_caught { DUCK } else { self.ducking - physics.tick_length() };
        let round = |footing| ladders::way_round(data, physics, player, footing, target.xy());
        let wish = if is_caught { Vec2::ZERO } else { footing.and_then(round).unwrap_or(wish) };
        let crouches = course.crouches
            || self.ducking > 0.0
            || footing.is_some_and(|footing| must_crouch(data, footing, target.xy(), player));
        let is_stranded = player.ladder.is_some()
            && !player.is_grounded()
            && (is_caught || player.position.z > target.z + physics.step_height());
        let Sidestep { hops, veer, seconds } = self.sidestep;
        self.sidestep = Sidestep { hops: false, veer, seconds: seconds - physics.tick_length() };
        let wish = if seconds > 0.0 { (wish / 2.0 + veer).clamp_length_max(1.0) } else { wish };
        Some(Controls::towards(wish).crouching(crouches).jumping(is_stranded || hops))
    }

    fn swim(&mut self, course: &Course, physics: &Physics, player: &Player) -> Option<Controls> {
        let turn = course.turns[self.next].to;
        let distance = player.position.distance(turn.position);
        if distance < SWIM_TURNING.of(physics) && self.next + 1 < course.turns.len() {
            (self.next, self.is_afloat) = (self.next + 1, turn.is_afloat());
        }
        let controls = control::swim(physics, player, course.turns[self.next].to.position);
        let is_aground =
            player.is_grounded() && !player.is_swimming() && distance > APART.of(physics);
        (!is_aground).then_some(if self.is_blocked { controls.rising(KICK) } else { controls })
    }

    /// Moves on to the next turn as soon as it is in sight. `false` if neither that nor this one is.
    fn advance(
        &mut self,
        course: &Course,
        data: &Data,
        physics: &Physics,
        player: &Player,
        footing: Footing,
    ) -> bool {
        let barred = course.barred - data.area_of(footing.site());
        let lead = physics.tick_length().max(TURNING);
        let early = player.velocity.xy().length() * lead + ARRIVAL.of(physics) / 2.0;
        while let Some(&Step { to: after, .. }) = course.turns.get(self.next + 1) {
            let (here, turn) = (player.position.xy(), course.turns[self.next].to.position.xy());
            let is_past = !course.turns[self.next].is_firm
                && (here - turn).dot(after.position.xy() - turn) > 0.0;
            if after.is_afloat() && here.distance(turn) < SWIM_TURNING.of(physics) {
                self.next += 1;
                return true;
            }
            if !((is_past || here.distance(turn) < early) && data.sees(footing, after, barred)) {
                break;
            }
            self.next += 1;
        }
        data.sees(footing, course.turns[self.next].to, barred)
    }
}

/// Under water, only the way along the floor is known to be clear.
fn floor_ahead(data: &Data, footing: Footing, target: Vec2) -> Vec3 {
    let way = (target.as_dvec2() - footing.spot.point).clamp_length_max(BESIDE.on(data).into());
    let point = footing.spot.point + way;
    let sector = data.floor.walk(footing.spot, point, |_, _| true).sector;
    data.footing_at(data.floor.nearest_spot(sector, point)).position()
}

fn must_crouch(data: &Data, footing: Footing, target: Vec2, player: &Player) -> bool {
    let is_low = |sector: u32| data.floor.sectors[sector as usize].area.contains(Area::CROUCH);
    let reach = GAP.on(data) + MOMENT * player.velocity.xy().length();
    let ahead = (target - player.position.xy()).clamp_length_max(reach);
    let mut low = is_low(footing.spot.sector);
    data.floor.walk(footing.spot, footing.spot.point + ahead.as_dvec2(), |link, _| {
        low |= is_low(link.right);
        !low
    });
    low
}

/// Moves each turn but the ends of a walk away from its corner, as far as there is room.
pub(super) fn widen(turns: &mut [Step], start: Site, data: &Data, barred: Area) {
    let (berth, shares) = (BERTH.0.on(data), BERTH.1);
    // What was known of the straight walks no longer holds.
    turns.iter_mut().for_each(Step::forget_area);
    for index in 0..turns.len().saturating_sub(1) {
        let before = index.checked_sub(1).map_or(start, |index| turns[index].to);
        let (turn, after) = (turns[index].to, turns[index + 1].to);
        if turns[index].is_firm
            || turns[index].is_soft
            || [before, turn, after].iter().any(Site::is_afloat)
        {
            continue;
        }
        let [into, out] = [turn.position - before.position, after.position - turn.position]
            .map(|way| way.xy().normalize_or_zero());
        let Some(away) = (into - out).try_normalize() else { continue };
        let spot = data.footing_of(turn).spot;
        let barred = barred | (Area::CROUCH - data.area_of(turn) - data.area_of(after));
        let room = berth * data.walk_along(spot, away * 2.0 * berth, barred).fraction as f32;
        let moved = |share: f32| {
            let footing = data.footing_along(spot, away * (room * share), barred);
            let barred = barred - Area::CROUCH;
            (data.sees(footing, before, barred) && data.sees(footing, after, barred))
                .then(|| footing.site())
        };
        turns[index].to = shares.into_iter().find_map(moved).unwrap_or(turn);
    }
}
