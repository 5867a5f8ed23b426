//! Traversals: geometry proposes, physics decides.
//!
//! Each module proposes the moves of one kind. Proposals that join the same two zones are tried
//! quickest first, and one is tried only if those already proven leave it worth having.

mod choice;
mod custom;
mod earlier;
mod errands;
mod flights;
mod items;
mod ladders;
mod leaps;
mod ledger;
mod movers;
mod places;
mod reach;
mod survey;
mod targets;
mod trial;
mod triggers;
mod tuning;
mod variables;
mod water;

use wayless_core::data::{Node, Traversal};
use wayless_nav::Nav;
use wayless_world::{Annotations, Scene};

pub(crate) use earlier::Earlier;

use crate::BuildError;
use crate::volumes::unsealed;
use survey::Survey;
use wayless_core::route::make_graph;

/// Adds the traversals to a `nav` of walks, and gives the nodes at which places are touched.
/// `under` is for [`unsealed`]. Without it, the sectors say already which of them matter. An excerpt
/// can be entered from any side, and not only at its spawns.
pub(crate) fn add_traversals(
    nav: &mut Nav,
    annotations: &Annotations,
    (under, is_excerpt): (Option<&[Option<u32>]>, bool),
    earlier: Option<Earlier>,
) -> Result<Vec<Node>, BuildError> {
    let bans = custom::Bans::new(nav.data(), annotations)?;
    let Scene { triggers, movers, .. } = &nav.data().scene;
    let only_walks = nav.data().header.lacks_jumps && triggers.is_empty() && movers.is_empty();
    if !only_walks {
        make_graph(nav.data_mut(), &[]);
    }
    nav.data_mut().place_boxes = places::boxes(nav.data());
    let survey = Survey { edited: earlier.map(|it| it.column), ..Survey::new(nav, &bans) };
    let mut touches = places::touches(&survey);
    let marked = || Vec::from_iter(survey.floor.sectors.iter().map(|it| it.reachable != 0));
    let (unsealed, (mut found, entries)) = rayon::join(
        || {
            (is_excerpt || !reach::has_spawn(&survey, &touches))
                .then(|| under.map_or_else(marked, |it| unsealed(nav, it)))
        },
        || between_zones(&survey, earlier),
    );
    found.extend(custom::traversals(&survey, annotations)?);

    let mut pairs = Vec::new();
    if movers::has_locks(&survey) {
        let mut linked = nav.data().clone();
        linked.traversals.clone_from(&found);
        make_graph(&mut linked, &[]);
        pairs = movers::unlock(&survey, &linked);
    }
    let reached = unsealed.clone().unwrap_or_else(|| {
        reach::zones(&survey, &survey.zones, &touches, &with_pairs(found.clone(), &pairs))
    });
    if !survey.header.lacks_jumps {
        let mut proposals = items::propose(&survey, &touches, &reached, &entries);
        proposals.extend(leaps::propose_rocket_jumps(&survey, &reached, &found));
        found.extend(choice::choose(&survey, proposals));
    }
    if earlier.is_some() {
        earlier::drop_twins(&mut found);
    }

    let brought = items::brought(&survey, &touches, &reached, &found);
    let survey = if brought.is_empty() {
        survey
    } else {
        touches.retain(|node| brought.iter().all(|it| it.0 != node.index));
        found.retain(|orders| brought.iter().all(|it| it.0 != orders.place()));
        brought
            .iter()
            .for_each(|&(place, _, bounds)| nav.data_mut().place_boxes[place as usize] = bounds);
        Survey::new(nav, &bans)
    };
    let fetches = brought.iter().flat_map(|&(place, need, _)| {
        movers::fetches(&survey, place, [need].into_iter().collect())
    });
    found.extend(choice::choose(&survey, fetches.collect()));
    let mut found = with_pairs(found, &pairs);
    found.extend(errands::all(&survey, &found, &reached));
    nav.data_mut().traversals = found;
    reach::mark_sectors(nav, &touches, unsealed);
    Ok(touches)
}

/// Each press is followed by what it opens.
fn with_pairs(mut all: Vec<Traversal>, pairs: &[[Traversal; 2]]) -> Vec<Traversal> {
    for &[press, opened] in pairs {
        all.extend([press.opening(all.len() + 1), opened]);
    }
    all
}

/// The moves that lead from floor to floor, and the ways into the triggers.
fn between_zones(survey: &Survey, earlier: Option<Earlier>) -> (Vec<Traversal>, Vec<Traversal>) {
    let leaps = || if survey.header.lacks_jumps { Vec::new() } else { leaps::propose(survey) };
    let (mut proposals, (entries, exits)) = rayon::join(leaps, || triggers::propose(survey));
    proposals.extend(exits.into_iter().flatten());
    proposals.extend(ladders::propose(survey));
    proposals.extend(water::exits(survey));
    proposals.extend(movers::propose(survey));
    proposals.extend(movers::over_triggers(survey));
    let kept = earlier.map(|earlier| earlier.leaps(survey, &mut proposals));
    let (mut found, swims) =
        rayon::join(|| choice::choose(survey, proposals), || water::swims(survey));
    found.extend(kept.into_iter().flatten().chain(swims));
    found.extend(choice::choose(survey, movers::hops(survey, &found)));
    (found, entries)
}
