//! Improves a character by self-play.

use fastrand::Rng;
use rayon::prelude::*;
use wayless_nav::Tactics;

use crate::rules::character::Habits;
use crate::{Arsenal, Bot, Character, Match};

/// The duels in a round.
const ROUND: usize = 16;
/// How far a trial moves a weight, and the logarithm of a habit.
const WEIGHT_STEP: f64 = 15.0;
const HABIT_STEP: f64 = 0.35;
/// Over a whole run, chance alone moves a number by about three times this many steps.
const PACE: f64 = 0.2;

/// The points of two sides. A point is an enemy's death, by whatever cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The first side's.
    pub won: u32,
    /// The second side's.
    pub lost: u32,
}

impl Tally {
    /// A tally of so many points.
    pub fn new(won: u32, lost: u32) -> Self {
        Self { won, lost }
    }

    /// The first side's share of all points, or a half if there are none.
    pub fn share(&self) -> f64 {
        if self.won + self.lost == 0 {
            0.5
        } else {
            f64::from(self.won) / f64::from(self.won + self.lost)
        }
    }

    /// Wilson's 95% interval of that share. It takes the points to be independent.
    pub fn interval(&self) -> [f64; 2] {
        let (count, share, square) =
            (f64::from((self.won + self.lost).max(1)), self.share(), 1.96 * 1.96);
        let half = (square * (count * share * (1.0 - share) + square / 4.0)).sqrt();
        [-half, half].map(|half| (count * share + square / 2.0 + half) / (count + square))
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, one| Self::new(sum.won + one.won, sum.lost + one.lost))
    }
}

/// Tunes a character's weights and habits, and leaves its skills alone.
///
/// In each duel, every number is moved a step at random, one way for one bot and the other way for the
/// other. The character then moves a little towards the winner. The result hangs on the seed, and not
/// on the number of threads.
pub struct Tuner<'a> {
    levels: &'a [Tactics],
    arsenal: &'a Arsenal,
    character: Character,
    rng: Rng,
    pace: f64,
    seconds: f64,
}

impl<'a> Tuner<'a> {
    /// For a run of so many `rounds`, on `levels` in turn.
    pub fn new(
        levels: &'a [Tactics],
        arsenal: &'a Arsenal,
        character: Character,
        rounds: usize,
        seed: u64,
    ) -> Self {
        let pace = PACE / ((rounds.max(1) * ROUND) as f64).sqrt();
        Self { levels, arsenal, character, rng: Rng::with_seed(seed), pace, seconds: 120.0 }
    }

    /// Makes a duel last so many seconds of game time, and not 120.
    pub fn set_duel(&mut self, seconds: f64) {
        self.seconds = seconds;
    }

    /// As tuned so far.
    pub fn character(&self) -> &Character {
        &self.character
    }

    /// Plays 16 duels, and learns from them.
    pub fn round(&mut self) {
        let first = self.rng.usize(..self.levels.len().max(1));
        let levels = self.levels.iter().cycle().skip(first).take(ROUND);
        let trials: Vec<_> = levels.map(|level| (level, self.rng.u64(..))).collect();
        let play = |&(level, seed): &(&Tactics, u64)| {
            let rivals = [1.0, -1.0].map(|steps| moved(self.character.clone(), seed, steps));
            let tally = self.duel(level, [&rivals[0], &rivals[1]], seed);
            f64::from(tally.won) - f64::from(tally.lost)
        };
        let leads: Vec<f64> = trials.par_iter().map(play).collect();
        for ((_, seed), lead) in trials.into_iter().zip(leads) {
            self.character = moved(self.character.clone(), seed, lead * self.pace);
        }
    }

    /// How the character fares against `other` in so many duels on `levels`. It learns nothing from them.
    pub fn compare(&self, other: &Character, levels: &[Tactics], duels: usize, seed: u64) -> Tally {
        let mut rng = Rng::with_seed(seed);
        let trials: Vec<_> =
            levels.iter().cycle().take(duels).map(|level| (level, rng.u64(..))).collect();
        trials
            .into_par_iter()
            .map(|(level, seed)| self.duel(level, [&self.character, other], seed))
            .sum()
    }

    fn duel(&self, level: &Tactics, rivals: [&Character; 2], seed: u64) -> Tally {
        let (mut rng, mut game) = (Rng::with_seed(seed), Match::new(level, self.arsenal, seed));
        // The one who joins first also shoots first, where both shoot in one tick.
        let order = if rng.bool() { [0, 1] } else { [1, 0] };
        for side in order {
            game.join(Bot::new(level, self.arsenal, rivals[side], rng.u64(..)), None);
        }
        game.run(self.seconds);
        Tally::new(game.score(order[1]).deaths, game.score(order[0]).deaths)
    }
}

/// Moves each number by so many steps, in the direction that `seed` gives it.
fn moved(mut character: Character, seed: u64, steps: f64) -> Character {
    let (mut rng, file) = (Rng::with_seed(!seed), &mut character.file);
    let mut step = || if rng.bool() { steps } else { -steps };
    let tables = file.items.values_mut().chain(file.weapons.values_mut()).chain([&mut file.fight]);
    for weight in tables.flat_map(|rules| rules.values_mut()) {
        *weight = rounded((*weight + WEIGHT_STEP * step()).clamp(0.0, 100.0));
    }
    for habit in file.habits.all() {
        *habit = rounded(*habit * (HABIT_STEP * step()).exp())
            .clamp(*Habits::RANGE.start(), *Habits::RANGE.end());
    }
    character
}

/// So that the file stays readable.
fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}
