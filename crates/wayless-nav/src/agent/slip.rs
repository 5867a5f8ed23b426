//! The small ways in which a real game departs from a rehearsal.

use glam::Vec2;
use wayless_core::data::Traversal;
use wayless_core::pilot::Stage;
use wayless_world::Player;

pub(super) struct Slip {
    offset: Vec2,
    /// Added to a run-up's share of the top speed, which a game's keys give only roughly.
    haste: f32,
}

/// The first is none at all.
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
        stage: &Stage,
        mut player: Player,
    ) -> (Traversal, Player) {
        let (from, solids) = (player.position, stage.data.scene.solids(player.stance));
        player.position =
            solids.trace(from, from + self.offset.extend(0.0), stage.physics.skin()).end;
        let speed =
            if orders.speed < 1.0 { (orders.speed + self.haste).min(1.0) } else { orders.speed };
        (Traversal { speed, ..*orders }, player)
    }
}
