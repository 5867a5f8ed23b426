//! A soup's triangles as convex solids, whose planes are worked out as they are needed.

use std::sync::Arc;

use glam::{DVec3, Vec2, Vec3, Vec4};
use wayless_geom::Aabb;

use super::slabs::{Cylinder, Slabs};
use super::{Collision, Soup};

/// A soup, as a cylinder or a ray meets it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Grown {
    pub(super) soup: Arc<Soup>,
    /// `None` for a ray.
    pub(super) cylinder: Option<Cylinder>,
}

impl Cylinder {
    fn reach(&self) -> Aabb {
        let corner = |side: f32, z| Vec3::new(side, side, z);
        Aabb {
            min: corner(-self.radius, self.heights[0]),
            max: corner(self.radius, self.heights[1]),
        }
    }
}

/// Two opposite planes round `corners`.
#[inline]
fn slab(normal: DVec3, corners: &[DVec3; 3]) -> [Vec4; 2] {
    let [a, b, c] = corners.map(|corner| normal.dot(corner));
    [normal.extend(a.max(b).max(c)), (-normal).extend(-a.min(b).min(c))]
        .map(|plane| plane.as_vec4())
}

impl Grown {
    fn reach(&self) -> Aabb {
        self.cylinder.map_or(Vec3::ZERO.into(), |it| it.reach())
    }

    /// A box round all that is grown from what `bounds` holds.
    #[inline]
    pub(super) fn around(&self, bounds: Aabb) -> Aabb {
        let reach = self.reach();
        Aabb { min: bounds.min + reach.min, max: bounds.max + reach.max }
    }

    #[inline]
    fn counts(&self, triangle: usize) -> bool {
        self.cylinder.is_some() || !self.soup.is_clip(triangle)
    }

    /// Whether `test` holds for any triangle that may, once grown, touch `bounds`.
    #[inline]
    pub(super) fn any(&self, bounds: &Aabb, mut test: impl FnMut(usize) -> bool) -> bool {
        let reach = self.reach();
        let (low, high) = (reach.max * Vec3::Z, reach.min * Vec3::Z);
        let bounds = Aabb { min: bounds.min - low, max: bounds.max - high };
        // The prism's corners stand out of the cylinder by 2%.
        self.soup.bvh().any_beside(&bounds, 1.03 * reach.max.x, |it| self.counts(it) && test(it))
    }

    /// The same for those that may come within `margin` of a segment.
    #[inline]
    pub(super) fn any_along(
        &self,
        [from, to]: [Vec3; 2],
        margin: f32,
        mut test: impl FnMut(usize) -> bool,
    ) -> bool {
        let reach = self.reach();
        let (shift, margin) = (reach.centre(), (reach.max - reach.min) / 2.0 + margin);
        self.soup
            .bvh()
            .any_along(from - shift, to - shift, margin, |it| self.counts(it) && test(it))
    }

    /// Like [`Bvh::first_along`](wayless_geom::Bvh::first_along).
    #[inline]
    pub(super) fn first_along(
        &self,
        [from, to]: [Vec3; 2],
        margin: f32,
        mut visit: impl FnMut(usize) -> f32,
    ) {
        let (reach, mut limit) = (self.reach(), 1.0);
        let (shift, margin) = (reach.centre(), (reach.max - reach.min) / 2.0 + margin);
        self.soup.bvh().first_along([from - shift, to - shift], margin, |it| {
            if self.counts(it) {
                limit = visit(it);
            }
            limit
        });
    }

    /// A triangle's planes for a ray: its two sides, one at each edge, and its box.
    pub(super) fn sheet(&self, triangle: usize) -> [[f32; 4]; 11] {
        let corners @ [a, b, c] = self.soup.corners(triangle);
        let normal = (b - a).cross(c - a).normalize();
        let edge = |from: DVec3, to: DVec3| {
            let outward = (to - from).cross(normal).normalize();
            outward.extend(outward.dot(from)).as_vec4()
        };
        let side = normal.extend(normal.dot(a)).as_vec4();
        let [[x, nx], [y, ny], [z, nz]] = DVec3::AXES.map(|axis| slab(axis, &corners));
        [side, -side, edge(a, b), edge(b, c), edge(c, a), x, nx, y, ny, z, nz].map(Into::into)
    }

    /// A triangle for a cylinder.
    #[inline]
    pub(super) fn slabs(&self, triangle: usize, cylinder: Cylinder) -> Slabs {
        Slabs::new(self.soup.corners(triangle), cylinder)
    }

    /// The height of the hull's origin when its centre is on a triangle, or within `slack` of it.
    #[inline]
    pub(super) fn top_of(&self, triangle: usize, point: Vec2, slack: f32) -> Option<f32> {
        let height = self.soup.height_at(triangle, point.as_dvec2(), slack.into())?;
        self.counts(triangle).then(|| height as f32 + self.reach().max.z)
    }

    /// Calls `visit` with each triangle that may have such a top in `bounds`, and a box round its tops.
    pub(super) fn tops_in(&self, bounds: &Aabb, mut visit: impl FnMut(usize, Aabb)) {
        let lift = Vec3::Z * self.reach().max.z;
        self.soup.bvh().touching(&bounds.translated(-lift), |it| {
            visit(it, self.soup.bounds(it).translated(lift))
        });
    }

    /// The highest point between two heights at which the hull's centre has a triangle under it. Over
    /// a crack it is the lowest of the crack's sides.
    pub(super) fn top_between(&self, point: Vec2, low: f32, high: f32) -> Option<f32> {
        let Vec3 { x: radius, z: origin, .. } = self.reach().max;
        let best = |slack: f32, better: fn(f32, f32) -> f32| {
            let (min, max) =
                ((point - slack).extend(low - origin), (point + slack).extend(high - origin));
            let mut best = None;
            self.soup.bvh().touching(&Aabb { min, max }, |triangle| {
                let top =
                    self.top_of(triangle, point, slack).filter(|it| (low..=high).contains(it));
                best = best.into_iter().chain(top).reduce(better);
            });
            best
        };
        best(Collision::OVERLAP, f32::max).or_else(|| best(0.6 * radius, f32::min))
    }
}
