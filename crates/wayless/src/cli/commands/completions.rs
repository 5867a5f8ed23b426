//! `wayless completions`

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Answer;

/// Prints a script that lets your shell complete the commands and their options
#[derive(Args)]
#[command(after_help = "\
Examples:
  wayless completions bash > ~/.local/share/bash-completion/completions/wayless
  wayless completions fish > ~/.config/fish/completions/wayless.fish")]
pub(crate) struct Arguments {
    /// The shell that it is for
    shell: Shell,
}

pub(super) fn run(arguments: &Arguments) -> Result<Answer> {
    let mut script = Vec::new();
    let mut command = crate::cli::Arguments::command();
    clap_complete::generate(arguments.shell, &mut command, "wayless", &mut script);
    crate::cli::terminal::write(&script)?;
    Ok(Answer::Yes)
}
