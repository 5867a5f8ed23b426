//! The level designer's report: what cannot be reached, what cannot be left, and what leaks.

mod changes;

mod items;
mod network;
mod openness;
mod report;
mod spawns;
mod traps;

use wayless_world::PlaceKind;

pub use changes::Changes;
pub use report::{BadSpawn, Hindrance, Leak, Report, SpawnFault, Trap, UnreachableItem};

use crate::Nav;
use items::Inquiry;
use network::Network;
use openness::Openness;

/// What [`Nav::check`] expects of a level.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CheckOptions {
    /// Whether solids must close the level on all sides, as in a BSP. If so, a way out is a leak.
    pub sealed: bool,
}

impl Nav {
    /// Finds items that no one can reach, traps, bad spawns and leaks.
    ///
    /// A player may use any traversal that is survived, but for a rocket jump, and from a team's
    /// spawn what only that team can. Without a usable spawn, only the spawns are judged.
    pub fn check(&self, options: &CheckOptions) -> Report {
        if let Some(level) = &self.annex.level {
            return level.check(options);
        }
        let (network, (starts, spawns)) = (Network::new(self), spawns::sort(self));
        let count = |kind| self.places().iter().filter(|place| place.kind == kind).count();
        let pairs = count(PlaceKind::Spawn) * count(PlaceKind::Item);
        let mut report = Report { pairs, spawns, ..Report::default() };
        if starts.is_empty() {
            return report;
        }
        let reaches: Vec<_> = starts.iter().map(|start| network.reach_alive(start)).collect();
        for (index, place) in self.places().iter().enumerate() {
            let spawns = reaches.iter().filter(|reach| reach.places[index]).count();
            report.connected += if place.kind == PlaceKind::Item { spawns } else { 0 };
            if place.kind != PlaceKind::Spawn && (1..starts.len()).contains(&spawns) {
                report.restricted.push((place.clone(), spawns));
            }
        }
        let openness = Openness::new(self, &network, &starts, &reaches);
        report.unreachable = Inquiry::new(&network, &starts, &reaches, &openness).unreachable();
        report.traps = traps::find(&network, &starts, &reaches);
        report.leaks = if options.sealed { openness.leaks() } else { Vec::new() };
        report
    }
}
