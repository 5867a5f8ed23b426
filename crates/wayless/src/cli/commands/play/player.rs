//! One agent's time on the server.

use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::Result;

use super::Arguments;
use crate::arena::{Client, Event, Fighter, Roam, Round, Tour};
use crate::bot::Character;
use crate::cli::terminal;
use crate::{Tactics, Trips};

#[derive(Default)]
pub(super) struct Outcome {
    pub trips: Trips,
    pub seconds: f64,
    pub frags: u32,
    pub deaths: u32,
    pub suicides: u32,
    pub pickups: u32,
    pub captures: u32,
    /// Snapshots, and those that were as predicted.
    pub agreement: [u64; 2],
}

impl Outcome {
    pub fn absorb(&mut self, other: Self) {
        self.trips.trips.extend(other.trips.trips);
        self.seconds = self.seconds.max(other.seconds);
        self.frags += other.frags;
        self.deaths += other.deaths;
        self.suicides += other.suicides;
        self.pickups += other.pickups;
        self.captures += other.captures;
        self.agree(other.agreement);
    }

    fn agree(&mut self, more: [u64; 2]) {
        self.agreement = [0, 1].map(|index| self.agreement[index] + more[index]);
    }

    fn count(&mut self, event: &Event, me: u32) {
        match *event {
            Event::Pickup(_) => self.pickups += 1,
            Event::Death { victim, killer, .. } if victim == me => {
                self.deaths += 1;
                self.suicides += u32::from(killer.is_none());
            }
            Event::Death { killer, .. } => self.frags += u32::from(killer == Some(me)),
            _ => {}
        }
    }
}

pub(super) struct Player<'a> {
    arguments: &'a Arguments,
    character: &'a Character,
    index: u32,
    /// The trips that no agent has begun.
    untaken: &'a AtomicU32,
    seeds: fastrand::Rng,
    pub outcome: Outcome,
}

impl<'a> Player<'a> {
    pub fn new(
        (arguments, character): (&'a Arguments, &'a Character),
        index: u32,
        untaken: &'a AtomicU32,
    ) -> Self {
        let seeds = fastrand::Rng::with_seed(arguments.seed ^ u64::from(index) << 32);
        Self { arguments, character, index, untaken, seeds, outcome: Outcome::default() }
    }

    pub fn play(&mut self, mut client: Client) -> Result<()> {
        let mut goes_on = self.arguments.trips.is_none() || self.take_trip();
        while goes_on {
            let map = client.next_map()?;
            if self.index == 0 {
                terminal::note(&format!("playing on {}", map.nav().name()));
            }
            let tactics = map.nav().tactics();
            let mut round = client.play(&map);
            let ending = self.play_round(&mut round, &tactics);
            self.outcome.captures += round.snapshot().me.captures.max(0).cast_unsigned();
            self.outcome.agree(round.agreement());
            goes_on = ending?;
        }
        Ok(())
    }

    fn take_trip(&self) -> bool {
        let take = |left: u32| left.checked_sub(1);
        self.untaken.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).is_ok()
    }

    /// Whether there is more to do on the next map.
    fn play_round(&mut self, round: &mut Round, tactics: &Tactics) -> Result<bool> {
        let (filter, seed) = (self.arguments.limits.filter(round.nav())?, self.seeds.u64(..));
        let mut pursuit = if self.arguments.trips.is_some() {
            Pursuit::Tour(Tour::new(round, &filter, seed).into())
        } else if self.arguments.peaceful {
            Pursuit::Roam(Roam::new(round, &filter, seed).into())
        } else {
            let mut fighter = Fighter::new(tactics, self.character, seed);
            *fighter.bot().filter_mut() = filter;
            // Players join the two teams in turn, so this makes every other one of each a guard.
            fighter.guard(self.index / 2 % 2 == 1);
            Pursuit::Fight(fighter.into())
        };
        let began = round.seconds() - self.outcome.seconds;
        while round.wait()? {
            self.outcome.seconds = round.seconds() - began;
            let me = round.snapshot().me.number;
            round.events().iter().for_each(|event| self.outcome.count(event, me));
            if self.arguments.seconds.is_some_and(|limit| self.outcome.seconds >= limit.into()) {
                return Ok(false);
            }
            match &mut pursuit {
                Pursuit::Fight(fighter) => self.fight(fighter, round),
                Pursuit::Roam(roam) => roam.tick(round),
                Pursuit::Tour(tour) => {
                    let Some(trip) = tour.tick(round)? else { continue };
                    self.outcome.trips.trips.push(trip);
                    if !self.take_trip() {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(true)
    }

    fn fight(&self, fighter: &mut Fighter, round: &mut Round) {
        let before = fighter.bot().trace().acted;
        fighter.tick(round);
        if self.arguments.trace && self.index == 0 && fighter.bot().trace().acted != before {
            terminal::note(&format!("{:.2} s: {}", self.outcome.seconds, fighter.bot().trace()));
        }
    }
}

enum Pursuit {
    Fight(Box<Fighter>),
    Roam(Box<Roam>),
    Tour(Box<Tour>),
}
