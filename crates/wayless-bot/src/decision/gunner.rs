//! Picks the weapon, works out where to aim it, and pulls the trigger.

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_world::{Player, Stance};

use crate::decision::trigger::{POINT_BLANK, Trigger};
use crate::perception::forecast::Forecast;
use crate::perception::memory::Contact;
use crate::{Mind, Skill, Weapon};

/// An enemy who has gone from sight is shot at for so many seconds more, and with splash for so many.
const BLIND: [f64; 2] = [0.15, 0.6];
/// A weapon with a longer interval than this is fired only dead on target.
const SLOW: f32 = 0.3;
/// The most of its own splash that the bot puts up with.
const BEARABLE: f32 = 8.0;
/// The radius of a head, in radii of the hull.
const HEAD: f32 = 0.3;
/// How often it thinks of another weapon.
const PERIOD: f64 = 0.15;

pub(crate) struct Gunner {
    pub forecast: Forecast,
    pub weapon: Option<usize>,
    pub trigger: Trigger,
    /// In radians.
    aim_error: f32,
    chosen_at: f64,
}

/// Where to point the weapon.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    pub direction: Vec3,
    /// How far off, in radians, a shot may be. `None` if it is not worth one.
    pub tolerance: Option<f32>,
    /// How far the shot flies.
    distance: f32,
}

impl Gunner {
    pub fn new(forecast: Forecast, skill: &Skill) -> Self {
        let (trigger, aim_error) = (Trigger::default(), skill.aim_error.to_radians() as f32);
        Self { forecast, weapon: None, trigger, aim_error, chosen_at: f64::MIN }
    }
}

