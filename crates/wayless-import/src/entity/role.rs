//! What a game makes of an entity, before it is known what fires what.

use wayless_world::{Liquid, Mover, Place, Solid, Trigger, TriggerKind};

use super::Entity;

pub(crate) enum Role {
    /// Nothing that matters for getting around.
    None,
    Fixed {
        solids: Vec<Solid>,
        liquids: Vec<Liquid>,
    },
    /// Becomes solids, with these surface numbers, if nothing can ever set it off.
    Mover {
        mover: Mover,
        surfaces: Vec<u32>,
    },
    /// A switch passes a firing on, and is left out if it fires nothing that matters.
    Trigger(Trigger),
    /// Places are listed by rank, and then in the map's order.
    Place(Place, Rank),
    /// An item that is not there until it is fired.
    Hidden(Place),
    /// Passes a firing on; if `counts`, only when it has had several.
    Relay {
        counts: bool,
    },
    /// Fires with no help from a player.
    Timer,
    /// Does this to the player whose switch fires it.
    Effect(TriggerKind),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    DeathmatchSpawn,
    TeamSpawn,
    SinglePlayerSpawn,
    Goal,
}

impl Role {
    /// Changes the mover, if this is one.
    pub fn with(mut self, change: impl FnOnce(&mut Mover)) -> Self {
        if let Self::Mover { mover, .. } = &mut self {
            change(mover);
        }
        self
    }
}

/// An entity's role and its connections.
pub(crate) struct Actor<'a> {
    pub role: Role,
    /// The names that it fires, each after a delay.
    pub fires: Vec<(&'a str, f64)>,
    /// The next in a ring of doors that move as one.
    pub partner: Option<usize>,
}

impl<'a> Actor<'a> {
    /// An actor that fires its entity's target after `delay`.
    pub fn new(entity: &'a Entity, role: Role, delay: f64) -> Self {
        let fires = entity.target().map(|name| (name, delay.max(0.0))).into_iter().collect();
        Self { role, fires, partner: None }
    }

    /// Makes the actors numbered in `group` move as one.
    pub fn join(actors: &mut [Self], group: &[usize]) {
        for (&member, &next) in group.iter().zip(group.iter().cycle().skip(1)) {
            actors[member].partner = Some(next);
        }
    }
}
