//! Random numbers that are the same on every run and every machine.

use glam::DVec3;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A stream of them.
pub struct Dice {
    seed: u64,
    throws: u64,
}

impl Dice {
    /// Each seed gives another stream.
    pub fn new(seed: u64) -> Self {
        Self { seed, throws: 0 }
    }

    /// At least 0, and less than 1.
    pub fn share(&mut self) -> f64 {
        self.throws += 1;
        (xxh3_64_with_seed(&self.throws.to_le_bytes(), self.seed) >> 11) as f64
            / (1u64 << 53) as f64
    }

    /// A point of a convex polygon, more likely near its edges, where faults are.
    pub fn point_in(&mut self, corners: &[DVec3]) -> DVec3 {
        let middle = corners.iter().sum::<DVec3>() / corners.len() as f64;
        let index = (self.share() * corners.len() as f64) as usize;
        let on_edge = corners[index].lerp(corners[(index + 1) % corners.len()], self.share());
        on_edge.lerp(middle, self.share() * self.share())
    }

    /// A point of the cube that reaches `reach` from the origin.
    pub fn way(&mut self, reach: f64) -> DVec3 {
        (DVec3::new(self.share(), self.share(), self.share()) * 2.0 - 1.0) * reach
    }
}
