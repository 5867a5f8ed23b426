//! A triangle that a cylinder has grown, as pairs of opposite planes that are tested four at a time.
//!
//! Storing the planes would take thirty times the room of the triangle. They are worked out round one
//! of its corners, so that floats are enough however far out it lies.

use std::ops::ControlFlow;

use glam::{DVec3, Vec3, Vec4};

/// How far the sides of a prism of sixteen are from its axis, if its corners are at 1.
const APOTHEM: f64 = 0.980_785_280_403_230_4;
/// The x and the y of the normals of half of those sides.
const SIDES: [[Vec4; 2]; 2] = {
    let (near, mid, far) = (0.923_879_5, std::f32::consts::FRAC_1_SQRT_2, 0.382_683_43);
    [
        [Vec4::new(1.0, 0.0, mid, -mid), Vec4::new(0.0, 1.0, mid, mid)],
        [Vec4::new(near, -far, far, -near), Vec4::new(far, near, near, far)],
    ]
};

/// What a round hull adds to a triangle. It stays within the hull, and within 2% of its radius.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cylinder {
    pub(super) radius: f32,
    /// Its lowest and its highest.
    pub(super) heights: [f32; 2],
}

impl Cylinder {
    pub(super) fn new(radius: f64, heights: [f64; 2]) -> Self {
        Self { radius: (radius * APOTHEM) as f32, heights: heights.map(|it| it as f32) }
    }
}

pub(super) struct Slabs {
    origin: DVec3,
    /// The other two corners, from the origin.
    spokes: [Vec3; 2],
    normal: Vec3,
    cylinder: Cylinder,
}

/// Four slabs. Their normals are not of unit length, and one that is zero bounds nothing.
pub(super) struct Four {
    normals: [Vec4; 3],
    low: Vec4,
    high: Vec4,
}

impl Slabs {
    #[inline]
    pub(super) fn new([a, b, c]: [DVec3; 3], cylinder: Cylinder) -> Self {
        let normal = (b - a).cross(c - a);
        let normal = (normal / normal.abs().max_element()).as_vec3();
        Self { origin: a, spokes: [b - a, c - a].map(|it| it.as_vec3()), normal, cylinder }
    }

    /// A position as [`Four::heights`] takes it.
    #[inline]
    pub(super) fn relative(&self, point: Vec3) -> Vec3 {
        (point.as_dvec3() - self.origin).as_vec3()
    }

    /// Visits them all, first those that most often keep a point out.
    #[inline]
    pub(super) fn each<T>(&self, mut visit: impl FnMut(&Four) -> ControlFlow<T>) -> ControlFlow<T> {
        let ([b, c], face) = (self.spokes, self.normal);
        let edges @ [first, second, third] = [b, c - b, c];
        let x = Vec4::new(face.x, first.y, second.y, third.y);
        let y = Vec4::new(face.y, -first.x, -second.x, -third.x);
        visit(&self.four([x, y, Vec4::X * face.z]))?;
        visit(&self.four([Vec4::ZERO, Vec4::ZERO, Vec4::X]))?;
        for [x, y] in SIDES {
            visit(&self.four([x, y, Vec4::ZERO]))?;
        }
        // Where an edge that is neither level nor upright meets the cylinder's rims.
        for edge in edges.into_iter().filter(|it| it.z != 0.0 && (it.x != 0.0 || it.y != 0.0)) {
            for [x, y] in SIDES {
                visit(&self.four([-edge.z * y, edge.z * x, edge.x * y - edge.y * x]))?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn four(&self, normals @ [x, y, z]: [Vec4; 3]) -> Four {
        let [b, c] = self.spokes.map(|spoke| x * spoke.x + y * spoke.y + z * spoke.z);
        let wide = (x * x + y * y).map(f32::sqrt) * self.cylinder.radius;
        let [foot, head] = self.cylinder.heights.map(|height| z * height);
        let low = b.min(c).min(Vec4::ZERO) + foot.min(head) - wide;
        Four { normals, low, high: b.max(c).max(Vec4::ZERO) + foot.max(head) + wide }
    }

    /// One side of a slab, with a unit normal, in the level's coordinates.
    #[inline]
    pub(super) fn plane(&self, four: &Four, lane: usize, is_high: bool) -> Option<Vec4> {
        let (normal, length) = four.normal(lane, is_high).as_dvec3().normalize_and_length();
        let offset = if is_high { four.high[lane] } else { -four.low[lane] };
        (length > 0.0)
            .then(|| normal.extend(f64::from(offset) / length + normal.dot(self.origin)).as_vec4())
    }

    pub(super) fn planes(&self) -> Vec<[f32; 4]> {
        let mut planes = Vec::new();
        _ = self.each(|four| {
            let sides = (0..4).flat_map(|lane| [true, false].map(|it| self.plane(four, lane, it)));
            planes.extend(sides.flatten().map(<[f32; 4]>::from));
            ControlFlow::<()>::Continue(())
        });
        planes
    }

    /// Whether `point` lies at least `depth` behind every plane.
    pub(super) fn hold(&self, point: Vec3, depth: f32) -> bool {
        let point = self.relative(point);
        let test = |four: &Four| {
            let ([x, y, z], [under, over]) = (four.normals, four.heights(point));
            let most = -depth * (x * x + y * y + z * z).map(f32::sqrt);
            if under.max(over).cmple(most).all() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        self.each(test).is_continue()
    }
}

impl Four {
    /// How far `point` is beyond the low sides and the high ones, times their normals' lengths.
    #[inline(always)]
    pub(super) fn heights(&self, point: Vec3) -> [Vec4; 2] {
        let [x, y, z] = self.normals;
        let along = x * point.x + y * point.y + z * point.z;
        [self.low - along, along - self.high]
    }

    /// A bit for each that has a normal.
    #[inline(always)]
    pub(super) fn lanes(&self) -> u32 {
        self.high.cmpgt(self.low).bitmask()
    }

    #[inline]
    pub(super) fn normal(&self, lane: usize, is_high: bool) -> Vec3 {
        Vec3::from_array(self.normals.map(|axis| axis[lane])) * if is_high { 1.0 } else { -1.0 }
    }
}
