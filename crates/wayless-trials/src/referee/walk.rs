//! Has the engine take straight walks in short strides: straight on, or up a step, along and down.
//!
//! Each run of the engine is slow, so all strides are tried at once. First the engine finds the floor
//! at every station, then it joins each station to the next.

use anyhow::Result;
use glam::DVec3;

use super::sweep::{Engine, Sweep, Trace};

/// The longest stride: about what a running player covers in a tick.
pub const STRIDE: f64 = 4.0;
/// The steepest floor's rise over its run.
const STEEPEST: f64 = 1.03;
/// A sweep that ends right at the engine's gap from a wall may be stopped this much short.
const ROUNDING: f64 = 1.0 / 64.0;
/// From how high the floor is sought, and at what height a stride is tried, in steps. The later
/// ones are for low ceilings.
const LIFTS: [f64; 6] = [1.0, 0.75, 0.5, 0.25, 0.06, 0.0];
/// More than the gap that either engine leaves under a hull.
const GAP: f64 = 0.25;

/// Why a walk cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The hull does not fit, or is stopped.
    Solid,
    /// The floor falls away by more than a step.
    Drop,
}

/// The first obstacle of a walk, and where it is.
pub type Mishap = (Obstacle, DVec3);

type Floor = Result<DVec3, Mishap>;

pub(super) fn walk(engine: Engine, walks: &[Vec<DVec3>], step: f64) -> Result<Vec<Option<Mishap>>> {
    let floors = floors(engine, &walks.concat(), step)?;
    let mut rest = &floors[..];
    let walks: Vec<_> = walks.iter().filter_map(|walk| rest.split_off(..walk.len())).collect();
    let strides = |floors: &[Floor]| -> Vec<[DVec3; 2]> {
        floors.windows(2).filter_map(|pair| Some([pair[0].ok()?, pair[1].ok()?])).collect()
    };
    let strides: Vec<_> = walks.iter().map(|floors| strides(floors)).collect();
    let mut verdicts = join(engine, &strides.concat(), step)?.into_iter();
    let first_mishap = |(floors, strides): (&&[Floor], &Vec<_>)| {
        let stumble = verdicts.by_ref().take(strides.len()).fold(None, Option::or);
        floors.iter().find_map(|floor| floor.err()).or(stumble)
    };
    Ok(walks.iter().zip(&strides).map(first_mishap).collect())
}

/// Where the hull comes to rest, within a step of each station.
fn floors(engine: Engine, stations: &[DVec3], step: f64) -> Result<Vec<Floor>> {
    let drop = |at: DVec3, lift: f64| Sweep {
        from: at + DVec3::Z * lift * (step + GAP),
        to: at - DVec3::Z * (step + GAP),
    };
    let mut traces = engine(&stations.iter().map(|&at| drop(at, 1.0)).collect::<Vec<_>>())?;
    let cramped: Vec<_> = (0..stations.len()).filter(|&it| traces[it].started_solid).collect();
    let lower = cramped.iter().flat_map(|&index| LIFTS.map(|lift| drop(stations[index], lift)));
    let retries = engine(&lower.collect::<Vec<_>>())?;
    for (&index, retries) in cramped.iter().zip(retries.chunks(LIFTS.len())) {
        traces[index] = *retries.iter().find(|it| !it.started_solid).unwrap_or(&traces[index]);
    }
    let floor = |(trace, &station): (&Trace, _)| match trace {
        _ if trace.started_solid => Err((Obstacle::Solid, station)),
        _ if trace.is_clear() => Err((Obstacle::Drop, station)),
        _ => Ok(trace.end),
    };
    Ok(traces.iter().zip(stations).map(floor).collect())
}

