//! Plants, defuses, and frees a hostage.

use glam::DVec3;
use wayless_bot::{Handling, Leaf, Mind, Motion, Verdict};
use wayless_nav::Stance;

use super::Radio;
use crate::rules::counter_strike::round::Task;

/// It plants this near to the spot that it was sent to, and uses what is that near in plan.
const PLANTING: f64 = 120.0;
const REACH: f64 = 56.0;
/// The cosine within which it faces what it uses.
const FACING: f64 = 0.95;

pub(super) struct Work {
    pub radio: Radio,
    /// Its index in the arsenal.
    pub bomb: Option<usize>,
    /// Whether this is the leaf that goes on under fire, when there is no time to fight first.
    pub is_pressed: bool,
}

impl Leaf for Work {
    fn name(&self) -> &'static str {
        if self.is_pressed { "finish" } else { "work" }
    }

    fn act(&mut self, mind: &mut Mind) -> Verdict {
        let (traffic, body, mut handling) = (self.radio.read(), mind.body(), Handling::default());
        let (order, here) = (traffic.order, body.agent.position);
        if self.is_pressed && !(order.is_urgent && matches!(order.task, Task::Defuse(_))) {
            return Verdict::Pass("there is time to fight first");
        }
        let eyes =
            here + DVec3::Z * if body.agent.stance == Stance::Crouched { 12.0 } else { 17.0 };
        let mut turn_to = |thing: DVec3| {
            let is_near = (thing - here).truncate().length() < REACH
                && (thing.z - here.z).abs() < REACH + 16.0;
            let way = (thing - eyes).normalize_or_zero();
            (handling.facing, handling.use_key) = (Some(way), way.dot(body.facing) > FACING);
            is_near
        };
        let why = match order.task {
            Task::Plant
                if traffic.is_in_bomb_zone
                    && (order.is_urgent || here.distance(order.goal) < PLANTING) =>
            {
                (handling.weapon, handling.fire, handling.crouch) = (self.bomb, true, true);
                "it plants the bomb"
            }
            Task::Defuse(bomb) if turn_to(bomb) => {
                handling.crouch = bomb.z < here.z;
                "it defuses the bomb"
            }
            Task::Free(hostage) if turn_to(order.goal) => {
                if handling.use_key {
                    // A second press would tell it to stay.
                    self.radio.with(|it| {
                        (it.freed, it.order.task) = (Some(hostage), Task::Hold(order.goal))
                    });
                }
                "it asks a hostage to follow"
            }
            _ => return Verdict::Pass("no work is at hand"),
        };
        mind.handle(handling);
        Verdict::Act(Motion::Stand, why)
    }
}
