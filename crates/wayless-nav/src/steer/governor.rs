//! Chooses the speed of a walk by trying it first.

use wayless_world::Player;

use super::rehearsal::Stage;
use super::walker::{Course, Walker};

/// Shares of the top speed, in the order in which they are tried.
const SHARES: [f32; 4] = [1.0, 0.65, 0.35, 0.15];
/// How far ahead a speed is tried, in seconds, and how much longer to see a flight end.
const HORIZON: [f32; 2] = [0.45, 1.5];
/// How long a choice stands.
pub(super) const PERIOD: f32 = 0.12;

/// The highest speed at which the next moments take the player over no ledge and into no hazard.
pub(super) fn safe_share(
    stage: &mut Stage,
    course: &Course,
    walker: Walker,
    player: Player,
) -> f32 {
    let top = stage.physics.run_speed(player.stance);
    let is_safe = |&share: &f32| is_safe(stage, course, walker, player, share);
    // If nothing is safe, brake; but an agent that is already slow must still go on.
    let fallback = if player.velocity.length() > SHARES[2] * top { 0.0 } else { SHARES[3] };
    SHARES.into_iter().find(is_safe).unwrap_or(fallback)
}

fn is_safe(
    stage: &mut Stage,
    course: &Course,
    mut walker: Walker,
    mut player: Player,
    share: f32,
) -> bool {
    let (mut seconds, mut until, mut has_flown) = (0.0, HORIZON[0], false);
    while seconds < until && !player.is_swimming() {
        let Some(controls) = walker.controls(course, stage.data, &stage.physics, &player, share)
        else {
            // Brushing a wall can hide the next turn, but does no harm.
            return !has_flown;
        };
        let events = stage.physics.tick(&mut player, &controls, &mut stage.scratch);
        if events.in_hazard || events.damage > 0.0 || events.teleported.or(events.pushed).is_some()
        {
            return false;
        }
        walker.observe(&events);
        if !player.is_grounded() {
            // A landing can be followed by a skid.
            (has_flown, until) = (true, (seconds + HORIZON[0] / 2.0).clamp(until, HORIZON[1]));
        }
        seconds += stage.physics.tick_length();
    }
    let is_on_course =
        || walker.controls(course, stage.data, &stage.physics, &player, share).is_some();
    (player.is_grounded() || player.is_swimming()) && (!has_flown || { is_on_course }())
}
