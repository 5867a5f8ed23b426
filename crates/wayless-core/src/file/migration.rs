//! Brings what an earlier version of the format holds up to the present one.

use crate::data::{AllPairs, Case, Data};

/// Version 1 made its tables without the traversals that do more damage than this.
const TABLED_DAMAGE: f32 = 50.0;

pub(super) fn upgrade(data: &mut Data, version: u32) {
    if version < 2 && data.traversals.iter().any(|orders| orders.damage > TABLED_DAMAGE) {
        // They would hide routes, which are searched for instead.
        data.tables.all_pairs[Case::Default as usize] = AllPairs::default();
        data.tables.landmarks.clear();
        data.tables.reach.clear();
    }
}
