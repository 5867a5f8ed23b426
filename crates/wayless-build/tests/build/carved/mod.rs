//! The carved floor of a mesh, for a person in metres. Each answer is worked out from the geometry.

mod areas;
mod clearance;
mod seams;
mod solids;
mod stage;
mod stairs;
mod whole;
