//! Goes from item to item, and harms nobody.

use fastrand::Rng;
use wayless_nav::{Agent, Filter, Progress, Query};
use wayless_world::PlaceKind;

use crate::{Life, Round};

/// The nearest of so many random items is the next goal.
const CHOICES: usize = 6;
/// How long an item is taken to stay away, and how long an agent stays where no route leads on.
const ABSENCE: f64 = 25.0;
const PATIENCE: f64 = 10.0;

/// Goes from item to item, passing over those that it knows to be gone.
pub struct Roam {
    agent: Agent,
    query: Query,
    filter: Filter,
    rng: Rng,
    items: Vec<usize>,
    goal: usize,
    /// When the goal is given up, when a new one was last sought, and when it last had one.
    deadline: f64,
    sought_at: f64,
    going_at: f64,
}

impl Roam {
    /// It takes the routes that `filter` allows.
    pub fn new(round: &Round, filter: &Filter, seed: u64) -> Self {
        let (nav, now) = (round.nav(), round.seconds());
        let is_item = |&index: &usize| nav.places()[index].kind != PlaceKind::Spawn;
        let mut items: Vec<_> = (0..nav.places().len()).filter(is_item).collect();
        if items.len() < 2 {
            items = (0..nav.places().len()).collect();
        }
        let (agent, query) = (Agent::new(nav, &round.agent()), nav.query());
        let (filter, rng) = (filter.clone(), Rng::with_seed(seed));
        let (deadline, sought_at, going_at) = (now, now, now);
        Self { agent, query, filter, rng, items, goal: usize::MAX, deadline, sought_at, going_at }
    }

    /// Acts for one tick.
    pub fn tick(&mut self, round: &mut Round) {
        let now = round.seconds();
        if round.snapshot().me.life != Life::Alive {
            self.going_at = now;
            return self.agent.forget(round.nav());
        }
        round.brief(&mut self.agent);
        if self.agent.progress() == Progress::Going && now < self.deadline {
            self.going_at = now;
        } else if now > self.going_at + PATIENCE {
            round.command("kill");
            self.going_at = now;
        } else if now > self.sought_at + 0.2 && !self.agent.is_traversing() {
            self.sought_at = now;
            self.choose(round);
        }
        let command = self.agent.steer(round.nav(), &round.agent());
        round.act(&command.into());
    }

    fn choose(&mut self, round: &Round) {
        let (places, me, now) = (round.nav().places(), &round.snapshot().me, round.seconds());
        (self.filter.team, self.filter.health) = (me.team, me.health.min(100).into());
        let choices = (0..CHOICES).filter_map(|_| {
            let goal = *self.rng.choice(&self.items).filter(|&&goal| goal != self.goal)?;
            let route =
                self.query.route(round.agent().position, &places[goal], &self.filter).ok()?;
            let gone = round.items()[goal].filter(|seen| !seen.is_there);
            let delay = gone.map_or(0.0, |seen| seen.seconds + ABSENCE - now);
            (route.damage < me.health.into()).then_some((goal, route.seconds.max(delay)))
        });
        let Some((goal, _)) = choices.min_by(|a, b| a.1.total_cmp(&b.1)) else { return };
        if self.agent.go_to(round.nav(), &places[goal], &self.filter).is_ok()
            && let Some(route) = self.agent.route()
        {
            (self.goal, self.deadline) = (goal, now + 2.0 * route.seconds + PATIENCE);
        }
    }
}
