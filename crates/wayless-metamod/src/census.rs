//! Who is on the server, and all that is known of each.

use std::collections::HashMap;

use glam::{DVec3, Vec2};
use wayless_nav::{Buttons, Observation, Stance};

use crate::interface::layout::flag;
use crate::interface::messages::{Kind, Message};
use crate::interface::{Engine, Entity};

/// The most players in any of these games.
pub(crate) const SLOTS: usize = 32;

/// What lasts from one map to the next.
#[derive(Default)]
pub(crate) struct Lists {
    /// For a weapon's class, its id and the index of its ammo.
    pub weapons: HashMap<String, (usize, Option<usize>)>,
    /// For each client's index.
    teams: HashMap<usize, String>,
}

#[derive(Clone, Copy)]
pub(crate) struct Player {
    pub index: usize,
    pub entity: Entity,
    pub is_bot: bool,
    pub is_alive: bool,
    pub is_grounded: bool,
    pub agent: Observation,
    pub buttons: Buttons,
    /// In plan.
    pub facing: DVec3,
}

impl Lists {
    pub fn hear(&mut self, message: &Message) {
        match (message.kind, &message.numbers[..]) {
            (Kind::WeaponList, &[ammo, _, _, _, _, _, id @ 0..32, ..]) => {
                let ammo = usize::try_from(ammo).ok().filter(|&index| index < 32);
                self.weapons.insert(message.text.clone(), (id as usize, ammo));
            }
            (Kind::Team, &[index @ 1..=32]) => {
                _ = self.teams.insert(index as usize, message.text.clone())
            }
            _ => {}
        }
    }

    /// As the scoreboard has it.
    pub fn team_of(&self, index: usize) -> &str {
        self.teams.get(&index).map_or("", String::as_str)
    }

    pub fn forget_team(&mut self, index: usize) {
        self.teams.remove(&index);
    }
}

/// All who have a slot.
pub(crate) fn players(engine: Engine) -> impl Iterator<Item = Player> {
    (1..=engine.slots().min(SLOTS)).filter_map(move |index| {
        let entity = engine.entity(index).filter(|&it| engine.user_id(it).is_some())?;
        let own = entity.variables();
        let mut agent = Observation::new(own.origin, own.velocity);
        if own.flags & flag::DUCKING != 0 {
            agent.stance = Stance::Crouched;
        }
        Some(Player {
            index,
            entity,
            is_bot: own.flags & flag::FAKE_CLIENT != 0,
            is_alive: own.flags & flag::CLIENT != 0
                && own.dying == 0
                && own.health > 0.0
                && own.solidity != 0,
            is_grounded: own.flags & flag::GROUNDED != 0,
            agent,
            facing: Vec2::from_angle(own.angles.y.to_radians()).extend(0.0).into(),
            buttons: Buttons::from_bits_retain(own.buttons as u16),
        })
    })
}
