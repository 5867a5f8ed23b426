//! Small scenes that navigation tools get wrong, each with its right answer.

mod geometry;
mod scene;
