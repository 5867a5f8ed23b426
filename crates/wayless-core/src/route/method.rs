//! Which method a route takes. Tables are tried first, and a search answers where they cannot.

use super::pace::Pace;
use super::{Goal, Router, hierarchy};
use crate::data::{Area, Case, Data, NONE, Site};

/// For fewer goals than this, a route to each is quicker than one search of the whole level.
const FEW_GOALS: usize = 8;

/// How routes are found in one level, at one pace.
#[derive(Clone, Copy)]
pub(super) struct Method {
    table: Option<Table>,
    /// Whether the search follows beams over the floor, and not the stored sightlines.
    pub(super) any_angle: bool,
}

#[derive(Clone, Copy)]
enum Table {
    /// The cost between every two nodes, which gives the quickest route.
    AllPairs(Case),
    /// The signposts of a level that is too large for that, which give nearly the quickest.
    Hierarchy(Case),
    /// In a world, those of the level as it was built. While the changes have only taken ways away,
    /// a route from them that is still whole is still the quickest.
    AsBuilt,
}

impl Method {
    #[inline]
    pub(super) fn choose(pace: &Pace) -> Self {
        let (filter, has_sightlines) = (pace.filter, pace.data.graph.has_sightlines());
        let is_plain = filter.costs.is_empty() && filter.caution.snags.is_empty();
        let case = if filter.walk_only { Case::Walks } else { Case::Default };
        let table = if let Some(overlay) = &pace.data.overlay {
            let has_gains = overlay.has_gains || filter.costs.iter().any(|&(_, cost)| cost < 1.0);
            (!has_gains).then_some(Table::AsBuilt)
        } else if filter.exact || !is_plain {
            None
        } else if has_sightlines {
            is_tabled(pace).then_some(Table::AllPairs(case))
        } else {
            Some(Table::Hierarchy(case))
        };
        // No table knows of harm.
        let table = table.filter(|_| !pace.is_careful);
        Self { table, any_angle: filter.exact || !has_sightlines }
    }

    /// Whether one search of the whole level is the quickest way to the routes to so many goals.
    pub(super) fn searches_once(data: &Data, goals: usize) -> bool {
        data.graph.has_sightlines() && goals >= FEW_GOALS
    }
}

/// Whether a pace with no costs of its own allows just what an all-pairs table was made for.
#[inline]
fn is_tabled(pace: &Pace) -> bool {
    let filter = pace.filter;
    let traverses_alike = || {
        pace.presses
            && filter.kinds == Case::Default.filter().kinds
            && filter.forbidden.is_empty()
            && pace.is_within_default()
    };
    pace.barred | Area::TRIGGER == Area::UNSAFE
        && filter.stance.is_none()
        && (filter.walk_only || traverses_alike())
}

impl Router {
    /// Whether there is a route, if that can be told with no search. Its steps are then in `found`.
    #[inline]
    pub(super) fn look_up(&mut self, pace: &Pace, start: Site, goal: Goal) -> Option<bool> {
        let (ends, steps) = ((start, goal), &mut self.found);
        steps.clear();
        if is_hopeless(pace, start, goal) {
            return Some(false);
        }
        match Method::choose(pace).table? {
            Table::AllPairs(case) => self.lookup.run(pace, case, ends, steps),
            Table::Hierarchy(case) => {
                let memory = (&mut self.corridor, &mut self.search);
                hierarchy::follow(pace, case, ends, memory, steps).map(|()| true)
            }
            Table::AsBuilt => self.look_up_as_built(pace, ends),
        }
    }
}

/// Whether it is plain, with no search, that no route joins two ends.
#[inline]
pub(super) fn is_hopeless(pace: &Pace, start: Site, goal: Goal) -> bool {
    let data = pace.data;
    let (walk_only, reach) = (pace.filter.walk_only, &data.tables.reach);
    let from = reach.get(start.sector as usize).filter(|_| pace.is_within_default());
    let is_cut_off = |site: Site| match from.zip(reach.get(site.sector as usize)) {
        // One who starts in a forbidden area may leave it for any zone.
        Some((from, _)) if from.zone == NONE => false,
        Some((from, to)) if walk_only => from.zone != to.zone,
        Some((from, &to)) => from.is_cut_off_from(to),
        None => walk_only && data.island_of(site) != data.island_of(start),
    };
    match goal {
        Goal::Site(site) => data.area_of(site).contains(Area::FORBIDDEN) || is_cut_off(site),
        Goal::Place(place) => data.graph.touching(place).all(|(_, node)| is_cut_off(node.site)),
    }
}
