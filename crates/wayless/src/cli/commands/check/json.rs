//! The report as JSON.

use serde_json::{Value, json};

use super::words::{area_of, largest_islands};
use crate::cli::entities;
use crate::world::Place;
use crate::{BadSpawn, Changes, Exit, Gap, Island, Nav, Report, Step, Trap, UnreachableItem};

pub(super) fn of(report: &Report, changes: Option<&Changes>, nav: &Nav) -> Value {
    let (largest, rest) = largest_islands(report);
    let mut json = json!({
        "pairs": report.pairs,
        "connected": report.connected,
        "unreachable": list(&report.unreachable, item),
        "restricted": list(&report.restricted, restricted),
        "traps": list(&report.traps, |it| trap(it, nav)),
        "exits": list(&report.exits, |it| exit(it, nav)),
        "unmodelled": list(&report.unmodelled, |(class, count)| json!({"class": class, "count": count})),
        "spawns": list(&report.spawns, spawn),
        "leaks": list(&report.leaks, |leak| json!({"path": leak.path})),
        "islands": list(largest, island),
        "other_islands": {"count": rest.len(), "area": area_of(rest)},
        "gaps": list(&report.gaps, gap),
        "unchecked": list(&report.unchecked, |it| it.name().into()),
    });
    if let Some(changes) = changes {
        json["since"] = json!({
            "reachable": list(&changes.reachable, place),
            "unreachable": list(&changes.unreachable, place),
            "floor_gained": changes.floor_gained,
            "floor_lost": changes.floor_lost,
        });
    }
    json
}

fn list<T>(all: &[T], each: impl Fn(&T) -> Value) -> Value {
    all.iter().map(each).collect()
}

fn place(place: &Place) -> Value {
    let (entity, line) =
        (place.tag.as_ref().map(|it| it.number), place.tag.as_ref().and_then(|it| it.line));
    json!({"class": place.class, "origin": place.origin, "entity": entity, "line": line})
}

fn exit(exit: &Exit, nav: &Nav) -> Value {
    let mut json = place(&exit.place);
    json["reachable"] = exit.seconds.is_some().into();
    json["seconds"] = json!(exit.seconds);
    json["steps"] = list(&exit.steps, |it| step(it, nav));
    json
}

fn step(step: &Step, nav: &Nav) -> Value {
    let mut json = step.tag.as_ref().map_or_else(|| json!({}), entities::json);
    json["do"] = entities::verb(step.deed, nav).into();
    json["from"] = json!(step.position);
    json
}

fn item(item: &UnreachableItem) -> Value {
    let mut json = place(&item.place);
    json["why"] = item.hindrance.to_string().into();
    json["obstacle"] = item.hindrance.name().into();
    json["nearest"] = json!(item.nearest);
    json["culprit"] = json!(item.culprit.as_ref().map(entities::json));
    json["doubts"] = json!(item.doubts);
    json
}

fn restricted((item, spawns): &(Place, usize)) -> Value {
    let mut json = place(item);
    json["spawns"] = json!(spawns);
    json
}

fn trap(trap: &Trap, nav: &Nav) -> Value {
    json!({
        "origin": trap.position,
        "area": trap.area,
        "water": trap.is_wet,
        "after": list(&trap.after, |it| step(it, nav)),
        "culprit": trap.culprit.as_ref().map(entities::json),
        "doubts": trap.doubts,
    })
}

fn spawn(spawn: &BadSpawn) -> Value {
    let mut json = place(&spawn.place);
    json["why"] = spawn.fault.to_string().into();
    json
}

fn island(island: &Island) -> Value {
    json!({"origin": island.position, "area": island.area, "reachable": island.is_reachable})
}

fn gap(gap: &Gap) -> Value {
    json!({"origin": gap.position, "width": gap.width, "needed": gap.needed, "areas": gap.areas})
}