fn join(engine: Engine, strides: &[[DVec3; 2]], step: f64) -> Result<Vec<Option<Mishap>>> {
    let straight = arrivals(engine, strides.iter().map(|&[from, to]| Sweep { from, to }))?;
    let blocked = strides.iter().zip(&straight).filter(|&(_, &arrives)| !arrives);
    let steps = blocked.flat_map(|(&stride, _)| LIFTS.map(|lift| over(stride, lift * step)));
    let stepped = arrivals(engine, steps.flatten())?;
    let mut stepped = stepped.chunks(3 * LIFTS.len());
    let verdict = |(&[from, to], &straight): (&[DVec3; 2], &bool)| {
        let any_clear = |ways: &[bool]| ways.chunks(3).any(|way| way == [true; 3]);
        let passes = straight || stepped.next().is_some_and(any_clear);
        let most = step + STEEPEST * (to - from).truncate().length() + GAP;
        let obstacle = if !passes || to.z - from.z > most {
            Some(Obstacle::Solid)
        } else {
            (from.z - to.z > most).then_some(Obstacle::Drop)
        };
        obstacle.map(|obstacle| (obstacle, from))
    };
    Ok(strides.iter().zip(&straight).map(verdict).collect())
}

fn arrivals(engine: Engine, sweeps: impl Iterator<Item = Sweep>) -> Result<Vec<bool>> {
    let sweeps: Vec<_> = sweeps.collect();
    let arrives = |(trace, sweep): (&Trace, &Sweep)| {
        trace.is_clear() || trace.is_hit() && trace.normal.dot(trace.end - sweep.to) <= ROUNDING
    };
    Ok(engine(&sweeps)?.iter().zip(&sweeps).map(arrives).collect())
}

/// Up by `lift`, along, and down. The last is swept upwards, so that it ends clear of the floor.
fn over([from, to]: [DVec3; 2], lift: f64) -> [Sweep; 3] {
    let raised = from + DVec3::Z * lift;
    let beyond = to.with_z(to.z.max(raised.z));
    [(from, raised), (raised, beyond), (to, beyond)].map(|(from, to)| Sweep { from, to })
}

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::*;

    /// Walks from x = 0 to x = 40, where `ground` gives the floor's height for each x.
    fn walk_on(ground: fn(f64) -> f64) -> Option<Obstacle> {
        let trace = |&Sweep { from, to }: &Sweep| {
            let is_solid =
                |share: f64| ground(from.lerp(to, share).x) > from.lerp(to, share).z + 1e-6;
            let stop = (0..=400).find(|&index| is_solid(f64::from(index) / 400.0));
            let fraction = stop.map_or(1.0, |index| f64::from((index - 1).max(0)) / 400.0);
            let normal = (from - to).normalize_or_zero();
            Trace { started_solid: is_solid(0.0), fraction, end: from.lerp(to, fraction), normal }
        };
        let stations = (0..=10).map(|index| f64::from(index) * STRIDE);
        let stations = stations.map(|x| dvec3(x, 0.0, ground(x))).collect();
        let mishaps = walk(&|sweeps| Ok(sweeps.iter().map(trace).collect()), &[stations], 18.0);
        mishaps.unwrap()[0].map(|(obstacle, _)| obstacle)
    }

    #[test]
    fn stairs_and_ramps_are_walked_both_ways() {
        assert_eq!(walk_on(|x| ((x + 0.5) / 9.0).floor() * 18.0), None);
        assert_eq!(walk_on(|x| ((x + 0.5) / 9.0).floor() * -18.0), None);
        assert_eq!(walk_on(|x| x), None);
    }

    #[test]
    fn a_high_riser_a_thin_wall_and_a_ledge_are_not() {
        assert_eq!(walk_on(|x| if x > 21.0 { 30.0 } else { 0.0 }), Some(Obstacle::Solid));
        assert_eq!(
            walk_on(|x| if (21.0..22.0).contains(&x) { 30.0 } else { 0.0 }),
            Some(Obstacle::Solid)
        );
        assert_eq!(walk_on(|x| if x > 21.0 { -30.0 } else { 0.0 }), Some(Obstacle::Drop));
    }
}
