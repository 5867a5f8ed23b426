//! The report as JSON.

use serde_json::{Value, json};
use wayless::world::Place;
use wayless::{BadSpawn, Changes, Gap, Island, Report, Trap, UnreachableItem};

use super::words::{area_of, largest_islands};

pub(super) fn of(report: &Report, changes: Option<&Changes>) -> Value {
    let (largest, rest) = largest_islands(report);
    let mut json = json!({
        "pairs": report.pairs,
        "connected": report.connected,
        "unreachable": list(&report.unreachable, item),
        "restricted": list(&report.restricted, restricted),
        "traps": list(&report.traps, trap),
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
    json!({"class": place.class, "origin": place.origin})
}

fn item(item: &UnreachableItem) -> Value {
    let mut json = place(&item.place);
    json["why"] = item.hindrance.to_string().into();
    json["obstacle"] = item.hindrance.name().into();
    json["nearest"] = json!(item.nearest);
    json
}

fn restricted((item, spawns): &(Place, usize)) -> Value {
    let mut json = place(item);
    json["spawns"] = json!(spawns);
    json
}

fn trap(trap: &Trap) -> Value {
    json!({"origin": trap.position, "area": trap.area, "water": trap.is_wet})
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
