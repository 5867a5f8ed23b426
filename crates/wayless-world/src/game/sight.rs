//! What stops a line of sight or a shot.

use glam::Vec3;

use super::{Game, GameState};
use crate::{Collision, Physics, Trace};

impl Game<'_> {
    /// Whether no wall and no mover lies between two points.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.state.is_clear_in(&self.physics, from, to)
    }

    /// Sweeps a point, to stop just short of the first wall or mover.
    pub fn shot(&self, from: Vec3, to: Vec3) -> Trace {
        self.state.shot_in(&self.physics, from, to)
    }
}

impl GameState {
    /// Like [`Game::is_clear`], in the scene of `physics`.
    pub fn is_clear_in(&self, physics: &Physics, from: Vec3, to: Vec3) -> bool {
        self.opaque(physics).all(|(solids, offset)| !solids.blocks(from - offset, to - offset))
    }

    /// Like [`Game::shot`], in the scene of `physics`.
    pub fn shot_in(&self, physics: &Physics, from: Vec3, to: Vec3) -> Trace {
        let traces = self.opaque(physics).map(|(solids, offset)| {
            let trace = solids.trace(from - offset, to - offset, physics.skin());
            Trace { end: trace.end + offset, ..trace }
        });
        traces.min_by(|a, b| a.fraction.total_cmp(&b.fraction)).expect("the level is among them")
    }

    fn opaque<'a>(&self, physics: &Physics<'a>) -> impl Iterator<Item = (&'a Collision, Vec3)> {
        let scene = physics.scene();
        let movers = scene.movers.iter().zip(self.offsets());
        let movers = movers.filter_map(|(mover, offset)| Some((mover.body.points(), (*offset)?)));
        [(&scene.points, Vec3::ZERO)].into_iter().chain(movers)
    }
}
