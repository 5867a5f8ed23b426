//! Gets out of the way of missiles, and out of lava and deep water.

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_world::LiquidKind;

use super::{follow, step};
use crate::{Leaf, Mind, Verdict, Weapon};

/// How many seconds ahead a missile is followed.
const FORESIGHT: f32 = 1.2;
/// Less damage than this is not worth a step.
const TRIFLE: f32 = 10.0;
/// The seconds in which a new wish mostly takes over from the old velocity.
const INERTIA: f32 = 0.12;
/// After so many seconds under water, it comes up.
const BREATH: f32 = 8.0;

#[derive(Default)]
pub(super) struct Dodge {
    /// The time of the look that it last judged, and the step that it chose.
    judged: (f64, Option<Vec2>),
}

/// A missile's straight flight from now to its burst.
struct Flight<'w> {
    weapon: &'w Weapon,
    position: Vec3,
    velocity: Vec3,
    seconds: f32,
}

impl Leaf for Dodge {
    fn name(&self) -> &'static str {
        "dodge"
    }

    fn act(&mut self, mind: &mut Mind) -> Verdict {
        let burns = mind.me.liquid.is_some_and(|liquid| liquid != LiquidKind::Water)
            && !mind.legs.agent.is_wading();
        if (burns || mind.me.timers.submerged > BREATH) && !mind.legs.agent.is_traversing() {
            let why = if burns { "it is in a hazard" } else { "it is out of breath" };
            let haven = mind.legs.haven;
            return match mind.go_near(haven) {
                Err(_) if burns => {
                    step(mind, (haven - mind.me.position).xy().normalize_or_zero(), why)
                }
                going => follow(going, why),
            };
        }
        if !mind.me.is_grounded() || mind.me.is_swimming() {
            return Verdict::Pass("it has no floor to step on");
        }
        if self.judged.0 != mind.memory.looked_at {
            self.judged = (mind.memory.looked_at, way_out(mind, self.judged.1));
        }
        self.judged.1.map_or(Verdict::Pass("no missile threatens it"), |wish| {
            step(mind, wish, "a missile would hurt it")
        })
    }
}

/// The safe step that is hurt least, unless going on is as good. `old` is a step that is under way.
fn way_out(mind: &Mind, old: Option<Vec2>) -> Option<Vec2> {
    let age = (mind.body.seconds - mind.memory.looked_at) as f32;
    let flights = mind.memory.missiles.iter().filter_map(|&(weapon, from, velocity)| {
        let weapon = mind.judgement.arsenal.weapons.get(weapon)?;
        let seconds = match weapon.fuse {
            Some(_) => 0.4,
            None => {
                let (physics, span) = (mind.terrain.physics(), age + FORESIGHT);
                mind.legs.game().shot_in(&physics, from, from + velocity * span).fraction * span
                    - age
            }
        };
        let position = from + velocity * age;
        (seconds > 0.0).then_some(Flight { weapon, position, velocity, seconds })
    });
    let flights: Vec<Flight> = flights.collect();
    let top = mind.terrain.physics().run_speed(mind.me.stance);
    let harm = |wish: Vec2, room: f32| {
        flights.iter().map(|it| it.harm(mind, wish * top, room)).sum::<f32>()
    };
    // Whatever leaf comes next may run on, or stop.
    let going_on = harm(mind.me.velocity.xy() / top, f32::MAX).max(
        harm(Vec2::ZERO, f32::MAX)
            * f32::from(old.is_some() || mind.foe.is_some_and(|foe| foe.is_fresh)),
    );
    if going_on < TRIFLE {
        return None;
    }
    let ways =
        crate::motor::footwork::ways(&mind.terrain, mind.me.position, mind.me.velocity.xy())?;
    let judged = ways
        .iter()
        .filter(|way| way.room > 16.0)
        .map(|way| (way.direction, harm(way.direction, way.room) - way.room / 64.0));
    judged
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .filter(|best| best.1 < going_on - TRIFLE / 2.0)
        .map(|best| best.0)
}

impl Flight<'_> {
    /// What it does to a bot that makes for the velocity `wanted`, and stops after `room`.
    fn harm(&self, mind: &Mind, wanted: Vec2, room: f32) -> f32 {
        let hull_at = |seconds: f32| {
            let carried = INERTIA * seconds / (seconds + INERTIA);
            let way = wanted * (seconds - carried) + mind.me.velocity.xy() * carried;
            mind.terrain
                .physics()
                .hull_at(mind.me.position + way.clamp_length_max(room).extend(0.0), mind.me.stance)
        };
        let gap = |seconds: f32| {
            hull_at(seconds).distance_squared(self.position + self.velocity * seconds).sqrt()
        };
        let nearest = |seconds: f32| {
            let way = hull_at(seconds).centre() - self.position;
            (way.dot(self.velocity) / self.velocity.length_squared().max(1.0))
                .clamp(0.0, self.seconds)
        };
        // A near miss counts a little, since the guess is rough.
        let direct = self.weapon.damage * (1.0 - gap(nearest(nearest(0.0))) / 16.0);
        direct.max(self.weapon.splash_at(gap(self.seconds)))
    }
}
