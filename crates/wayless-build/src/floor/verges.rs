//! Verges: floor that was carved away for being too near a brink.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use wayless_core::data::Run;
use wayless_geom::{Aabb, Bvh, grid};

use super::{Beyond, Seams, Tile};
use crate::agent::Agent;

/// Convex polygons, in floats: they only choose between two flags.
#[derive(Default)]
pub(crate) struct Verges {
    corners: Vec<DVec2>,
    rings: Vec<Run>,
    boxes: Vec<Aabb>,
}

impl Verges {
    pub(crate) fn add(&mut self, corners: impl Iterator<Item = DVec3> + Clone) {
        self.rings.push(Run::append(&mut self.corners, corners.clone().map(|corner| corner.xy())));
        self.boxes.push(Aabb::around(corners));
    }

    pub(crate) fn append(&mut self, other: Self) {
        let first = self.corners.len() as u32;
        let moved = |ring: &Run| Run { start: first + ring.start, end: first + ring.end };
        self.rings.extend(other.rings.iter().map(moved));
        self.corners.extend(other.corners);
        self.boxes.extend(other.boxes);
    }

    /// Makes a ledge of each wall that has a verge beyond its middle.
    pub(super) fn flag_ledges(&self, seams: &mut Seams, tiles: &[Tile], agent: &Agent) {
        let bvh = Bvh::quick(&self.boxes);
        for at in 0..seams.all.len() {
            let seam = &seams.all[at];
            if seam.beyond != Beyond::Wall {
                continue;
            }
            let [from, to] = [at, seams.next(at)].map(|it| seams.all[it].from.position());
            let point = from.midpoint(to) - (to - from).perp().normalize_or_zero() / grid::TICKS;
            let near = Aabb::from(tiles[seam.tile as usize].lift(point).as_vec3());
            if bvh
                .any_touching(&near.grown(Vec3::Z * agent.step as f32), |it| self.holds(it, point))
            {
                seams.all[at].beyond = Beyond::Ledge;
            }
        }
    }

    fn holds(&self, verge: usize, point: DVec2) -> bool {
        let ring = &self.corners[self.rings[verge].range()];
        let is_behind = |(at, from): (usize, &DVec2)| {
            (ring.get(at + 1).unwrap_or(&ring[0]) - from).perp_dot(point - from) >= 0.0
        };
        ring.iter().enumerate().all(is_behind)
    }
}
