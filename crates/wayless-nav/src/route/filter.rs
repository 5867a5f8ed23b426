//! What a route may use, and what each part costs.

use wayless_world::Stance;

use crate::Area;
use crate::data::{Areas, Data, Floor, Header};
use crate::footing::Footing;

/// A second in a hazard costs as much as this many outside.
const HAZARD_COST: f32 = 20.0;

/// Limits on a route.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Filter {
    /// The one stance to keep, or `None` to stand and to crouch as the way demands.
    pub stance: Option<Stance>,
    /// Whether to use walks alone, and no traversal.
    pub walk_only: bool,
}

impl Filter {
    pub(super) fn too_low(&self) -> Area {
        self.stance.map_or(Area::empty(), Data::too_low_for)
    }

    pub(crate) fn unsafe_areas(&self) -> Area {
        self.too_low() | Area::UNSAFE
    }

    /// `in_hazard` says that an end of the route lies in a hazard, which then cannot be avoided.
    pub(super) fn pace(&self, header: &Header, in_hazard: bool) -> Pace {
        let profile = &header.profile;
        let crouches = self.stance == Some(Stance::Crouched) && profile.crouched.is_some();
        let upright = if crouches { profile.crouch_speed } else { profile.run_speed };
        let per_unit = |speed: f64| header.local(speed).recip();
        Pace {
            barred: self.too_low() | if in_hazard { Area::empty() } else { Area::HAZARD },
            always_crouched: crouches,
            plain: per_unit(upright),
            crouched: per_unit(profile.crouch_speed.min(upright)),
            swimming: per_unit(profile.swim_speed.min(upright)),
        }
    }
}

/// A [`Filter`] worked out for one query: seconds for each local unit.
pub(super) struct Pace {
    pub(super) barred: Area,
    always_crouched: bool,
    /// No floor is quicker than this.
    pub(super) plain: f32,
    crouched: f32,
    swimming: f32,
}

impl Pace {
    pub(super) fn stance(&self, area: Area) -> Stance {
        let crouched = self.always_crouched || area.contains(Area::CROUCH);
        if crouched { Stance::Crouched } else { Stance::Standing }
    }

    #[inline]
    pub(super) fn seconds(&self, area: Area) -> f32 {
        let dry = if area.contains(Area::CROUCH) { self.crouched } else { self.plain };
        if area.contains(Area::WATER) { dry.max(self.swimming) } else { dry }
    }

    #[inline]
    fn cost(&self, area: Area) -> f32 {
        self.seconds(area) * if area.contains(Area::HAZARD) { HAZARD_COST } else { 1.0 }
    }

    /// The cost of each unit of a straight walk that meets `areas`.
    #[inline]
    pub(super) fn cost_along(
        &self,
        floor: &Floor,
        areas: Areas,
        ends: impl FnOnce() -> [Footing; 2],
    ) -> f32 {
        if areas.anywhere == areas.everywhere {
            return self.cost(areas.anywhere);
        }
        let mut mean = 0.0;
        stretches(floor, ends(), |area, from, to| mean += self.cost(area) * (to - from) as f32);
        mean
    }
}

/// Calls `visit` with each area along a straight walk, and the shares of the way that it spans.
pub(super) fn stretches(
    floor: &Floor,
    [from, to]: [Footing; 2],
    mut visit: impl FnMut(Area, f64, f64),
) {
    let (mut area, mut since) = (floor.sectors[from.spot.sector as usize].area, 0.0);
    floor.walk(from.spot, to.spot.point, |link, fraction| {
        let next = floor.sectors[link.right as usize].area;
        if next != area {
            visit(area, since, fraction);
            (area, since) = (next, fraction);
        }
        true
    });
    visit(area, since, 1.0);
}
