//! Walks a run of straight legs, tick by tick.

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_core::data::{Data, Site};
use wayless_core::floor::Footing;
use wayless_core::pilot::control;
use wayless_core::route::Step;
use wayless_world::{Controls, Events, Physics, Player};

use super::ladders;
use crate::Area;

/// The seconds for which a walk ducks after a ladder has caught it by the head.
const DUCK: f32 = 1.5;

/// The state of a walk. It is cheap to copy, so that an agent can try a speed before using it.
#[derive(Clone, Copy, Debug)]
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
        Self {
            next: 0,
            is_blocked: false,
            is_afloat: start.is_afloat(),
            sidestep: Sidestep::default(),
            ducking: 0.0,
        }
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
        if !on_course
            && (player.is_grounded() && footing.is_some()
                || player.is_swimming() && !self.is_blocked)
        {
            return None;
        }
        let (target, is_last) =
            (course.turns[self.next].to.position, self.next + 1 == course.turns.len());
        if player.is_swimming() {
            let ahead = footing.map_or(target, |footing| floor_ahead(data, footing, target.xy()));
            // What is in the way may be a lintel, with the floor clear under it.
            let must_dive = self.is_blocked
                && footing.is_some_and(|footing| {
                    let [from, to] = [footing.position(), ahead].map(|point| point + Vec3::Z);
                    data.scene.solids(player.stance).trace(from, to, 0.0).fraction == 1.0
                        && player.position.z > from.z.max(to.z)
                });
            let must_rise = self.is_blocked
                && !must_dive
                && player.position.z < ahead.z + control::leeway(physics);
            let aim = ahead + Vec3::Z * if must_dive { -16.0 } else { 4.0 };
            return Some(control::swim_ashore(physics, player, aim, must_rise));
        }
        let wish = if !player.is_grounded() && player.ladder.is_none() {
            let cruising = target.xy().distance(player.position.xy())
                / (physics.run_speed(player.stance) * share.max(0.1));
            let landing =
                control::time_to_height(physics, player, target.z.min(player.position.z), false);
            control::fly(
                physics,
                player,
                target.xy(),
                if is_last { cruising.max(landing) } else { cruising },
            )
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
        if player.position.distance(turn.position) < 16.0 && self.next + 1 < course.turns.len() {
            (self.next, self.is_afloat) = (self.next + 1, turn.is_afloat());
        }
        let controls = control::swim(physics, player, course.turns[self.next].to.position);
        let is_aground = player.is_grounded()
            && !player.is_swimming()
            && player.position.distance(turn.position) > 48.0;
        (!is_aground).then_some(if self.is_blocked { controls.rising(0.7) } else { controls })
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
        // A turn takes time, so it begins a little early.
        let early = player.velocity.xy().length() * physics.tick_length().max(0.04) + 2.0;
        while let Some(&Step { to: after, .. }) = course.turns.get(self.next + 1) {
            let (here, turn) = (player.position.xy(), course.turns[self.next].to.position.xy());
            let is_past = (here - turn).dot(after.position.xy() - turn) > 0.0;
            if after.is_afloat() && here.distance(turn) < 16.0 {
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
    let point =
        footing.spot.point + (target.as_dvec2() - footing.spot.point).clamp_length_max(40.0);
    let sector = data.floor.walk(footing.spot, point, |_, _| true).sector;
    data.footing_at(data.floor.nearest_spot(sector, point)).position()
}

fn must_crouch(data: &Data, footing: Footing, target: Vec2, player: &Player) -> bool {
    let is_low = |sector: u32| data.floor.sectors[sector as usize].area.contains(Area::CROUCH);
    let ahead =
        (target - player.position.xy()).clamp_length_max(8.0 + 0.1 * player.velocity.xy().length());
    let mut low = is_low(footing.spot.sector);
    data.floor.walk(footing.spot, footing.spot.point + ahead.as_dvec2(), |link, _| {
        low |= is_low(link.right);
        !low
    });
    low
}

/// Moves each turn but the ends of a walk away from its corner, as far as there is room.
pub(super) fn widen(turns: &mut [Step], start: Site, data: &Data, barred: Area) {
    const BERTH: f32 = 10.0;
    // What was known of the straight walks no longer holds.
    turns.iter_mut().for_each(|turn| *turn = Step::straight(turn.to));
    for index in 0..turns.len().saturating_sub(1) {
        let (before, turn, after) = (
            index.checked_sub(1).map_or(start, |index| turns[index].to),
            turns[index].to,
            turns[index + 1].to,
        );
        if [before, turn, after].iter().any(Site::is_afloat) {
            continue;
        }
        let [into, out] = [turn.position - before.position, after.position - turn.position]
            .map(|way| way.xy().normalize_or_zero());
        let (Some(away), spot) = ((into - out).try_normalize(), data.footing_of(turn).spot) else {
            continue;
        };
        let barred = barred | (Area::CROUCH - data.area_of(turn) - data.area_of(after));
        let walk = |berth: f32| {
            data.floor.walk(spot, spot.point + (away * berth).as_dvec2(), |link, _| {
                data.floor.is_open(link, barred)
            })
        };
        let room = BERTH * walk(2.0 * BERTH).fraction as f32;
        let moved = |berth: f32| {
            let point = spot.point + (away * berth).as_dvec2();
            let footing = data.footing_at(data.floor.nearest_spot(walk(berth).sector, point));
            let barred = barred - Area::CROUCH;
            (data.sees(footing, before, barred) && data.sees(footing, after, barred))
                .then(|| footing.site())
        };
        turns[index].to =
            [room, room / 2.0, room / 6.0].into_iter().find_map(moved).unwrap_or(turn);
    }
}
