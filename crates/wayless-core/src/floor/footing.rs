//! From a position to the floor that an agent there stands on.

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_geom::{Aabb, grid};
use wayless_world::{Collision, Ground, Player, Stance};

use crate::data::index::{Bearings, Simd};
use crate::data::{Area, CLEARANCE, Chart, Data, Sector, TOLERANCE};
use crate::floor::Spot;
use crate::with_simd;

/// A spot, with the real floor's height there.
#[derive(Clone, Copy, Debug)]
pub struct Footing {
    /// Where it is in plan.
    pub spot: Spot,
    /// Of the hull's origin, if that touched the floor.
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

    /// Finds the real floor's height at a spot.
    #[inline]
    pub fn footing_at(&self, spot: Spot) -> Footing {
        let sector = &self.floor.sectors[spot.sector as usize];
        if sector.bumps == 0.0 {
            return Footing { spot, height: sector.plane_at(spot.point.as_vec2()) };
        }
        with_simd!(self.index.instructions, simd => self.footing_at_in(simd, spot))
    }

    /// [`Data::footing_at`], for a caller who has chosen the instructions.
    #[inline(always)]
    pub fn footing_at_in<S: Simd>(&self, simd: S, spot: Spot) -> Footing {
        let (sector, point) = (&self.floor.sectors[spot.sector as usize], spot.point.as_vec2());
        let height = sector.plane_at(point);
        if sector.bumps == 0.0 {
            return Footing { spot, height };
        }
        // What a world has put on the floor has cut it away.
        let level = self.level_of(spot.sector);
        let chart = level.atlas.chart_at(simd, point.extend(height));
        Footing { spot, height: level.top_of_bumps(simd, chart, point, height, sector.bumps) }
    }

    /// The real floor over a generalised floor whose plane is at `height`.
    #[inline(always)]
    fn top_of_bumps<S: Simd>(
        &self,
        simd: S,
        chart: Option<&Chart>,
        point: Vec2,
        height: f32,
        bumps: f32,
    ) -> f32 {
        if let Some(chart) = chart
            && let Some(top) =
                self.atlas.top_between(simd, chart, point, self.heights_near(height, bumps))
        {
            return top;
        }
        self.uncharted_top(point, height, bumps)
    }

    #[inline(never)]
    fn uncharted_top(&self, point: Vec2, height: f32, bumps: f32) -> f32 {
        let [low, high] = self.heights_near(height, bumps);
        let indexed = || with_simd!(self.index.instructions, simd => self.index.bumps.top_between(simd, point, low, high));
        // The index knows no triangle of a soup.
        let is_indexed = self.scene.soup().is_none();
        is_indexed.then(indexed).flatten().unwrap_or_else(|| self.real_height(point, height, bumps))
    }

    #[inline]
    fn heights_near(&self, height: f32, bumps: f32) -> [f32; 2] {
        [height - self.index.step, height + bumps.max(self.index.step) + TOLERANCE]
    }

    /// The real floor near a plane's `height`. At a sector's very edge it may be a neighbour's.
    pub fn real_height(&self, point: Vec2, height: f32, bumps: f32) -> f32 {
        if self.scene.soup().is_some() {
            // What is seen through a crack is not the floor.
            let (solids, range @ [low, high]) =
                (self.lowest_collision(), [height - CLEARANCE, height + bumps + TOLERANCE]);
            let top = self
                .index
                .bumps
                .triangle_top(solids, point, range)
                .or_else(|| solids.top_between(point, low, high));
            return top.unwrap_or(height + bumps / 2.0);
        }
        let [low, high] = self.heights_near(height, bumps);
        self.lowest_collision().top_between(point, low, high).unwrap_or(height)
    }

