//! Groups faces into patches that one plane stands for.

use glam::IVec3;
use wayless_geom::{Plane, grid};
use wayless_nav::Area;

use super::faces::{Faces, twice_area};
use super::gauge::{FLAT, Gauge};

/// Faces of one area that edges join.
pub(super) struct Patch<'a> {
    pub(super) faces: &'a [u32],
    pub(super) plane: Plane,
    pub(super) area: Area,
    /// How far the faces stray under and over the plane. It is zero if most of them lie in it.
    pub(super) roughness: [f32; 2],
}

/// Each patch grows from its largest face, whose normal is surest. One that starts from a face too
/// small to hold the agent may be rough, so that fine detail does not shape the floor.
pub(super) fn patches(
    faces: &Faces,
    mut taken: Vec<bool>,
    gauge: &Gauge,
    mut visit: impl FnMut(Patch),
) {
    let is_floor = |face: u32| {
        let [a, b, c] = faces.ticks(face);
        gauge.is_floor([grid::position(a), grid::position(b), grid::position(c)])
    };
    let size = |face: u32| twice_area(faces.ticks(face)) as f32;
    // Those of an area come first, and so keep their floor where plain ground lies in the same plane.
    let key = |face: u32| {
        let is_plain = faces.areas[face as usize].is_empty();
        u64::from(is_plain) << 63
            | u64::from(!size(face).to_bits() & !(1 << 31)) << 32
            | u64::from(face)
    };
    let all = (0..faces.len() as u32).filter(|&face| !taken[face as usize] && is_floor(face));
    let mut order: Vec<u64> = all.map(key).collect();
    order.sort_unstable();
    let mut own = Vec::new();
    for seed in order.into_iter().map(|key| key as u32) {
        if std::mem::replace(&mut taken[seed as usize], true) {
            continue;
        }
        let (corners @ [a, b, c], area) = (faces.ticks(seed), faces.areas[seed as usize]);
        let normal = (b - a).as_dvec3().cross((c - a).as_dvec3());
        let longest =
            [b - a, c - b, a - c].into_iter().map(|it| it.as_dvec3().length()).fold(0.0, f64::max);
        let is_broad = normal.z > longest * 2.0 * gauge.radius * grid::TICKS;
        let limit = if is_broad { FLAT / 2.0 } else { gauge.rough };
        let upwards = normal / (normal.z * grid::TICKS);
        let rise = |corner: IVec3| upwards.dot((corner - a).as_dvec3());
        let (mut span, mut flatness, mut done) = ([0.0_f64; 2], normal.z, 0);
        own.clear();
        own.push(seed);
        while let Some(&face) = own.get(done) {
            done += 1;
            for next in (3 * face..3 * face + 3).filter_map(|edge| faces.beyond(edge)) {
                if taken[next as usize] || faces.areas[next as usize] != area {
                    continue;
                }
                let [u, v, w] = faces.ticks(next);
                let [u, v, w] = [rise(u), rise(v), rise(w)];
                let (low, high) = (u.min(v).min(w), u.max(v).max(w));
                if high.max(-low) <= limit {
                    taken[next as usize] = true;
                    own.push(next);
                    span = [span[0].min(low), span[1].max(high)];
                    flatness += f64::from(size(next))
                        * if high.max(-low) <= FLAT / 2.0 { 1.0 } else { -1.0 };
                }
            }
        }
        let is_flat = flatness > 0.0 && span[1] <= FLAT;
        let roughness = if is_flat { [0.0; 2] } else { span.map(|it| it as f32) };
        if let Some(plane) = Plane::enclosing(normal, corners) {
            visit(Patch { faces: &own, plane, area, roughness });
        }
    }
}
