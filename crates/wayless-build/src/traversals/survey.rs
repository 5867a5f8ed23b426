//! What every kind of proposal needs to know of the floor.

use std::ops::Deref;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use wayless_geom::Aabb;
use wayless_nav::data::{Data, Floor, Link, NONE, Site, Stage};
use wayless_nav::{Area, LinkFlags, Nav};
use wayless_world::{Physics, Stance};

use super::custom::Bans;
use super::{movers, water};
use crate::zones::zones;

/// The longest stretch of a rim that one point stands for.
const SPACING: f32 = 64.0;
/// But a link has no more than this many, since each traversal's end sees all the others.
const MAX_RIMS: f32 = 32.0;

/// A point just inside an edge at which safe floor ends without a wall.
#[derive(Clone, Copy)]
pub(super) struct Rim {
    pub(super) site: Site,
    pub(super) outward: Vec2,
    /// The floor beyond, or `None` at a ledge.
    pub(super) beyond: Option<Area>,
}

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
            .flat_map_iter(|link| rims_on(data, link))
            .collect();
        let sweeps = data.scene.movers.iter().map(movers::sweep).collect();
        let mut survey = Self {
            nav,
            bans,
            physics: Stage::new(data).physics,
            zones,
            rims,
            hubs: water::Hubs::default(),
            sweeps,
        };
        survey.hubs = water::Hubs::new(&survey);
        survey
    }

    /// The zone of a site, or `NONE` if it is afloat or unsafe.
    pub(super) fn zone(&self, site: Site) -> u32 {
        self.zones.get(site.sector as usize).copied().unwrap_or(NONE)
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

    /// Walks from `site` along `way`, but uses no more than `share` of the room that there is.
    pub(super) fn moved(&self, site: Site, way: Vec2, share: f32) -> Site {
        let spot = self.footing_of(site).spot;
        let barred = Area::UNSAFE | (Area::CROUCH - self.area_of(site));
        let walk = |way: Vec2| {
            self.floor
                .walk(spot, spot.point + way.as_dvec2(), |link, _| self.floor.is_open(link, barred))
        };
        let way = way * walk(way / share).fraction as f32;
        self.footing_at(self.floor.nearest_spot(walk(way).sector, spot.point + way.as_dvec2()))
            .site()
    }

    /// A site to aim a landing at: some way on from `site`, and away from the edges on either side.
    pub(super) fn landing(&self, site: Site, heading: Vec2) -> Site {
        let site = self.moved(site, heading * 20.0, 0.5);
        let [left, right] = [1.0, -1.0]
            .map(|side| self.moved(site, heading.perp() * side * 24.0, 0.99).position.xy());
        self.moved(site, left.midpoint(right) - site.position.xy(), 0.99)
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

fn rims_on(data: &Data, link: &Link) -> impl Iterator<Item = Rim> {
    let (along, length) = (link.to - link.from).normalize_and_length();
    let count = (length / SPACING).ceil().min(MAX_RIMS);
    let middles = (0..count as u32).map(move |cell| (cell as f32 + 0.5) * length / count);
    let ends = [3.0, length - 3.0].into_iter().filter(move |_| length > SPACING / 2.0);
    middles.chain(ends).map(move |distance| {
        let spot = data.floor.nearest_spot(
            link.left,
            (link.from + along * distance + along.perp() * 0.5).as_dvec2(),
        );
        let beyond = data.floor.sectors.get(link.right as usize).map(|sector| sector.area);
        Rim { site: data.footing_at(spot).site(), outward: -along.perp(), beyond }
    })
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
