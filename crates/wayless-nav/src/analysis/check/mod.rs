//! The level designer's report: what cannot be reached, what cannot be left, and what leaks.

mod changes;
mod gaps;
mod islands;
mod items;
mod network;
mod openness;
mod report;
mod spawns;
mod traps;

use wayless_world::PlaceKind;

pub use changes::Changes;
pub use report::{
    BadSpawn, Gap, Hindrance, Island, Leak, Report, SpawnFault, Trap, Unchecked, UnreachableItem,
};

use crate::Nav;
use items::Inquiry;
use network::Network;
use openness::Openness;

/// What [`Nav::check`] expects of a level.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CheckOptions {
    /// Whether solids must close the level on all sides, as in a BSP. If so, a way out is a leak.
    /// Only a level that [has volumes](Nav::has_volumes) can be searched for one.
    pub sealed: bool,
}

impl Nav {
    /// Finds items that no one can reach, traps, bad spawns and leaks.
    ///
    /// A player may use any traversal that is survived, but for a rocket jump, and from a team's
    /// spawn what only that team can. Without a usable spawn, only the spawns are judged, and the
    /// report lists the floor's islands and the gaps between them.
    pub fn check(&self, options: &CheckOptions) -> Report {
        if self.data.overlay.is_some() {
            return self.as_built().check(options);
        }
        let (network, (starts, spawns)) = (Network::new(self), spawns::sort(self));
        let count = |kind| self.places().iter().filter(|place| place.kind == kind).count();
        let pairs = count(PlaceKind::Spawn) * count(PlaceKind::Item);
        let mut report = Report { pairs, spawns, ..Report::default() };
        report.unchecked = self.unchecked(options, !starts.is_empty());
        if starts.is_empty() {
            let islands = islands::survey(self);
            (report.gaps, report.islands) = (gaps::find(self, &islands), islands::by_area(islands));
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
        if report.unreachable.iter().any(|item| item.hindrance == Hindrance::CutOff) {
            report.gaps = gaps::find(self, &islands::survey(self));
        }
        report
    }

    fn unchecked(&self, options: &CheckOptions, has_start: bool) -> Vec<Unchecked> {
        let all = [
            (Unchecked::Reach, !has_start),
            (Unchecked::Jumps, !self.has_jumps()),
            (Unchecked::Leaks, options.sealed && !self.has_volumes()),
        ];
        all.into_iter().filter_map(|(what, applies)| applies.then_some(what)).collect()
    }
}
