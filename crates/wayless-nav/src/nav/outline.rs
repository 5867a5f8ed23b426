//! A ground volume in plan: the convex piece of floor that it stands on.

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;
use wayless_core::data::Floor;
use wayless_geom::plan::nearest_share;
use wayless_geom::{Plane, Polygon};

use crate::{Volume, VolumeKind};

const INSET: f64 = wayless_core::tuning::HAIR as f64;

pub(super) type Ring = SmallVec<[DVec2; 12]>;

/// In local coordinates.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Outline {
    /// Anticlockwise.
    pub(super) corners: Ring,
    /// For each edge, its outward unit normal and its distance.
    pub(super) sides: SmallVec<[(DVec2, f64); 12]>,
    floor: Plane,
    bumps: f64,
}

impl Outline {
    /// `None` unless it is a ground volume.
    pub(super) fn of(volume: Volume) -> Option<Self> {
        let mut planes = volume.planes();
        let floor = planes.next().filter(|_| volume.kind() == VolumeKind::Ground)?;
        // A liquid's surface may cut the floor's plane, but the floor under it is still the volume's.
        let walls: SmallVec<[Plane; 24]> = planes.filter(|plane| plane.normal().z >= 0).collect();
        let base = Polygon::new(floor, &walls)?.reversed();
        let corners: Ring = base.corners().map(|corner| corner.xy()).collect();
        let side = |[from, to]: [DVec2; 2]| {
            (from - to).perp().try_normalize().map(|out| (out, out.dot(from)))
        };
        let sides = edges(&corners)
            .filter(|[from, to]| from.distance(*to) > 1e-6)
            .filter_map(side)
            .collect();
        Some(Self { corners, sides, floor, bumps: volume.data().bumps.into() })
    }

    /// The height of its floor's plane.
    pub(super) fn height_at(&self, point: DVec2) -> f64 {
        self.floor.height_at(point)
    }

    /// The point over `point` that no bump of its floor is higher than.
    pub(super) fn over(&self, point: DVec2) -> DVec3 {
        point.extend(self.height_at(point) + self.bumps)
    }

    /// Whether floor at `point` can be its own, and not that of another storey.
    pub(super) fn is_level_with(&self, point: DVec3, step: f64) -> bool {
        (-1.5 * step..=self.bumps.max(step) + step / 2.0)
            .contains(&(point.z - self.height_at(point.xy())))
    }

    /// How far inside it `point` is, and the way to the nearest side. Outside that is negative.
    pub(super) fn depth(&self, point: DVec2) -> (f64, DVec2) {
        let depths = self.sides.iter().map(|&(out, distance)| (distance - out.dot(point), out));
        depths.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f64::MIN, DVec2::ZERO))
    }

    /// The shares of a line between which it is within `margin` of every side.
    pub(super) fn span(&self, ends: [DVec2; 2], margin: f64) -> Option<[f64; 2]> {
        span(
            self.sides
                .iter()
                .map(|&(out, distance)| ends.map(|end| out.dot(end) - distance - margin)),
        )
    }

    /// The part of it that is within `margin` of every side of `other`.
    pub(super) fn shared_with(&self, other: &Self, margin: f64) -> Ring {
        other.sides.iter().fold(self.corners.clone(), |ring, &(out, distance)| {
            clipped(&ring, out, distance + margin)
        })
    }

    /// A point just inside it, in place of one that may be on its edge.
    pub(super) fn inset(&self, point: DVec2) -> DVec2 {
        point.move_towards(middle(&self.corners), INSET)
    }
}

/// The part of a ring that is no farther along `out` than `distance`.
fn clipped(ring: &[DVec2], out: DVec2, distance: f64) -> Ring {
    let mut kept = Ring::new();
    for [from, to] in edges(ring) {
        let [start, end] = [from, to].map(|corner| out.dot(corner) - distance);
        kept.extend((start <= 0.0).then_some(from));
        kept.extend((start * end < 0.0).then(|| from.lerp(to, start / (start - end))));
    }
    kept
}

/// The part of a ring that is within `margin` of every side of a sector.
pub(super) fn part_over(floor: &Floor, sector: u32, ring: Ring, margin: f32) -> Ring {
    floor.links_of(sector).iter().fold(ring, |ring, link| {
        let out = -link.span().perp().normalize_or_zero();
        clipped(&ring, out, out.dot(link.from.into()) + f64::from(margin))
    })
}

fn middle(ring: &[DVec2]) -> DVec2 {
    ring.iter().sum::<DVec2>() / ring.len() as f64
}

/// `point` if it is inside a convex ring, and else the nearest on its edge.
pub(super) fn nearest_of(ring: &[DVec2], point: DVec2) -> DVec2 {
    if edges(ring).all(|[from, to]| (to - from).perp_dot(point - from) >= 0.0) {
        return point;
    }
    let on_edges =
        edges(ring).map(|[from, to]| from.lerp(to, nearest_share(to - from, point - from)));
    let nearest =
        on_edges.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
    nearest.unwrap_or(point)
}

/// Like [`nearest_of`], but a point from outside ends just inside.
pub(super) fn nearest_in(ring: &[DVec2], point: DVec2) -> DVec2 {
    let nearest = nearest_of(ring, point);
    if nearest == point { point } else { nearest.move_towards(middle(ring), INSET) }
}

/// The part of a ring that is abreast of a line.
pub(super) fn abreast_of(ring: &[DVec2], [from, to]: [DVec2; 2]) -> Ring {
    let along = to - from;
    clipped(&clipped(ring, along, along.dot(to)), -along, -along.dot(from))
}

pub(super) fn edges(ring: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    (0..ring.len()).map(|index| [ring[index], ring[(index + 1) % ring.len()]])
}

/// The shares of a line between which it is behind some planes, from its ends' heights over each.
pub(super) fn span(mut heights: impl Iterator<Item = [f64; 2]>) -> Option<[f64; 2]> {
    let clip = |[enter, leave]: [f64; 2], [start, end]: [f64; 2]| match (start > 0.0, end > 0.0) {
        (true, true) => None,
        (true, false) => Some([enter.max(start / (start - end)), leave]),
        (false, true) => Some([enter, leave.min(start / (start - end))]),
        (false, false) => Some([enter, leave]),
    };
    heights.try_fold([0.0, 1.0], clip).filter(|[enter, leave]| enter <= leave)
}
