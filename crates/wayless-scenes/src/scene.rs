//! A level in the making, and its solids and liquids.

use std::ops::Range;

use glam::{DQuat, DVec3};
use wayless_world::{HalfSpace, Level, Liquid, LiquidKind, Profile, Shape, Solid};

pub type Point = [f64; 3];

/// Where a scene is put. Its answers must not depend on that.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub degrees: f64,
    pub shift: f64,
}

pub const PLAIN: Pose = Pose { degrees: 0.0, shift: 0.0 };
pub const TURNED: Pose = Pose { degrees: 17.0, shift: 0.0 };
pub const MOVED: Pose = Pose { degrees: 0.0, shift: 20_000.0 };
pub const POSES: [Pose; 3] = [PLAIN, TURNED, MOVED];
/// For scenes that hang on the hull's own width, which does not turn.
pub const SQUARE_POSES: [Pose; 2] = [PLAIN, MOVED];

impl Pose {
    pub fn turn(&self, way: impl Into<DVec3>) -> DVec3 {
        DQuat::from_rotation_z(self.degrees.to_radians()) * way.into()
    }

    pub fn put(&self, point: impl Into<DVec3>) -> DVec3 {
        self.turn(point) + self.shift
    }

    pub(crate) fn take(&self, point: DVec3) -> DVec3 {
        DQuat::from_rotation_z(-self.degrees.to_radians()) * (point - self.shift)
    }
}

#[derive(Clone)]
pub struct Scene {
    pub pose: Pose,
    pub level: Level,
    pub profile: Profile,
}

impl Scene {
    pub fn new(pose: Pose) -> Self {
        Self { pose, level: Level::default(), profile: Profile::built_in("quake3").unwrap() }
    }

    pub fn game(self, name: &str) -> Self {
        Self { profile: Profile::built_in(name).unwrap(), ..self }
    }

    /// The convex hull of `corners`, as a brush with the bevels that a map compiler would add.
    pub fn convex(&self, corners: &[Point]) -> Shape {
        let corners: Vec<DVec3> = corners.iter().map(|&corner| self.pose.put(corner)).collect();
        let mut sides: Vec<HalfSpace> = Vec::new();
        let mut offer = |normal: DVec3, through: Option<DVec3>| {
            for normal in [normal, -normal].into_iter().filter_map(DVec3::try_normalize) {
                let distance =
                    corners.iter().map(|corner| corner.dot(normal)).fold(f64::MIN, f64::max);
                let is_new = sides.iter().all(|side| side.normal.distance(normal) > 1e-9);
                if is_new && through.is_none_or(|corner| corner.dot(normal) > distance - 1e-6) {
                    sides.push(HalfSpace { normal, distance });
                }
            }
        };
        DVec3::AXES.into_iter().for_each(|axis| offer(axis, None));
        for (a, b) in corners.iter().flat_map(|a| corners.iter().map(move |b| (*a, *b))) {
            for third in corners.iter().map(|c| *c - a).chain(DVec3::AXES) {
                let normal = (b - a).cross(third);
                offer(if normal.length() > 1e-6 { normal } else { DVec3::ZERO }, Some(a));
            }
        }
        Shape::Brush(sides)
    }

    pub fn cuboid(&self, min: Point, max: Point) -> Shape {
        self.convex(&corners_of(min, max))
    }

    /// Adds a part for each of `numbers`, such as the steps of a stair.
    pub fn each(self, numbers: Range<i32>, add: impl Fn(Self, f64) -> Self) -> Self {
        numbers.map(f64::from).fold(self, add)
    }

    pub fn solid(mut self, shape: Shape) -> Self {
        self.level.solids.push(Solid::new(shape, self.level.solids.len() as u32));
        self
    }

    pub fn block(self, min: Point, max: Point) -> Self {
        let shape = self.cuboid(min, max);
        self.solid(shape)
    }

    pub fn hull_of(self, corners: &[Point]) -> Self {
        let shape = self.convex(corners);
        self.solid(shape)
    }

    /// A slab whose top is at `z`.
    pub fn slab(self, [x0, x1]: [f64; 2], [y0, y1]: [f64; 2], z: f64) -> Self {
        self.block([x0, y0, z - 16.0], [x1, y1, z])
    }

    /// Two slabs in a row, whose tops are at 0.
    pub fn banks(self, west: [f64; 2], east: [f64; 2], y: [f64; 2]) -> Self {
        self.slab(west, y, 0.0).slab(east, y, 0.0)
    }

    /// The east half of a hall, raised.
    pub fn ledge(self, height: f64) -> Self {
        self.block([0.0, -128.0, 0.0], [320.0, 128.0, height])
    }

    /// Four walls around a rectangle.
    pub fn walls(self, [x0, x1]: [f64; 2], [y0, y1]: [f64; 2], [z0, z1]: [f64; 2]) -> Self {
        self.block([x0 - 16.0, y0, z0], [x0, y1, z1])
            .block([x1, y0, z0], [x1 + 16.0, y1, z1])
            .block([x0 - 16.0, y0 - 16.0, z0], [x1 + 16.0, y0, z1])
            .block([x0 - 16.0, y1, z0], [x1 + 16.0, y1 + 16.0, z1])
    }

    /// A closed room with its floor at 0.
    pub fn room(self, x: [f64; 2], y: [f64; 2], height: f64) -> Self {
        self.slab(x, y, 0.0).slab(x, y, height + 16.0).walls(x, y, [-16.0, height + 16.0])
    }

    /// A wedge that rises along x from `z0` to `z1`.
    pub fn ramp(self, [x0, x1]: [f64; 2], [y0, y1]: [f64; 2], [z0, z1]: [f64; 2]) -> Self {
        let base = z0.min(z1) - 16.0;
        let side = |y| [[x0, y, z0], [x1, y, z1], [x0, y, base], [x1, y, base]];
        self.hull_of(&[side(y0), side(y1)].concat())
    }

    pub fn liquid(mut self, kind: LiquidKind, min: Point, max: Point) -> Self {
        self.level.liquids.push(Liquid::new(kind, self.cuboid(min, max)));
        self
    }

    pub fn water(self, min: Point, max: Point) -> Self {
        self.liquid(LiquidKind::Water, min, max)
    }

    pub fn lava(self, min: Point, max: Point) -> Self {
        self.liquid(LiquidKind::Lava, min, max)
    }

    pub fn triangle(self, corners: [Point; 3]) -> Self {
        let shape = Shape::Triangle(corners.map(|corner| self.pose.put(corner)));
        self.solid(shape)
    }

    pub fn quad(self, [a, b, c, d]: [Point; 4]) -> Self {
        self.triangle([a, b, c]).triangle([a, c, d])
    }

    /// A square of `cells` by `cells` quads, each `size` wide, around the origin.
    pub fn terrain(self, cells: i32, size: f64, height: impl Fn(f64, f64) -> f64) -> Self {
        let corner = |i: i32, j: i32| {
            let [x, y] = [i, j].map(|index| f64::from(index - cells / 2) * size);
            [x, y, height(x, y)]
        };
        let all = (0..cells).flat_map(|i| (0..cells).map(move |j| (i, j)));
        all.fold(self, |scene, (i, j)| {
            scene.quad([corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1)])
        })
    }
}

pub fn corners_of(min: Point, max: Point) -> [Point; 8] {
    std::array::from_fn(|bits| std::array::from_fn(|axis| [min, max][bits >> axis & 1][axis]))
}
