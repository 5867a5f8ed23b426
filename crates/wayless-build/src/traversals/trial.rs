//! Proves a proposal, under the bans and among the movers that it meets.

use wayless_core::data::Traversal;
use wayless_core::pilot::{Flight, Stage};
use wayless_world::Game;

use super::movers;
use super::survey::Survey;

/// A mover that runs by itself is tried at these intervals, this many times.
const MOMENTS: (f32, usize) = (0.4, 30);

pub(super) struct Trial<'a> {
    pub(super) survey: &'a Survey<'a>,
    pub(super) stage: Stage<'a>,
}

impl<'a> Trial<'a> {
    pub(super) fn new(survey: &'a Survey<'a>) -> Self {
        Self { survey, stage: Stage::new(survey) }
    }

    /// `orders` with their time and damage, if they work. Their `seconds` come in as a guess.
    pub(super) fn prove(&mut self, orders: Traversal) -> Option<Traversal> {
        let game = orders.mover().is_some().then(|| Game::new(self.stage.physics));
        self.prove_in(orders, game)
    }

    /// Like [`Trial::prove`], in a game that is under way.
    pub(super) fn prove_in(
        &mut self,
        orders: Traversal,
        mut game: Option<Game<'a>>,
    ) -> Option<Traversal> {
        if self.survey.bans.forbid(&orders) {
            return None;
        }
        let orders = self.stage.with_stances(orders);
        let mut flight = self.at_the_right_moment(&orders, game.as_mut())?;
        if game.is_none() && self.survey.sweeps.iter().any(|sweep| sweep.touches(&flight.1)) {
            game = Some(Game::new(self.stage.physics));
            flight = self.at_the_right_moment(&orders, game.as_mut())?;
        }
        self.stage.confirm(orders, game, flight)
    }

    /// Lets `game` run on until `orders` work, where a mover that never rests is in play.
    fn at_the_right_moment(
        &mut self,
        orders: &Traversal,
        game: Option<&mut Game<'a>>,
    ) -> Option<Flight> {
        let Some(game) = game else {
            return self.stage.fly_from(orders, None, orders.from.position);
        };
        let never_rests = |mover| movers::never_rests(&self.survey.scene.movers[mover as usize]);
        if !orders.mover().is_some_and(never_rests) {
            return self.stage.fly_from(orders, Some(game.clone()), orders.from.position);
        }
        (0..MOMENTS.1).find_map(|_| {
            let flight = self.stage.fly_from(orders, Some(game.clone()), orders.from.position);
            if flight.is_none() {
                idle(game, MOMENTS.0);
            }
            flight
        })
    }
}

/// Lets a game run with nobody in it.
pub(super) fn idle(game: &mut Game, seconds: f32) {
    for _ in 0..(seconds / game.physics().tick_length()) as usize {
        game.tick_all(&mut [], &[]);
    }
}
