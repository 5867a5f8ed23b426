//! The page's form for the agent. It edits the command line, so what the page shows is what that line builds.

use std::ffi::OsString;

use anyhow::{Result, anyhow};
use clap::{Args, Command, FromArgMatches, ValueEnum};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Arguments;
use crate::cli::agent::Play;
use crate::cli::source::Source;
use crate::{Nav, Profile};

/// A field of the form.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Field {
    Game,
    Mode,
    Hull,
    Radius,
    Height,
    Step,
    Slope,
}

/// From `view` on.
#[derive(Clone)]
pub(super) struct CommandLine(Vec<OsString>);

impl CommandLine {
    pub(super) fn typed() -> Self {
        Self(std::env::args_os().skip_while(|word| word != "view").collect())
    }

    /// An empty value is the default.
    pub(super) fn with(&self, field: Field, value: &str) -> Self {
        // The first is the one to set. Another game's sizes may be in other units.
        let replaced: &[&str] = match field {
            Field::Game => &["--game", "--profile", "--radius", "--height", "--step", "--slope"],
            Field::Mode => &["--mode"],
            Field::Hull if value == "round" => &["--round", "--box"],
            Field::Hull => &["--box", "--round"],
            Field::Radius => &["--radius"],
            Field::Height => &["--height"],
            Field::Step => &["--step"],
            Field::Slope => &["--slope"],
        };
        let (has_value, end) =
            (!matches!(field, Field::Hull), self.0.iter().position(|it| it == "--"));
        let (options, rest) = self.0.split_at(end.unwrap_or(self.0.len()));
        let (mut words, mut options) = (Vec::new(), options.iter());
        while let Some(word) = options.next() {
            let text = word.to_string_lossy();
            if !replaced.contains(&text.split('=').next().unwrap_or_default()) {
                words.push(word.clone());
            } else if has_value && !text.contains('=') {
                options.next();
            }
        }
        let new = if has_value { format!("{}={value}", replaced[0]) } else { replaced[0].into() };
        words.extend((!value.is_empty()).then(|| new.into()));
        Self([&words, rest].concat())
    }

    pub(super) fn parse(&self) -> Result<Arguments> {
        let matches = Arguments::augment_args(Command::new("view")).try_get_matches_from(&self.0);
        let plain = |error: clap::Error| {
            let text = error.to_string();
            anyhow!("{}", text.lines().next().unwrap_or_default().trim_start_matches("error: "))
        };
        matches.and_then(|it| Arguments::from_arg_matches(&it)).map_err(plain)
    }

    fn text(&self) -> String {
        let quoted = |word: &str| shlex::try_quote(word).unwrap_or_default().into_owned();
        let words = self.0.iter().map(|word| word.to_string_lossy()).map(|word| {
            match word.split_once('=') {
                Some((option, value)) if option.starts_with("--") => {
                    format!("{}={}", quoted(option), quoted(value))
                }
                _ => quoted(&word),
            }
        });
        format!("wayless {}", Vec::from_iter(words).join(" "))
    }
}

/// A page that is a file gets no `line`, which may name the user's folders.
pub(super) fn form(nav: &Nav, source: &Source, line: Option<&CommandLine>) -> Value {
    let (profile, name) =
        (nav.profile(), |mode: &Play| mode.to_possible_value().map(|it| it.get_name().to_owned()));
    let fixed = match line {
        None => Some("This file holds one agent."),
        Some(_) if source.is_built() => {
            Some("This level is built already. View its map to try another agent.")
        }
        Some(_) if source.hulls.chosen.is_some() => Some("This is the hull that --as names."),
        Some(_) => None,
    };
    let short = |number: f64| format!("{number:.3e}").parse().unwrap_or(number).to_string();
    json!({
        "values": {
            "game": profile.name,
            "mode": source.mode().as_ref().and_then(name).unwrap_or_default(),
            "hull": if profile.round { "round" } else { "box" },
            "radius": short(profile.standing.radius),
            "height": short(profile.standing.height),
            "step": short(profile.step_height),
            "slope": short(profile.max_slope),
        },
        "choices": {
            "game": Vec::from_iter(Profile::names()),
            "mode": Vec::from_iter([String::new()].into_iter().chain(Play::value_variants().iter().filter_map(name))),
            "hull": ["round", "box"],
        },
        "fixed": fixed,
        "command": line.map(CommandLine::text),
    })
}
