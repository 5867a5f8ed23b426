//! Random obstacles, each also as a brush for a fresh build.

use anyhow::{Context, Result};
use fastrand::Rng;
use glam::{DQuat, DVec3};
use wayless_geom::{Plane, Polytope, minkowski};
use wayless_nav::{Convex, Nav, Pose};
use wayless_world::{HalfSpace, Shape, Solid};

pub(super) struct Prop {
    /// Round the middle of its underside.
    shape: Polytope,
    pub(super) pose: Pose,
}

impl Prop {
    /// A crate, a slab or a ramp, on the floor or over it, and now and then `beside` another.
    pub(super) fn random(nav: &Nav, beside: Option<DVec3>, rng: &mut Rng) -> Result<Self> {
        let mut between = |low: u32, high: u32| f64::from(rng.u32(low..=high));
        let height = [between(4, 18), between(19, 48), between(49, 120)][between(0, 2) as usize];
        let size = DVec3::new(between(4, 60), between(4, 60), height);
        let mut shape = Polytope::cuboid((-size).with_z(0.0), size);
        if between(0, 4) == 0.0 {
            let normal = DVec3::new(-size.z, 0.0, 2.0 * size.x);
            shape.clip(Plane::new(normal, normal.dot(size)).context("no slope")?);
        }
        let lift = if between(0, 5) == 0.0 { between(8, 70) } else { 0.0 };
        let degrees = if between(0, 1) == 0.0 { between(0, 359) } else { 0.0 };
        let tilt = if between(0, 7) == 0.0 {
            DQuat::from_rotation_x(between(1, 80).to_radians())
        } else {
            DQuat::IDENTITY
        };
        let near = beside
            .filter(|_| between(0, 2) == 0.0)
            .and_then(|at| nav.nearest(at + DVec3::Z * 64.0, 200.0));
        let origin =
            near.or_else(|| nav.random_position(|| rng.f64())).context("no floor is left")?;
        let feet = origin.round() + DVec3::Z * (lift - nav.profile().standing.origin_height);
        Ok(Self { shape, pose: Pose::at(feet).turned(degrees).tilted(tilt) })
    }

    pub(super) fn nudged(&self, rng: &mut Rng) -> Pose {
        let mut pose = self.pose.turned(rng.f64() * 10.0);
        pose.position += DVec3::new(rng.f64() - 0.5, rng.f64() - 0.5, 0.0) * 16.0;
        pose
    }

    pub(super) fn convex(&self) -> Result<Convex> {
        Ok(Convex::around(self.shape.corners())?)
    }

    pub(super) fn solid(&self) -> Solid {
        let turn = DQuat::from_rotation_z(self.pose.degrees.to_radians()) * self.pose.tilt;
        let turned = |face: wayless_geom::Polygon| {
            let (normal, distance) = face.support().equation();
            Plane::new(turn * normal, distance)
        };
        let shape = Polytope::new(&Vec::from_iter(self.shape.faces().filter_map(turned)));
        let side = |plane: &Plane| {
            let (normal, distance) = plane.equation();
            HalfSpace::through(normal, self.pose.position + normal * distance)
        };
        // The sum with a box has a face for each bevel that the brush needs.
        let sum = minkowski::sum(&shape, &Polytope::cuboid(DVec3::NEG_ONE, DVec3::ONE));
        let unit = wayless_geom::grid::snap(DVec3::ONE);
        Solid::new(
            Shape::Brush(sum.planes().map(|it| side(&it.pushed_out(unit, -unit))).collect()),
            0,
        )
    }
}
