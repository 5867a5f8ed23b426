//! The options that choose a bot's character.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use wayless::bot::Character;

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
        let read =
            |path: &PathBuf| -> Result<_> { Ok(Character::from_toml(&fs::read_to_string(path)?)?) };
        let given = self
            .character
            .as_ref()
            .map(|path| read(path).with_context(|| path.display().to_string()));
        let character = given.unwrap_or(Ok(usual))?;
        let Some(level) = self.skill else { return Ok(character) };
        character.at_level(level).with_context(|| format!("the character has no skill {level}"))
    }
}
