//! The options that say what a route may use.

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::cli::agent::StanceName;
use crate::cli::extras::Extras;
use crate::cli::position::finite;
use crate::world::Team;
use crate::{Area, Deed, Filter, Nav, TraversalKind};

#[derive(Args)]
#[command(next_help_heading = "Choosing a route")]
pub(crate) struct Limits {
    /// Keeps to one stance [default: stands and crouches as the way demands]
    #[arg(long)]
    stance: Option<StanceName>,
    /// Uses no traversal
    #[arg(long)]
    walk_only: bool,
    /// Leaves out these kinds of traversal
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = kind())]
    without: Vec<TraversalKind>,
    /// Allows a kind that is otherwise left out: rocket-jump
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = kind(), hide_possible_values = true)]
    with: Vec<TraversalKind>,
    /// The most damage that the whole route may do [default: any that is survived]
    #[arg(long, value_name = "DAMAGE", value_parser = amount)]
    max_damage: Option<f64>,
    /// The agent's health at the start [default: 100]
    #[arg(long, value_parser = positive)]
    health: Option<f64>,
    /// For how long the agent can still hold its breath at the start [default: a full breath]
    #[arg(long, value_name = "SECONDS", value_parser = amount)]
    air: Option<f64>,
    /// Also uses what only this team can
    #[arg(long)]
    team: Option<TeamName>,
    /// What has been pressed, touched or picked up so far: entities by number, as `check` gives them, or places
    #[arg(long, value_name = "ENTITIES", value_delimiter = ',')]
    done: Vec<String>,
    /// The speed of a run, if a heavy weapon slows the agent; jumps that take more are left out
    #[arg(long, value_name = "UNITS", value_parser = positive)]
    top_speed: Option<f64>,
    /// What a second counts as in water, crouch, door, bot-clip or an area of your own; inf forbids it
    #[arg(long, value_name = "AREA=FACTOR", value_delimiter = ',', value_parser = cost)]
    cost: Vec<(String, f64)>,
    /// Takes a smooth line through the open, and maybe another way round: at most 15% slower
    #[arg(long, value_name = "SEED")]
    vary: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum TeamName {
    Red,
    Blue,
}

impl Limits {
    pub(crate) fn filter(&self, nav: &Nav) -> Result<Filter> {
        if self.with.iter().any(|kind| {
            matches!(kind, TraversalKind::RocketJump | TraversalKind::Jump | TraversalKind::Drop)
        }) {
            Extras::JUMPS.require(nav)?;
        }
        let filter = self.with.iter().copied().fold(Filter::default(), Filter::with);
        let mut filter = self.without.iter().copied().fold(filter, Filter::without);
        filter.stance = self.stance.map(|stance| stance.of(nav.profile())).transpose()?;
        (filter.walk_only, filter.variety) = (self.walk_only, self.vary);
        filter.max_damage = self.max_damage.unwrap_or(filter.max_damage);
        filter.health = self.health.unwrap_or(filter.health);
        filter.air = self.air.unwrap_or(filter.air);
        filter.team = self.team.map(|team| match team {
            TeamName::Red => Team::Red,
            TeamName::Blue => Team::Blue,
        });
        filter.top_speed = self.top_speed.unwrap_or(filter.top_speed);
        filter.done = self.done.iter().map(|name| deed(name, nav)).collect::<Result<_>>()?;
        for (name, factor) in &self.cost {
            filter.costs.push((area(name, nav)?, *factor));
        }
        Ok(filter)
    }
}

fn deed(name: &str, nav: &Nav) -> Result<Deed> {
    let of_place = || Some(nav.place(name).ok()?.tag.as_ref()?.number);
    let deed = name.parse().ok().or_else(of_place).and_then(|number| nav.deed_on(number));
    deed.with_context(|| format!("--done: {name:?} is no mover, trigger or item of this level"))
}

fn area(name: &str, nav: &Nav) -> Result<Area> {
    nav.area(name).with_context(|| {
        format!("there is no area {name:?}\n  name water, crouch, door, bot-clip or an area that you defined")
    })
}

fn kind() -> impl TypedValueParser<Value = TraversalKind> {
    PossibleValuesParser::new(TraversalKind::all().map(TraversalKind::name))
        .try_map(|name| TraversalKind::all().find(|it| it.name() == name).context("no such kind"))
}

fn amount(text: &str) -> Result<f64> {
    let amount = finite(text)?;
    ensure!(amount >= 0.0, "it cannot be negative");
    Ok(amount)
}

fn positive(text: &str) -> Result<f64> {
    let number = finite(text)?;
    ensure!(number > 0.0, "it must be above 0");
    Ok(number)
}

fn cost(text: &str) -> Result<(String, f64)> {
    let (name, factor) = text.rsplit_once('=').context("expected a cost such as water=3")?;
    let factor = factor.parse().ok().filter(|&factor: &f64| factor > 0.0);
    Ok((name.to_owned(), factor.context("the factor must be a number above 0, or inf")?))
}
