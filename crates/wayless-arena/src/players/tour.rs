//! Trips between the map's places, one after another, judged by what the server shows.

use fastrand::Rng;
use glam::DVec3;
use wayless_nav::{Agent, Ending, Filter, Progress, Query, Trip};
use wayless_world::Player;

use crate::{Error, Footprint, Life, Round};

/// A shorter route's time is mostly that of starting from rest, which no prediction counts.
const SHORTEST: f64 = 1.0;
const DRAWS: usize = 48;
/// An agent that finds no goal starts again from a spawn, at most this many times running.
const RESPAWNS: u32 = 8;
/// The longest wait to come to rest, and the wait for the server to confirm an arrival, in seconds.
const SETTLING: f64 = 5.0;
const CONFIRMING: f64 = 1.0;
const STILL: f64 = 20.0;

/// Runs trips from rest, each from where the last ended to a random place.
///
/// A goal is at least a second away, and has a way on that the agent's health allows.
pub struct Tour {
    agent: Agent,
    query: Query,
    filter: Filter,
    rng: Rng,
    journey: Option<Journey>,
    /// No trip begins before this time.
    pause: f64,
    respawns: u32,
}

struct Journey {
    trip: Trip,
    from: DVec3,
    goal: usize,
    began: f64,
    /// The agent's count of spawns, and its health when last seen.
    life: u32,
    health: i32,
    plans: u32,
    /// When the agent last had somewhere to go.
    going_at: f64,
}

impl Tour {
    /// A tour of the map of `round`, by routes that `filter` allows.
    pub fn new(round: &Round, filter: &Filter, seed: u64) -> Self {
        let (nav, filter, rng) = (round.nav(), filter.clone(), Rng::with_seed(seed));
        let (agent, query) = (Agent::new(nav, &round.agent()), nav.query());
        Self { agent, query, filter, rng, journey: None, pause: 0.0, respawns: 0 }
    }

    /// Acts for one tick. When a trip is over, gives its start and goal, and its record.
    pub fn tick(&mut self, round: &mut Round) -> Result<Option<([DVec3; 2], Trip)>, Error> {
        round.brief(&mut self.agent);
        let me = &round.snapshot().me;
        (self.filter.team, self.filter.health) = (me.team, me.health.min(100).into());
        self.agent.set_health(round.nav(), self.filter.health);
        let mut ended = None;
        match self.journey.take() {
            // The end of a match is no fault of the trip's.
            Some(_) if !matches!(round.snapshot().me.life, Life::Alive | Life::Dead) => {}
            Some(mut journey) => {
                if self.is_over(&mut journey, round) {
                    journey.trip.plans = self.agent.plans() - journey.plans;
                    let goal = round.nav().places()[journey.goal].origin;
                    self.pause = round.seconds();
                    // Or one bad spot would be counted again and again.
                    if journey.trip.ending == Ending::Stuck {
                        self.respawn(round);
                    }
                    ended = Some(([journey.from, goal], journey.trip));
                    self.agent.forget(round.nav());
                } else {
                    self.journey = Some(journey);
                }
            }
            None => self.journey = self.set_out(round)?,
        }
        if round.snapshot().me.life == Life::Alive {
            let command = self.agent.steer(round.nav(), &round.agent());
            round.act(&command.into());
        }
        Ok(ended)
    }

    fn set_out(&mut self, round: &mut Round) -> Result<Option<Journey>, Error> {
        let (me, agent, now) = (&round.snapshot().me, round.agent(), round.seconds());
        if me.life != Life::Alive {
            self.agent.forget(round.nav());
            self.pause = now;
        }
        let is_ready = agent.velocity.length() < STILL || now > self.pause + SETTLING;
        if now < self.pause + 0.1 || !is_ready {
            return Ok(None);
        }
        let (from, life, health) = (agent.position, me.spawns, me.health);
        let plans = self.agent.plans();
        if let Some(goal) = (0..DRAWS).find_map(|_| self.draw(round))
            && self.agent.go_to(round.nav(), &round.nav().places()[goal], &self.filter).is_ok()
            && let Some(route) = self.agent.route()
        {
            let (trip, began) = (Trip::along(route), now);
            self.respawns = 0;
            let journey = Journey { trip, from, goal, began, life, health, plans, going_at: now };
            return Ok(Some(journey));
        }
        self.respawns += 1;
        if self.respawns > RESPAWNS {
            return Err(Error::Nowhere);
        }
        self.respawn(round);
        Ok(None)
    }

    fn respawn(&mut self, round: &mut Round) {
        round.command("kill");
        self.pause = round.seconds() + 1.5;
    }

    fn draw(&mut self, round: &Round) -> Option<usize> {
        let places = round.nav().places();
        let [goal, next] = [(); 2].map(|()| self.rng.u32(..places.len().max(1) as u32) as usize);
        let there =
            self.query.route(round.agent().position, places.get(goal)?, &self.filter).ok()?;
        let damage =
            Some(there.damage).filter(|_| there.seconds >= SHORTEST && !there.is_partial)?;
        let end = there.legs.last()?.to;
        let onward = self.query.route(end, &places[next], &self.filter).ok()?;
        (goal != next && damage + onward.damage < round.snapshot().me.health.into()).then_some(goal)
    }

    fn is_over(&mut self, journey: &mut Journey, round: &Round) -> bool {
        let (me, now, trip) = (&round.snapshot().me, round.seconds(), &mut journey.trip);
        // Health over 100 ebbs away by itself.
        trip.damage += f64::from((journey.health.min(100) - me.health.min(100)).max(0));
        journey.health = me.health;
        for print in round.trail().iter().filter(|_| me.spawns == journey.life) {
            if print.seconds < journey.began || trip.ending == Ending::Arrived {
                continue;
            }
            trip.seconds = print.seconds - journey.began;
            if touches(print, journey.goal, round) {
                trip.ending = Ending::Arrived;
            }
            trip.path.push(print.position);
        }
        // One who touches the goal in mid-air must still land alive.
        if me.life == Life::Dead || me.spawns != journey.life {
            trip.ending = Ending::Died;
            return true;
        }
        if self.agent.progress() == Progress::Going {
            journey.going_at = now;
        }
        let idle = now - journey.going_at;
        if trip.ending == Ending::Arrived {
            let is_still = !self.agent.is_traversing() && round.agent().velocity.length() < STILL;
            return is_still || now > journey.began + trip.seconds + SETTLING;
        }
        if idle > CONFIRMING {
            journey.going_at = now;
            _ = self.agent.go_to(round.nav(), &round.nav().places()[journey.goal], &self.filter);
        }
        now - journey.began > trip.time_limit()
    }
}

fn touches(print: &Footprint, place: usize, round: &Round) -> bool {
    let data = round.nav().data();
    let mut player = Player::new(data.header.frame.to_local(print.position).as_vec3());
    player.stance = print.stance;
    data.touches(place as u32, round.game().physics(), &player)
}
