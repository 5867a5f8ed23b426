//! One reader for each format.

pub(crate) mod editor;
pub(crate) mod gltf;
pub(crate) mod obj;
pub(crate) mod quake;
pub(crate) mod quake2;
pub(crate) mod quake3;
pub(crate) mod source;
pub(crate) mod stl;
