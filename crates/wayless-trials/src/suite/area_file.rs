//! We join the spawns and items that the map's own area file joins.

use anyhow::Result;
use wayless_nav::{Filter, Nav};
use wayless_trials::aas::{self, Areas};
use wayless_trials::maps::Map;

use super::findings::{Findings, Tally, spelt};

pub(super) const CHECK: &str = "pairs that the area file joins";

pub(super) fn check(map: &Map, nav: &Nav, findings: &mut Findings) -> Result<()> {
    let path = map.path.with_extension("aas");
    if !path.exists() {
        return Ok(());
    }
    let (mut query, mut filter, mut tally) = (nav.query(), Filter::default(), Tally::default());
    filter.max_damage = 99.0;
    for pair in aas::joined_pairs(&Areas::read(&std::fs::read(path)?)?, nav) {
        let [spawn, item] = pair.map(|place| &nav.places()[place]);
        filter.team = spawn.team;
        let error = query.route(spawn, item, &filter).err();
        tally.add(error.map(|_| {
            format!("{} to {} at {}", spelt(spawn.origin), item.class, spelt(item.origin))
        }));
    }
    findings.record(CHECK.into(), tally, 0.0);
    Ok(())
}
