//! Weapons, items and characters, as data.

pub(crate) mod arsenal;
pub(crate) mod character;
pub(crate) mod fuzzy;
pub(crate) mod judgement;
