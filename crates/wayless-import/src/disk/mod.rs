//! Finding a map, and the files that it draws on.

pub(crate) mod archive;
pub(crate) mod collection;
pub(crate) mod files;
pub(crate) mod format;
pub mod provenance;
