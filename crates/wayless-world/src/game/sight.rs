//! What stops a line of sight or a shot.

use glam::Vec3;

use super::Game;
use crate::{Collision, Trace};

impl<'a> Game<'a> {
    /// Whether no wall and no mover lies between two points.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.opaque().all(|(solids, offset)| !solids.blocks(from - offset, to - offset))
    }

    /// Sweeps a point, to stop just short of the first wall or mover.
    pub fn shot(&self, from: Vec3, to: Vec3) -> Trace {
        let traces = self.opaque().map(|(solids, offset)| {
            let trace = solids.trace(from - offset, to - offset, self.physics.skin());
            Trace { end: trace.end + offset, ..trace }
        });
        traces.min_by(|a, b| a.fraction.total_cmp(&b.fraction)).expect("the level is among them")
    }

    fn opaque(&self) -> impl Iterator<Item = (&'a Collision, Vec3)> {
        let scene = self.physics.scene();
        let movers = scene.movers.iter().zip(self.offsets());
        let movers = movers.filter_map(|(mover, offset)| Some((mover.body.points(), (*offset)?)));
        [(&scene.points, Vec3::ZERO)].into_iter().chain(movers)
    }
}
