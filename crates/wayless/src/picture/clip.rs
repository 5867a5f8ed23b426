//! Cuts shapes down to the part of the map that is shown.

use glam::DVec3;

/// A box, which may be endless.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) min: DVec3,
    pub(super) max: DVec3,
}

impl Window {
    pub(super) fn contains(&self, point: DVec3) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    /// The part of a convex polygon that is inside.
    pub(super) fn polygon(&self, mut corners: Vec<DVec3>) -> Vec<DVec3> {
        if !corners.iter().all(|&corner| self.contains(corner)) {
            for axis in 0..3 {
                corners = keep_behind(&corners, |point| self.min[axis] - point[axis]);
                corners = keep_behind(&corners, |point| point[axis] - self.max[axis]);
            }
        }
        corners
    }

    /// The part of a line that is inside.
    pub(super) fn line(&self, [from, to]: [DVec3; 2]) -> Option<[DVec3; 2]> {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for axis in 0..3 {
            let span = to[axis] - from[axis];
            if span != 0.0 {
                let [a, b] = [self.min, self.max].map(|side| (side[axis] - from[axis]) / span);
                (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
            } else if !(self.min[axis]..=self.max[axis]).contains(&from[axis]) {
                return None;
            }
        }
        (enters <= leaves).then(|| [enters, leaves].map(|share| from.lerp(to, share)))
    }
}

/// The part of a convex polygon where `beyond`, a linear function, is not positive.
pub(super) fn keep_behind(corners: &[DVec3], beyond: impl Fn(DVec3) -> f64) -> Vec<DVec3> {
    let mut kept = Vec::new();
    for [from, to] in edges(corners) {
        let (start, end) = (beyond(from), beyond(to));
        kept.extend((start <= 0.0).then_some(from));
        kept.extend(((start <= 0.0) != (end <= 0.0)).then(|| from.lerp(to, start / (start - end))));
    }
    kept
}

pub(super) fn edges(corners: &[DVec3]) -> impl Iterator<Item = [DVec3; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Points out of the side from which the corners run anticlockwise, and is as long as the area.
pub(super) fn area_vector(corners: &[DVec3]) -> DVec3 {
    edges(corners).map(|[from, to]| (from - corners[0]).cross(to - corners[0])).sum::<DVec3>() / 2.0
}
