//! Where the floor ends: the stretches of an edge from which no floor goes on.

use glam::{DVec2, DVec3, IVec3, Vec3Swizzles};
use rayon::prelude::*;
use smallvec::SmallVec;
use wayless_geom::{Aabb, Bvh, grid};

use super::gauge::{FLAT, Gauge};
use super::plates::Plates;

/// From and to, as shares of a segment.
pub(super) type Stretches = SmallVec<[[f64; 2]; 1]>;

/// An edge of a face that no other face has. The face is on its left.
#[derive(Clone, Copy)]
pub(super) struct LooseEdge {
    pub(super) ticks: [IVec3; 2],
    pub(super) deck: u32,
    /// From and to, as shares of it, where floor beyond it is level with it or higher.
    pub(super) bridged: Option<[f32; 2]>,
}

impl LooseEdge {
    #[inline]
    pub(super) fn ends(&self) -> [DVec3; 2] {
        [grid::position(self.ticks[0]), grid::position(self.ticks[1])]
    }
}

/// What the loose edges turn out to be.
pub(super) struct Rims {
    /// The ends of each brink, and a tree over them.
    pub(super) brinks: Vec<[DVec3; 2]>,
    pub(super) bvh: Bvh,
    /// The edges that floor goes on from, perhaps after a crack, and a tree over them.
    pub(super) joints: Vec<LooseEdge>,
    pub(super) joint_bvh: Bvh,
}

impl Rims {
    pub(super) fn new(mut loose: Vec<LooseEdge>, plates: &Plates, gauge: &Gauge) -> Self {
        let all = loose.par_iter().with_min_len(1024);
        let found: Vec<_> = all.map(|edge| beyond(edge.ends(), plates, gauge)).collect();
        let of_edge = |(edge, own): (&LooseEdge, &Beyond)| {
            let [from, to] = edge.ends();
            own.brinks.clone().into_iter().map(move |[a, b]| [from.lerp(to, a), from.lerp(to, b)])
        };
        let brinks: Vec<_> = loose.iter().zip(&found).flat_map(of_edge).collect();
        let mut found = found.iter();
        loose.retain_mut(|edge| {
            found.next().is_some_and(|own| {
                edge.bridged = own.bridged;
                !own.is_sealed && own.brinks[..] != [[0.0, 1.0]]
            })
        });
        let bvh = Bvh::quick(&Vec::from_iter(brinks.iter().copied().map(Aabb::around)));
        let joint_bvh = Bvh::quick(&Vec::from_iter(loose.iter().map(|it| Aabb::around(it.ends()))));
        Self { brinks, bvh, joints: loose, joint_bvh }
    }
}

/// What lies on the right of a segment.
pub(super) struct Beyond {
    /// The stretches that have no floor to step to.
    pub(super) brinks: Stretches,
    /// Whether one plate lies all round it, so that there can be no crack.
    is_sealed: bool,
    bridged: Option<[f32; 2]>,
}

