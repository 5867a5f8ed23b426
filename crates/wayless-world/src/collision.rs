//! What a hull collides with at run time.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};
use wayless_geom::{Aabb, Bvh, Plane};

/// A level's solids, grown by one hull, in local coordinates. Against them the hull is a point.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Collision {
    solids: Vec<CollisionSolid>,
    planes: Vec<[f32; 4]>,
    bvh: Bvh,
}

/// The run of a [`Collision`]'s planes that bounds one convex solid.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct CollisionSolid {
    start: u32,
    end: u32,
}

/// How a sweep ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// Whether it began inside a solid. It then goes nowhere.
    pub started_solid: bool,
    /// The share of the way that was free.
    pub fraction: f32,
    /// Where it stopped.
    pub end: Vec3,
    /// The normal of what it hit, or zero.
    pub normal: Vec3,
}

impl Collision {
    /// The collision of convex solids, each given by its planes. `bvh` holds their boxes.
    pub fn new<'a>(solids: impl IntoIterator<Item = &'a [Plane]>, bvh: Bvh) -> Self {
        let mut collision = Self { bvh, ..Self::default() };
        for planes in solids {
            let start = collision.planes.len() as u32;
            collision.planes.extend(planes.iter().map(|plane| {
                let (normal, distance) = plane.equation();
                normal.extend(distance).as_vec4().to_array()
            }));
            collision.solids.push(CollisionSolid { start, end: collision.planes.len() as u32 });
        }
        collision
    }

    /// The arrays, to be stored.
    pub fn parts(&self) -> (&[CollisionSolid], &[[f32; 4]], &Bvh) {
        (&self.solids, &self.planes, &self.bvh)
    }

    /// Takes back [`Collision::parts`]. `None` if a solid names planes that are not there.
    pub fn from_parts(
        solids: Vec<CollisionSolid>,
        planes: Vec<[f32; 4]>,
        bvh: Bvh,
    ) -> Option<Self> {
        let sound =
            |solid: &CollisionSolid| solid.start <= solid.end && solid.end as usize <= planes.len();
        solids.iter().all(sound).then_some(Self { solids, planes, bvh })
    }

    /// Whether `point` lies in a solid, at least `depth` behind each of its planes.
    pub fn is_solid(&self, point: Vec3, depth: f32) -> bool {
        self.bvh.any_touching(&point.into(), |solid| {
            self.planes_of(solid).all(|plane| height_over(plane, point) <= -depth)
        })
    }

    /// Sweeps the hull along a segment, to stop `skin` short of the first solid.
    pub fn trace(&self, from: Vec3, to: Vec3, skin: f32) -> Trace {
        let mut trace = Trace { started_solid: false, fraction: 1.0, end: to, normal: Vec3::ZERO };
        self.bvh.along(from, to, skin, |solid| self.clip(solid, from, to, skin, &mut trace));
        if trace.fraction < 1.0 {
            trace.end = from + (to - from) * trace.fraction;
        }
        trace
    }

    /// The highest top of a solid over `point` that lies between two heights.
    pub fn top_between(&self, point: Vec2, low: f32, high: f32) -> Option<f32> {
        let mut highest = None;
        let column = Aabb { min: point.extend(low), max: point.extend(high) };
        self.bvh.touching(&column, |solid| {
            let top = self.top_of(solid, point).filter(|top| (low..=high).contains(top));
            if top > highest {
                highest = top;
            }
        });
        highest
    }

    fn top_of(&self, solid: usize, point: Vec2) -> Option<f32> {
        // Rounding must not open a crack between two solids that only touch.
        const OVERLAP: f32 = 1.0 / 128.0;
        let (mut bottom, mut top) = (f32::MIN, f32::MAX);
        for plane in self.planes_of(solid) {
            let room = plane.w - plane.xy().dot(point);
            if plane.z > 0.0 {
                top = top.min(room / plane.z);
            } else if plane.z < 0.0 {
                bottom = bottom.max((room + OVERLAP) / plane.z);
            } else if room < -OVERLAP {
                return None;
            }
        }
        (bottom <= top).then_some(top)
    }

    fn clip(&self, solid: usize, from: Vec3, to: Vec3, skin: f32, trace: &mut Trace) {
        let (mut enter, mut leave, mut normal) = (f32::MIN, 1.0_f32, None);
        for plane in self.planes_of(solid) {
            let (start, end) = (height_over(plane, from), height_over(plane, to));
            if start > 0.0 {
                if end >= skin.min(start) {
                    return;
                }
                let fraction = (start - skin) / (start - end);
                if fraction > enter {
                    (enter, normal) = (fraction, Some(plane.xyz()));
                }
            } else if end > 0.0 {
                leave = leave.min((start + skin) / (start - end));
            }
        }
        let Some(normal) = normal else {
            (trace.started_solid, trace.fraction, trace.normal) = (true, 0.0, Vec3::ZERO);
            return;
        };
        let enter = enter.max(0.0);
        if enter < leave && enter < trace.fraction {
            (trace.fraction, trace.normal) = (enter, normal);
        }
    }

    #[inline]
    fn planes_of(&self, solid: usize) -> impl Iterator<Item = Vec4> {
        let CollisionSolid { start, end } = self.solids[solid];
        self.planes[start as usize..end as usize].iter().map(|&plane| Vec4::from(plane))
    }
}

#[inline]
fn height_over(plane: Vec4, point: Vec3) -> f32 {
    plane.xy().dot(point.xy()) + plane.z * point.z - plane.w
}
