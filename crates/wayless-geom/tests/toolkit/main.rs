//! The exact predicates, and the toolkit's algebra on random solids.

mod exact;
mod faces;
mod meshes;
mod solids;
mod sums;
mod text;
mod trees;
