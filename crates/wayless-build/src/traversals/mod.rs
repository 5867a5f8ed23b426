//! Traversals: geometry proposes, physics decides.
//!
//! Each module proposes the moves of one kind. Proposals that join the same two zones are tried
//! quickest first, and one is tried only if those already proven leave it worth having.

mod choice;
mod custom;
mod earlier;
mod flights;
mod items;
mod ladders;
mod leaps;
mod movers;
mod places;
mod reach;
mod survey;
mod trial;
mod triggers;
mod tuning;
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
    let touches = places::touches(&survey);
    let marked = || Vec::from_iter(survey.floor.sectors.iter().map(|it| it.reachable != 0));
    let (unsealed, (mut found, entries)) = rayon::join(
        || {
            (is_excerpt || !reach::has_spawn(&survey, &touches))
                .then(|| under.map_or_else(marked, |it| unsealed(nav, it)))
        },
        || between_zones(&survey, earlier),
    );
    found.extend(custom::traversals(&survey, annotations)?);

    let reached =
        unsealed.clone().unwrap_or_else(|| reach::zones(&survey, &survey.zones, &touches, &found));
    if !survey.header.lacks_jumps {
        let mut proposals = items::propose(&survey, &touches, &reached, &entries);
        proposals.extend(leaps::propose_rocket_jumps(&survey, &reached, &found));
        found.extend(choice::choose(&survey, proposals));
    }

    if earlier.is_some() {
        earlier::drop_twins(&mut found);
    }
    nav.data_mut().traversals = found;
    if movers::has_locks(nav.data()) {
        make_graph(nav.data_mut(), &[]);
        let unlocked = movers::unlock(&Survey::new(nav, &bans));
        nav.data_mut().traversals.extend(unlocked);
    }
    reach::mark_sectors(nav, &touches, unsealed);
    Ok(touches)
}

/// The moves that lead from floor to floor, and the ways into the triggers.
fn between_zones(survey: &Survey, earlier: Option<Earlier>) -> (Vec<Traversal>, Vec<Traversal>) {
    let leaps = || if survey.header.lacks_jumps { Vec::new() } else { leaps::propose(survey) };
    let (mut proposals, (entries, exits)) = rayon::join(leaps, || triggers::propose(survey));
    proposals.extend(exits.into_iter().flatten());
    proposals.extend(ladders::propose(survey));
    proposals.extend(water::exits(survey));
    proposals.extend(movers::propose(survey));
    let kept = earlier.map(|earlier| earlier.leaps(survey, &mut proposals));
    let (mut found, swims) =
        rayon::join(|| choice::choose(survey, proposals), || water::swims(survey));
    found.extend(kept.into_iter().flatten().chain(swims));
    (found, entries)
}
