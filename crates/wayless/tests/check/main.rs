//! The level designer's report, and the verification of volumes.

mod contracts;
mod report;
#[allow(dead_code, reason = "the other scenes use the rest")]
#[path = "../scenes/scene.rs"]
mod scene;
