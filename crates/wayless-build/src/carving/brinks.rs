//! Where the floor ends: the stretches of an edge from which no floor goes on.

use std::sync::OnceLock;

use glam::{DVec2, DVec3, IVec3, Vec3Swizzles};
use smallvec::SmallVec;
use wayless_geom::{Aabb, grid};

use super::gauge::{FLAT, Gauge};
use super::plates::Plates;
use crate::patch::Patch;

/// From and to, as shares of a segment.
pub(super) type Stretches = SmallVec<[[f64; 2]; 1]>;

/// An edge of a face that no other face has. The face is on its left.
pub(super) struct LooseEdge {
    pub(super) ticks: [IVec3; 2],
    pub(super) deck: u32,
    /// Most edges lie against a wall, and are never asked.
    brinks: OnceLock<Stretches>,
}

impl LooseEdge {
    pub(super) fn new(ticks: [IVec3; 2], deck: u32) -> Self {
        Self { ticks, deck, brinks: OnceLock::new() }
    }

    #[inline]
    pub(super) fn ends(&self) -> [DVec3; 2] {
        self.ticks.map(grid::position)
    }

    pub(super) fn brinks(&self, plates: &Plates, gauge: &Gauge) -> &Stretches {
        self.brinks.get_or_init(|| brinks(self.ends(), plates, gauge))
    }
}

/// The stretches of a segment that have no floor to step to on their right.
///
/// Floor that is level with it may be as narrow as it likes. Floor that is a step down must reach out
/// by most of a crack's width, or a moulding would pass for a tread.
pub(super) fn brinks([from, to]: [DVec3; 2], plates: &Plates, gauge: &Gauge) -> Stretches {
    let (along, length) = (to - from).xy().normalize_and_length();
    let (outward, crack) = (-along.perp(), gauge.crack);
    // Floor that is over an edge hides it, up to where that floor is a ceiling.
    let roof = gauge.reach.max(gauge.headroom.min(2.0 * gauge.reach));
    let strips = [(2.0 * FLAT, gauge.step / 4.0), (0.6 * crack, gauge.step)];
    let flat = |point: DVec3| {
        let (way, rise) = (point - from, (to.z - from.z) / length);
        let far = along.dot(way.xy());
        DVec3::new(far, outward.dot(way.xy()), way.z - far * rise)
    };
    let corner = |far: f64, out: f64, up: f64| {
        from.lerp(to, far / length) + (outward * out).extend(up)
    };
    let ends = [-crack, length + crack];
    let corners = ends.into_iter().flat_map(|far| {
        [0.0, crack].into_iter().flat_map(move |out| [-gauge.step, roof].map(|up| (far, out, up)))
    });
    let bounds = Aabb::around(corners.map(|(far, out, up)| corner(far, out, up)));

    let mut borne: SmallVec<[[f64; 2]; 8]> = SmallVec::new();
    let is_whole = plates.bvh.any_touching(&bounds, |plate| {
        let corners = plates.corners(&plates.all[plate]).map(flat);
        let patch: Patch = corners.collect();
        let within = [
            (DVec3::NEG_Y, -strips[0].0),
            (DVec3::Y, crack),
            (DVec3::NEG_Z, gauge.step),
            (DVec3::Z, roof),
        ];
        let Some(patch) = clipped(patch, within) else { return false };
        for (near, depth) in strips {
            let own = clipped(patch.clone(), [(DVec3::NEG_Y, -near), (DVec3::NEG_Z, depth)]);
            let Some(own) = own else { continue };
            let span = own.corners().fold(DVec2::new(f64::MAX, f64::MIN), |span, corner| {
                DVec2::new(span.x.min(corner.x), span.y.max(corner.x))
            });
            if span.x <= FLAT && span.y >= length - FLAT {
                return true;
            }
            borne.push(span.into());
        }
        false
    });
    if is_whole { Stretches::new() } else { gaps(borne, length, crack) }
}

/// The part of `patch` that reaches no farther along each direction than its limit.
fn clipped<const N: usize>(mut patch: Patch, limits: [(DVec3, f64); N]) -> Option<Patch> {
    for (direction, limit) in limits {
        let beyond = |corner: DVec3| direction.dot(corner) - limit;
        if patch.corners().any(|corner| beyond(corner) > 0.0) {
            patch = patch.clipped(beyond)?;
        }
    }
    Some(patch)
}

/// What `borne` leaves of a segment, but for gaps no wider than a `crack`.
fn gaps(mut borne: SmallVec<[[f64; 2]; 8]>, length: f64, crack: f64) -> Stretches {
    borne.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let (mut gaps, mut at) = (Stretches::new(), f64::NEG_INFINITY);
    for [from, to] in borne.into_iter().chain([[f64::INFINITY; 2]]) {
        let (start, end) = (at.max(0.0), from.min(length));
        if from - at > crack && end - start > FLAT.min(length / 2.0) {
            gaps.push([start / length, end / length]);
        }
        at = at.max(to);
    }
    gaps
}
