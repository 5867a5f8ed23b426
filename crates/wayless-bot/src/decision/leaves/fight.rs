//! Strafes, at the distance that suits its weapons best.

use glam::{Vec2, Vec3Swizzles};

use super::step;
use crate::decision::mind::Foe;
use crate::decision::trigger::POINT_BLANK;
use crate::motor::footwork::{REACH, Way};
use crate::rules::fuzzy::Fact;
use crate::{Leaf, Mind, Verdict};

/// How often it looks round for room, and the least that it needs to go on.
const PERIOD: f64 = 0.1;
const LEAST_ROOM: f32 = 40.0;
/// It compares its edge this much nearer and farther.
const STRIDE: f32 = 150.0;
/// It begins to stop so many seconds before a shot, and brakes in full above this speed.
const STOPPING: f32 = 0.15;
const BRAKING: f32 = 30.0;

#[derive(Default)]
pub(super) struct Fight {
    wish: Vec2,
    chosen_at: f64,
    /// Whether it circles clockwise, and until when.
    side: (bool, f64),
}

impl Leaf for Fight {
    fn name(&self) -> &'static str {
        "fight"
    }

    fn act(&mut self, mind: &mut Mind) -> Verdict {
        let Some(foe) = mind.foe.filter(|foe| foe.is_fresh) else {
            return Verdict::Pass("no enemy is in sight");
        };
        if mind.me.is_swimming() || mind.me.ladder.is_some() {
            return Verdict::Pass("it has no floor to fight on");
        }
        if mind.judgement.best_weapon(&mind.body, &mind.facts) == 0.0
            && mind.facts.get(Fact::Distance) > STRIDE
        {
            return Verdict::Pass("no weapon of its own reaches the enemy");
        }
        if must_stand(mind, &foe) {
            let brake = -mind.me.velocity.xy() / BRAKING;
            return step(
                mind,
                brake.clamp_length_max(1.0),
                "its weapon is true only at a standstill",
            );
        }
        let now = mind.body.seconds;
        if (now - self.chosen_at).abs() >= PERIOD {
            if (now - self.side.1).abs() > 5.0
                || now > self.side.1
                || mind.legs.footwork.is_braking()
            {
                self.turn_back(mind);
            }
            let towards = (foe.position - mind.me.position).xy().normalize_or(Vec2::X);
            if let Some(ways) =
                crate::motor::footwork::ways(&mind.terrain, mind.me.position, towards)
            {
                self.wish = self.choose(mind, &foe, &ways);
            }
            self.chosen_at = now;
        }
        step(mind, self.wish, "an enemy is in sight")
    }
}

fn must_stand(mind: &Mind, foe: &Foe) -> bool {
    let distance = foe.position.distance(mind.me.position);
    mind.held().is_some_and(|weapon| {
        weapon.steady.is_some()
            && distance > POINT_BLANK
            && mind.gunner.trigger.wait(&mind.body, weapon, distance) < STOPPING
    })
}

impl Fight {
    /// At no steady beat, which an enemy could learn.
    fn turn_back(&mut self, mind: &mut Mind) {
        self.side =
            (!self.side.0, mind.body.seconds + mind.habits.strafe * (0.4 + 1.2 * mind.rng.f64()));
    }

    /// The first of `ways` leads to the enemy.
    fn choose(&mut self, mind: &mut Mind, foe: &Foe, ways: &[Way]) -> Vec2 {
        let (towards, far) = (ways[0].direction, mind.facts.get(Fact::Distance));
        let edge = |far: f32| {
            let facts = mind.facts.with(Fact::Distance, far);
            mind.judgement.edge(&mind.body, foe.contact.other.weapon, &facts)
        };
        let gain = (edge((far - STRIDE).max(0.0)) - edge(far + STRIDE)) / 20.0;
        let drive = towards * (gain * mind.habits.spacing as f32).clamp(-1.2, 1.2);
        // A hit throws the bot back, so it wants room between itself and any brink.
        let brinks = ways.iter().filter(|way| way.is_perilous);
        let shyness: Vec2 = brinks.map(|way| way.direction * (way.room / REACH - 1.0) / 4.0).sum();
        let best = |is_clockwise: bool| {
            let aside = if is_clockwise { towards.perp() } else { -towards.perp() };
            let score =
                |way: &&Way| way.direction.dot(aside + drive + shyness) + 0.5 * way.room / REACH;
            let open = ways.iter().filter(|way| way.room >= LEAST_ROOM);
            let best = open.max_by(|a, b| score(a).total_cmp(&score(b)));
            best.map(|way| (way.direction, way.direction.dot(aside)))
        };
        let [kept, other] = [self.side.0, !self.side.0].map(best);
        match kept.zip(other) {
            Some(((_, across), (wish, better))) if across < 0.3 && better > across + 0.3 => {
                self.turn_back(mind);
                wish
            }
            Some(((wish, _), _)) => wish,
            None => ways
                .iter()
                .max_by(|a, b| a.room.total_cmp(&b.room))
                .map_or(Vec2::ZERO, |way| way.direction * (way.room / LEAST_ROOM)),
        }
    }
}
