//! One of our clients, and what its screen would show.

use glam::DVec3;

use crate::interface::messages::{Kind, Message};
use crate::interface::{Engine, Entity};

/// A fade that is whiter than this blinds.
const DAZZLING: i32 = 200;

pub(crate) struct Client {
    pub index: usize,
    pub entity: Entity,
    pub user_id: i32,
    pub name: &'static str,
    /// The id of the weapon in its hands.
    pub held: Option<usize>,
    /// For each weapon's id, its clip when it was last held.
    pub clips: [Option<u32>; 32],
    /// For each kind of ammo.
    pub ammo: [u32; 32],
    pub money: i32,
    pub is_in_buy_zone: bool,
    pub is_in_bomb_zone: bool,
    pub has_defuser: bool,
    /// The menu that waits for an answer.
    pub menu: Option<i32>,
    pub blind_until: f64,
    /// Where it has just been hurt from.
    pub hurt_from: Option<DVec3>,
}

impl Client {
    /// `None` if the server will not have it.
    pub fn connect(engine: Engine, name: &'static str) -> Option<Self> {
        let entity = engine.create_client(name)?;
        let user_id = engine.user_id(entity)?;
        if !engine.admit(entity, name) {
            engine.kick(user_id);
            return None;
        }
        Some(Self {
            index: engine.index_of(entity),
            entity,
            user_id,
            name,
            held: None,
            clips: [None; 32],
            ammo: [0; 32],
            money: 0,
            is_in_buy_zone: false,
            is_in_bomb_zone: false,
            has_defuser: false,
            menu: None,
            blind_until: 0.0,
            hurt_from: None,
        })
    }

    /// An admin may have kicked it.
    pub fn is_connected(&self, engine: Engine) -> bool {
        self.entity.is_in_use() && engine.user_id(self.entity) == Some(self.user_id)
    }

    pub fn hear(&mut self, message: &Message, now: f64) {
        match (message.kind, &message.numbers[..]) {
            (Kind::Held, &[state, id @ 0..32, clip]) => {
                self.clips[id as usize] = u32::try_from(clip).ok();
                if state != 0 {
                    self.held = Some(id as usize);
                }
            }
            (Kind::Ammo, &[kind @ 0..32, count]) => self.ammo[kind as usize] = count.max(0) as u32,
            (Kind::Money, &[money, ..]) => self.money = money,
            (Kind::Menu, &[menu, ..]) => self.menu = Some(menu),
            (Kind::Icon, &[state, ..]) => match message.text.as_str() {
                "buyzone" => self.is_in_buy_zone = state != 0,
                "defuser" => self.has_defuser = state != 0,
                // It flashes where the bomb can be planted.
                "c4" => self.is_in_bomb_zone = state == 2,
                _ => {}
            },
            (Kind::Fade, &[fade, hold, _, 255, 255, 255, DAZZLING..=255]) => {
                self.blind_until = now + f64::from(hold + fade / 2) / 4096.0;
            }
            (Kind::Damage, &[_, 1..=255, _, x, y, z]) => {
                self.hurt_from = Some([x, y, z].map(f64::from).into())
            }
            _ => {}
        }
    }
}
