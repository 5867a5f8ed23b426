//! The level as the running game meets it, for traces and for movement.

use wayless_world::{Collision, Level, Scene};

use crate::agent::Agent;
use crate::free_space::{FreeSpace, Solids};

pub(crate) fn scene(_level: &Level, space: &FreeSpace, _agent: &Agent) -> Scene {
    Scene { solids: space.solids.iter().map(collision).collect() }
}

fn collision(solids: &Solids) -> Collision {
    Collision::new((0..solids.len()).map(|solid| solids.planes(solid)), solids.bvh.clone())
}
