//! How brightly a map lights a player.

use std::sync::Arc;

use glam::{DVec3, UVec3};

/// The light at the points of a grid, in the map's own units and axes.
#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    origin: DVec3,
    spacing: DVec3,
    size: UVec3,
    levels: Arc<[u8]>,
}

impl Light {
    /// `levels` runs along x first and z last, from 1 for black to 255; 0 is a point in a wall.
    ///
    /// `None` unless there is a level for each point, and at least one point is lit.
    pub fn new(origin: DVec3, spacing: DVec3, size: [u32; 3], levels: Vec<u8>) -> Option<Self> {
        let count = size.iter().try_fold(1_usize, |count, &side| count.checked_mul(side as usize));
        let is_sound = (origin + spacing).is_finite() && spacing.min_element() > 0.0;
        (is_sound && count == Some(levels.len()) && levels.iter().any(|&level| level > 1))
            .then(|| Self { origin, spacing, size: size.into(), levels: levels.into() })
    }

    /// What [`Light::new`] was given.
    pub fn parts(&self) -> (DVec3, DVec3, [u32; 3], &[u8]) {
        (self.origin, self.spacing, self.size.into(), &self.levels)
    }

    /// From 0 to 1, blended from the points around `position` that are in no wall.
    pub fn at(&self, position: DVec3) -> Option<f64> {
        let last = self.size - 1;
        let within = ((position - self.origin) / self.spacing).max(DVec3::ZERO).min(last.into());
        let (mut sum, mut weights) = (0.0, 0.0);
        for bits in 0..8 {
            let point = within.as_uvec3() + (UVec3::new(bits, bits >> 1, bits >> 2) & 1);
            let weight = (1.0 - (point.as_dvec3() - within).abs()).element_product();
            let [[x, y, z], [wide, deep, _]] =
                [point.min(last), self.size].map(|it| it.to_array().map(|it| it as usize));
            if let Some(level) = self.levels[(z * deep + y) * wide + x].checked_sub(1) {
                (sum, weights) = (sum + weight * f64::from(level), weights + weight);
            }
        }
        (weights > 0.0).then(|| sum / weights / 254.0)
    }
}
