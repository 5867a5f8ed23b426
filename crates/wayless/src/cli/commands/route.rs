//! `wayless route`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;
use serde::Serialize;

use super::Answer;
use crate::cli::batch::{Batch, Question, Reporting};
use crate::cli::extras::Extras;
use crate::cli::limits::Limits;
use crate::cli::position::{self, Position};
use crate::cli::source::Source;
use crate::cli::{entities, no_route, terminal};
use crate::{Corridor, DVec3, Filter, Leg, Nav, Passage, Query, Route, RouteError, Stance, Target};

/// Finds the quickest way from one position to another
///
/// A position drops to the floor under it, and a route to a place ends where the agent touches it.
/// The exit status is 1 if there is no route; a batch exits 0 whatever its answers are.
#[derive(Args)]
#[command(after_help = "\
Examples:
  wayless route arena.wnav --from spawn:0 --to weapon_railgun
  wayless route arena.bsp --from -96,224,24 --to spawn:1 --json
  wayless route arena.wnav --from spawn --to item_quad --without teleport,pad --cost water=3
  wayless route arena.wnav --batch pairs.tsv --json --stats")]
pub(crate) struct Arguments {
    /// The start: X,Y,Z or a place such as spawn:0 (`wayless info` lists them)
    #[arg(
        long,
        value_name = "P",
        requires = "to",
        required_unless_present = "batch",
        allow_hyphen_values = true
    )]
    from: Option<Position>,
    /// The goal
    #[arg(long, value_name = "P", requires = "from", allow_hyphen_values = true)]
    to: Option<Position>,
    /// A file of lines `x y z x y z` or `X,Y,Z X,Y,Z`, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    batch: Option<PathBuf>,
    /// Gets as near as it can to a goal that is out of reach; the status is still 1
    #[arg(long)]
    partial: bool,
    /// Searches the floor itself and uses no table: slower, and exact even on a very large level
    #[arg(long)]
    exact: bool,
    /// Keeps walks this far from walls and ledges, beyond the agent's radius, where there is room
    #[arg(long, value_name = "UNITS", value_parser = margin, allow_negative_numbers = true)]
    margin: Option<f64>,
    /// Routes through the air, for an agent that flies
    #[arg(long, conflicts_with_all = ["partial", "exact", "margin", "Limits"])]
    fly: bool,
    /// Gives each route of a batch its corridor of volumes, as a single route has in JSON
    #[arg(long, requires = "json")]
    corridor: bool,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    source: Source,
}

pub(super) fn run(arguments: &Arguments) -> Result<Answer> {
    let batch = arguments.batch.as_deref().map(Batch::open).transpose()?;
    let needs = Extras { volumes: arguments.fly || arguments.corridor, ..Extras::default() };
    let (nav, name) = (&arguments.source.open_with(needs)?, || arguments.source.name());
    needs.require(nav).with_context(name)?;
    let mut filter = arguments.limits.filter(nav).with_context(name)?;
    (filter.partial, filter.exact) = (arguments.partial, arguments.exact);
    filter.margin = arguments.margin.unwrap_or(0.0);
    let has_corridor = arguments.corridor || arguments.reporting.json && batch.is_none();
    let router = Router { nav, query: nav.query(), filter, flies: arguments.fly, has_corridor };
    if let Some(batch) = batch {
        batch.answer(router, nav, &arguments.reporting)?;
        return Ok(Answer::Yes);
    }
    let end = |end: &Option<Position>| end.as_ref().context("give --from and --to")?.in_map(nav);
    let ends = [end(&arguments.from).with_context(name)?, end(&arguments.to).with_context(name)?];
    answer_one(router, ends, nav, &arguments.reporting)
}

fn margin(text: &str) -> Result<f64> {
    position::finite(text).ok().filter(|&margin| margin >= 0.0).context("expected 0 or more")
}

fn answer_one(
    mut router: Router,
    [from, to]: [Target; 2],
    nav: &Nav,
    reporting: &Reporting,
) -> Result<Answer> {
    let began = Instant::now();
    let reply = router.route(from, to);
    let spent = began.elapsed();
    let reply = router.with_corridor(reply);
    let why = reply.0.as_ref().err().map(|&error| match (router.flies, error) {
        (false, _) => no_route::why(nav, [from, to], &router.filter, error),
        (_, RouteError::OffMap(end)) => format!("the {end} is in a wall, in water or in a hazard"),
        _ => "no way through the air leads from the start to the goal".to_owned(),
    });
    match &reply.0 {
        _ if reporting.json => terminal::print_json(&Json { why, ..Json::new(&reply) })?,
        Ok(route) => terminal::print(&itinerary(route, nav))?,
        Err(_) => terminal::print(&format!("no route: {}", why.unwrap_or_default()))?,
    }
    reporting.stats(1, spent);
    Ok(if reply.0.is_ok_and(|route| !route.is_partial) { Answer::Yes } else { Answer::No })
}

