//! Shots, missiles and the damage that they do.

use glam::{Vec2, Vec3};
use wayless_geom::Aabb;

use super::{Match, RESPAWN};
use crate::{Event, Noise};

/// How far a shot flies if its weapon does not say.
const FARTHEST: f32 = 8192.0;
/// The share of its speed that a missile keeps in a bounce.
const BOUNCE: f32 = 0.65;

#[derive(Clone, Copy)]
pub(super) struct Flying {
    pub weapon: usize,
    pub position: Vec3,
    pub velocity: Vec3,
    owner: usize,
    boost: f32,
    ends_at: f64,
}

impl Match {
    pub(super) fn shoot(&mut self, index: usize) {
        let (now, fighter) = (self.seconds(), &mut self.fighters[index]);
        let (body, action) = (&mut fighter.body, fighter.action);
        if now < fighter.ready_at {
            return;
        }
        let is_held = |weapon: &usize| body.ammo.get(*weapon).is_some_and(Option::is_some);
        if let Some(wanted) = action.weapon.filter(is_held).filter(|&it| Some(it) != body.weapon) {
            (body.weapon, fighter.ready_at) = (Some(wanted), now + f64::from(self.arsenal.change));
            return;
        }
        let Some(held) = body.weapon.filter(is_held).filter(|_| action.fire) else { return };
        let Some(shots) = body.ammo[held].as_mut().filter(|shots| **shots > 0) else { return };
        let weapon = &self.arsenal.weapons[held];
        (*shots, fighter.ready_at) = (*shots - 1, now + f64::from(weapon.interval) - 1e-4);
        let boost = if now < fighter.boost.1 { fighter.boost.0 } else { 1.0 };
        let (from, facing) =
            (self.terrain.eyes(&self.players[index]), self.terrain.local_way(action.facing));
        let aim = (facing.normalize() + Vec3::Z * weapon.loft).normalize();
        let is_heard = now - fighter.stepped_at > 0.2;
        fighter.stepped_at = if is_heard { now } else { fighter.stepped_at };
        for _ in 0..weapon.pellets.unwrap_or(1) {
            let (weapon, (across, up)) = (&self.arsenal.weapons[held], aim.any_orthonormal_pair());
            let stray = Vec2::from_angle(self.rng.f32() * std::f32::consts::TAU)
                * self.rng.f32()
                * weapon.spread.to_radians();
            let (way, range) =
                (aim + across * stray.x + up * stray.y, weapon.range.unwrap_or(FARTHEST));
            if let Some(speed) = weapon.speed {
                let ends_at = now + f64::from(weapon.fuse.unwrap_or(range / speed));
                self.missiles.push(Flying {
                    weapon: held,
                    position: from,
                    velocity: way * speed,
                    owner: index,
                    boost,
                    ends_at,
                });
            } else if let Some((victim, _)) = self.first_hit(
                index,
                from,
                self.game.shot_in(&self.terrain.physics(), from, from + way * range).end,
            ) {
                self.hurt(victim, Some(index), weapon.damage * boost, way);
            }
        }
        if is_heard {
            self.sound(index, Noise::Player);
        }
    }

    fn hull(&self, index: usize) -> Aabb {
        self.terrain.physics().hull_at(self.players[index].position, self.players[index].stance)
    }

    /// The first living player but `owner` on a segment, and where it is met.
    fn first_hit(&self, owner: usize, from: Vec3, to: Vec3) -> Option<(usize, Vec3)> {
        let others = (0..self.fighters.len())
            .filter(|&it| it != owner && self.fighters[it].body.health > 0.0);
        let hits = others.filter_map(|index| {
            let Aabb { min, max } = self.hull(index);
            let [low, high] = [min, max].map(|corner| (corner - from) / (to - from));
            let (enter, leave) =
                (low.min(high).max_element().max(0.0), low.max(high).min_element());
            (enter <= leave.min(1.0)).then_some((index, enter))
        });
        hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, share)| (index, from.lerp(to, share)))
    }

    pub(super) fn move_missiles(&mut self) {
        let mut missiles = std::mem::take(&mut self.missiles);
        missiles.retain_mut(|missile| self.fly(missile));
        self.missiles = missiles;
    }

    /// Whether it flies on.
    fn fly(&mut self, missile: &mut Flying) -> bool {
        let (physics, weapon) = (&self.terrain.physics(), &self.arsenal.weapons[missile.weapon]);
        let (tick, bounces) = (physics.tick_length(), weapon.fuse.is_some());
        missile.velocity.z -= f32::from(bounces) * physics.scene().gravity * tick;
        let ahead = missile.position + missile.velocity * tick;
        let trace = self.game.shot_in(&self.terrain.physics(), missile.position, ahead);
        let hit = self.first_hit(missile.owner, missile.position, trace.end);
        missile.position = hit.map_or(trace.end, |hit| hit.1);
        if hit.is_none() && self.seconds() < missile.ends_at && (bounces || trace.fraction == 1.0) {
            if trace.fraction < 1.0 {
                missile.velocity = missile.velocity.reflect(trace.normal) * BOUNCE;
            }
            return true;
        }
        for index in 0..self.fighters.len() {
            let (weapon, hull) = (&self.arsenal.weapons[missile.weapon], self.hull(index));
            let splash = weapon.splash_at(hull.distance_squared(missile.position).sqrt());
            let (damage, way) = match hit {
                Some((victim, _)) if victim == index => (weapon.damage, missile.velocity),
                _ if splash > 0.0
                    && self.game.is_clear_in(
                        &self.terrain.physics(),
                        missile.position,
                        hull.centre(),
                    ) =>
                {
                    (splash, hull.centre().with_z(hull.max.z) - missile.position)
                }
                _ => continue,
            };
            self.hurt(index, Some(missile.owner), damage * missile.boost, way);
        }
        false
    }

    /// `way` is the direction of the push.
    pub(super) fn hurt(&mut self, victim: usize, attacker: Option<usize>, damage: f32, way: Vec3) {
        let (now, team) = (self.seconds(), self.fighters[victim].body.team);
        let enemy = attacker.filter(|&it| it != victim);
        let is_friendly =
            team.is_some() && enemy.is_some_and(|it| self.fighters[it].body.team == team);
        if damage <= 0.0 || is_friendly || self.fighters[victim].body.health <= 0.0 {
            return;
        }
        let (player, fighter) = (&mut self.players[victim], &mut self.fighters[victim]);
        if let Some(way) = way.try_normalize() {
            player.velocity += way * self.arsenal.knockback * damage.min(200.0);
            if player.timers.skid == 0.0 {
                player.timers.skid = (damage / 500.0).clamp(0.05, 0.2);
            }
        }
        let is_own = attacker == Some(victim);
        let damage = damage * if is_own { self.arsenal.self_damage } else { 1.0 };
        let spared = fighter.body.armour.min(damage * self.arsenal.protection);
        fighter.score.self_damage += if is_own { damage } else { 0.0 };
        fighter.body.armour -= spared;
        fighter.body.health = (fighter.body.health - damage + spared).max(0.0);
        let is_dead = fighter.body.health == 0.0;
        if is_dead {
            fighter.ready_at = now + RESPAWN;
            fighter.score.deaths += 1;
            fighter.score.suicides += u32::from(enemy.is_none());
            self.drop_flag(victim);
            self.announce(Event::Died(victim as u32));
        }
        if let Some(enemy) = enemy {
            self.fighters[enemy].score.frags += u32::from(is_dead);
            self.tell(enemy, Event::Hit);
            self.tell(victim, Event::Hurt(self.terrain.way_in_map(-way)));
        }
    }
}
