//! Whether a hull is in a solid, for positions that may be on a mesh's floor.

use glam::Vec3;
use wayless_world::Stance;

use crate::data::Data;

impl Data {
    /// Whether `point` is at least `depth` inside a solid. A mesh's floor is as high as the ground
    /// under the hull's centre, so on a slope or a stair the rim is in it, and that does not count.
    pub fn is_in_solid(&self, stance: Stance, point: Vec3, depth: f32) -> bool {
        self.scene.solids(stance).is_solid(point, depth)
            && (self.scene.soup().is_none() || self.is_buried(stance, point))
    }
}
