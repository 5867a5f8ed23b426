//! Reachabilities between areas that touch.

use std::collections::BTreeMap;

use glam::Vec3;
use wayless_nav::{LinkFlags, TraversalKind};

use super::areas::{Areas, Kind};
use super::reach::{Reach, Travel};

/// How far into the next area a bot aims.
const OVERSHOOT: f64 = 5.0;
/// A bot crouches only at the last moment, and has to stop for it.
const DUCKING: f32 = 2.0;
/// A bot that steers ten times a second is slow to get through a gate narrower than this.
const TIGHT: f64 = 8.0;
const CLIMBING_OUT: f32 = 3.0;

pub(super) fn walks(areas: &Areas) -> Vec<Reach> {
    let mut reaches = Vec::new();
    for (index, plot) in areas.plots.all.iter().enumerate() {
        // Nobody walks out of a trigger.
        let Some(from) = areas.of_plot(index).filter(|&it| !areas.is_trigger(it)) else { continue };
        for gate in areas.plots.gates(index) {
            let Some(to) = areas.of_plot(gate.plot) else { continue };
            let ducks = areas.all[to].is_low && !areas.all[from].is_low;
            let seconds = if ducks { DUCKING } else { 0.0 }
                + if gate.side.length() < TIGHT { 0.15 } else { 0.0 }
                + if gate.side.flags.contains(LinkFlags::STEP) { 0.02 } else { 0.0 };
            // One in the middle does better than several: it keeps the bots away from edges.
            let point = gate.side.at(0.5);
            let beyond = point + gate.side.outward() * OVERSHOOT;
            let height = areas.plots.all[gate.plot].position(areas.data, beyond).z;
            let (start, end) = (plot.position(areas.data, point), beyond.as_vec2().extend(height));
            let reach = if areas.is_wet(from) && areas.is_wet(to) {
                // A swimmer makes for the start alone.
                let over = end.with_z(start.z.max(end.z) + 4.0);
                Reach::new(Travel::Swim, [from, to], [over; 2])
            } else {
                Reach::new(Travel::Walk, [from, to], [start, end])
            };
            reaches.push(reach.taking(seconds));
        }
    }
    reaches
}

/// Through the largest face between two areas of water, and out over the rim.
pub(super) fn swims(areas: &Areas) -> Vec<Reach> {
    let mut widest: BTreeMap<[usize; 2], (f64, Vec3)> = BTreeMap::new();
    let mut offer = |pair: [usize; 2], size: f64, point: Vec3| {
        let best = widest.entry(pair).or_insert((size, point));
        *best = if size > best.0 { (size, point) } else { *best };
    };
    for (from, area) in areas.all.iter().enumerate() {
        for face in area.wet_cells.iter().flat_map(|cell| cell.faces()) {
            let (centre, normal) = (face.centre().as_vec3(), face.support().equation().0.as_vec3());
            let to = areas.at(centre + normal * 0.5);
            let is_afloat = |area: usize| matches!(areas.all[area].kind, Kind::Water(_));
            if to == from || !(is_afloat(from) || is_afloat(to)) {
                continue;
            }
            // The farther in the aim is, the surer a swimmer is to cross over.
            let inside = |area: usize, way: Vec3| {
                let points = [8.0, 2.0].map(|depth| centre + way * depth);
                points.into_iter().find(|it| areas.at(*it) == area).unwrap_or(centre + way * 0.5)
            };
            let is_shore = matches!(areas.all[to].kind, Kind::Plot(_)) && !areas.is_hazard(to);
            if areas.is_wet(to) || areas.is_trigger(to) || is_shore {
                offer([from, to], face.area(), inside(to, normal));
            }
            if areas.is_wet(to) {
                offer([to, from], face.area(), inside(from, -normal));
            }
        }
    }
    let swim = |(pair, (size, point)): ([usize; 2], (f64, Vec3))| {
        Reach::new(Travel::Swim, pair, [point; 2]).taking(if size < 256.0 { 2.0 } else { 0.1 })
    };
    let exits = areas.data.traversals.iter().filter(|it| it.kind == TraversalKind::WaterExit);
    let exits = exits.filter_map(|exit| {
        let pair = [areas.of_site(exit.from)?, areas.of_site(exit.to)?];
        let ends = [exit.from.position, exit.to.position];
        Some(Reach::new(Travel::WaterJump, pair, ends).taking(CLIMBING_OUT))
    });
    widest.into_iter().map(swim).chain(exits).collect()
}
