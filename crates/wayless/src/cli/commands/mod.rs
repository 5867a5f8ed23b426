//! One module a command, each with its `Arguments` and its `run`.

mod build;
pub(super) mod check;
mod completions;
mod demo;
mod export;
mod info;
mod locate;
#[cfg(feature = "arena")]
mod play;
mod probe;
mod render;
mod route;
mod simulate;
#[cfg(feature = "arena")]
mod tune;
#[cfg(feature = "view")]
mod view;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub(crate) enum Command {
    Demo(demo::Arguments),
    Build(build::Arguments),
    Info(info::Arguments),
    Locate(locate::Arguments),
    Probe(probe::Arguments),
    Route(route::Arguments),
    Check(check::Arguments),
    Simulate(simulate::Arguments),
    Render(render::Arguments),
    #[cfg(feature = "view")]
    View(view::Arguments),
    Export(export::Arguments),
    #[cfg(feature = "arena")]
    Play(play::Arguments),
    #[cfg(feature = "arena")]
    Tune(tune::Arguments),
    Completions(completions::Arguments),
}

/// How a command ends when its input was sound.
pub(crate) enum Answer {
    Yes,
    No,
}

impl Command {
    pub(crate) fn run(self) -> Result<Answer> {
        match self {
            Self::Demo(arguments) => demo::run(&arguments),
            Self::Build(arguments) => build::run(&arguments),
            Self::Info(arguments) => info::run(&arguments),
            Self::Locate(arguments) => locate::run(&arguments),
            Self::Probe(arguments) => probe::run(&arguments),
            Self::Route(arguments) => route::run(&arguments),
            Self::Check(arguments) => check::run(&arguments),
            Self::Simulate(arguments) => simulate::run(&arguments),
            Self::Render(arguments) => render::run(&arguments),
            #[cfg(feature = "view")]
            Self::View(arguments) => view::run(&arguments),
            Self::Export(arguments) => export::run(arguments),
            #[cfg(feature = "arena")]
            Self::Play(arguments) => play::run(&arguments),
            #[cfg(feature = "arena")]
            Self::Tune(arguments) => tune::run(&arguments),
            Self::Completions(arguments) => completions::run(&arguments),
        }
    }
}
