//! A box trace through the scene ends where the engine's does.

use anyhow::Result;
use fastrand::Rng;
use glam::DVec3;
use wayless_trials::referee::{Samples, Sweep};
use wayless_world::Physics;

use super::Trial;
use super::findings::{Findings, Tally, spelt};

const LONGEST: f64 = 512.0;
const TOLERANCE: f64 = 0.25;

pub(super) fn check(
    trial: &Trial,
    samples: &Samples,
    count: usize,
    rng: &mut Rng,
    findings: &mut Findings,
) -> Result<()> {
    let starts = samples.standing.iter().chain(&samples.air).cycle().take(count);
    let sweeps: Vec<_> = starts.map(|&from| Sweep { from, to: from + offset(rng) }).collect();
    let mut tally = Tally::default();
    for (sweep, theirs) in sweeps.iter().zip(trial.referee.trace(&sweeps)?) {
        let ours = end(trial, sweep);
        if ours.distance(theirs.end) <= TOLERANCE {
            tally.add(None);
        } else if trial.unseen.touches(ours) {
            tally.left_out += 1;
        } else {
            tally.add(Some(format!("{sweep} ends at {}, not {}", spelt(ours), spelt(theirs.end))));
        }
    }
    findings.record(trial.label("sweeps end where the referee's do"), tally, 0.999);
    Ok(())
}

fn offset(rng: &mut Rng) -> DVec3 {
    let direction = DVec3::new(rng.f64(), rng.f64(), rng.f64()) - 0.5;
    direction.normalize_or_zero() * LONGEST * rng.f64()
}

fn end(trial: &Trial, sweep: &Sweep) -> DVec3 {
    let (header, scene) = (&trial.nav.data().header, &trial.nav.data().scene);
    let skin = Physics::new(&header.profile, &header.frame, scene).skin();
    let sink = DVec3::Z * header.sink(trial.stance);
    let [from, to] = [sweep.from, sweep.to].map(|at| (header.frame.to_local(at) + sink).as_vec3());
    header.frame.to_map(scene.solids(trial.stance).trace(from, to, skin).end.as_dvec3() - sink)
}
