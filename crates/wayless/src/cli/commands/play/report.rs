//! What `play` prints when it leaves.

use anyhow::Result;
use serde_json::json;

use super::Arguments;
use super::player::Outcome;
use crate::Ending;
use crate::cli::commands::simulate;
use crate::cli::terminal;

pub(super) fn print(outcome: &Outcome, arguments: &Arguments) -> Result<()> {
    let (mut object, text) =
        if arguments.trips.is_some() { trips(outcome) } else { score(outcome) };
    if !arguments.json {
        return terminal::print(&text);
    }
    let [snapshots, right] = outcome.agreement;
    object["predicted"] = json!((snapshots > 0).then(|| right as f64 / snapshots as f64));
    terminal::print_json(&object)
}

fn score(outcome: &Outcome) -> (serde_json::Value, String) {
    let Outcome { frags, deaths, suicides, pickups, captures, .. } = outcome;
    let seconds = (outcome.seconds * 1e3).round() / 1e3;
    let object = json!({
        "seconds": seconds, "frags": frags, "deaths": deaths, "suicides": suicides, "pickups": pickups,
        "captures": captures,
    });
    let text = format!(
        "{seconds:.0} seconds: {frags} frags, {deaths} deaths, {suicides} suicides, {pickups} pickups"
    );
    (object, if *captures > 0 { format!("{text}, {captures} captures") } else { text })
}

fn trips(Outcome { trips, .. }: &Outcome) -> (serde_json::Value, String) {
    let [arrived, stuck, died] =
        [Ending::Arrived, Ending::Stuck, Ending::Died].map(|ending| trips.count(ending));
    let (count, ratio) = (trips.trips.len(), trips.median_time_ratio());
    let on_time = trips.trips.iter().filter(|(_, trip)| trip.is_on_time()).count();
    let object = json!({
        "trips": count, "arrived": arrived, "stuck": stuck, "died": died,
        "on_time": on_time, "median_time_ratio": ratio,
    });
    let mut text = simulate::tally([arrived, stuck, died]);
    if let Some(ratio) = ratio {
        text += &format!("\n{on_time} arrived within twice their predicted time");
        text += &format!("\nthe median trip took {ratio:.2} times its predicted time");
    }
    (object, text)
}
