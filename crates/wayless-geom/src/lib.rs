//! Exact geometry for Wayless. It knows no game.
//!
//! A [`Plane`] is rounded to integers once. A vertex is three planes, and a [`Polygon`] or
//! [`Polytope`] is made of planes alone, so clipping adds no new numbers and no error piles up.
//!
//! ```
//! use wayless_geom::{Plane, Polytope, glam::DVec3};
//!
//! let mut wedge = Polytope::cuboid(DVec3::ZERO, DVec3::splat(8.0));
//! wedge.clip(Plane::new(DVec3::new(1.0, 0.0, 1.0), 8.0).unwrap());
//! assert_eq!(wedge.faces().count(), 5);
//! ```
//!
//! The toolkit stands on these: the half-edge [`mesh`], [`bsp`] trees and their set operations,
//! merging and carving of [`faces`], and [`minkowski`] sums.

mod aabb;
mod boxes;
pub mod bsp;
mod bvh;
pub mod faces;
pub mod grid;
mod groups;
pub mod mesh;
pub mod minkowski;
pub mod plan;
mod plane;
mod polygon;
mod polytope;
mod rational;
mod ring;
mod side;
mod vertex;

pub use aabb::Aabb;
pub use boxes::Boxes;
pub use bvh::{Bvh, BvhBranch, BvhNode, Nearest};
pub use glam;
pub use groups::Groups;
pub use plane::Plane;
pub use polygon::Polygon;
pub use polytope::Polytope;
pub use side::{Placement, Side};
pub use vertex::Vertex;
