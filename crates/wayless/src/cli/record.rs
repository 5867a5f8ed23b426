//! The file in which `simulate` records its trips, for `render` and `view`.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};

use crate::import::text;
use crate::world::triples;
use crate::{DVec3, Ending, Trip, Trips};

/// As much of a trip as it takes to show it. The path's points are about even in time.
#[derive(Clone)]
pub(crate) struct Run {
    pub(crate) ending: Ending,
    #[cfg_attr(not(feature = "view"), expect(dead_code))]
    pub(crate) seconds: f64,
    pub(crate) path: Vec<DVec3>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    trips: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    ending: EndingName,
    from: DVec3,
    to: DVec3,
    seconds: f64,
    predicted_seconds: f64,
    damage: f64,
    predicted_damage: f64,
    path: Vec<DVec3>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum EndingName {
    Arrived,
    Stuck,
    Died,
}

pub(crate) fn to_bytes(trips: &Trips) -> Result<Vec<u8>> {
    let entry = |([from, to], trip): &([DVec3; 2], Trip)| Entry {
        ending: match trip.ending {
            Ending::Arrived => EndingName::Arrived,
            Ending::Died => EndingName::Died,
            _ => EndingName::Stuck,
        },
        from: *from,
        to: *to,
        seconds: trip.seconds,
        predicted_seconds: trip.predicted_seconds,
        // What kills outright does infinite damage, which JSON cannot hold.
        damage: trip.damage.min(100.0),
        predicted_damage: trip.predicted_damage,
        path: trip.path.iter().map(|point| (point * 1e3).round() / 1e3).collect(),
    };
    Ok(serde_json::to_vec(&Record { trips: trips.trips.iter().map(entry).collect() })?)
}

pub(crate) fn read(path: &Path) -> Result<Vec<Run>> {
    let name = path.display();
    let file = BufReader::new(text::decoding(File::open(path).with_context(|| name.to_string())?));
    let record: Record = serde_json::from_reader(file)
        .map_err(|error| anyhow!(triples::json_message(error)))
        .with_context(|| format!("{name}: this is no record of `wayless simulate --record`"))?;
    let trip = |Entry { ending, seconds, path, .. }| {
        let ending = match ending {
            EndingName::Arrived => Ending::Arrived,
            EndingName::Stuck => Ending::Stuck,
            EndingName::Died => Ending::Died,
        };
        Run { ending, seconds, path }
    };
    Ok(record.trips.into_iter().map(trip).collect())
}
