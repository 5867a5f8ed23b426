//! Chooses the speed of a walk by trying it first.

use glam::Vec3Swizzles;
use wayless_core::data::HEALTH;
use wayless_core::pilot::{Stage, control};
use wayless_world::{Controls, LiquidKind, Player, Stance};

use super::tuning::{SLOW, SPARE};
use super::walker::{Course, Sidestep, Walker};
use crate::Area;

/// Shares of the top speed, in the order in which they are tried.
const SHARES: [f32; 4] = [1.0, 0.65, SLOW, 0.15];
/// How far ahead a speed is tried, in seconds, and how much longer to see a flight end.
const HORIZON: [f32; 2] = [0.45, 1.5];
/// How long a choice stands.
pub(super) const PERIOD: f32 = 0.12;

/// A walk that gains less than this share of the top speed may do better with a sidestep.
const CRAWL: f32 = 0.2;
/// A sidestep must gain this much more, or it is not worth leaving the line for.
const WORTH: f32 = CRAWL / 4.0;
/// Whether each hops, to which side it veers, and for how many seconds.
const SIDESTEPS: [(bool, f32, f32); 5] = [
    (false, 1.0, 0.15),
    (false, -1.0, 0.15),
    (true, 0.0, 0.0),
    (true, 1.0, 0.2),
    (true, -1.0, 0.2),
];

/// How to go on.
#[derive(Clone, Copy)]
pub(super) struct Gait {
    /// Of the top speed.
    pub share: f32,
    pub sidestep: Sidestep,
}

/// The highest speed at which the next moments take the player over no ledge and into no hazard
/// that its route does not cross.
/// Where a walk would only slither along a steep lip, it adds a sidestep that crosses it.
pub(super) fn choose(stage: &mut Stage, course: &Course, walker: Walker, player: Player) -> Gait {
    let top = stage.physics.run_speed(player.stance);
    let mut judge = |share: f32, sidestep: Sidestep| {
        let gait = Gait { share, sidestep };
        Some((gait, gain(stage, course, walker, player, gait)? / top))
    };
    // If nothing is safe, brake; but an agent that is already slow must still go on.
    let is_slow = player.velocity.length() <= SPARE * SLOW * top;
    let share = if is_slow { SHARES[3] } else { 0.0 };
    let fallback = Gait { share, sidestep: Sidestep::default() };
    let plain = SHARES.into_iter().find_map(|share| judge(share, Sidestep::default()));
    let (plain, gain) = plain.unwrap_or((fallback, 0.0));
    if gain >= CRAWL || !is_slow || left(course, walker, &player) <= CRAWL * top {
        return plain;
    }
    let aside =
        (course.turns[walker.next].to.position - player.position).xy().normalize_or_zero().perp();
    let may_hop = player.stance == Stance::Standing && !player.jump_held;
    let sidesteps = SIDESTEPS.into_iter().filter(|&(hops, ..)| may_hop || !hops);
    let judged = sidesteps.filter_map(|(hops, side, seconds)| {
        let sidestep = Sidestep { hops, veer: aside * side, seconds };
        [1.0, SLOW].into_iter().find_map(|share| judge(share, sidestep))
    });
    let best = judged.max_by(|a, b| a.1.total_cmp(&b.1));
    best.filter(|best| best.1 >= gain.max(0.0) + WORTH).map_or(plain, |best| best.0)
}

/// The length of the rest of the walk, in plan.
fn left(course: &Course, walker: Walker, player: &Player) -> f32 {
    let turns = course.turns[walker.next..].iter().map(|turn| turn.to.position.xy());
    let start = (0.0, player.position.xy());
    turns.fold(start, |(sum, from), to| (sum + from.distance(to), to)).0
}

/// The speed at which `gait` takes the player along its course, if it is safe.
fn gain(
    stage: &mut Stage,
    course: &Course,
    mut walker: Walker,
    mut player: Player,
    Gait { share, sidestep }: Gait,
) -> Option<f32> {
    let (mut seconds, mut until, mut has_flown) = (0.0, HORIZON[0], false);
    let (before, top) = (left(course, walker, &player), stage.physics.run_speed(player.stance));
    let is_in_lava = player.liquid == Some(LiquidKind::Lava);
    walker.sidestep = sidestep;
    while seconds < until && !player.is_swimming() {
        let Some(controls) = walker.controls(course, stage.data, &stage.physics, &player, share)
        else {
            // Brushing a wall can hide the next turn, and does no harm. So can the very brink.
            let is_harmless =
                !has_flown && sidestep.seconds == 0.0 && can_stop(stage, course, player);
            return is_harmless.then_some(share * top);
        };
        let events =
            stage.physics.tick_among(course.panes, &mut player, &controls, &mut stage.scratch);
        let is_planned = !course.barred.contains(Area::HAZARD)
            && events.in_hazard
            && events.damage < HEALTH
            && (is_in_lava || player.liquid != Some(LiquidKind::Lava));
        let is_hurt = (events.in_hazard || events.damage > 0.0) && !is_planned;
        if is_hurt || events.teleported.or(events.pushed).is_some() {
            return None;
        }
        walker.observe(&events);
        if !player.is_grounded() {
            // A landing can be followed by a skid.
            (has_flown, until) = (true, (seconds + HORIZON[0] / 2.0).clamp(until, HORIZON[1]));
        }
        seconds += stage.physics.tick_length();
    }
    let gain = (before - left(course, walker, &player)) / seconds.max(stage.physics.tick_length());
    let mut is_on_course =
        || walker.controls(course, stage.data, &stage.physics, &player, share).is_some();
    ((player.is_grounded() || player.is_swimming()) && (!has_flown || is_on_course()))
        .then_some(gain)
}

/// Whether the player can brake, and not go over a ledge.
fn can_stop(stage: &mut Stage, course: &Course, mut player: Player) -> bool {
    let (from, physics) = (player.position, stage.physics);
    for _ in 0..(HORIZON[0] / physics.tick_length()) as usize {
        let wish = control::stop_at(&physics, &player, player.position.xy(), 1.0);
        physics.tick_among(course.panes, &mut player, &Controls::towards(wish), &mut stage.scratch);
        if player.is_grounded()
            && player.velocity.length() < CRAWL * physics.run_speed(player.stance)
        {
            return true;
        }
    }
    player.position.z > from.z - physics.step_height()
}