impl Mind {
    /// A change leaves it unarmed for a while, so in a fight another weapon must be clearly better.
    pub(crate) fn choose_weapon(&mut self) {
        if (self.body.seconds - self.gunner.chosen_at).abs() < PERIOD {
            return;
        }
        let is_engaged = self.foe.is_some_and(|foe| foe.is_fresh);
        let loyalty = self.habits.loyalty as f32 * if is_engaged { 1.0 } else { 0.3 };
        let weights = (0..self.judgement.arsenal.weapons.len()).filter_map(|weapon| {
            let weight = self.judgement.weapon(weapon, &self.body, &self.facts)?;
            let is_kept = self.gunner.weapon.or(self.body.weapon) == Some(weapon) && weight > 0.0;
            let reach = self.judgement.arsenal.weapons[weapon].range.map_or(1e-3, |it| it * 1e-7);
            Some((weapon, weight + reach + f32::from(is_kept) * loyalty))
        });
        self.gunner.weapon = weights.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(weapon, _)| weapon);
        self.gunner.chosen_at = self.body.seconds;
    }

    pub(crate) fn held(&self) -> Option<&Weapon> {
        self.judgement.arsenal.weapons.get(self.body.weapon?)
    }

    /// Where its eyes are when this tick's shot is fired.
    pub(crate) fn muzzle(&self) -> Vec3 {
        self.terrain.eyes(&self.me) + self.me.velocity * self.terrain.physics().tick_length()
    }

    pub(crate) fn aim(&mut self) -> Option<Aim> {
        let contact = self.foe?.contact;
        let weapon = self.judgement.arsenal.weapons.get(self.body.weapon?)?;
        let unseen = self.memory.looked_at - contact.seen_at;
        if unseen > BLIND[1] {
            return None;
        }
        let (muzzle, when) = (self.muzzle(), self.body.seconds + self.body.shot_lag);
        let forecast = |seconds| self.gunner.forecast.at(&self.terrain, &contact, seconds);
        let target = meet(forecast, (muzzle, when), weapon);
        let (physics, game) = (&self.terrain.physics(), self.legs.game());
        let marks = physics.marks(target.position, target.stance, muzzle);
        let width = physics.hull_at(Vec3::ZERO, Stance::Standing).max.x;
        // A burst on the floor hurts even where the guess is a little wrong.
        let is_floored =
            weapon.radius > 4.0 * width && target.is_grounded() && marks[4].z < muzzle.z;
        let feet = is_floored.then(|| marks[4] - Vec3::Z * 2.0);
        let soles = physics.hull_at(target.position, target.stance).min.z;
        let offsets = self.judgement.arsenal.head.filter(|_| {
            weapon.damage < self.judgement.arsenal.health
                && weapon.pellets.is_none()
                && self.gunner.trigger.is_true(weapon)
                && self.gunner.aim_error * muzzle.distance(marks[0]) < 2.0 * HEAD * width
        });
        let head = offsets.map(|offsets| {
            let [forwards, right, up] = offsets[usize::from(target.stance == Stance::Crouched)];
            let ahead = self.terrain.local_way(contact.other.facing).xy().normalize_or_zero();
            (marks[0].xy() + ahead * forwards - ahead.perp() * right).extend(soles + up)
        });
        let mut choices = feet.into_iter().chain(head).chain(marks);
        let open = choices.find(|&mark| game.is_clear_in(physics, muzzle, mark));
        let point = open.unwrap_or(marks[0]);
        let (straight, distance) = (point - muzzle).normalize_and_length();
        let direction = weapon
            .fuse
            .map_or(Some(straight), |_| lob(point - muzzle, weapon, physics.scene().gravity));
        let is_steady = weapon.steady.is_none_or(|most| {
            distance < POINT_BLANK || self.me.velocity.length() <= most && self.me.ladder.is_none()
        });
        let is_worthwhile = open.is_some()
            && is_steady
            && self.gunner.trigger.wait(&self.body, weapon, distance) == 0.0
            && direction.is_some()
            && unseen <= BLIND[usize::from(is_floored)]
            && distance - width <= weapon.range.unwrap_or(f32::MAX);
        let slack = match weapon.steady {
            Some(_) if head.is_some() && open == head => HEAD * width,
            Some(_) => 0.6 * width,
            None if weapon.interval > SLOW => 0.5 * width + weapon.radius / 4.0,
            None => 2.5 * width,
        };
        let tolerance = is_worthwhile.then(|| (slack / distance).min(0.5));
        Some(Aim { direction: direction.unwrap_or(straight), tolerance, distance })
    }

    /// Whether a shot along `facing` spares the bot its own splash, and its team.
    pub(crate) fn is_safe_shot(&self, facing: Vec3, aim: &Aim) -> bool {
        let Some(weapon) = self.body.weapon.map(|it| &self.judgement.arsenal.weapons[it]) else {
            return false;
        };
        let muzzle = self.muzzle();
        let mut mates =
            self.memory.contacts.iter().filter(|it| it.is_in_sight && !self.is_enemy(it));
        let is_in_line = |mate: &Contact| {
            let way = mate.player.position - muzzle;
            (0.0..aim.distance).contains(&way.dot(facing))
                && way.reject_from(facing).length() < 32.0
        };
        let own_splash = || {
            let launch = (facing + Vec3::Z * weapon.loft).normalize();
            let reach = muzzle + launch * aim.distance.min(2.0 * weapon.radius);
            let burst = self.legs.game().shot_in(&self.terrain.physics(), muzzle, reach).end;
            let flight = muzzle.distance(burst) / weapon.speed.unwrap_or(f32::MAX);
            let hull = self
                .terrain
                .physics()
                .hull_at(self.me.position + self.me.velocity * flight, self.me.stance);
            weapon.splash_at(hull.distance_squared(burst).sqrt())
                * self.judgement.arsenal.self_damage
        };
        !mates.any(is_in_line)
            && (weapon.radius == 0.0 || own_splash() <= BEARABLE.min(self.body.health / 4.0))
    }
}

/// The target, when a shot that is fired at `when` gets to it.
fn meet(
    mut forecast: impl FnMut(f64) -> Player,
    (muzzle, when): (Vec3, f64),
    weapon: &Weapon,
) -> Player {
    let mut target = forecast(when);
    for speed in weapon.speed.into_iter().cycle().take(3) {
        target = forecast(when + f64::from(muzzle.distance(target.position) / speed));
    }
    target
}

/// The aim that throws a falling missile along the lower arc to the end of `way`, if it gets that far.
fn lob(way: Vec3, weapon: &Weapon, gravity: f32) -> Option<Vec3> {
    let (square, (level, far)) = (weapon.speed?.powi(2), way.xy().normalize_and_length());
    let root = (square * square - gravity * (gravity * far * far + 2.0 * way.z * square)).sqrt();
    let launch = Vec2::new(gravity * far, square - root).try_normalize()?;
    // The length of the lofted aim is such that the aim itself has length 1.
    let length = weapon.loft * launch.y + (1.0 - (weapon.loft * launch.x).powi(2)).sqrt();
    (level * launch.x * length).extend(launch.y * length - weapon.loft).try_normalize()
}
