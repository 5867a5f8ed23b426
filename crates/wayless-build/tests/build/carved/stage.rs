//! Builds scenes of triangles, and measures their floor.

use glam::{DVec2, DVec3};
use wayless_nav::Sector;
use wayless_scenes::*;
use wayless_world::{NamedArea, Shape, Up};

pub const RADIUS: f64 = 0.3;
/// The most that the floor may keep from a wall or a ledge.
pub const WIDEST: f64 = 1.03 * RADIUS;
pub const STEP: f64 = 0.4;
pub const LEFT: Point = [-3.0, 0.0, 0.0];
pub const RIGHT: Point = [3.0, 0.0, 0.0];

pub type Span = [f64; 2];

/// With z up.
pub fn mesh(pose: Pose) -> Scene {
    let mut scene = Scene::new(pose).game("person");
    (scene.level.game, scene.profile.up) = (Some("person".into()), Up::Z);
    scene
}

/// Ground ten metres square.
pub fn yard(pose: Pose) -> Scene {
    mesh(pose).flat([-5.0, 5.0], [-5.0, 5.0], 0.0)
}

/// Along the axes, along a diagonal, at odd angles, and far away.
pub fn poses() -> impl Iterator<Item = Pose> {
    [45.0, 101.25, 233.0].map(|degrees| Pose { degrees, shift: 0.0 }).into_iter().chain(POSES)
}

pub trait Triangles: Sized {
    /// A level sheet that looks up.
    fn flat(self, x: Span, y: Span, z: f64) -> Self;
    /// An upright sheet.
    fn fence(self, from: Span, to: Span, z: Span) -> Self;
    /// A closed box whose faces look out.
    fn case(self, min: Point, max: Point) -> Self;
    /// With every triangle so far turned over.
    fn flipped(self) -> Self;
    /// With the floor on every triangle so far in the area `name`.
    fn labelled(self, name: &str) -> Self;
}

impl Triangles for Scene {
    fn flat(self, [x0, x1]: Span, [y0, y1]: Span, z: f64) -> Self {
        self.quad([[x0, y0, z], [x1, y0, z], [x1, y1, z], [x0, y1, z]])
    }

    fn fence(self, [x0, y0]: Span, [x1, y1]: Span, [z0, z1]: Span) -> Self {
        self.quad([[x0, y0, z0], [x1, y1, z0], [x1, y1, z1], [x0, y0, z1]])
    }

    fn case(self, min: Point, max: Point) -> Self {
        let corners = corners_of(min, max);
        [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]]
            .into_iter()
            .fold(self, |scene, face| scene.quad(face.map(|at| corners[at])))
    }

    fn flipped(mut self) -> Self {
        for solid in &mut self.level.solids {
            if let Shape::Triangle(corners) = &mut solid.shape {
                corners.reverse();
            }
        }
        self
    }

    fn labelled(mut self, name: &str) -> Self {
        let corners = [-9.0, 9.0].map(|it| self.pose.put([0.0; 3]) + it);
        let mut area = NamedArea::new(name, corners, 3.0);
        area.shapes.extend(self.level.solids.iter().map(|solid| solid.shape.clone()));
        self.level.annotations.areas.push(area);
        self
    }
}

/// A sector's edges, in the scene's own coordinates.
fn edges(built: &Built, sector: &Sector) -> Vec<[DVec3; 2]> {
    sector.links().map(|link| link.ends().map(|end| built.feet(end))).collect()
}

/// The sector that holds `feet` in plan, and comes within half a step of its height.
pub fn floor_at(built: &Built, feet: Point) -> Option<Sector<'_>> {
    built.nav.sectors().find(|sector| {
        let edges =
            edges(built, sector).into_iter().map(|it| it.map(|end| end - DVec3::from(feet)));
        edges.clone().all(|[a, b]| a.truncate().perp_dot(b.truncate()) >= -1e-9)
            && edges.clone().any(|[a, _]| a.z < STEP / 2.0)
            && edges.clone().any(|[a, _]| a.z > -STEP / 2.0)
    })
}

/// In plan.
pub fn area_of(built: &Built, is_wanted: impl Fn(&Sector) -> bool) -> f64 {
    let edges = built.nav.sectors().filter(is_wanted).flat_map(|sector| edges(built, &sector));
    edges.map(|[a, b]| a.truncate().perp_dot(b.truncate()) / 2.0).sum()
}

pub fn distance_to([from, to]: [DVec2; 2], point: DVec2) -> f64 {
    let share = (point - from).dot(to - from) / from.distance_squared(to);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

/// The length of the walk, or `None` if there is floor at both ends and no walk between them.
pub fn walked(built: &Built, from: Point, to: Point) -> Option<f64> {
    built.joins(from, to).then(|| built.length(from, to))
}

/// The floor must be that of one bare rectangle of this size, with no hole or notch.
#[track_caller]
pub fn assert_is_whole(built: &Built, [x, y]: Span, case: &str) {
    let [least, most] = [WIDEST, RADIUS].map(|margin| (x - 2.0 * margin) * (y - 2.0 * margin));
    let (area, pose) = (area_of(built, |_| true), built.pose);
    assert!((least..most + 0.005).contains(&area), "{case} {pose:?}: {area}, not {most}");
    for link in built.nav.links().filter(|link| link.right().is_none()) {
        let [from, to] = link.ends().map(|end| built.feet(end));
        let inset = (DVec2::new(x, y) / 2.0 - from.midpoint(to).truncate().abs()).min_element();
        assert!(inset < 1.5 * RADIUS, "{case} {pose:?}: the floor ends from {from} to {to}");
    }
}