/// Floor that is level with it may be as narrow as it likes. Floor that is a step down must reach out
/// by most of a crack's width, or a moulding would pass for a tread.
pub(super) fn beyond([from, to]: [DVec3; 2], plates: &Plates, gauge: &Gauge) -> Beyond {
    let (along, length) = (to - from).xy().normalize_and_length();
    let (outward, crack) = (-along.perp(), gauge.crack);
    // Floor that is over an edge hides it, up to where that floor is a ceiling.
    let roof = gauge.reach.max(gauge.headroom.min(2.0 * gauge.reach));
    let strips = [(2.0 * FLAT, gauge.step / 4.0), (0.6 * crack, gauge.step)];
    let rise = (to.z - from.z) / length;
    let [start, end] = [-crack, length + crack].map(|far| from.lerp(to, far / length));
    let wide = (outward * crack).extend(0.0);
    let (min, max) =
        (start.min(end) + wide.min(DVec3::ZERO), start.max(end) + wide.max(DVec3::ZERO));
    let bounds = Aabb::around([min - DVec3::Z * gauge.step, max + DVec3::Z * roof]);

    let mut borne: SmallVec<[[f64; 2]; 8]> = SmallVec::new();
    // A plate's corners: how far along the segment, how far out from it, and how far over it.
    let mut ring: SmallVec<[DVec3; 16]> = SmallVec::new();
    let (mut is_sealed, mut bridged) = (false, None);
    let mut is_whole = false;
    plates.bvh.any_touching(&bounds, |plate| {
        let (mut min, mut max) = (DVec3::MAX, DVec3::MIN);
        ring.clear();
        for way in plates.corners(&plates.all[plate]).map(|corner| corner - from) {
            let far = along.dot(way.xy());
            let corner = DVec3::new(far, outward.dot(way.xy()), way.z - far * rise);
            (min, max) = (min.min(corner), max.max(corner));
            ring.push(corner);
        }
        if min.y > crack || min.z > roof || min.x > length + crack || max.x < -crack {
            return false;
        }
        for (near, depth) in strips.into_iter().filter(|it| max.y > it.0 && max.z > -it.1) {
            let is_level = min.z >= -depth && max.z <= roof;
            let span = match is_level {
                true => span(&ring, [near, crack]),
                false => {
                    span(&below(&below(&ring, |at| -depth - at.z), |at| at.z - roof), [near, crack])
                }
            };
            if depth < gauge.step
                && min.z <= gauge.step
                && span[0] < length - FLAT
                && span[1] > FLAT
            {
                is_sealed = false;
                let [start, end] = span.map(|far| (far / length).clamp(0.0, 1.0) as f32);
                bridged = Some(
                    bridged.map_or([start, end], |[a, b]: [f32; 2]| [a.min(start), b.max(end)]),
                );
            }
            if span[0] <= FLAT && span[1] >= length - FLAT {
                let corners =
                    [-crack, length + crack].map(|x| [-FLAT, crack].map(|y| DVec2::new(x, y)));
                let is_round = min.z >= -gauge.step
                    && max.z <= gauge.reach
                    && holds(&ring, corners.as_flattened());
                (is_whole, is_sealed) =
                    (true, is_round && (depth < gauge.step || bridged.is_none()));
                // Floor that is a step down may be only the bottom of a crack.
                return depth < gauge.step;
            }
            borne.extend((span[0] <= span[1]).then_some(span));
            if is_level {
                break;
            }
        }
        false
    });
    Beyond {
        brinks: if is_whole { Stretches::new() } else { gaps(borne, length, crack) },
        is_sealed,
        bridged,
    }
}

/// Whether all of `points` are inside a convex polygon that runs clockwise.
fn holds(ring: &[DVec3], points: &[DVec2]) -> bool {
    ring.iter().enumerate().all(|(at, from)| {
        let span = ring.get(at + 1).unwrap_or(&ring[0]) - from;
        points.iter().all(|&point| span.xy().perp_dot(point - from.xy()) < 0.0)
    })
}

/// The part of a polygon at which `height` is not positive.
fn below(ring: &[DVec3], height: impl Fn(DVec3) -> f64) -> SmallVec<[DVec3; 16]> {
    let mut kept = SmallVec::new();
    for (at, &corner) in ring.iter().enumerate() {
        let next = *ring.get(at + 1).unwrap_or(&ring[0]);
        let (now, then) = (height(corner), height(next));
        if now <= 0.0 {
            kept.push(corner);
        }
        if (now > 0.0) != (then > 0.0) {
            kept.push(corner.lerp(next, now / (now - then)));
        }
    }
    kept
}

/// The least and the most x of the part of a polygon that lies between two values of y.
#[inline]
fn span(ring: &[DVec3], [near, far]: [f64; 2]) -> [f64; 2] {
    let mut span = [f64::MAX, f64::MIN];
    let mut add = |x: f64| {
        span = [if x < span[0] { x } else { span[0] }, if x > span[1] { x } else { span[1] }]
    };
    let Some(mut before) = ring.last() else { return [f64::MAX, f64::MIN] };
    for corner in ring {
        if (near..=far).contains(&corner.y) {
            add(corner.x);
        }
        for y in [near, far].into_iter().filter(|&y| (before.y < y) != (corner.y < y)) {
            add(before.x + (corner.x - before.x) * (y - before.y) / (corner.y - before.y));
        }
        before = corner;
    }
    span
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
