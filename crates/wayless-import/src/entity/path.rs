//! Trains' paths.

use std::collections::BTreeMap;

use wayless_world::{MoverKind, Stop};

use super::{Directory, Entity};
use crate::Cause;
use crate::bytes::budget::Budget;

/// A train along the corners that `entity` leads to. `stop` applies the game's rules to each.
pub(crate) fn train(
    entity: &Entity,
    directory: &Directory,
    budget: &Budget,
    mut stop: impl FnMut(&Entity) -> Stop,
) -> Result<MoverKind, Cause> {
    let mut seen = BTreeMap::new();
    let mut stops = Vec::new();
    let mut from = entity;
    loop {
        let sharing_name = directory.named(from.target().unwrap_or_default());
        budget.spend_records(sharing_name.len())?;
        let Some(corner) = directory.targets(from).find(|e| e.class().starts_with("path_")) else {
            return Ok(MoverKind::Train { stops, loops_to: None });
        };
        if let Some(earlier) = seen.insert(corner.name(), stops.len()) {
            return Ok(MoverKind::Train { stops, loops_to: Some(earlier) });
        }
        stops.push(stop(corner));
        from = corner;
    }
}