    /// The sector that `point` is over, by no more than a step, leaving out `barred` areas.
    pub fn footing_under(&self, point: Vec3, barred: Area) -> Option<Footing> {
        if let Some(overlay) = &self.overlay {
            return self.footing_in_world(overlay, point, barred);
        }
        with_simd!(self.index.instructions, simd => {
            if let Some(chart) = self.atlas.chart_at(simd, point)
                && let Some(footing) = self.footing_in(simd, (chart, chart.bearings(simd, point)), point, barred)
                && let Spot { sector, .. } = footing.spot
                && self.index.rings.surely_holds(simd, sector, self.floor.sectors[sector as usize].links, point.xy())
            {
                return Some(footing);
            }
            self.footing_by_sieve(simd, point, barred)
        })
    }

    /// Like [`Data::footing_under`], if `point` is on one of a chart's sectors. Rounding may have
    /// left the spot on that sector's very edge.
    #[inline(always)]
    pub fn footing_in<S: Simd>(
        &self,
        simd: S,
        (chart, bearings): (&Chart, Bearings),
        point: Vec3,
        barred: Area,
    ) -> Option<Footing> {
        self.atlas.prefetch_bumps(simd, chart);
        for index in chart.sectors(bearings) {
            let (sector, plan) = (self.floor.sectors.get(index as usize)?, point.xy());
            let mut height = sector.plane_at(plan);
            if sector.bumps > 0.0 && self.may_carry(sector, point, barred) {
                height = self.top_of_bumps(simd, Some(chart), plan, height, sector.bumps);
            }
            if !sector.area.intersects(barred) && self.is_within_a_step(sector, point.z - height) {
                return Some(Footing {
                    spot: Spot { sector: index, point: plan.as_dvec2() },
                    height,
                });
            }
        }
        None
    }

    /// Like [`Data::footing_under`], in a level that is no world, and without its atlas.
    #[inline(always)]
    pub fn footing_by_sieve<S: Simd>(&self, simd: S, point: Vec3, barred: Area) -> Option<Footing> {
        let mut is_near = false;
        for index in self.index.sectors.near(point) {
            let sector = &self.floor.sectors[index as usize];
            let is_level = self.may_carry(sector, point, barred);
            is_near |= is_level;
            if is_level & self.index.rings.surely_holds(simd, index, sector.links, point.xy()) {
                let footing =
                    self.footing_at_in(simd, Spot { sector: index, point: point.xy().as_dvec2() });
                if self.is_within_a_step(sector, point.z - footing.height) {
                    return Some(footing);
                }
            }
        }
        is_near.then(|| self.footing_among(self.index.sectors.near(point), point, barred)).flatten()
    }

    #[inline(always)]
    fn may_carry(&self, sector: &Sector, point: Vec3, barred: Area) -> bool {
        let over = point.z - sector.plane_at(point.xy());
        !sector.area.intersects(barred)
            & (over >= -sector.slack())
            & (over <= sector.bumps + self.index.hover + TOLERANCE)
    }

    #[inline(always)]
    fn is_within_a_step(&self, sector: &Sector, over: f32) -> bool {
        (-sector.slack()..=self.index.hover + TOLERANCE).contains(&over)
    }

    /// On the one of `sectors` that is nearest to `point`, within the tolerance.
    #[inline(never)]
    pub(crate) fn footing_among(
        &self,
        sectors: impl Iterator<Item = u32>,
        point: Vec3,
        barred: Area,
    ) -> Option<Footing> {
        let (plan, mut best) = (point.xy().as_dvec2(), None);
        let mut nearest = f64::from(TOLERANCE * TOLERANCE);
        for index in sectors {
            let sector = &self.floor.sectors[index as usize];
            if !self.may_carry(sector, point, barred) {
                continue;
            }
            let spot = self.floor.nearest_spot(index, plan);
            let distance = spot.point.distance_squared(plan);
            if distance <= nearest && (distance < nearest || best.is_none()) {
                let footing = self.footing_at(spot);
                if self.is_within_a_step(sector, point.z - footing.height) {
                    (nearest, best) = (distance, Some(footing));
                }
            }
        }
        best
    }

