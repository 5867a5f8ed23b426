//! The engine, the game's library and Metamod, behind safe calls.

mod engine;
mod entity;
mod game;
pub(crate) mod layout;
pub(crate) mod messages;

pub(crate) use engine::{Engine, LINKS, text_at};
pub(crate) use entity::Entity;
pub(crate) use game::typed_word;
