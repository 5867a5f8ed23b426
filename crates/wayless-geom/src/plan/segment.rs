//! Segments in floats, for measuring. They decide no topology.

use glam::DVec2;

/// The share of `span` at which a segment from the origin comes nearest to `point`.
#[inline]
pub fn nearest_share(span: DVec2, point: DVec2) -> f64 {
    (point.dot(span) / span.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}
