//! Follows targets through relays, to find all that can ever be fired, and by what.

use std::collections::{BTreeSet, VecDeque};

use wayless_world::TriggerKind;

use super::{Actor, Directory, Role};
use crate::Cause;
use crate::bytes::budget::Budget;

/// That one actor fires another.
#[derive(Clone, Copy)]
pub(super) struct Firing {
    pub source: usize,
    pub target: usize,
    pub delay: f64,
    /// Whether a counter lies on the way.
    pub partial: bool,
}

/// Every firing that can happen in play, in the order of their sources.
pub(super) fn all(
    actors: &[Actor],
    directory: &Directory,
    budget: &Budget,
) -> Result<Vec<Firing>, Cause> {
    let mut live: Vec<bool> = actors.iter().map(|actor| acts_unfired(&actor.role)).collect();
    let mut pending: Vec<usize> = (0..actors.len()).filter(|&index| live[index]).collect();
    let mut firings = Vec::new();
    while let Some(source) = pending.pop() {
        for firing in from(source, actors, directory, budget)? {
            let is_effect = matches!(actors[firing.target].role, Role::Effect(_));
            if !std::mem::replace(&mut live[firing.target], true) && !is_effect {
                pending.push(firing.target);
            }
            firings.push(firing);
        }
    }
    firings.sort_by_key(|firing| firing.source);
    Ok(firings)
}

fn acts_unfired(role: &Role) -> bool {
    match role {
        Role::Mover { mover, .. } => !mover.parked && !mover.activations.is_empty(),
        Role::Trigger(trigger) => trigger.kind == TriggerKind::Switch,
        Role::Place(..) | Role::Timer => true,
        _ => false,
    }
}

/// The movers, effects and hidden items that `source` reaches, each by the fewest relays.
fn from(
    source: usize,
    actors: &[Actor],
    directory: &Directory,
    budget: &Budget,
) -> Result<Vec<Firing>, Cause> {
    let mut reached = Vec::new();
    let mut seen = BTreeSet::from([source]);
    let mut queue = VecDeque::from([Firing { source, target: source, delay: 0.0, partial: false }]);
    while let Some(firing) = queue.pop_front() {
        let Actor { role, fires, partner } = &actors[firing.target];
        let mut next = Vec::new();
        if passes_on(role) || firing.target == source {
            let partial = firing.partial || matches!(role, Role::Relay { counts: true });
            for &(name, delay) in fires {
                let (targets, delay) = (directory.named(name), firing.delay + delay);
                budget.spend_records(targets.len() + 1)?;
                let firing = |&target| Firing { source, target, delay, partial };
                next.extend(targets.iter().map(firing));
            }
        } else if matches!(role, Role::Mover { .. } | Role::Effect(_) | Role::Hidden(_)) {
            budget.spend_records(1)?;
            reached.push(firing);
            next.extend(partner.map(|target| Firing { target, ..firing }));
        }
        queue.extend(next.into_iter().filter(|firing| seen.insert(firing.target)));
    }
    Ok(reached)
}

fn passes_on(role: &Role) -> bool {
    match role {
        Role::Trigger(trigger) => trigger.kind == TriggerKind::Switch,
        _ => matches!(role, Role::Relay { .. } | Role::Timer),
    }
}
