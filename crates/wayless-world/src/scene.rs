//! A level as the running game meets it.

use crate::{Collision, Stance};

/// All of a level that acts on a player, in local coordinates.
///
/// In every stance, a position is where the standing hull's origin would be over the same feet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// What never moves, for each stance of the profile, standing first.
    pub solids: Vec<Collision>,
}

impl Scene {
    /// The solids for `stance`, or the standing ones in a game that lacks that stance.
    #[inline]
    pub fn solids(&self, stance: Stance) -> &Collision {
        self.solids.get(stance as usize).unwrap_or(&self.solids[0])
    }
}
