//! Reading records and text, within a budget.

pub(crate) mod budget;
pub(crate) mod checksum;
pub(crate) mod lump;
pub mod text;
