//! One module a command, each with its `Arguments` and its `run`.

mod render;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub(crate) enum Command {
    Render(render::Arguments),
}

/// How a command ends when its input was sound.
pub(crate) enum Answer {
    Yes,
    No,
}

impl Command {
    pub(crate) fn run(self) -> Result<Answer> {
        match self {
            Self::Render(arguments) => render::run(&arguments),
        }
    }
}
