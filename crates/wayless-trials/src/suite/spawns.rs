//! Every spawn, dropped to the floor, is in a volume and a sector.

use anyhow::Result;
use glam::DVec3;
use wayless_nav::Stop;
use wayless_trials::referee::{FLOOR_NORMAL, SPAWN_LIFTS, Sweep, Trace};

use super::Trial;
use super::findings::{Findings, Tally, spelt};

/// Deeper than any map.
const FALL: f64 = 16_384.0;

pub(super) fn check(trial: &Trial, spawns: &[DVec3], findings: &mut Findings) -> Result<()> {
    let starts = spawns.iter().flat_map(|spawn| SPAWN_LIFTS.map(|lift| spawn + DVec3::Z * lift));
    let drops: Vec<_> = starts.map(|from| Sweep { from, to: from - DVec3::Z * FALL }).collect();
    let drops: Vec<_> =
        drops.iter().map(|drop| drop.from).zip(trial.referee.trace(&drops)?).collect();
    let mut tally = Tally::default();
    for (number, drops) in drops.chunks(SPAWN_LIFTS.len()).enumerate() {
        match landing(trial, drops) {
            Ok(at) => {
                let location = trial.nav.locate(at);
                let is_lost = location.volumes().is_empty() || location.sector().is_none();
                tally.add(is_lost.then(|| format!("spawn:{number}, dropped to {}", spelt(at))));
            }
            Err(plight) => {
                tally.left_out += 1;
                findings.note(format!("spawn:{number} at {} is {plight}", spelt(spawns[number])));
            }
        }
    }
    findings.record("spawns in a volume and a sector".into(), tally, 1.0);
    Ok(())
}

/// Where a spawn comes to rest, given the drop from each of its lifts, or why it does not.
fn landing(trial: &Trial, drops: &[(DVec3, Trace)]) -> Result<DVec3, &'static str> {
    let is_free =
        |(from, drop): &&(DVec3, Trace)| !drop.started_solid && !trial.unseen.touches(*from);
    // A drop that starts on a patch slips through it unawares, so the highest landing is the true one.
    let highest = drops.iter().filter(is_free).min_by(|a, b| b.1.end.z.total_cmp(&a.1.end.z));
    let &(from, drop) = highest.ok_or("in a wall")?;
    if trial.unseen.touches_below(from, from.z - drop.end.z) {
        // The referee falls through brush entities, so here our own floor must serve.
        let probe = trial.nav.probe(from, DVec3::ZERO);
        Ok(if probe.stop == Stop::OffMap { from } else { probe.end })
    } else if drop.is_clear() {
        Err("over the void")
    } else if drop.normal.z < FLOOR_NORMAL {
        Err("over a slope too steep to stand on")
    } else {
        Ok(drop.end)
    }
}
