//! What several formats make their solids of.

pub(crate) mod brush_bsp;
pub(crate) mod catalogue;
pub(crate) mod convex;
pub(crate) mod mesh;
pub(crate) mod tree;
