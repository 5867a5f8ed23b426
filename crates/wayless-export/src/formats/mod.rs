//! One writer for each format.

pub(crate) mod aas;
pub(crate) mod counter_strike;
pub(crate) mod csnav;
pub(crate) mod gltf;
pub mod halo2;
pub(crate) mod json;
pub(crate) mod obj;
pub(crate) mod xonotic;
