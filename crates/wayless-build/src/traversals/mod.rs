//! Traversals: geometry proposes, physics decides.
//!
//! Each module proposes the moves of one kind. Proposals that join the same two zones are tried
//! quickest first, and one is tried only if those already proven leave it worth having.

mod choice;
mod custom;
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
mod water;

use wayless_nav::Nav;
use wayless_nav::data::Node;

use wayless_world::Annotations;

use crate::BuildError;
use crate::graph::make_graph;
use survey::Survey;

/// Adds the traversals to a `nav` of walks, and gives the nodes at which places are touched.
pub(crate) fn add_traversals(
    nav: &mut Nav,
    annotations: &Annotations,
) -> Result<Vec<Node>, BuildError> {
    let bans = custom::Bans::new(nav.data(), annotations)?;
    make_graph(nav.data_mut(), &[]);
    nav.data_mut().place_boxes = places::boxes(nav.data());
    let survey = Survey::new(nav, &bans);
    let touches = places::touches(&survey);
    let mut proposals = leaps::propose(&survey);
    let (entries, exits) = triggers::propose(&survey);
    proposals.extend(exits.into_iter().flatten());
    proposals.extend(ladders::propose(&survey));
    proposals.extend(water::exits(&survey));
    proposals.extend(movers::propose(&survey));
    let mut found = choice::choose(&survey, proposals);
    found.extend(water::swims(&survey));
    found.extend(custom::traversals(&survey, annotations)?);

    let reached = reach::zones(&survey, &survey.zones, &touches, &found);
    let mut proposals = items::propose(&survey, &touches, &reached, &entries);
    proposals.extend(leaps::propose_rocket_jumps(&survey, &reached, &found));
    found.extend(choice::choose(&survey, proposals));

    nav.data_mut().traversals = found;
    if movers::has_locks(nav.data()) {
        make_graph(nav.data_mut(), &[]);
        let unlocked = movers::unlock(&Survey::new(nav, &bans));
        nav.data_mut().traversals.extend(unlocked);
    }
    reach::mark_sectors(nav, &touches);
    Ok(touches)
}
