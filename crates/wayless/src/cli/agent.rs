//! The options that say whom a map is built for.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum};

use crate::cli::position::finite;
use crate::cli::settings;
use crate::import::Mode;
use crate::world::{ProfileError, Up};
use crate::{Level, Profile, Stance};

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Building a map")]
pub(crate) struct Agent {
    /// The game whose player to build for [default: follows from the map's format]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = PossibleValuesParser::new(Profile::names()))]
    pub(crate) game: Option<String>,
    /// A profile of your own, in place of --game
    #[arg(long, value_name = "FILE.toml", conflicts_with = "game")]
    pub(crate) profile: Option<PathBuf>,
    /// How a game's map is played [default: as its spawns suggest]
    #[arg(long, value_name = "MODE", ignore_case = true)]
    pub(crate) mode: Option<Play>,
    /// The axis that points up [default for a mesh: y]
    #[arg(long, value_name = "AXIS", ignore_case = true)]
    up: Option<Axis>,
    /// Half the agent's width [default for a mesh: 0.3, scaled with --height]
    #[arg(long, value_name = "UNITS", value_parser = finite, allow_negative_numbers = true)]
    radius: Option<f64>,
    /// The agent's height; its other sizes and its speeds scale with it [default for a mesh: 1.8]
    #[arg(long, value_name = "UNITS", value_parser = finite, allow_negative_numbers = true)]
    height: Option<f64>,
    /// The highest riser that is walked [default for a mesh: 0.4, scaled with --height]
    #[arg(long, value_name = "UNITS", value_parser = finite, allow_negative_numbers = true)]
    step: Option<f64>,
    /// The steepest floor [default for a mesh: 45.5]
    #[arg(long, value_name = "DEGREES", value_parser = finite, allow_negative_numbers = true)]
    slope: Option<f64>,
    #[command(flatten)]
    shape: Shape,
}

#[derive(Args, Clone, Copy, Default, PartialEq)]
#[command(next_help_heading = "Building a map")]
pub(crate) struct Shape {
    /// A cylinder, for an engine whose characters are capsules [default for a mesh]
    #[arg(long)]
    round: bool,
    /// A box that never turns, as in Quake [default for a game's map]
    #[arg(long = "box", conflicts_with = "round")]
    square: bool,
}

impl Shape {
    pub(crate) fn adjust(self, profile: &mut Profile) {
        profile.round = (profile.round || self.round) && !self.square;
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Axis {
    Y,
    Z,
}

/// The values of `--mode`.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Play {
    SinglePlayer,
    Deathmatch,
    Teams,
}

impl From<Play> for Mode {
    fn from(play: Play) -> Self {
        match play {
            Play::SinglePlayer => Self::SinglePlayer,
            Play::Deathmatch => Self::Deathmatch,
            Play::Teams => Self::Teams,
        }
    }
}

/// The values of `--stance`.
#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum StanceName {
    Standing,
    Crouched,
}

impl StanceName {
    /// The stance, if the game has it.
    pub(crate) fn of(self, profile: &Profile) -> Result<Stance> {
        let stance = match self {
            Self::Standing => Stance::Standing,
            Self::Crouched => Stance::Crouched,
        };
        let lacking = || format!("the profile {:?} has no crouched hull", profile.name);
        profile.hull(stance).map(|_| stance).with_context(lacking)
    }
}

impl Agent {
    pub(crate) fn profile_for(&self, level: &Level) -> Result<Profile> {
        let game = self.game.as_deref().unwrap_or(level.profile_name());
        let mut profile = match &self.profile {
            Some(path) => settings::read(path, Profile::from_toml)?,
            None => Profile::built_in(game)?,
        };
        self.adjust(&mut profile);
        if let Err(error) = profile.validate() {
            bail!("{}: {error}", self.culprit(&error));
        }
        Ok(profile)
    }

    /// The option that spoilt a sound profile. Only the height changes more than its own field.
    fn culprit(&self, error: &ProfileError) -> String {
        let field = if let ProfileError::Value { field, .. } = error { *field } else { "" };
        let (option, value) = match field {
            "height" => ("--height", self.height),
            "radius" => ("--radius", self.radius),
            "step_height" => ("--step", self.step),
            "max_slope" => ("--slope", self.slope),
            _ => ("", None),
        };
        match (value, self.height) {
            (Some(value), _) => format!("{option} {}", short(value)),
            (_, Some(height)) => {
                format!("--height {}, which scales the other sizes and the speeds", short(height))
            }
            _ => "the options give no agent".into(),
        }
    }

    fn adjust(&self, profile: &mut Profile) {
        if let Some(height) = self.height {
            profile.scale_to_height(height);
        }
        if let Some(radius) = self.radius {
            profile.set_radius(radius);
        }
        self.shape.adjust(profile);
        profile.step_height = self.step.unwrap_or(profile.step_height);
        profile.max_slope = self.slope.unwrap_or(profile.max_slope);
        profile.up = self.up.map_or(profile.up, |up| if up == Axis::Y { Up::Y } else { Up::Z });
    }
}

/// As it was typed, more or less: `1e300` is not spelt out.
fn short(number: f64) -> String {
    format!("{number:?}").trim_end_matches(".0").into()
}
