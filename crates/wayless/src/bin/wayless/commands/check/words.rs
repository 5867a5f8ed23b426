//! The report in words.

use wayless::world::{Place, PlaceKind};
use wayless::{Changes, Leak, Nav, Report, Trap, UnreachableItem};

use crate::position::{show, show_length};
use crate::terminal::printable;

pub(super) fn of(report: &Report, changes: Option<&Changes>, nav: &Nav) -> String {
    let Report { pairs, connected, .. } = report;
    let mut lines =
        vec![format!("{connected} of {pairs} pairs of a spawn and an item are connected")];
    section(&mut lines, "unreachable", &report.unreachable, |it| item(it, nav));
    section(&mut lines, "reached from some spawns only", &report.restricted, |(item, spawns)| {
        format!("{}: from {spawns}", place(item, nav))
    });
    section(&mut lines, "traps", &report.traps, |it| trap(it, nav));
    section(&mut lines, "bad spawns", &report.spawns, |it| {
        format!("{}: {}", place(&it.place, nav), it.fault)
    });
    section(&mut lines, "leaks", &report.leaks, |it| leak(it, nav));
    if nav.places().iter().all(|place| place.kind != PlaceKind::Spawn) {
        lines.push("the map has no spawn, so there is nowhere to check from".into());
    } else if report.is_clean() {
        lines.push("nothing is wrong".into());
    }
    if let Some(changes) = changes {
        section(&mut lines, "became reachable", &changes.reachable, |it| place(it, nav));
        section(&mut lines, "became unreachable", &changes.unreachable, |it| place(it, nav));
        let [gained, lost] =
            [changes.floor_gained, changes.floor_lost].map(|it| show_length(it, nav));
        lines.push(format!("reachable floor: about {gained} square units gained, and {lost} lost"));
    }
    lines.join("\n")
}

fn section<T>(lines: &mut Vec<String>, title: &str, all: &[T], each: impl Fn(&T) -> String) {
    if !all.is_empty() {
        lines.push(format!("{title}: {}", all.len()));
        lines.extend(all.iter().map(|one| format!("  {}", each(one))));
    }
}

fn place(place: &Place, nav: &Nav) -> String {
    format!("{} at {}", printable(&place.class), show(place.origin, nav))
}

fn item(item: &UnreachableItem, nav: &Nav) -> String {
    let (name, nearest) = (place(&item.place, nav), show(item.nearest, nav));
    let gap = show_length(item.nearest.distance(item.place.origin), nav);
    format!("{name}: {}; the nearest is {nearest}, {gap} units short", item.hindrance)
}

fn trap(trap: &Trap, nav: &Nav) -> String {
    let (medium, area) = (if trap.is_wet { "water" } else { "floor" }, show_length(trap.area, nav));
    format!("{medium} at {}, of {area} square units, has no way back", show(trap.position, nav))
}

fn leak(leak: &Leak, nav: &Nav) -> String {
    leak.path.iter().map(|&point| show(point, nav)).collect::<Vec<_>>().join(" to ")
}
