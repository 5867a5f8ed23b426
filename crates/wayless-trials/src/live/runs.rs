//! Agents' trips on a server, and what they add up to.

use std::fs;

use anyhow::{Context, Result};
use glam::DVec3;
use serde_json::json;
use wayless_arena::{Client, MapFile, Maps, Options, Tour};
use wayless_nav::{Ending, Filter, Trip};

/// The game's files, built as `wayless play` builds them, but never from a cache.
pub(super) fn maps() -> Maps {
    Maps::new(&["/usr/share/games/openarena".into()], |map: &MapFile| {
        let mut level = wayless_import::from_bytes(&format!("{}.bsp", map.name), &map.bytes)?;
        level.gravity = None;
        Ok(wayless_build::build(&level, &map.profile)?)
    })
}

#[derive(Clone, Default)]
pub(super) struct Runs {
    pub trips: Vec<([DVec3; 2], Trip)>,
    /// Seconds of play, and of one core.
    seconds: f64,
    busy: f64,
    snapshots: u64,
    as_predicted: u64,
}

impl Runs {
    /// One agent's `count` trips. It begins none after so many `seconds`.
    pub fn of(
        server: std::net::SocketAddr,
        maps: &Maps,
        (count, seconds): (usize, f64),
        seed: u64,
    ) -> Result<Self> {
        let mut client = Client::connect(server, maps, &Options::default())?;
        let map = client.next_map()?;
        let mut round = client.play(&map);
        let (mut tour, mut trips) = (Tour::new(&round, &Filter::default(), seed), Vec::new());
        let began = (round.seconds(), thread_seconds()?);
        while trips.len() < count {
            anyhow::ensure!(round.wait()?, "the server changed its map");
            let Some(trip) = tour.tick(&mut round)? else { continue };
            trips.push(trip);
            if round.seconds() - began.0 > seconds {
                break;
            }
        }
        let (seconds, busy) = (round.seconds() - began.0, thread_seconds()? - began.1);
        let [snapshots, as_predicted] = round.agreement();
        Ok(Self { trips, seconds, busy, snapshots, as_predicted })
    }

    pub fn and(mut self, other: Self) -> Self {
        self.trips.extend(other.trips);
        self.seconds += other.seconds;
        self.busy += other.busy;
        self.snapshots += other.snapshots;
        self.as_predicted += other.as_predicted;
        self
    }

    fn count(&self, is_counted: impl Fn(&Trip) -> bool) -> usize {
        self.trips.iter().filter(|(_, trip)| is_counted(trip)).count()
    }

    pub fn share_on_time(&self) -> f64 {
        self.count(Trip::is_on_time) as f64 / self.trips.len() as f64
    }

    /// Of the time taken over the time predicted. A trip that never arrived takes for ever.
    pub fn median_ratio(&self) -> f64 {
        let ratio = |(_, trip): &(_, Trip)| match trip.ending {
            Ending::Arrived => trip.seconds / trip.predicted_seconds,
            _ => f64::INFINITY,
        };
        let mut ratios: Vec<_> = self.trips.iter().map(ratio).collect();
        ratios.sort_by(f64::total_cmp);
        ratios.get(ratios.len() / 2).copied().unwrap_or(f64::NAN)
    }

    pub fn share_of_a_core(&self) -> f64 {
        self.busy / self.seconds
    }

    pub const HEADING: &str = "\
        | map | network | trips | on time | late | stuck | died | median | as predicted | core |\n\
        |---|---|---:|---:|---:|---:|---:|---:|---:|---:|";

    /// The cells under `HEADING`, from `trips` on.
    pub fn cells(&self) -> String {
        let [arrived, stuck, died] = [Ending::Arrived, Ending::Stuck, Ending::Died]
            .map(|ending| self.count(|trip| trip.ending == ending));
        let (trips, on_time) = (self.trips.len(), self.count(Trip::is_on_time));
        format!(
            "{trips} | {on_time} | {} | {stuck} | {died} | {:.2} | {:.1}% | {:.2}%",
            arrived - on_time,
            self.median_ratio(),
            100.0 * self.as_predicted as f64 / self.snapshots as f64,
            100.0 * self.share_of_a_core(),
        )
    }

    /// The trips that were not on time, as `wayless render --trips` reads them.
    pub fn failures(&self) -> Option<serde_json::Value> {
        let entry = |([from, to], trip): &([DVec3; 2], Trip)| {
            json!({
                "ending": format!("{:?}", trip.ending).to_lowercase(), "from": from, "to": to,
                "seconds": trip.seconds, "predicted_seconds": trip.predicted_seconds,
                "damage": trip.damage, "predicted_damage": trip.predicted_damage, "path": trip.path,
            })
        };
        let failed: Vec<_> = self.trips.iter().filter(|it| !it.1.is_on_time()).map(entry).collect();
        (!failed.is_empty()).then(|| json!({ "trips": failed }))
    }
}

/// The time that this thread has spent on a core, the system's share included.
fn thread_seconds() -> Result<f64> {
    const FILE: &str = "/proc/thread-self/schedstat";
    let figures = fs::read_to_string(FILE).context(FILE)?;
    Ok(figures.split(' ').next().unwrap_or_default().parse::<f64>().context(FILE)? / 1e9)
}
