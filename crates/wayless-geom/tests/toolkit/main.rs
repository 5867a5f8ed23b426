//! The toolkit's algebra, on seeded random solids.

mod faces;
mod meshes;
mod solids;
mod sums;
mod text;
mod trees;
