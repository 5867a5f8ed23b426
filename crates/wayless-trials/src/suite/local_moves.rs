//! No local move ends in a solid, over a pit or in a hazard, as the referee and the map see it.

use std::f64::consts::TAU;

use anyhow::Result;
use fastrand::Rng;
use glam::DVec3;
use wayless_nav::{Filter, Nav, Query};
use wayless_trials::referee::Sweep;
use wayless_world::{LiquidKind, Stance, TriggerKind};

use super::Trial;
use super::findings::{Findings, Tally, spelt};

pub(super) fn check(
    trial: &Trial,
    count: usize,
    rng: &mut Rng,
    findings: &mut Findings,
) -> Result<()> {
    let (nav, mut query, mut tally) = (trial.nav, trial.nav.query(), Tally::default());
    let step = nav.profile().step_height;
    let mut ends: Vec<DVec3> =
        (0..count).filter_map(|index| one_move(nav, &mut query, index, rng)).collect();
    ends.retain(|end| !trial.unseen.touches_below(*end, step));
    let drops: Vec<_> =
        ends.iter().map(|&from| Sweep { from, to: from - DVec3::Z * (step + 0.25) }).collect();
    for (&end, drop) in ends.iter().zip(trial.referee.trace(&drops)?) {
        let faults = [
            (drop.started_solid, "solid"),
            (drop.is_clear(), "pit"),
            (is_hazard(nav, end), "hazard"),
        ];
        let found = faults.iter().find(|(is_so, _)| *is_so);
        tally.add(found.map(|(_, fault)| format!("{} ({fault})", spelt(end))));
    }
    tally.left_out = count - ends.len();
    findings.record("local moves".into(), tally, 1.0);
    Ok(())
}

fn one_move(nav: &Nav, query: &mut Query, index: usize, rng: &mut Rng) -> Option<DVec3> {
    let start = nav.random_position(|| rng.f64())?;
    let (here, reach, angle) = (nav.standpoint(start)?, 8.0 + 300.0 * rng.f64(), TAU * rng.f64());
    let way = DVec3::new(angle.cos(), angle.sin(), 0.0) * reach;
    Some(match index % 5 {
        0 => here.probe(way).end,
        1 => here.strafe(start + way, reach).end,
        2 => here.random_position(reach, || rng.f64()),
        3 => {
            let fan = here.fan(reach);
            let angle = rng.choice(fan.arcs()).map(|[from, to]| from + (to - from) * rng.f64());
            angle.map_or(start, |angle| here.probe(fan.direction(angle) * reach).end)
        }
        _ => {
            let mut upright = Filter::default();
            upright.stance = Some(Stance::Standing);
            let way_out = query.escape(start, start + way / 4.0, reach / 2.0, &upright).ok();
            way_out.and_then(|route| route.legs.last()).map_or(start, |leg| leg.to)
        }
    })
}

/// By the map's own liquids and triggers, and not by the sectors' flags.
fn is_hazard(nav: &Nav, origin: DVec3) -> bool {
    let (data, feet) = (nav.data(), DVec3::Z * (nav.profile().standing.origin_height - 1.0));
    let local = |position| data.header.frame.to_local(position).as_vec3();
    data.scene.liquid_at(local(origin - feet)).is_some_and(|liquid| liquid != LiquidKind::Water)
        || data.scene.triggers.iter().any(|trigger| {
            trigger.kind == TriggerKind::Hurt && trigger.body.holds(local(origin), Stance::Standing)
        })
}
