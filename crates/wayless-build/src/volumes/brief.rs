//! What is to be covered, and how closely.

use glam::DVec3;
use wayless_world::{Level, PlaceKind, TriggerKind};

use super::plot::Column;
use crate::agent::Agent;
use crate::plan::Plan;

pub(crate) struct Brief<'a> {
    pub(crate) agent: &'a Agent,
    pub(crate) only: Option<Column>,
    /// How deep a gap beside clutter may be left, in local units.
    pub(crate) leeway: f64,
    /// Whether that holds on the floor too.
    pub(crate) is_mesh: bool,
    /// Where players come into the level or are sent, or `None` if that may be anywhere.
    pub(crate) entrances: Option<Vec<DVec3>>,
}

impl<'a> Brief<'a> {
    pub(crate) fn new(level: &Level, agent: &'a Agent, plan: Plan) -> Self {
        let only =
            plan.within.map(|sides| Column { sides, seeds: vec![Vec::new(); agent.hulls.len()] });
        let has_spawn = level.places.iter().any(|place| place.kind == PlaceKind::Spawn);
        let entrances = (has_spawn || plan.is_mesh).then(|| entrances(level, agent));
        let leeway = Self::promise(agent) / 2.0;
        Self { agent, only, leeway, is_mesh: plan.is_mesh, entrances }
    }

    /// How far from clutter a gap can be. Each of a solid's planes is given half as much, and at a
    /// corner those add up.
    pub(crate) fn promise(agent: &Agent) -> f64 {
        2.0 * agent.hulls[0].radius * agent.frame.scale()
    }

    /// All free space, exactly.
    pub(super) fn exact(agent: &'a Agent) -> Self {
        Self { agent, only: None, leeway: 0.0, is_mesh: false, entrances: None }
    }
}

fn entrances(level: &Level, agent: &Agent) -> Vec<DVec3> {
    let mut all = Vec::from_iter(level.places.iter().map(|place| place.origin));
    all.extend(level.annotations.traversals.iter().flat_map(|it| [it.from, it.to]));
    for trigger in &level.triggers {
        if let TriggerKind::Teleport(arrivals) = &trigger.kind {
            all.extend(arrivals.iter().map(|arrival| arrival.position));
        }
    }
    all.into_iter().map(|position| agent.frame.to_local(position)).collect()
}
