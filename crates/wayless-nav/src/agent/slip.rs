//! The small ways in which a real game departs from a rehearsal.

use glam::Vec2;
use wayless_core::data::Traversal;
use wayless_world::{Physics, Player};

pub(super) struct Slip {
    offset: Vec2,
    /// Added to a run-up's share of the top speed, which a game's keys give only roughly.
    haste: f32,
}

/// The first is none at all. They are the game's imprecision, so they do not grow with the hull.
pub(super) const SLIPS: [Slip; 4] = [
    Slip { offset: Vec2::ZERO, haste: 0.0 },
    Slip { offset: Vec2::new(1.5, 0.4), haste: 0.01 },
    Slip { offset: Vec2::new(-1.1, 1.1), haste: -0.01 },
    Slip { offset: Vec2::new(-0.4, -1.5), haste: 0.004 },
];

impl Slip {
    pub fn applied(
        &self,
        orders: &Traversal,
        physics: &Physics,
        mut player: Player,
    ) -> (Traversal, Player) {
        let (from, solids) = (player.position, physics.scene().solids(player.stance));
        player.position = solids.trace(from, from + self.offset.extend(0.0), physics.skin()).end;
        let speed =
            if orders.speed < 1.0 { (orders.speed + self.haste).min(1.0) } else { orders.speed };
        (Traversal { speed, ..*orders }, player)
    }
}
