//! From a position to the floor that an agent there stands on.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use wayless_geom::{Aabb, grid};
use wayless_world::{Collision, Stance};

use crate::data::{CLEARANCE, Data, TOLERANCE};
use crate::floor::Spot;
use crate::{Area, LinkFlags};

/// A spot, with the real floor's height there.
#[derive(Clone, Copy, Debug)]
pub struct Footing {
    pub spot: Spot,
    pub height: f32,
}

impl Footing {
    /// Where the hull's origin rests.
    #[inline]
    pub fn position(&self) -> Vec3 {
        self.spot.point.as_vec2().extend(self.height + CLEARANCE)
    }
}

impl Data {
    /// The solids that the floor was cut from.
    #[inline]
    fn lowest_collision(&self) -> &Collision {
        self.scene.solids(Stance::Crouched)
    }

    /// The areas that a stance's hull does not fit in.
    #[inline]
    pub fn too_low_for(stance: Stance) -> Area {
        if stance == Stance::Standing { Area::CROUCH } else { Area::empty() }
    }

    #[inline]
    pub fn footing_at(&self, spot: Spot) -> Footing {
        let (sector, point) = (&self.floor.sectors[spot.sector as usize], spot.point.as_vec2());
        let height = sector.plane_at(point);
        if sector.bumps == 0.0 {
            return Footing { spot, height };
        }
        Footing { spot, height: self.real_height(point, height, sector.bumps) }
    }

    /// The real floor near a plane's `height`. At a sector's very edge it may be a neighbour's.
    pub fn real_height(&self, point: Vec2, height: f32, bumps: f32) -> f32 {
        let step = self.header.local(self.header.profile.step_height);
        let (low, high) = (height - step, height + bumps.max(step) + TOLERANCE);
        self.lowest_collision().top_between(point, low, high).unwrap_or(height)
    }

    /// The sector that `point` is over, by no more than a step, leaving out `barred` areas.
    #[inline]
    pub fn footing_under(&self, point: Vec3, barred: Area) -> Option<Footing> {
        let step = self.header.local(self.header.profile.step_height) + TOLERANCE;
        let reach = Vec3::splat(TOLERANCE);
        let column = Aabb { min: point - reach.with_z(step), max: point + reach };
        let (plan, mut best) = (point.xy().as_dvec2(), None);
        let mut nearest = f64::from(TOLERANCE * TOLERANCE);
        self.floor.bvh.any_touching(&column, |index| {
            let sector = &self.floor.sectors[index];
            let over = point.z - sector.plane_at(point.xy());
            let slack = TOLERANCE * (1.0 + sector.slope.abs().element_sum());
            if sector.area.intersects(barred) || over < -slack || over > sector.bumps + step {
                return false;
            }
            let spot = self.floor.nearest_spot(index as u32, plan);
            let distance = spot.point.distance_squared(plan);
            if distance <= nearest {
                let footing = self.footing_at(spot);
                if (-slack..=step).contains(&(point.z - footing.height)) {
                    (nearest, best) = (distance, Some(footing));
                }
            }
            nearest == 0.0
        });
        best
    }

    /// Like [`Data::footing_under`], from any height.
    #[inline]
    pub fn footing_below(&self, point: Vec3, barred: Area) -> Option<Footing> {
        self.footing_under(point, barred).or_else(|| {
            let fall = self.lowest_collision().trace(point, point.with_z(-grid::RANGE as f32), 0.0);
            let landed = !fall.started_solid && fall.fraction < 1.0;
            self.footing_under(fall.end + Vec3::Z * CLEARANCE, barred).filter(|_| landed)
        })
    }

    /// The nearest footing from which the hull takes in `point`, or would if it rose.
    ///
    /// The hull there holds no solid, so no wall, however thin, comes between the two.
    pub fn footing_touching(&self, point: Vec3, barred: Area) -> Option<Footing> {
        let (header, hull) = (&self.header, self.header.profile.standing);
        let radius = header.local(hull.radius) + TOLERANCE;
        let feet = header.local(hull.origin_height + header.profile.step_height);
        let lowest = header.profile.crouched.unwrap_or(hull);
        let head = header.local(lowest.height - hull.origin_height);
        let min = (point - radius).with_z(f32::MIN);
        let column = Aabb { min, max: point + Vec3::new(radius, radius, feet) };
        let (plan, mut best, mut nearest) = (point.xy().as_dvec2(), None, f32::MAX);
        self.floor.bvh.touching(&column, |index| {
            let is_beside = |spot: &Spot| (spot.point - plan).abs().max_element() <= radius.into();
            let mut spot = self.floor.nearest_spot(index as u32, plan);
            if !is_beside(&spot) {
                // A box reaches a slanting wall with its corner.
                let way = spot.point - plan;
                spot = self.floor.nearest_spot(
                    index as u32,
                    plan + way.signum() * way.length_squared() / way.abs().element_sum(),
                );
            }
            if !is_beside(&spot) || self.floor.sectors[index].area.intersects(barred) {
                return;
            }
            let footing = self.footing_at(self.clear_of_walls(spot, barred));
            let (origin, distance) = (footing.position(), footing.position().distance(point));
            let risen = origin.with_z(point.z - head);
            let can_rise = || self.lowest_collision().trace(origin, risen, 0.0).fraction == 1.0;
            if distance < nearest
                && origin.z <= point.z + feet
                && (risen.z <= origin.z || can_rise())
            {
                (nearest, best) = (distance, Some(footing));
            }
        });
        best
    }

    /// Whether the hull is clear of all solids at a footing. On a sliver of floor it may not be.
    pub fn has_room(&self, footing: Footing, stance: Stance) -> bool {
        !self.scene.solids(stance).is_solid(footing.position(), -CLEARANCE / 4.0)
    }

    /// Moves a spot off the closed links and the steps of its sector, if the sector has room.
    pub fn clear_of_walls(&self, spot: Spot, barred: Area) -> Spot {
        let mut point = spot.point;
        for link in self.floor.links_of(spot.sector).iter().filter(|link| {
            !self.floor.is_open(link, barred) || link.flags.contains(LinkFlags::STEP)
        }) {
            let inward: DVec2 = link.span().perp().normalize_or_zero();
            let gap = inward.dot(point - link.from.as_dvec2());
            point += inward * (f64::from(CLEARANCE) - gap).max(0.0);
        }
        self.floor.nearest_spot(spot.sector, point)
    }
}
