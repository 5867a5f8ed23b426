//! Why there is no route, found by asking for less.

use std::collections::BTreeSet;

use crate::cli::extras::NO_JUMPS;
use crate::cli::position::{show, show_length};
use crate::world::Team;
use crate::{Filter, Nav, Route, RouteError, Target, TraversalKind};

/// Enough to find a way that kills, and little enough that the search for it is short.
const GIANT_HEALTH: f64 = 1000.0;

pub(crate) fn why(
    nav: &Nav,
    [from, to]: [Target; 2],
    filter: &Filter,
    error: RouteError,
) -> String {
    if error != RouteError::Unreachable {
        return error.to_string();
    }
    let mut query = nav.query();
    for looser in looser_filters(filter) {
        if let Ok(route) = query.route(from, to, &looser) {
            return format!(
                "the options rule out every way; {}",
                needs(route, looser.team, filter)
            );
        }
    }
    let mut giant = filter.clone();
    (giant.health, giant.max_damage) = (GIANT_HEALTH, f64::INFINITY);
    if let Ok(route) = query.route(from, to, &giant) {
        return format!("every way kills; {}", needs(route, filter.team, filter));
    }
    let mut partial = filter.clone();
    partial.partial = true;
    let why = match query.route(from, to, &partial).ok().and_then(|route| route.legs.last()) {
        Some(last) => {
            let gap = show_length(last.to.distance(to.position()), nav);
            format!("{error}; the nearest is {}, {gap} units short", show(last.to, nav))
        }
        None => error.to_string(),
    };
    if nav.has_jumps() || filter.walk_only {
        why
    } else {
        format!("{why}; {NO_JUMPS}, which --jumps adds")
    }
}

/// The least daring comes first.
fn looser_filters(filter: &Filter) -> impl Iterator<Item = Filter> {
    let all = [Filter::default(), Filter::default().with(TraversalKind::RocketJump)];
    [filter.team, Some(Team::Red), Some(Team::Blue)].into_iter().flat_map(move |team| {
        all.clone().map(|mut looser| {
            looser.team = team;
            looser
        })
    })
}

fn needs(route: &Route, team: Option<Team>, filter: &Filter) -> String {
    let kinds: BTreeSet<_> = route.legs.iter().map(|leg| leg.kind.name()).collect();
    let mut text = format!("there is one by {}", Vec::from_iter(kinds).join(", "));
    if route.damage > 0.0 {
        text += &format!(", with {:.0} damage", route.damage);
    }
    if let Some(team) = team.filter(|_| team != filter.team) {
        text += &format!(", for the {team:?} team").to_lowercase();
    }
    text
}
