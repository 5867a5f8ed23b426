//! Five of ours against five of YaPB's, each side in turn.

use anyhow::{Result, ensure};
use clap::Args;
use wayless_bot::Tally;

use super::rounds::{RULES, Rounds};
use super::server::{Server, Setup};
use crate::table::{Column, Table};

const MOST_STUCK: f64 = 0.01;

#[derive(Args)]
pub(super) struct Options {
    #[arg(required = true)]
    maps: Vec<String>,
    /// On each side of each map
    #[arg(long, default_value_t = 20)]
    rounds: usize,
    /// Ours, from 1 to 5
    #[arg(long, default_value_t = 5)]
    skill: u8,
    /// YaPB's, from 0 to 4
    #[arg(long, default_value_t = 4)]
    difficulty: u8,
    /// The least share of the rounds that ours must win
    #[arg(long, default_value_t = 0.6)]
    target: f64,
}

struct Row {
    map: String,
    /// With ours as terrorists, and as counter-terrorists.
    halves: [Rounds; 2],
}

impl Row {
    /// Ours and theirs, over both halves.
    fn total(&self, figure: fn(&Rounds) -> [f64; 2]) -> [f64; 2] {
        let [first, second] = self.halves.each_ref().map(figure);
        [first[0] + second[1], first[1] + second[0]]
    }

    fn stuck(&self, side: usize) -> f64 {
        100.0 * self.total(|it| it.stuck)[side] / self.total(|it| it.alive)[side]
    }
}

const COLUMNS: [Column<Row>; 10] = [
    Column::plain("won as T", 0, |row| row.halves[0].won[0]),
    Column::plain("as CT", 0, |row| row.halves[1].won[1]),
    Column::plain("by the objective", 0, |row| row.total(|it| it.by_objective)[0]),
    Column::plain("lost", 0, |row| row.total(|it| it.won)[1]),
    Column::plain("kills", 0, |row| row.total(|it| it.kills)[0]),
    Column::plain("by grenades", 0, |row| row.total(|it| it.grenade_kills)[0]),
    Column::plain("killed", 0, |row| row.total(|it| it.kills)[1]),
    Column::plain("mishaps", 0, |row| row.total(|it| it.mishaps)[0]),
    Column::plain("stuck %", 1, |row| row.stuck(0)),
    Column::plain("YaPB's %", 1, |row| row.stuck(1)),
];

pub(super) fn run(setup: Setup, options: &Options) -> Result<()> {
    let half = |map: &str, [own, other]: [&str; 2]| {
        let settings = format!(
            "{RULES}wayless_quota 5\nwayless_skill {}\nwayless_team {own}\n",
            options.skill
        );
        let yapb =
            format!("yb_quota 5\nyb_difficulty {}\nyb_join_team {other}\n", options.difficulty);
        let setup = Setup { map, settings: &settings, yapb: Some(&yapb), ..setup };
        Rounds::play(&mut Server::start(setup, |_| Ok(()))?, options.rounds)
    };
    let rows = super::on_each(&options.maps, |map| {
        Ok(Row { map: map.into(), halves: [half(map, ["t", "ct"])?, half(map, ["ct", "t"])?] })
    })?;
    let sum = |figure: fn(&Rounds) -> [f64; 2], side: usize| {
        rows.iter().map(|row| row.total(figure)[side]).sum::<f64>()
    };
    let tally = Tally::new(sum(|it| it.won, 0) as u32, sum(|it| it.won, 1) as u32);
    let ([low, high], share) = (tally.interval().map(|it| 100.0 * it), 100.0 * tally.share());
    let stuck = sum(|it| it.stuck, 0) / sum(|it| it.alive, 0);
    println!("{}", Table::new(&COLUMNS, &rows, |row| &row.map));
    println!(
        "Ours win {share:.1}% of {} rounds (95% interval: {low:.1} to {high:.1}%).",
        tally.won + tally.lost
    );
    println!("They are stuck {:.2}% of the time.", 100.0 * stuck);
    ensure!(tally.share() >= options.target, "ours win too few rounds");
    ensure!(stuck < MOST_STUCK, "ours are stuck too long");
    Ok(())
}
