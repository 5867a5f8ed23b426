//! Throws a grenade at an enemy whom the team has just seen, and the bot cannot shoot.

use glam::{DVec2, DVec3};
use wayless_bot::{Arsenal, Handling, Leaf, Mind, Motion, Verdict};
use wayless_nav::Nav;

use super::Radio;

/// The enemy was seen within so many seconds, and between these distances.
const FRESH: f64 = 2.0;
const RANGE: std::ops::Range<f64> = 500.0..1300.0;
/// It bursts this near to the enemy, and no nearer than that to the bot.
const ON_TARGET: f64 = 180.0;
const SAFE: f64 = 400.0;
/// The seconds from one look for a throw to the next.
const PERIOD: f64 = 0.7;
/// The seconds after it is drawn at which it is let go, and at which it has left the hand.
const RELEASE: [f64; 2] = [1.35, 1.5];
const FUSE: f64 = 1.5;
/// The share of gravity that a grenade feels.
const WEIGHT: f64 = 0.55;

pub(super) struct Throw {
    radio: Radio,
    /// In the arsenal: the one that hurts, and the one that blinds.
    grenades: [Option<usize>; 2],
    looked_at: f64,
    /// The weapon, the way to face, and when it was drawn.
    throw: Option<(usize, DVec3, f64)>,
    acted_at: f64,
}

impl Throw {
    pub fn new(radio: Radio, arsenal: &Arsenal) -> Self {
        let grenades = ["hegrenade", "flashbang"].map(|name| arsenal.weapon(name));
        Self { radio, grenades, looked_at: 0.0, throw: None, acted_at: 0.0 }
    }

    fn choose(&self, mind: &Mind) -> Option<(usize, DVec3)> {
        let (traffic, body, nav) = (self.radio.read(), mind.body(), mind.tactics().nav());
        let (target, _) = traffic
            .sighting
            .filter(|it| body.seconds - it.1 < FRESH && !traffic.order.is_urgent)?;
        let has = |weapon: &usize| body.ammo.get(*weapon).is_some_and(|it| it.unwrap_or(0) > 0);
        let weapon = self.grenades.into_iter().flatten().find(has)?;
        let eyes = body.agent.position + DVec3::Z * 17.0;
        if !RANGE.contains(&eyes.distance(target)) || nav.cast_ray(eyes, target).is_none() {
            return None;
        }
        let ahead = (target - eyes).truncate().normalize_or_zero();
        let throws = (-2..12)
            .map(|nth| 5.0 * f64::from(nth))
            .map(|rise| (rise, burst(nav, eyes, ahead, rise)));
        let (rise, end) =
            throws.min_by(|a, b| a.1.distance(target).total_cmp(&b.1.distance(target)))?;
        let blinds_itself = Some(weapon) == self.grenades[1] && nav.cast_ray(eyes, end).is_none();
        (end.distance(target) < ON_TARGET && end.distance(eyes) > SAFE && !blinds_itself)
            .then(|| (weapon, tilted(ahead, rise)))
    }
}

impl Leaf for Throw {
    fn name(&self) -> &'static str {
        "throw"
    }

    fn act(&mut self, mind: &mut Mind) -> Verdict {
        let now = mind.body().seconds;
        let was_disturbed = now - std::mem::replace(&mut self.acted_at, now) > 0.1;
        self.throw.take_if(|throw| was_disturbed || now - throw.2 > RELEASE[1]);
        if self.throw.is_none() && now - self.looked_at > PERIOD {
            (self.throw, self.looked_at) =
                (self.choose(mind).map(|(weapon, facing)| (weapon, facing, now)), now);
        }
        let Some((weapon, facing, drawn_at)) = self.throw else {
            return Verdict::Pass("no throw would land well");
        };
        let mut handling = Handling::default();
        (handling.weapon, handling.facing, handling.fire) =
            (Some(weapon), Some(facing), now - drawn_at < RELEASE[0]);
        mind.handle(handling);
        Verdict::Act(Motion::Stand, "an enemy is behind cover")
    }
}

fn tilted(ahead: DVec2, degrees: f64) -> DVec3 {
    let tilt = DVec2::from_angle(degrees.to_radians());
    (ahead * tilt.x).extend(tilt.y)
}

/// Where a grenade bursts or first strikes, if its thrower looks up by `rise` degrees.
fn burst(nav: &Nav, eyes: DVec3, ahead: DVec2, rise: f64) -> DVec3 {
    const STEPS: u8 = 6;
    // The game throws ten degrees higher than a level look, and the higher the harder.
    let rise = 10.0 + rise * if rise > 0.0 { 80.0 } else { 100.0 } / 90.0;
    let velocity = tilted(ahead, rise) * (6.0 * (90.0 + rise)).min(750.0);
    let pull = DVec3::NEG_Z * WEIGHT * f64::from(nav.physics().gravity()) / nav.frame().scale();
    let at = |step: u8| {
        let seconds = FUSE * f64::from(step) / f64::from(STEPS);
        eyes + (velocity + pull * seconds / 2.0) * seconds
    };
    let hit = (0..STEPS).find_map(|step| nav.cast_ray(at(step), at(step + 1)));
    hit.map_or(at(STEPS), |hit| hit.position + hit.normal * 8.0)
}
