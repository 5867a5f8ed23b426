//! Plays a [`Bot`] through a client.

use glam::{DVec3, Vec3Swizzles};
use wayless_bot::{Arsenal, Body, Bot, Event, Skill};
use wayless_nav::{Buttons, Keys, Team};

use crate::census::{Lists, Player};
use crate::client::Client;
use crate::interface::Engine;

/// The length of a tick, which the profiles' movement is proven at.
pub(crate) const MILLISECONDS: u8 = 10;
pub(crate) const TICK: f64 = MILLISECONDS as f64 / 1000.0;
/// It asks for a weapon, or for death, no more often than this.
const INSISTENCE: f64 = 0.3;
/// A bot whose aim strays by so many degrees makes no allowance for recoil.
const CLUMSY: f64 = 4.0;

pub(crate) struct Fighter {
    pub client: Client,
    pub bot: Bot,
    pub body: Body,
    /// Whether it may kill itself where no route leads on.
    pub may_give_up: bool,
    keys: Keys,
    /// What it has yet to type.
    pub commands: Vec<String>,
    gives_up: bool,
    asked_at: f64,
    /// The share of a weapon's recoil that it makes up for.
    grip: f32,
}

impl Fighter {
    pub fn new(client: Client, bot: Bot, skill: &Skill) -> Self {
        let (mut body, keys, commands): (Body, _, _) = Default::default();
        body.facing = DVec3::X;
        let grip = (1.0 - skill.aim_error / CLUMSY).max(0.0) as f32;
        Self {
            client,
            bot,
            body,
            may_give_up: false,
            keys,
            commands,
            gives_up: false,
            asked_at: 0.0,
            grip,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.body.health > 0.0
    }

    /// Whether a tick with no thought can do no harm.
    pub fn may_coast(&self) -> bool {
        let mind = self.bot.mind();
        !mind.agent().is_traversing() && mind.enemy().is_none_or(|enemy| !enemy.is_in_sight)
    }

    /// Takes in its own player.
    pub fn feel(&mut self, now: f64, player: &Player, team: Option<Team>, armoury: &Armoury) {
        let (own, Self { body, client, .. }) = (player.entity.variables(), &mut *self);
        (body.seconds, body.agent, body.team) = (now, player.agent, team);
        (body.health, body.armour) = (if player.is_alive { own.health } else { 0.0 }, own.armour);
        body.top_speed = (own.top_speed > 0.0).then_some(own.top_speed.into());
        if own.is_turned != 0 {
            body.facing = player.facing;
        }
        (body.weapon, body.loaded) = (None, None);
        body.ammo.clear();
        for (index, known) in armoury.0.iter().enumerate() {
            let has = known.id.filter(|&(id, _)| own.weapons & 1 << id != 0);
            body.ammo.push(has.map(|(id, ammo)| {
                let loaded = known.clip.map(|full| client.clips[id].unwrap_or(full));
                if client.held == Some(id) {
                    (body.weapon, body.loaded) = (Some(index), loaded);
                }
                ammo.map_or(u32::MAX, |kind| client.ammo[kind] + loaded.unwrap_or(0))
            }));
            if let (Some((id, _)), None) = (known.id, has) {
                client.clips[id] = None;
            }
        }
        if let Some(from) = client.hurt_from.take() {
            self.bot.notice(now, &Event::Hurt(from - player.agent.position));
        }
    }

    /// Decides on its keys. `run_speed` is the profile's.
    pub fn think(&mut self, run_speed: f64, armoury: &Armoury) {
        let (action, own, now) =
            (self.bot.act(&self.body), self.client.entity.variables(), self.body.seconds);
        let speed = self.body.top_speed.map_or(run_speed, |speed| speed.min(run_speed));
        let had_fired = self.keys.buttons.contains(Buttons::ATTACK);
        (self.keys, self.body.facing) =
            (action.movement.keys(action.facing, speed, own.wetness >= 2), action.facing);
        // The dead respawn at a new press.
        self.keys
            .buttons
            .set(Buttons::ATTACK, if self.is_alive() { action.fire } else { !had_fired });
        self.keys.buttons.set(Buttons::RELOAD, action.reload);
        let (way, degrees) = own.punch.xy().normalize_and_length();
        // By this much the game will have let it ebb before the shot.
        let left = (degrees - (10.0 + degrees / 2.0) * TICK as f32).max(0.0);
        let recoil =
            if degrees > 0.0 { (way * left * self.grip).as_dvec2() } else { Default::default() };
        (self.keys.pitch, self.keys.yaw) = (self.keys.pitch - recoil.x, self.keys.yaw - recoil.y);
        if now > self.asked_at + INSISTENCE {
            let wanted = action.weapon.filter(|_| action.weapon != self.body.weapon);
            self.commands.extend(wanted.map(|index| armoury.0[index].class.clone()));
            self.gives_up = action.gives_up && self.may_give_up;
            if wanted.is_some() || self.gives_up {
                self.asked_at = now;
            }
        }
    }

    /// Has the game carry out what it has decided.
    pub fn act(&mut self, engine: Engine) {
        let entity = self.client.entity;
        self.commands.drain(..).for_each(|command| engine.type_for(entity, &command));
        if std::mem::take(&mut self.gives_up) {
            engine.kill(entity);
        }
        engine.press(entity, &self.keys, MILLISECONDS);
    }
}

/// What the game calls each weapon of an arsenal.
pub(crate) struct Armoury(Vec<Known>);

struct Known {
    class: String,
    clip: Option<u32>,
    /// Its id and the index of its ammo, once the game has listed it.
    id: Option<(usize, Option<usize>)>,
}

impl Armoury {
    pub fn new(arsenal: &Arsenal, lists: &Lists) -> Self {
        let known = arsenal.weapons.iter().map(|weapon| {
            let class = format!("weapon_{}", weapon.name);
            Known { id: lists.weapons.get(&class).copied(), class, clip: weapon.clip }
        });
        Self(known.collect())
    }
}
