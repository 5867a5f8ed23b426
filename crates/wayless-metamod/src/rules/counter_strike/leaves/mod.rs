//! The leaves by which a bot carries out its team's orders.

mod grenade;
mod moving;
mod work;

use std::sync::{Arc, Mutex, PoisonError};

use glam::DVec3;
use wayless_bot::{Arsenal, Tree};

use super::round::Order;

/// What passes between a team's plan and one bot's leaves.
#[derive(Clone, Default)]
pub(super) struct Radio(Arc<Mutex<Traffic>>);

#[derive(Clone, Copy, Default)]
pub(super) struct Traffic {
    pub order: Order,
    /// Where the team last saw an enemy, and when.
    pub sighting: Option<(DVec3, f64)>,
    pub is_frozen: bool,
    pub is_in_bomb_zone: bool,
    /// The hostage that the bot has just asked to follow.
    pub freed: Option<u32>,
}

impl Radio {
    pub fn with<T>(&self, act: impl FnOnce(&mut Traffic) -> T) -> T {
        act(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn read(&self) -> Traffic {
        self.with(|traffic| *traffic)
    }
}

/// In order: `finish`; under `combat`: `retreat` and `fight`; `work`, `throw`, `wait`, `lead`, `hold`,
/// `advance` and `roam`.
pub(super) fn tree(radio: &Radio, arsenal: &Arsenal) -> Tree {
    let mut tree = Tree::default();
    ["dodge", "flags", "grab", "chase", "defend", "items"]
        .into_iter()
        .for_each(|name| tree.remove(name));
    let work = |is_pressed| {
        Tree::leaf(work::Work { radio: radio.clone(), bomb: arsenal.weapon("c4"), is_pressed })
    };
    let branches = [
        ("combat", work(true)),
        ("roam", work(false)),
        ("roam", Tree::leaf(grenade::Throw::new(radio.clone(), arsenal))),
        ("roam", Tree::leaf(moving::Wait(radio.clone()))),
        ("roam", Tree::leaf(moving::Lead::new(radio.clone()))),
        ("roam", Tree::leaf(moving::Hold(radio.clone()))),
        ("roam", Tree::leaf(moving::Advance::new(radio.clone()))),
    ];
    for (name, branch) in branches {
        tree.insert_before(name, branch).expect("the usual tree has it");
    }
    tree
}