/// A line for the start, one for each leg, and the totals.
pub(super) fn itinerary(route: &Route, nav: &Nav) -> String {
    let start =
        route.legs.first().map(|leg| format!("  start at {}", position::show(leg.from, nav)));
    let legs = route.legs.iter().map(|leg| {
        let (kind, to) = (leg.kind.name(), position::show(leg.to, nav));
        let stance = if leg.stance == Stance::Crouched { ", crouched" } else { "" };
        let deed = leg
            .traversal
            .and_then(|id| nav.traversal(id)?.deed())
            .filter(|&it| nav.tag_of(it).is_some());
        let deed = deed.map(|deed| format!(": {}", entities::doing(deed, nav))).unwrap_or_default();
        format!("  {kind:11} to {to:28} {:5.2} s{stance}{deed}", leg.seconds)
    });
    start.into_iter().chain(legs).chain([totals(route, nav)]).collect::<Vec<_>>().join("\n")
}

fn totals(route: &Route, nav: &Nav) -> String {
    let (legs, length) = (route.legs.len(), position::show_length(route.length, nav));
    let plural = if legs == 1 { "" } else { "s" };
    let mut text = format!("{legs} leg{plural}, {length} units, {:.2} s", route.seconds);
    if route.damage > 0.0 {
        text += &format!(", {:.0} damage", route.damage);
    }
    if route.is_partial {
        text += "; partial: the goal is out of reach";
    }
    text
}

struct Router<'a> {
    nav: &'a Nav,
    query: Query,
    filter: Filter,
    flies: bool,
    has_corridor: bool,
}

type Reply = (Result<Route, RouteError>, Option<Corridor>);

impl Router<'_> {
    fn route(&mut self, from: Target, to: Target) -> Result<Route, RouteError> {
        if self.flies {
            self.nav.fly(from, to)
        } else {
            self.query.route(from, to, &self.filter).cloned()
        }
    }

    fn with_corridor(&self, found: Result<Route, RouteError>) -> Reply {
        let route = found.as_ref().ok().filter(|_| self.has_corridor);
        let corridor = route.and_then(|route| self.nav.corridor(route).ok());
        (found, corridor)
    }
}

#[derive(Serialize)]
struct Json {
    status: &'static str,
    length: f64,
    seconds: f64,
    damage: f64,
    partial: bool,
    legs: Vec<JsonLeg>,
    #[serde(skip_serializing_if = "Option::is_none")]
    corridor: Option<Vec<JsonPassage>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<String>,
}

#[derive(Serialize)]
struct JsonLeg {
    kind: &'static str,
    from: DVec3,
    to: DVec3,
    stance: Stance,
    seconds: f64,
}

#[derive(Serialize)]
struct JsonPassage {
    volume: u32,
    stance: Stance,
    leg: usize,
    floor: Vec<DVec3>,
    overlap: Vec<DVec3>,
    to: DVec3,
}

impl JsonPassage {
    fn new(passage: &Passage) -> Self {
        let Passage { volume, stance, leg, floor, overlap, to, .. } = passage.clone();
        Self { volume: volume.0, stance, leg, floor, overlap, to }
    }
}

impl Json {
    fn new((reply, corridor): &Reply) -> Self {
        let (status, route) = match reply {
            Ok(route) if route.is_partial => ("unreachable", route),
            Ok(route) => ("ok", route),
            Err(RouteError::OffMap(_)) => ("off-map", &Route::default()),
            Err(_) => ("unreachable", &Route::default()),
        };
        let leg = |&Leg { kind, from, to, stance, seconds, .. }: &Leg| JsonLeg {
            kind: kind.name(),
            from,
            to,
            stance,
            seconds,
        };
        let &Route { length, seconds, damage, is_partial: partial, .. } = route;
        let legs = route.legs.iter().map(leg).collect();
        let corridor =
            corridor.as_ref().map(|it| it.passages().iter().map(JsonPassage::new).collect());
        Self { status, length, seconds, damage, partial, legs, corridor, why: None }
    }
}

impl Question<6> for Router<'_> {
    type Reply = Reply;

    fn ask(&mut self, [x, y, z, goal @ ..]: [f64; 6]) -> Self::Reply {
        let found = self.route([x, y, z].into(), goal.into());
        self.filter.variety = self.filter.variety.map(|seed| seed.wrapping_add(1));
        self.with_corridor(found)
    }

    fn json(reply: &Self::Reply) -> impl Serialize {
        Json::new(reply)
    }

    fn text(reply: &Self::Reply, nav: &Nav) -> String {
        match &reply.0 {
            Ok(route) => totals(route, nav),
            Err(error) => format!("no route: {error}"),
        }
    }
}
