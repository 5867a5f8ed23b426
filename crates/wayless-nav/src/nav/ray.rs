//! What a line of sight or a shot meets.

use glam::DVec3;
use wayless_geom::grid;

use crate::{Nav, Vector};

/// Where a ray is stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The point on the surface.
    pub position: DVec3,
    /// The surface's unit normal, on the side that the ray came from. Zero if it began in a solid.
    pub normal: DVec3,
    /// The share of the way that was free.
    pub fraction: f64,
}

impl Nav {
    /// The first surface between two points. They are plain points, not hull origins.
    ///
    /// Both sides of a triangle stop it, and so do a [`World`](crate::World)'s obstacles and objects.
    /// Movers and clip brushes do not. No ray slips between two triangles that meet, and one that
    /// passes within [`Nav::tolerance`] of a face may count as hitting it.
    pub fn cast_ray<A, B>(&self, from: impl Vector<A>, to: impl Vector<B>) -> Option<RayHit> {
        let (frame, from, to) = (self.frame(), from.to_dvec3(), to.to_dvec3());
        let (start, end) = (frame.to_local(from), frame.to_local(to));
        let [first, last] = share_in_range(start, end)?;
        let [near, far] = [first, last].map(|share| start.lerp(end, share).as_vec3());
        let trace = self.data.scene.points.trace(near, far, 0.0);
        let fraction = first + (last - first) * f64::from(trace.fraction);
        (trace.fraction < 1.0).then(|| RayHit {
            position: from.lerp(to, fraction),
            normal: frame.turn_to_map(trace.normal.as_dvec3()),
            fraction,
        })
    }
}

/// The part of a segment that a level can reach. Ends far beyond it would lose too much as `f32`.
fn share_in_range(start: DVec3, end: DVec3) -> Option<[f64; 2]> {
    let [low, high] = [-grid::RANGE, grid::RANGE].map(|side| (side - start) / (end - start));
    let (first, last) =
        (low.min(high).max_element().max(0.0), low.max(high).min_element().min(1.0));
    ((end - start).is_finite() && first <= last).then_some([first, last])
}