    /// Like [`Data::footing_under`], from any height.
    #[inline]
    pub fn footing_below(&self, point: Vec3, barred: Area) -> Option<Footing> {
        let fallen = || {
            let fall = self.lowest_collision().trace(point, point.with_z(-grid::RANGE as f32), 0.0);
            let landed = !fall.started_solid && fall.fraction < 1.0;
            self.footing_under(fall.end + Vec3::Z * CLEARANCE, barred).filter(|_| landed)
        };
        let upright = || self.footing_upright(point, barred);
        self.footing_under(point, barred).or_else(upright).or_else(fallen)
    }

    /// The floor beside `point`, if the standing hull finds ground there and the crouched does not.
    ///
    /// A compiler grows each hull on its own, so the standing one may rest beyond the floor's
    /// brink, or sink into its slope.
    pub(crate) fn footing_upright(&self, point: Vec3, barred: Area) -> Option<Footing> {
        let lands = |stance, steps: f32| {
            let end = point - Vec3::Z * self.index.step * steps;
            let fall = self.scene.solids(stance).trace(point, end, 0.0);
            !fall.started_solid && fall.fraction < 1.0
        };
        let differs = lands(Stance::Standing, 1.0) && !lands(Stance::Crouched, 2.0);
        differs.then(|| self.footing_touching(point, barred)).flatten()
    }

    /// [`Data::footing_below`], but one whom a mover holds up belongs to the floor that is nearest.
    pub fn footing_of_player(&self, player: &Player) -> Option<Footing> {
        let (point, barred) = (player.position, Area::empty());
        match player.ground {
            Ground::Mover(_) => {
                self.footing_under(point, barred).or_else(|| self.footing_touching(point, barred))
            }
            _ => self.footing_below(point, barred),
        }
    }

    /// [`Data::footing_below`], or else [`Data::footing_touching`].
    pub fn footing_near(&self, point: Vec3, barred: Area) -> Option<Footing> {
        self.footing_below(point, barred).or_else(|| self.footing_touching(point, barred))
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
        self.sectors_touching(&column, |index| {
            let is_beside = |spot: &Spot| (spot.point - plan).abs().max_element() <= radius.into();
            let mut spot = self.floor.nearest_spot(index, plan);
            if !is_beside(&spot) {
                // A box reaches a slanting wall with its corner.
                let way = spot.point - plan;
                spot = self.floor.nearest_spot(
                    index,
                    plan + way.signum() * way.length_squared() / way.abs().element_sum(),
                );
            }
            if !is_beside(&spot) || self.floor.sectors[index as usize].area.intersects(barred) {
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

    /// Whether `point` is in solid, and not just on its surface. Depth in one solid would not tell,
    /// since two may meet face to face.
    pub fn is_buried(&self, stance: Stance, point: Vec3) -> bool {
        let solids = self.scene.solids(stance);
        let probe = |bits: u32| {
            let signs =
                Vec3::from_array([1, 2, 4].map(|bit| if bits & bit == 0 { 1.0 } else { -1.0 }));
            point + signs * Vec3::new(0.45, 0.4, 1.0) * TOLERANCE / 4.0
        };
        let is_on_mesh = || {
            self.scene.soup().is_some()
                && self.footing_under(point, Self::too_low_for(stance)).is_some()
        };
        solids.is_solid(point, -TOLERANCE / 16.0)
            && (0..8).all(|bits| solids.is_solid(probe(bits), -TOLERANCE / 64.0))
            && !is_on_mesh()
    }

    /// Whether the hull is clear of all solids at a footing. On a sliver of floor it may not be.
    pub fn has_room(&self, footing: Footing, stance: Stance) -> bool {
        if self.scene.soup().is_some() {
            // A carved floor has no slivers, and its hull rests higher than its footings.
            let area = self.floor.sectors[footing.spot.sector as usize].area;
            return !area.intersects(Self::too_low_for(stance));
        }
        !self.scene.solids(stance).is_solid(footing.position(), -CLEARANCE / 4.0)
    }
}
