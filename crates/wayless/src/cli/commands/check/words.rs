//! The report in words.

use crate::cli::entities;
use crate::cli::position::{show, show_length};
use crate::cli::terminal::printable;
use crate::world::{Place, PlaceKind};
use crate::{Changes, DVec3, Exit, Gap, Island, Leak, Nav, Report, Trap, UnreachableItem};

/// What is wrong, and where.
type Fault = (String, DVec3);

/// So many islands are listed, and in words so many gaps.
const NAMED: usize = 10;

pub(super) fn of(report: &Report, changes: Option<&Changes>, nav: &Nav) -> String {
    let mut lines = vec![verdict(report, nav)];
    for (title, faults) in faults(report, nav) {
        section(&mut lines, title, &faults, |(text, _)| text.clone());
    }
    lines.extend(layout(report, nav));
    lines.extend(report.exits.iter().flat_map(|it| exit(it, nav)));
    if report.is_clean() && has_spawn(nav) {
        lines.push(all_clear(report).into());
    }
    lines.extend(unchecked(report));
    if let Some(changes) = changes {
        section(&mut lines, "became reachable", &changes.reachable, |it| place(it, nav));
        section(&mut lines, "became unreachable", &changes.unreachable, |it| place(it, nav));
        let [gained, lost] =
            [changes.floor_gained, changes.floor_lost].map(|it| show_length(it, nav));
        lines.push(format!("reachable floor: about {gained} square units gained, and {lost} lost"));
    }
    lines.join("\n")
}

pub(crate) fn verdict(Report { pairs, connected, .. }: &Report, nav: &Nav) -> String {
    match has_spawn(nav) {
        true => format!("{connected} of {pairs} pairs of a spawn and an item are connected"),
        false => "the map has no spawn, so there is nowhere to check routes from".into(),
    }
}

/// Each kind, with its title.
pub(crate) fn faults(report: &Report, nav: &Nav) -> [(&'static str, Vec<Fault>); 5] {
    let unreachable = report.unreachable.iter().map(|it| (item(it, nav), it.place.origin));
    let restricted = report.restricted.iter();
    let restricted =
        restricted.map(|(it, spawns)| (format!("{}: from {spawns}", place(it, nav)), it.origin));
    let traps = report.traps.iter().map(|it| (trap(it, nav), it.position));
    let spawns = report.spawns.iter();
    let spawns =
        spawns.map(|it| (format!("{}: {}", place(&it.place, nav), it.fault), it.place.origin));
    let leaks = report.leaks.iter().filter_map(|it| Some((leak(it, nav), *it.path.last()?)));
    [
        ("unreachable", unreachable.collect()),
        ("reached from some spawns only", restricted.collect()),
        ("traps", traps.collect()),
        ("bad spawns", spawns.collect()),
        ("leaks", leaks.collect()),
    ]
}

/// What can be said of a report with no fault.
pub(crate) fn all_clear(report: &Report) -> &'static str {
    if report.unchecked.is_empty() { "nothing is wrong" } else { "no fault in what was checked" }
}

pub(crate) fn unchecked(report: &Report) -> impl Iterator<Item = String> {
    let classes =
        report.unmodelled.iter().map(|(class, count)| format!("{count} {}", printable(class)));
    let classes = classes.collect::<Vec<_>>().join(", ");
    let unmodelled =
        (!classes.is_empty()).then(|| format!("not modelled, or only roughly: {classes}"));
    report.unchecked.iter().map(|what| format!("not checked: {what}")).chain(unmodelled)
}

