//! What every kind of proposal needs to know of the floor.

use std::ops::Deref;

use glam::{Vec2, Vec3};
use rayon::prelude::*;
use wayless_core::data::{Data, Floor, Link, NONE, Site};
use wayless_core::floor::Rim;
use wayless_core::pilot::Leaper;
use wayless_geom::Aabb;
use wayless_nav::{Area, LinkFlags, Nav};
use wayless_world::{Physics, Stance};

use super::custom::Bans;
use super::{movers, water};
use crate::zones::zones;

/// The longest stretch of a rim that one point stands for.
const SPACING: f32 = 64.0;
pub(super) struct Survey<'a> {
    pub(super) nav: &'a Nav,
    pub(super) bans: &'a Bans,
    pub(super) physics: Physics<'a>,
    /// For each sector, the same number as all that safe walks join it to; `NONE` if it is unsafe.
    pub(super) zones: Vec<u32>,
    pub(super) rims: Vec<Rim>,
    pub(super) hubs: water::Hubs,
    /// For each mover, all the positions at which it can meet a player.
    pub(super) sweeps: Vec<Aabb>,
    /// After an edit, the only space in which leaps can be new.
    pub(super) edited: Option<Aabb>,
}

impl Deref for Survey<'_> {
    type Target = Data;

    fn deref(&self) -> &Data {
        self.nav.data()
    }
}

impl<'a> Survey<'a> {
    pub(super) fn new(nav: &'a Nav, bans: &'a Bans) -> Self {
        let (data, floor) = (nav.data(), &nav.data().floor);
        let (zones, is_safe) = (zones(floor), |sector| is_safe(floor, sector));
        let is_rim = |link: &&Link| {
            is_safe(link.left) && !is_safe(link.right) && !link.flags.contains(LinkFlags::WALL_BASE)
        };
        let rims = floor
            .links
            .par_iter()
            .filter(is_rim)
            .flat_map_iter(|link| data.rims_on(link, SPACING))
            .collect();
        let sweeps = data.scene.movers.iter().map(movers::sweep).collect();
        let mut survey = Self {
            nav,
            bans,
            physics: nav.physics(),
            zones,
            rims,
            hubs: water::Hubs::default(),
            sweeps,
            edited: None,
        };
        survey.hubs = water::Hubs::new(&survey);
        survey
    }

    /// The zone of a site, or `NONE` if it is afloat or unsafe.
    pub(super) fn zone(&self, site: Site) -> u32 {
        self.zones.get(site.sector as usize).copied().unwrap_or(NONE)
    }

    pub(super) fn leaper(&self) -> Leaper<'a> {
        Leaper { data: self.nav.data(), physics: self.physics }
    }

    /// Whether a move between two sites comes within `margin` of all that may be new.
    pub(super) fn is_near_new(&self, [from, to]: [Site; 2], margin: f32) -> bool {
        let way = Aabb::from(from.position).union(&to.position.into());
        self.edited.is_none_or(|edited| edited.touches(&way.grown(Vec3::splat(margin))))
    }

    pub(super) fn run_speed(&self) -> f32 {
        self.physics.run_speed(Stance::Standing)
    }

    /// Visits the nearest site to `point` of each safe sector that touches `bounds`.
    pub(super) fn sites_near(&self, point: Vec2, bounds: &Aabb, mut visit: impl FnMut(Site)) {
        self.floor.bvh.touching(bounds, |sector| {
            if self.zones[sector] != NONE {
                let spot = self.clear_of_walls(
                    self.floor.nearest_spot(sector as u32, point.as_dvec2()),
                    Area::UNSAFE,
                );
                if bounds.touches(&spot.point.as_vec2().extend(bounds.min.z).into()) {
                    visit(self.footing_at(spot).site());
                }
            }
        });
    }

    /// The one of each zone and storey among `sites` for which `merit` is least, best first.
    pub(super) fn best_of_each_zone(&self, mut sites: Vec<(f32, Site)>) -> Vec<Site> {
        let mut best: Vec<Site> = Vec::new();
        sites.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, site) in sites {
            let is_like = |other: &Site| {
                self.zone(*other) == self.zone(site)
                    && (other.position.z - site.position.z).abs() < 56.0
            };
            if !best.iter().any(is_like) {
                best.push(site);
            }
        }
        best
    }
}

fn is_safe(floor: &Floor, sector: u32) -> bool {
    floor.sectors.get(sector as usize).is_some_and(|sector| !sector.area.intersects(Area::UNSAFE))
}

/// The box that reaches `around` from `centre` in plan, and from `below` it to `above` it.
pub(super) fn column(centre: Vec3, around: f32, below: f32, above: f32) -> Aabb {
    Aabb {
        min: centre - Vec3::new(around, around, below),
        max: centre + Vec3::new(around, around, above),
    }
}

/// The point of `bounds` nearest to `point`, some way inside if the box is large enough.
pub(super) fn well_inside(bounds: &Aabb, point: Vec3) -> Vec3 {
    let margin = ((bounds.max - bounds.min) / 2.0).min(Vec3::splat(8.0));
    point.max(bounds.min + margin).min(bounds.max - margin)
}
