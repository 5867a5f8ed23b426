//! Exact geometry in plan: space seen from above, with z up.
//!
//! The line where two planes meet is not rounded on its way down, so edges and corners that
//! coincide in space coincide here too.

mod line;
mod point;
mod polygon;
mod segment;

pub use line::Line;
pub use point::Point;
pub use polygon::Polygon;
pub use segment::nearest_share;