/// What is no fault but worth a look, with its titles.
pub(crate) fn notes(report: &Report, nav: &Nav) -> [(&'static str, Vec<Fault>); 2] {
    let islands = largest_islands(report).0.iter().map(|it| (island(it, nav), it.position));
    let gaps = report.gaps.iter().map(|it| (gap(it, nav), it.position));
    [("largest islands", islands.collect()), ("gaps that are nearly wide enough", gaps.collect())]
}

/// Those that are listed, and the rest.
pub(super) fn largest_islands(report: &Report) -> (&[Island], &[Island]) {
    report.islands.split_at(NAMED.min(report.islands.len()))
}

pub(super) fn area_of(islands: &[Island]) -> f64 {
    islands.iter().fold(0.0, |sum, island| sum + island.area)
}

fn layout(report: &Report, nav: &Nav) -> Vec<String> {
    let ([(_, islands), (title, gaps)], mut lines) = (notes(report, nav), Vec::new());
    let mut list = |title: &str, count: usize, named: &[Fault], rest: String| {
        lines.extend((count > 0).then(|| format!("{title}: {count}")));
        lines.extend(named.iter().take(NAMED).map(|(text, _)| format!("  {text}")));
        lines.extend((count > NAMED).then(|| format!("  and {} more{rest}", count - NAMED)));
    };
    let rest = show_length(area_of(largest_islands(report).1), nav);
    list("islands", report.islands.len(), &islands, format!(", of {rest} square units in all"));
    list(title, gaps.len(), &gaps, ", which --json lists".into());
    lines
}

fn island(island: &Island, nav: &Nav) -> String {
    let remark = if island.is_reachable { "" } else { "; trips leave it out" };
    format!(
        "{} square units at {}{remark}",
        show_length(island.area, nav),
        show(island.position, nav)
    )
}

fn gap(gap: &Gap, nav: &Nav) -> String {
    let [width, needed, larger, smaller] =
        [gap.width, gap.needed, gap.areas[0], gap.areas[1]].map(|it| show_length(it, nav));
    format!(
        "{width} wide at {}, for an agent of {needed}; it parts {smaller} square units from {larger}",
        show(gap.position, nav)
    )
}

fn has_spawn(nav: &Nav) -> bool {
    nav.places().iter().any(|place| place.kind == PlaceKind::Spawn)
}

fn section<T>(lines: &mut Vec<String>, title: &str, all: &[T], each: impl Fn(&T) -> String) {
    if !all.is_empty() {
        lines.push(format!("{title}: {}", all.len()));
        lines.extend(all.iter().map(|one| format!("  {}", each(one))));
    }
}

pub(crate) fn place(place: &Place, nav: &Nav) -> String {
    let line = place.tag.as_ref().filter(|tag| tag.line.is_some()).map(entities::whereabouts);
    format!(
        "{} at {}{}",
        printable(&place.class),
        show(place.origin, nav),
        line.unwrap_or_default()
    )
}

/// The steps to an exit. One that is out of reach is among the faults.
fn exit(exit: &Exit, nav: &Nav) -> Vec<String> {
    let Some(seconds) = exit.seconds else { return Vec::new() };
    let title = format!("the exit {} is reached in {seconds:.0} s", place(&exit.place, nav));
    let steps = (1..)
        .zip(&exit.steps)
        .map(|(number, step)| format!("  {number}. {}", entities::doing(step.deed, nav)));
    [title].into_iter().chain(steps).collect()
}

fn doubts(classes: &[String]) -> String {
    let classes =
        classes.iter().map(|class| printable(class).to_string()).collect::<Vec<_>>().join(", ");
    if classes.is_empty() {
        classes
    } else {
        format!("; this may rest on what is not modelled: {classes}")
    }
}

fn item(item: &UnreachableItem, nav: &Nav) -> String {
    let (name, nearest) = (place(&item.place, nav), show(item.nearest, nav));
    let gap = show_length(item.nearest.distance(item.place.origin), nav);
    let culprit =
        item.culprit.as_ref().map(|tag| format!("; {} stays shut", entities::words(tag, nav)));
    let (culprit, doubts) = (culprit.unwrap_or_default(), doubts(&item.doubts));
    format!(
        "{name}: {}{culprit}; the nearest is {nearest}, {gap} units short{doubts}",
        item.hindrance
    )
}

fn trap(trap: &Trap, nav: &Nav) -> String {
    let (medium, area) = (if trap.is_wet { "water" } else { "floor" }, show_length(trap.area, nav));
    let (at, doubts) = (show(trap.position, nav), doubts(&trap.doubts));
    match trap.after.last().filter(|_| trap.culprit.is_some()) {
        Some(step) => format!(
            "to {} shuts the way to the exit for good{doubts}",
            entities::doing(step.deed, nav)
        ),
        None => format!("{medium} at {at}, of {area} square units, has no way back{doubts}"),
    }
}

fn leak(leak: &Leak, nav: &Nav) -> String {
    leak.path.iter().map(|&point| show(point, nav)).collect::<Vec<_>>().join(" to ")
}
