//! The options that choose a bot's character.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use crate::bot::Character;
use crate::cli::settings;

#[derive(Args)]
pub(crate) struct Choice {
    /// The bot's skills, habits and fuzzy weights
    #[arg(long, value_name = "FILE.toml")]
    pub(crate) character: Option<PathBuf>,
    /// One of the character's skill levels, from 1 [default: the highest]
    #[arg(long, value_name = "LEVEL")]
    skill: Option<usize>,
}

impl Choice {
    pub(crate) fn read(&self, usual: Character) -> Result<Character> {
        let given = self.character.as_ref().map(|path| settings::read(path, Character::from_toml));
        let character = given.unwrap_or(Ok(usual))?;
        let Some(level) = self.skill else { return Ok(character) };
        character.at_level(level).with_context(|| format!("the character has no skill {level}"))
    }
}
