//! Puts a map's actors into its level.

use wayless_world::{
    Activation, Activator, Level, Mover, MoverKind, Shape, Solid, Trigger, TriggerKind,
};

use super::firing::{self, Firing};
use super::pose::Pose;
use super::{Actor, Directory, Rank, Role};
use crate::Cause;
use crate::bytes::budget::Budget;

/// `actors` has one for each entity of `directory`.
pub(crate) fn populate(
    level: &mut Level,
    actors: Vec<Actor>,
    directory: &Directory,
    budget: &Budget,
) -> Result<(), Cause> {
    let firings = firing::all(&actors, directory, budget)?;
    let effects = effects(&actors, &firings, budget)?;
    let is_for_many = |actor: &Actor| matches!(actor.role, Role::Place(_, rank) if rank < Rank::SinglePlayerSpawn);
    level.deathmatch = actors.iter().any(is_for_many);
    let activators = add_actors(level, actors, &firings);
    for &Firing { source, target, delay, partial } in &firings {
        if let (Some(by), Some(Activator::Mover(mover))) =
            (&activators[source], &activators[target])
        {
            let mut activation = Activation::new(by.clone());
            (activation.delay, activation.partial) = (delay, partial);
            level.movers[*mover].activations.push(activation);
        }
    }
    level.triggers.extend(effects);
    Ok(())
}

/// A switch that fires an effect is also a trigger with that effect.
fn effects(actors: &[Actor], firings: &[Firing], budget: &Budget) -> Result<Vec<Trigger>, Cause> {
    let mut triggers = Vec::new();
    for firing in firings {
        if let Role::Trigger(switch) = &actors[firing.source].role
            && let Role::Effect(kind) = &actors[firing.target].role
        {
            budget.spend_planes(switch.shapes.iter().map(planes).sum())?;
            let mut trigger = Trigger::new(kind.clone(), switch.shapes.clone());
            (trigger.delay, trigger.once, trigger.team) = (firing.delay, switch.once, switch.team);
            triggers.push(trigger);
        }
    }
    Ok(triggers)
}

pub(crate) fn planes(shape: &Shape) -> usize {
    match shape {
        Shape::Brush(planes) => planes.len(),
        Shape::ClipHulls(hulls) => {
            hulls.point.nodes.len() + hulls.grown.iter().map(|(_, t)| t.nodes.len()).sum::<usize>()
        }
        _ => 1,
    }
}

/// Gives, for each actor, the activator that it has become.
fn add_actors(level: &mut Level, actors: Vec<Actor>, firings: &[Firing]) -> Vec<Option<Activator>> {
    let mut fired = vec![false; actors.len()];
    let mut moves_something = vec![false; actors.len()];
    for firing in firings {
        fired[firing.target] = true;
        moves_something[firing.source] |= matches!(actors[firing.target].role, Role::Mover { .. });
    }
    let mut activators = vec![None; actors.len()];
    let mut actors: Vec<_> = actors.into_iter().map(|actor| actor.role).enumerate().collect();
    actors
        .sort_by_key(|(_, role)| if let Role::Place(_, rank) = role { *rank } else { Rank::Goal });
    for (index, role) in actors {
        activators[index] = add(level, role, fired[index], moves_something[index]);
    }
    activators
}

fn add(level: &mut Level, role: Role, fired: bool, moves_something: bool) -> Option<Activator> {
    match role {
        Role::Fixed { solids, liquids } => {
            level.solids.extend(solids);
            level.liquids.extend(liquids);
            None
        }
        Role::Mover { mover, .. } if mover.shapes.is_empty() && !moves_something => None,
        Role::Mover { mover, surfaces } => {
            if fired || !mover.parked && !mover.activations.is_empty() {
                return Some(Activator::Mover(append(&mut level.movers, mover)));
            }
            level.solids.extend(frozen(mover, surfaces));
            None
        }
        Role::Trigger(trigger) if moves_something || trigger.kind != TriggerKind::Switch => {
            Some(Activator::Trigger(append(&mut level.triggers, trigger)))
        }
        Role::Place(place, _) => Some(Activator::Pickup(append(&mut level.places, place))),
        Role::Hidden(place) if fired => Some(Activator::Pickup(append(&mut level.places, place))),
        Role::Timer => Some(Activator::Automatic),
        _ => None,
    }
}

fn append<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}

/// A mover that nothing sets off, as the solids that it is where it starts.
fn frozen(mover: Mover, surfaces: Vec<u32>) -> impl Iterator<Item = Solid> {
    let pose = Pose::shift(mover.start_offset());
    let present = mover.kind != MoverKind::Toggled { present: false };
    mover.shapes.into_iter().zip(surfaces).filter(move |_| present).map(
        move |(mut shape, surface)| {
            pose.apply(&mut shape);
            Solid::new(shape, surface)
        },
    )
}
