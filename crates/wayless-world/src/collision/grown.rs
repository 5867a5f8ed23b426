//! A soup's triangles as convex solids, whose planes are worked out as they are needed.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles, Vec4};
use wayless_geom::Aabb;

use super::{Collision, Soup};
use crate::{Frame, Hull};

/// Normals of half of the sides of a prism of sixteen.
const SIDES: [DVec2; 8] = {
    let (near, far) = (0.923_879_532_511_286_7, 0.382_683_432_365_089_8);
    let mid = std::f64::consts::FRAC_1_SQRT_2;
    [
        DVec2::X,
        DVec2::Y,
        DVec2::new(mid, mid),
        DVec2::new(-mid, mid),
        DVec2::new(near, far),
        DVec2::new(-far, near),
        DVec2::new(far, near),
        DVec2::new(-near, far),
    ]
};
/// How far such a prism's sides are from its axis, if its corners are at 1.
const APOTHEM: f64 = 0.980_785_280_403_230_4;

/// A soup, as a cylinder or a ray meets it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Grown {
    pub(super) soup: Arc<Soup>,
    /// `None` for a ray.
    pub(super) cylinder: Option<Cylinder>,
}

/// What a round hull adds to a triangle. It stays within the hull, and within 2% of its radius.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cylinder {
    radius: f64,
    /// Its lowest and its highest.
    heights: [f64; 2],
}

impl Cylinder {
    pub(super) fn new(hull: Hull, standing: Hull, frame: &Frame) -> Self {
        let heights = frame.growth(hull, standing).map(|it| wayless_geom::grid::position(it).z);
        Self { radius: hull.radius * frame.scale() * APOTHEM, heights }
    }

    fn reach(&self) -> Aabb {
        let [min, max] = [(-self.radius, self.heights[0]), (self.radius, self.heights[1])]
            .map(|(side, z)| DVec3::new(side, side, z).as_vec3());
        Aabb { min, max }
    }

    /// The two planes with this unit normal that hold the grown triangle between them.
    #[inline]
    fn slab(&self, normal: DVec3, corners: &[DVec3; 3]) -> [Vec4; 2] {
        let (wide, [low, high]) = (self.radius * normal.xy().length(), self.heights);
        let (low, high) = (low * normal.z, high * normal.z);
        slab(normal, corners, [wide - low.min(high), wide + low.max(high)])
    }
}

/// Two opposite planes round `corners`, moved out by the margin behind and the one ahead.
#[inline]
fn slab(normal: DVec3, corners: &[DVec3; 3], [behind, ahead]: [f64; 2]) -> [Vec4; 2] {
    let [a, b, c] = corners.map(|corner| normal.dot(corner));
    [normal.extend(a.max(b).max(c) + ahead), (-normal).extend(behind - a.min(b).min(c))]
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

    /// Whether `test` holds for any triangle whose grown box touches `bounds`.
    #[inline]
    pub(super) fn any(&self, bounds: &Aabb, mut test: impl FnMut(usize) -> bool) -> bool {
        let reach = self.reach();
        let bounds = Aabb { min: bounds.min - reach.max, max: bounds.max - reach.min };
        self.soup.bvh().any_touching(&bounds, |it| self.counts(it) && test(it))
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

    /// A triangle's planes for a ray: its two sides, one at each edge, and its box.
    pub(super) fn sheet(&self, triangle: usize) -> [[f32; 4]; 11] {
        let corners @ [a, b, c] = self.soup.corners(triangle);
        let normal = (b - a).cross(c - a).normalize();
        let edge = |from: DVec3, to: DVec3| {
            let outward = (to - from).cross(normal).normalize();
            outward.extend(outward.dot(from)).as_vec4()
        };
        let side = normal.extend(normal.dot(a)).as_vec4();
        let [[x, nx], [y, ny], [z, nz]] = DVec3::AXES.map(|axis| slab(axis, &corners, [0.0; 2]));
        [side, -side, edge(a, b), edge(b, c), edge(c, a), x, nx, y, ny, z, nz].map(Into::into)
    }

    /// A triangle's planes for a cylinder, with those first that most often keep a point out.
    #[inline]
    pub(super) fn planes(&self, triangle: usize, cylinder: Cylinder) -> impl Iterator<Item = Vec4> {
        let corners @ [a, b, c] = self.soup.corners(triangle);
        let edges = [b - a, c - b, a - c];
        let normal = move |index: usize| match index {
            0 => edges[0].cross(edges[1]).try_normalize(),
            1 => Some(DVec3::Z),
            2..5 => edges[index - 2].cross(DVec3::Z).try_normalize(),
            5..13 => Some(SIDES[index - 5].extend(0.0)),
            _ => {
                // Where an edge that is neither level nor upright meets the cylinder's rims.
                let edge = edges[(index - 13) / SIDES.len()];
                let slopes = edge.z != 0.0 && edge.xy() != DVec2::ZERO;
                slopes
                    .then(|| edge.cross(SIDES[(index - 13) % SIDES.len()].extend(0.0)).normalize())
            }
        };
        (0..13 + 3 * SIDES.len()).filter_map(normal).flat_map(move |it| cylinder.slab(it, &corners))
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
