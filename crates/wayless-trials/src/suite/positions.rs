//! `locate` agrees with the referee on where the hull fits.

use anyhow::Result;
use glam::{DVec3, IVec3};
use wayless_trials::referee::{Samples, Sweep};

use super::Trial;
use super::findings::{Findings, Tally, spelt};

/// What share of each class must be located. No position in a wall ever may be.
#[derive(Clone, Copy)]
pub(super) struct Target {
    standing: f64,
    air: f64,
    /// How deep in a wall its positions are, at least.
    pub(super) wall_depth: f64,
    /// A free position this near a wall or a ceiling is exempt.
    exemption: Option<f64>,
}

impl Target {
    pub(super) const NEARLY_ALL: Self =
        Self { standing: 0.999, air: 0.0, wall_depth: 1.0, exemption: None };
    pub(super) const EVERY_POSITION: Self =
        Self { standing: 1.0, air: 1.0, wall_depth: 0.25, exemption: Some(0.25) };
}

pub(super) fn check(
    trial: &Trial,
    samples: &Samples,
    target: Target,
    findings: &mut Findings,
) -> Result<()> {
    let locate = |at: DVec3| trial.nav.locate_as(trial.stance, at);
    let in_volume = |at| !locate(at).volumes().is_empty();
    let on_sector = |at| locate(at).sector().is_some();
    let mut record = |check, tally, share| findings.record(trial.label(check), tally, share);
    let in_volumes = free(trial, &samples.standing, target, in_volume)?;
    record("floor positions in a volume", in_volumes, target.standing);
    let on_sectors = free(trial, &samples.standing, target, on_sector)?;
    record("floor positions in a sector", on_sectors, target.standing);
    let aloft = clear_of_clutter(trial, &samples.air, in_volume)?;
    let mut in_air = free(trial, &aloft, target, in_volume)?;
    in_air.left_out += samples.air.len() - aloft.len();
    record("air positions in a volume", in_air, target.air);
    let mut walls = Tally::default();
    samples.wall.iter().for_each(|&at| walls.add(in_volume(at).then(|| spelt(at))));
    record("wall positions in no volume", walls, 1.0);
    Ok(())
}

/// `positions`, without those that are not found and have a solid within the tolerance for clutter.
fn clear_of_clutter(
    trial: &Trial,
    positions: &[DVec3],
    is_found: impl Fn(DVec3) -> bool,
) -> Result<Vec<DVec3>> {
    let (mut kept, lost): (Vec<_>, Vec<_>) = positions.iter().partition(|&&at| is_found(at));
    let way = |nth: i32| (IVec3::new(nth % 3, nth / 3 % 3, nth / 9) - 1).as_dvec3().try_normalize();
    let ways = Vec::from_iter((0..27).filter_map(way));
    let reach = trial.nav.clutter_tolerance();
    let around =
        |&from: &DVec3| ways.iter().map(move |&way| Sweep { from, to: from + way * reach });
    let traces = trial.referee.trace(&lost.iter().flat_map(around).collect::<Vec<_>>())?;
    let answers = lost.into_iter().zip(traces.chunks(ways.len()));
    kept.extend(
        answers.filter(|(_, traces)| traces.iter().all(|it| it.is_clear())).map(|(at, _)| at),
    );
    Ok(kept)
}

fn free(
    trial: &Trial,
    positions: &[DVec3],
    target: Target,
    is_found: impl Fn(DVec3) -> bool,
) -> Result<Tally> {
    let seen = positions.iter().copied().filter(|&at| !trial.unseen.touches(at));
    let (found, mut lost): (Vec<_>, Vec<_>) = seen.partition(|&at| is_found(at));
    if let Some(reach) = target.exemption {
        lost = clear_by(trial, lost, reach)?;
    }
    let left_out = positions.len() - found.len() - lost.len();
    Ok(Tally { right: found.len(), wrong: lost.into_iter().map(spelt).collect(), left_out })
}

/// Those of `positions` with no wall or ceiling within `reach`. The floor exempts none, or it would
/// exempt all who stand.
fn clear_by(trial: &Trial, positions: Vec<DVec3>, reach: f64) -> Result<Vec<DVec3>> {
    let ways = [DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y, DVec3::ZERO];
    let around = |&at: &DVec3| ways.map(|way| Sweep::at(at + (way + DVec3::Z) * reach));
    let traces = trial.referee.trace(&positions.iter().flat_map(around).collect::<Vec<_>>())?;
    let answers = positions.into_iter().zip(traces.chunks(ways.len()));
    Ok(answers
        .filter(|(_, traces)| traces.iter().all(|it| it.is_clear()))
        .map(|(at, _)| at)
        .collect())
}
