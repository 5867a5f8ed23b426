//! One agent's time on the server.

use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::Result;
use wayless::Trips;
use wayless::arena::{Client, Event, Roam, Round, Tour};

use super::Arguments;
use crate::terminal;

#[derive(Default)]
pub(super) struct Outcome {
    pub trips: Trips,
    pub seconds: f64,
    pub frags: u32,
    pub deaths: u32,
    pub suicides: u32,
    pub pickups: u32,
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
    index: u32,
    /// The trips that no agent has begun.
    untaken: &'a AtomicU32,
    seeds: fastrand::Rng,
    pub outcome: Outcome,
}

impl<'a> Player<'a> {
    pub fn new(arguments: &'a Arguments, index: u32, untaken: &'a AtomicU32) -> Self {
        let seeds = fastrand::Rng::with_seed(arguments.seed ^ u64::from(index) << 32);
        Self { arguments, index, untaken, seeds, outcome: Outcome::default() }
    }

    pub fn play(&mut self, mut client: Client) -> Result<()> {
        let mut goes_on = self.arguments.trips.is_none() || self.take_trip();
        while goes_on {
            let map = client.next_map()?;
            if self.index == 0 {
                terminal::note(&format!("playing on {}", map.nav().name()));
            }
            let mut round = client.play(&map);
            let ending = self.play_round(&mut round);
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
    fn play_round(&mut self, round: &mut Round) -> Result<bool> {
        let (filter, seed) = (self.arguments.limits.filter(round.nav())?, self.seeds.u64(..));
        let (mut tour, mut roam) =
            (Tour::new(round, &filter, seed), Roam::new(round, &filter, seed));
        let began = round.seconds() - self.outcome.seconds;
        while round.wait()? {
            self.outcome.seconds = round.seconds() - began;
            let me = round.snapshot().me.number;
            round.events().iter().for_each(|event| self.outcome.count(event, me));
            if self.arguments.seconds.is_some_and(|limit| self.outcome.seconds >= limit.into()) {
                return Ok(false);
            }
            if self.arguments.trips.is_none() {
                roam.tick(round);
            } else if let Some(trip) = tour.tick(round)? {
                self.outcome.trips.trips.push(trip);
                if !self.take_trip() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
