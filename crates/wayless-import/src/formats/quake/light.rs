//! A grid of the light on a player, which these engines take from the floor below.

use glam::{DVec3, UVec3};
use wayless_world::{Light, Tree};

use super::file::File;
use super::{Engine, lightmap};
use crate::bytes::budget::Budget;

const FINEST_SPACING: DVec3 = DVec3::new(32.0, 32.0, 64.0);
/// A larger level gets a coarser grid.
const MOST_POINTS: f64 = (1 << 18) as f64;
/// The engines draw a sample of half the full scale as fully lit.
const OVERBRIGHT: u32 = 2;

/// `solid` is the world's. A map whose light is missing or damaged can still be played, unlit.
pub(super) fn read(file: &File, engine: Engine, solid: &Tree, budget: &Budget) -> Option<Light> {
    let bounds = file.models.get(0).ok().filter(|_| file.light.len() > 0)?.bounds.get().ok()?;
    let grid = Grid::over(bounds);
    // For each point, the highest floor between it and the point below, and that floor's level.
    let mut nearest = vec![None::<(f64, u8)>; grid.size.element_product() as usize];
    let sample = |floor: lightmap::Floor| {
        let places = floor.corners.iter().map(|&corner| grid.place(corner));
        let min = places.clone().fold(DVec3::MAX, DVec3::min).ceil().as_uvec3();
        let end = (places.fold(DVec3::MIN, DVec3::max) + 1.0).as_uvec3().min(grid.size);
        let columns = end.saturating_sub(min).truncate().element_product() as usize;
        budget.spend_steps(columns.saturating_mul(8 * floor.corners.len()))?;
        for (x, y) in (min.y..end.y).flat_map(|y| (min.x..end.x).map(move |x| (x, y))) {
            let Some(at) = floor.at(grid.point(UVec3::new(x, y, 0)).truncate()) else { continue };
            let above = UVec3::new(x, y, grid.place(at).z.ceil() as u32);
            let level = (OVERBRIGHT * floor.brightness(at)).clamp(1, 255) as u8;
            if above.z < grid.size.z {
                let known = &mut nearest[grid.index(above)];
                *known = known.filter(|&(height, _)| height > at.z).or(Some((at.z, level)));
            }
        }
        Ok(())
    };
    lightmap::floors(file, engine, budget, sample).ok()?;

    let mut levels = vec![0; nearest.len()];
    for (x, y) in (0..grid.size.y).flat_map(|y| (0..grid.size.x).map(move |x| (x, y))) {
        let mut level = 0;
        for point in (0..grid.size.z).map(|z| UVec3::new(x, y, z)) {
            level = nearest[grid.index(point)].map_or(level, |(_, own)| own);
            level = if level == 0 || solid.contains(grid.point(point)) { 0 } else { level };
            levels[grid.index(point)] = level;
        }
    }
    Light::new(grid.origin, grid.spacing, grid.size.into(), levels)
}

struct Grid {
    origin: DVec3,
    spacing: DVec3,
    size: UVec3,
}

impl Grid {
    fn over([min, max]: [DVec3; 2]) -> Self {
        let mut spacing = FINEST_SPACING;
        loop {
            let (first, last) = ((min / spacing).floor(), (max / spacing).floor());
            let size = last - first + 1.0;
            if size.element_product() <= MOST_POINTS {
                // Walls and floors lie on round numbers, so the points keep off those.
                let origin = (first + 0.5) * spacing + 1.0;
                return Self { origin, spacing, size: size.as_uvec3() };
            }
            spacing *= 1.5;
        }
    }

    fn point(&self, place: UVec3) -> DVec3 {
        self.origin + place.as_dvec3() * self.spacing
    }

    fn place(&self, point: DVec3) -> DVec3 {
        (point - self.origin) / self.spacing
    }

    fn index(&self, UVec3 { x, y, z }: UVec3) -> usize {
        ((z * self.size.y + y) * self.size.x + x) as usize
    }
}
