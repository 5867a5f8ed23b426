//! Other people's bots, on our files and on those that the server has. Five play five, and none sees another.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use wayless_export::Format;
use wayless_world::Profile;

use super::rounds::{RULES, Rounds};
use super::server::{Server, Setup, replace};
use crate::table::{Column, Table};

/// Of the rounds that are won by the objective on the server's files.
const TARGET: f64 = 0.95;

#[derive(Args)]
pub(super) struct Options {
    bot: Bot,
    #[arg(required = true)]
    maps: Vec<String>,
    /// On each file of each map
    #[arg(long, default_value_t = 13)]
    rounds: usize,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Bot {
    /// On our graph, and on the one in addons/yapb/data/graph
    Yapb,
    /// On our .nav, and on the one in maps
    Official,
}

struct Row {
    map: String,
    /// On our file, and on theirs.
    runs: [Rounds; 2],
}

impl Row {
    fn total(&self, run: usize, figure: fn(&Rounds) -> [f64; 2]) -> f64 {
        figure(&self.runs[run]).iter().sum()
    }

    fn stuck(&self, run: usize) -> f64 {
        100.0 * self.total(run, |it| it.stuck) / self.total(run, |it| it.alive)
    }
}

const COLUMNS: [Column<Row>; 6] = [
    Column::plain("won by the objective: ours", 0, |row| row.total(0, |it| it.by_objective)),
    Column::plain("theirs", 0, |row| row.total(1, |it| it.by_objective)),
    Column::plain("stuck %: ours", 1, |row| row.stuck(0)),
    Column::plain("theirs", 1, |row| row.stuck(1)),
    Column::plain("falls and hazards: ours", 0, |row| row.total(0, |it| it.mishaps)),
    Column::plain("theirs", 0, |row| row.total(1, |it| it.mishaps)),
];

pub(super) fn run(setup: Setup, options: &Options) -> Result<()> {
    let rules = format!("{RULES}wayless_peace 1\n");
    let (settings, yapb) = match options.bot {
        Bot::Yapb => (rules, Some("yb_quota 10\nyb_difficulty 3\n")),
        Bot::Official => (
            rules + "bot_join_after_player 0\nbot_difficulty 2\nbot_chatter off\nbot_quota 10\n",
            None,
        ),
    };
    let rows = super::on_each(&options.maps, |map| {
        let setup = Setup { map, settings: &settings, yapb, ..setup };
        let play = |is_ours: bool| {
            let prepare = |game: &Path| install(game, map, options.bot, is_ours);
            Rounds::play(&mut Server::start(setup, prepare)?, options.rounds)
        };
        Ok(Row { map: map.into(), runs: [play(true)?, play(false)?] })
    })?;
    println!("{}", Table::new(&COLUMNS, &rows, |row| &row.map));
    let sum = |figure: fn(&Rounds) -> [f64; 2]| {
        [0, 1].map(|run| rows.iter().map(|row| row.total(run, figure)).sum::<f64>())
    };
    let (won, mishaps, alive, stuck) =
        (sum(|it| it.by_objective), sum(|it| it.mishaps), sum(|it| it.alive), sum(|it| it.stuck));
    let stuck = [0, 1].map(|run| 100.0 * stuck[run] / alive[run]);
    println!(
        "Ours, then theirs: {won:?} by the objective, {stuck:.1?}% stuck, {mishaps:?} falls and hazards."
    );
    ensure!(
        won[0] >= TARGET * won[1] && stuck[0] <= stuck[1] && mishaps[0] <= mishaps[1],
        "they do worse on our files"
    );
    Ok(())
}

fn install(game: &Path, map: &str, bot: Bot, is_ours: bool) -> Result<()> {
    let (format, file) = match bot {
        Bot::Yapb => (Format::Yapb, game.join(format!("addons/yapb/data/graph/{map}.graph"))),
        Bot::Official => (Format::Csnav, game.join(format!("maps/{map}.nav"))),
    };
    if bot == Bot::Official {
        replace(&game.join("game_init.cfg"), "bot_enable 1\n")?;
    }
    // A copy, since a bot may write to its file.
    let theirs = fs::read(&file).with_context(|| {
        format!("the server lacks {}", file.strip_prefix(game).unwrap_or(&file).display())
    })?;
    if !is_ours {
        return replace(&file, theirs);
    }
    let level =
        wayless_import::read_for(game.join(format!("maps/{map}.bsp")), Some("counter-strike"))?;
    let nav = wayless_build::build(&level, &Profile::built_in("counter-strike")?)?;
    let bytes = wayless_export::export(&nav, format, &Default::default())?.bytes;
    replace(&file, bytes)
}
