//! `wayless tune`

mod plot;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::json;
use wayless_core::file::Replacement;

use super::Answer;
use crate::Nav;
use crate::bot::{Arsenal, Character, Tally, Tuner};
use crate::cli::character::Choice;
use crate::cli::destination::{Outputs, Overwrite};
use crate::cli::{settings, terminal};
use crate::export::Seal;

/// Progress is measured so many times in a run.
const CHECKS: u32 = 10;

/// Improves a bot's fuzzy weights and habits by self-play
///
/// Two bots duel in a small game with no network. A round is 16 duels. The
/// same maps and seed give the same character.
#[derive(Args)]
#[command(after_help = "\
Examples:
  wayless tune yard.bsp hall.bsp -o keen.toml --plot keen.svg --test keep.bsp
  wayless tune yard.bsp --rounds 0 -o plain.toml      # the untuned character, to edit")]
pub(crate) struct Arguments {
    /// The maps or .wnav files to play on
    #[arg(value_name = "NAV", required = true)]
    maps: Vec<PathBuf>,
    /// The character to write
    #[arg(short, long, value_name = "OUT.toml")]
    output: PathBuf,
    /// How long it learns
    #[arg(long, value_name = "N", default_value = "50", value_parser = value_parser!(u32).range(..=1_000_000))]
    rounds: u32,
    /// The game time of a duel
    #[arg(long, value_name = "S", default_value = "120", value_parser = value_parser!(u32).range(1..=3600))]
    seconds: u32,
    /// Other maps, on which the result then meets the character that it began as
    #[arg(long, value_name = "NAV", num_args = 1..)]
    test: Vec<PathBuf>,
    /// How many duels each measurement takes; the test takes ten times as many
    #[arg(long, value_name = "N", default_value = "32", value_parser = value_parser!(u32).range(1..=100_000))]
    duels: u32,
    /// Draws the share of the points against the first character, round by round
    #[arg(long, value_name = "OUT.svg")]
    plot: Option<PathBuf>,
    /// The game's weapons and items [default: OpenArena's]
    #[arg(long, value_name = "FILE.toml")]
    arsenal: Option<PathBuf>,
    /// Plays other duels
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    choice: Choice,
}

pub(super) fn run(arguments: &Arguments) -> Result<Answer> {
    let Arguments { maps, test, rounds, seed, .. } = arguments;
    let outputs = Outputs::new(arguments.overwrite).sparing(&arguments.arsenal);
    let mut outputs =
        maps.iter().chain(test).fold(outputs, |all, map| all.sparing_map(map, &Default::default()));
    // A character may be improved in place, so it is spared only from the plot.
    let output = outputs.claim(&arguments.output)?;
    let mut outputs = outputs.sparing(&arguments.choice.character);
    let plot = arguments.plot.as_ref().map(|path| outputs.claim(path)).transpose()?;
    let (first, arsenal) =
        (arguments.choice.read(Character::plain())?, arsenal(arguments.arsenal.as_deref())?);
    let [maps, test] = [maps, test]
        .map(|paths| paths.iter().map(|path| open(path, &arsenal)).collect::<Result<Vec<_>>>());
    let (maps, test) = (maps?, test?);
    let [levels, tests] =
        [&maps, &test].map(|navs| navs.iter().map(Nav::tactics).collect::<Vec<_>>());

    let mut tuner = Tuner::new(&levels, &arsenal, first.clone(), *rounds as usize, *seed);
    tuner.set_duel(arguments.seconds.into());
    let (bar, mut progress, duels) = (bar(*rounds), Vec::new(), arguments.duels as usize);
    for round in 1..=*rounds {
        tuner.round();
        bar.inc(1);
        if round.is_multiple_of(rounds.div_ceil(CHECKS)) || round == *rounds {
            let tally = tuner.compare(&first, &levels, duels, seed.wrapping_add(round.into()));
            bar.suspend(|| terminal::note(&format!("round {round} of {rounds}: {}", words(tally))));
            progress.push((round, tally));
            // A run that is cut short keeps what it has learnt.
            output.write(Seal::Comment, tuner.character().to_toml())?;
        }
    }
    drop(bar);
    let tested = (!tests.is_empty()).then(|| tuner.compare(&first, &tests, 10 * duels, !seed));
    let mut files = Replacement::default();
    output.draft(&mut files, &Seal::Comment.put_on(tuner.character().to_toml().into()))?;
    if let Some(destination) = plot {
        destination.draft(&mut files, &Seal::Markup.put_on(plot::svg(&progress, tested).into()))?;
    }
    files.commit()?;
    if arguments.json {
        let of = |it: Tally| json!({"won": it.won, "lost": it.lost, "share": it.share(), "interval": it.interval()});
        let progress =
            progress.iter().map(|&(round, tally)| json!({"round": round, "tally": of(tally)}));
        terminal::print_json(
            &json!({"progress": Vec::from_iter(progress), "test": tested.map(of)}),
        )?;
    } else {
        tested
            .iter()
            .try_for_each(|&it| terminal::print(&format!("on the test maps: {}", words(it))))?;
        terminal::note(&format!("wrote {}", output.name()));
    }
    Ok(Answer::Yes)
}

fn arsenal(path: Option<&Path>) -> Result<Arsenal> {
    path.map_or_else(
        || Ok(crate::arena::arsenal()),
        |path| settings::read(path, Arsenal::from_toml),
    )
}

fn open(path: &Path, arsenal: &Arsenal) -> Result<Nav> {
    let nav = crate::open(path)?;
    let is_stocked = nav.places().iter().any(|place| arsenal.item(&place.class).is_some());
    ensure!(
        is_stocked,
        "{}: it has none of the arsenal's items\n  describe its game with --arsenal",
        path.display()
    );
    Ok(nav)
}

fn bar(rounds: u32) -> ProgressBar {
    let style = ProgressStyle::with_template("tuning [{bar:20}] {pos}/{len} rounds, {eta} left");
    let style = style.expect("the template is sound").progress_chars("=> ");
    ProgressBar::new(rounds.into()).with_style(style).with_finish(ProgressFinish::AndClear)
}

fn words(tally: Tally) -> String {
    let ([low, high], share) = (tally.interval().map(|end| 100.0 * end), 100.0 * tally.share());
    let points = tally.won + tally.lost;
    format!("{share:.1}% of {points} points against the first character ({low:.1} to {high:.1}%)")
}
