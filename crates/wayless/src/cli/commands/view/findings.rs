//! What a check finds, each with what the page is to light.

use crate::cli::commands::check::words;
use crate::cli::entities;
use crate::world::{Place, PlaceKind};
use crate::{DVec3, Deed, Nav, Report, Tag, Trap};

/// One row of the page's list, in the map's coordinates.
pub(super) struct Note {
    pub(super) text: String,
    pub(super) at: DVec3,
    pub(super) lit: Vec<Line>,
}

type Line = [DVec3; 2];
pub(super) type Section = (&'static str, Vec<Note>);

pub(super) fn sections(report: &Report, nav: &Nav) -> Vec<Section> {
    let culprit =
        |tag: &Option<Tag>| tag.iter().flat_map(|it| outline(it, nav)).collect::<Vec<_>>();
    let unreachable = report
        .unreachable
        .iter()
        .map(|it| [vec![[it.nearest, it.place.origin]], culprit(&it.culprit)].concat());
    let traps = report.traps.iter().map(|it| [rim(it, nav), culprit(&it.culprit)].concat());
    let leaks =
        report.leaks.iter().map(|it| it.path.windows(2).map(|ends| [ends[0], ends[1]]).collect());
    let lit = [unreachable.collect(), vec![], traps.collect(), vec![], leaks.collect::<Vec<_>>()];
    let all = words::faults(report, nav)
        .into_iter()
        .zip(lit)
        .chain(words::notes(report, nav).map(|it| (it, vec![])));
    let all = all.map(|((title, faults), lit)| {
        let lit = lit.into_iter().chain(std::iter::repeat(vec![]));
        (
            title,
            faults.into_iter().zip(lit).map(|((text, at), lit)| Note { text, at, lit }).collect(),
        )
    });
    let exits = report.exits.iter().filter(|it| it.seconds.is_some()).map(|exit| {
        let steps = exit
            .steps
            .iter()
            .map(|it| (entities::doing(it.deed, nav), it.position, culprit(&it.tag)));
        let last =
            (format!("leave by {}", words::place(&exit.place, nav)), exit.place.origin, vec![]);
        let note = |(number, (text, at, lit))| Note { text: format!("{number}. {text}"), at, lit };
        ("steps to an exit", (1..).zip(steps.chain([last])).map(note).collect())
    });
    all.chain(exits).collect()
}

/// The places that obstacles cut off from spawns. `report` is for the level without them, and loses those pairs.
pub(super) fn cut_off(report: &mut Report, [level, world]: [&Nav; 2]) -> Section {
    let (spawns, goals): (Vec<&Place>, Vec<&Place>) =
        level.places().iter().partition(|it| it.kind == PlaceKind::Spawn);
    let (mut losses, mut queries) = (vec![0; goals.len()], [level, world].map(Nav::query));
    for &spawn in &spawns {
        let mut filter = crate::Filter::default();
        filter.team = spawn.team;
        let [before, now] = queries
            .each_mut()
            .map(|it| it.travel_times(spawn, goals.iter().copied(), &filter).unwrap_or_default());
        for (nth, loss) in losses.iter_mut().enumerate() {
            let [was, is] = [before, now].map(|times| times.get(nth).is_some_and(Option::is_some));
            *loss += usize::from(was && !is);
        }
    }
    let notes = goals.into_iter().zip(losses).filter(|it| it.1 > 0).map(|(place, loss)| {
        report.connected =
            report.connected.saturating_sub(if place.kind == PlaceKind::Item { loss } else { 0 });
        let text =
            format!("{}: from {loss} of {} spawns", words::place(place, level), spawns.len());
        Note { text, at: place.origin, lit: vec![] }
    });
    ("cut off by the obstacles", notes.collect())
}

/// The edges of a trap's floor.
fn rim(trap: &Trap, nav: &Nav) -> Vec<Line> {
    let links = trap.sectors.iter().filter_map(|&id| nav.sector(id)).flat_map(|it| it.links());
    links.filter(|link| link.right().is_none()).map(|link| link.ends()).collect()
}

/// The edges of a box round an entity, raised as the page raises the solids.
fn outline(tag: &Tag, nav: &Nav) -> Vec<Line> {
    let (frame, hull) = (nav.frame(), nav.profile().standing);
    let ends = match nav.deed_on(tag.number) {
        Some(Deed::Mover(index)) => {
            let mover = &nav.data().scene.movers[index as usize];
            let bounds = mover.body.points().bounds().translated(mover.start_offset());
            [bounds.min, bounds.max].map(|it| frame.to_map(it.into()))
        }
        _ => [-hull.radius, hull.radius].map(|it| tag.position + it),
    };
    let lift = frame.turn_to_map(DVec3::Z * hull.origin_height);
    let corner =
        |bits: usize| DVec3::from([0, 1, 2].map(|axis| ends[bits >> axis & 1][axis])) + lift;
    let edges = (0..8).flat_map(|from| [1, 2, 4].map(|bit| [from, from | bit]));
    edges.filter(|[from, to]| from != to).map(|it| it.map(corner)).collect()
}
