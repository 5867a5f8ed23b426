//! A mesh's triangles, held once for rays and for every hull.

use glam::{DVec3, IVec3};
use rustc_hash::FxHashMap;
use wayless_geom::{Aabb, Bvh, grid};

/// Triangles on the grid, in local coordinates, with the corners that coincide made one.
///
/// It follows the layout of a `.wnav`, and may change with that.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Soup {
    vertices: Vec<IVec3>,
    triangles: Vec<[u32; 3]>,
    /// A bit for each triangle that rays go through. It ends at the last that is set.
    clip: Vec<u32>,
    bvh: Bvh,
}

impl Soup {
    /// Those of `triangles` that have an area, and the index that each had. `is_clip` takes that.
    pub fn new(triangles: &[[IVec3; 3]], is_clip: impl Fn(usize) -> bool) -> (Self, Vec<u32>) {
        let kept: Vec<u32> =
            (0..triangles.len() as u32).filter(|&it| has_area(triangles[it as usize])).collect();
        let (bvh, mut order) = Bvh::quick_in_order(&Vec::from_iter(
            kept.iter().map(|&it| bounds(triangles[it as usize])),
        ));
        order.iter_mut().for_each(|index| *index = kept[*index as usize]);
        let mut soup = Self { bvh, ..Self::default() };
        let mut known =
            FxHashMap::with_capacity_and_hasher(order.len() * 2 / 3, Default::default());
        let mut vertex = |corner: IVec3| {
            let key = (corner.x as u32 as u64 | (corner.y as u64) << 32, corner.z);
            *known.entry(key).or_insert_with(|| {
                soup.vertices.push(corner);
                soup.vertices.len() as u32 - 1
            })
        };
        soup.triangles = order
            .iter()
            .map(|&it| triangles[it as usize])
            .map(|[a, b, c]| [vertex(a), vertex(b), vertex(c)])
            .collect();
        for at in (0..order.len()).filter(|&at| is_clip(order[at] as usize)) {
            soup.clip.resize(at / 32 + 1, 0);
            soup.clip[at / 32] |= 1 << (at % 32);
        }
        (soup, order)
    }

    /// The vertices, the triangles, and a bit for each that rays go through.
    pub fn parts(&self) -> (&[IVec3], &[[u32; 3]], &[u32]) {
        (&self.vertices, &self.triangles, &self.clip)
    }

    /// Takes back [`Soup::parts`]. `None` if they are not those of any soup.
    pub fn from_parts(
        vertices: Vec<IVec3>,
        triangles: Vec<[u32; 3]>,
        clip: Vec<u32>,
    ) -> Option<Self> {
        let limit = (grid::RANGE * grid::TICKS) as i64;
        let is_sound = vertices.iter().all(|it| it.as_i64vec3().abs().max_element() <= limit)
            && triangles.as_flattened().iter().all(|&it| (it as usize) < vertices.len());
        let soup = Self { vertices, triangles, clip, bvh: Bvh::default() };
        (is_sound && (0..soup.len()).all(|at| has_area(soup.ticks(at)))).then(|| soup.with_tree())
    }

    fn with_tree(mut self) -> Self {
        self.bvh = Bvh::quick(&Vec::from_iter((0..self.len()).map(|at| self.bounds(at))));
        self
    }

    /// The triangles of `soups` that touch `bounds`, each once.
    pub fn gathered<'a>(soups: impl Iterator<Item = &'a Self>, bounds: &Aabb) -> Self {
        let mut all = Vec::new();
        for soup in soups {
            soup.bvh.touching(bounds, |at| {
                all.push((soup.ticks(at).map(Into::<[i32; 3]>::into), soup.is_clip(at)));
            });
        }
        all.sort_unstable();
        all.dedup();
        let corners: Vec<_> = all.iter().map(|(corners, _)| corners.map(IVec3::from)).collect();
        Self::new(&corners, |at| all[at].1).0
    }

    /// How many triangles it has.
    #[inline]
    pub fn len(&self) -> usize {
        self.triangles.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.triangles.is_empty()
    }

    /// The tree over the triangles.
    #[inline]
    pub fn bvh(&self) -> &Bvh {
        &self.bvh
    }

    /// A triangle's corners on the grid, anticlockwise from its front.
    #[inline]
    pub fn ticks(&self, triangle: usize) -> [IVec3; 3] {
        let [a, b, c] = self.triangles[triangle];
        [self.vertices[a as usize], self.vertices[b as usize], self.vertices[c as usize]]
    }

    /// The same in units.
    #[inline]
    pub fn corners(&self, triangle: usize) -> [DVec3; 3] {
        let [a, b, c] = self.ticks(triangle);
        [grid::position(a), grid::position(b), grid::position(c)]
    }

    /// A box round a triangle.
    #[inline]
    pub fn bounds(&self, triangle: usize) -> Aabb {
        bounds(self.ticks(triangle))
    }

    /// Whether rays go through a triangle.
    #[inline]
    pub fn is_clip(&self, triangle: usize) -> bool {
        self.clip.get(triangle / 32).is_some_and(|bits| bits >> (triangle % 32) & 1 == 1)
    }

    /// The height at which the vertical line through `point` meets a triangle, or passes within
    /// `slack` of it.
    #[inline]
    pub fn height_at(&self, triangle: usize, point: glam::DVec2, slack: f64) -> Option<f64> {
        let [a, b, c] = self.corners(triangle).map(|corner| corner - point.extend(0.0));
        let normal = (b - a).cross(c - a);
        let is_within = |from: DVec3, to: DVec3| {
            let inside = from.truncate().perp_dot(to.truncate()) * normal.z.signum();
            inside >= 0.0
                || inside * inside <= slack * slack * (to - from).truncate().length_squared()
        };
        (normal.z != 0.0 && is_within(a, b) && is_within(b, c) && is_within(c, a))
            .then(|| (normal.dot(a) / normal.z).clamp(a.z.min(b.z).min(c.z), a.z.max(b.z).max(c.z)))
    }
}

#[inline]
fn bounds([a, b, c]: [IVec3; 3]) -> Aabb {
    /// More than `f32` loses anywhere in the range.
    const PADDING: f32 = 1.0 / 64.0;
    let units = |ticks: IVec3| ticks.as_vec3() * (1.0 / grid::TICKS) as f32;
    Aabb { min: units(a.min(b).min(c)) - PADDING, max: units(a.max(b).max(c)) + PADDING }
}

#[inline]
fn has_area([a, b, c]: [IVec3; 3]) -> bool {
    (b - a).as_i64vec3().cross((c - a).as_i64vec3()).to_array() != [0; 3]
}
