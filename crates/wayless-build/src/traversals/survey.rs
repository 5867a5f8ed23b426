//! What every kind of proposal needs to know of the floor.

use std::ops::Deref;
use std::sync::OnceLock;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use wayless_core::data::{CLEARANCE, Data, Floor, Link, NONE, Site};
use wayless_core::floor::{Rim, Spot};
use wayless_core::pilot::{Leaper, heading};
use wayless_geom::{Aabb, Bvh};
use wayless_nav::{Area, LinkFlags, Nav};
use wayless_world::{Body, Collision, Physics, Scene, Stance, TriggerKind};

use super::custom::Bans;
use super::tuning::{APART, CONTACT, GAP, RIM_SPACING, STOREY, Widths};
use super::variables::Variables;
use super::{movers, water};
use crate::zones::zones;

/// A leap's run-up and landing lie within this of its ends, and a run of so many seconds more.
const ROOM: (Widths, f32) = (APART, 0.15);

pub(super) struct Survey<'a> {
    pub(super) nav: &'a Nav,
    pub(super) bans: &'a Bans,
    pub(super) physics: Physics<'a>,
    /// For leaps under the level's own gravity.
    pub(super) plain: Leaper<'a>,
    /// The same for each zone of another gravity, the last first.
    pub(super) zoned: Vec<(&'a Body, Leaper<'a>)>,
    /// For each sector, the same number as all that safe walks join it to; `NONE` if it is unsafe.
    pub(super) zones: Vec<u32>,
    pub(super) rims: Vec<Rim>,
    /// Over them, once some are looked for.
    pub(super) rim_tree: OnceLock<Bvh>,
    pub(super) hubs: water::Hubs,
    /// For each mover, all the positions at which it can meet a player.
    pub(super) sweeps: Vec<Aabb>,
    pub(super) variables: Variables,
    /// Nothing below this height can end a fall.
    pub(super) bottom: f32,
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
        let Scene { triggers, movers, .. } = &data.scene;
        let has_use = !data.header.lacks_jumps
            || data.has_volumes()
            || !triggers.is_empty()
            || !movers.is_empty();
        let links = if has_use { &floor.links[..] } else { &[] }.par_iter().filter(is_rim);
        let rims = links.flat_map_iter(|link| data.rims_on(link, RIM_SPACING.on(data))).collect();
        let sweeps = Vec::from_iter(data.scene.movers.iter().map(movers::sweep));
        let regions =
            triggers.iter().map(|it| it.body.bounds()).chain(data.place_boxes.iter().copied());
        let regions = regions.chain(data.scene.liquids.iter().map(Collision::bounds));
        let all: Aabb = regions.chain(sweeps.iter().copied()).chain([floor.bvh.bounds()]).collect();
        let bottom = all.min.z - 2.0 * STOREY;
        let variables = Variables::new(data, &sweeps);
        let (physics, hubs) = (nav.physics(), water::Hubs::default());
        let zoned = triggers.iter().rev().filter_map(|trigger| match trigger.kind {
            TriggerKind::Gravity(factor) => {
                Some((&trigger.body, Leaper::new(data, physics.under(factor))))
            }
            _ => None,
        });
        let (plain, zoned) = (Leaper::new(data, physics), zoned.collect());
        let mut survey = Self {
            nav,
            bans,
            physics,
            plain,
            zoned,
            zones,
            rims,
            rim_tree: OnceLock::new(),
            hubs,
            sweeps,
            variables,
            bottom,
            edited: None,
        };
        survey.hubs = water::Hubs::new(&survey);
        survey
    }

    /// The zone of a site, or `NONE` if it is afloat or unsafe.
    pub(super) fn zone(&self, site: Site) -> u32 {
        self.zones.get(site.sector as usize).copied().unwrap_or(NONE)
    }

    /// For leaps that start at `position`.
    pub(super) fn leaper(&self, position: Vec3) -> &Leaper<'a> {
        let zone = self.zoned.iter().find(|(body, _)| body.holds(position, Stance::Standing));
        zone.map_or(&self.plain, |(_, leaper)| leaper)
    }

    /// Whether a leap between two sites, with its room, comes within `margin` of all that may be new.
    pub(super) fn is_near_new(&self, [from, to]: [Site; 2], margin: f32) -> bool {
        let margin = margin + ROOM.0.on(self) + ROOM.1 * self.run_speed();
        let way = Aabb::from(from.position).union(&to.position.into());
        self.edited.is_none_or(|edited| edited.touches(&way.grown(Vec3::splat(margin))))
    }

    pub(super) fn run_speed(&self) -> f32 {
        self.physics.run_speed(Stance::Standing)
    }

    /// How far beyond a ledge the hull is still held up. A round one's floor keeps back from the brink.
    pub(super) fn overhang(&self) -> f32 {
        if self.scene.soup().is_some() { 2.0 * self.physics.radius() } else { 0.0 }
    }

    /// Where the hull rests at a site. On a mesh its rim may be held up by a slope or a stair.
    pub(super) fn rest(&self, site: Site) -> Vec3 {
        let (solids, point) = (self.scene.solids(Stance::Crouched), site.position);
        let fall = || solids.trace(point + Vec3::Z * self.index.hover, point, CLEARANCE);
        let is_sunk = self.scene.soup().is_some() && solids.is_solid(point, 0.0);
        is_sunk.then(fall).filter(|fall| !fall.started_solid).map_or(point, |fall| fall.end)
    }

    /// Whether the lowest hull can move straight from one position to another.
    pub(super) fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        !self.scene.solids(Stance::Crouched).blocks(from, to)
    }

    /// In order.
    pub(super) fn rims_in(&self, bounds: &Aabb) -> impl Iterator<Item = &Rim> + use<'_, 'a> {
        let boxes = self.rims.iter().map(|rim| rim.site.position.into());
        let mut found = Vec::new();
        self.rim_tree.get_or_init(|| Bvh::new(boxes)).touching(bounds, |rim| found.push(rim));
        found.sort_unstable();
        found.into_iter().map(|rim| &self.rims[rim])
    }

    /// Whether two sites are of one zone and one storey.
    pub(super) fn is_alike(&self, a: Site, b: Site) -> bool {
        self.zone(a) == self.zone(b) && (a.position.z - b.position.z).abs() < STOREY
    }

    /// A site that is `length` in from a rim, or half way across the floor if that is less.
    pub(super) fn behind(&self, rim: &Rim, length: Widths) -> Site {
        self.moved(rim.site, -rim.outward * length.on(self), 0.5)
    }

    /// Like [`Survey::behind`], from a site and away from `point`.
    pub(super) fn away_from(&self, point: Vec3, site: Site, length: Widths) -> Site {
        self.moved(site, heading(point, site.position, Vec2::X) * length.on(self), 0.5)
    }

    /// The point of `bounds` nearest to `point`, some way inside if the box is large enough.
    pub(super) fn well_inside(&self, bounds: &Aabb, point: Vec3) -> Vec3 {
        let margin = ((bounds.max - bounds.min) / 2.0).min(Vec3::splat(GAP.on(self)));
        point.max(bounds.min + margin).min(bounds.max - margin)
    }

    /// Visits the nearest site to `point` of each safe sector that touches `bounds`.
    pub(super) fn sites_near(&self, point: Vec2, bounds: &Aabb, mut visit: impl FnMut(Site)) {
        self.floor.bvh.touching(bounds, |sector| {
            if self.zones[sector] != NONE {
                let spot = self.spot_near(sector as u32, point);
                if bounds.touches(&spot.point.as_vec2().extend(bounds.min.z).into()) {
                    visit(self.footing_at(spot).site());
                }
            }
        });
    }

    /// The spot of a sector that is nearest to `point`, and clear of walls.
    pub(super) fn spot_near(&self, sector: u32, point: Vec2) -> Spot {
        self.clear_of_walls(self.floor.nearest_spot(sector, point.as_dvec2()), Area::UNSAFE)
    }

    /// Visits the middle of each safe sector that touches `bounds`, and a site towards each corner.
    pub(super) fn sites_across(&self, bounds: &Aabb, mut visit: impl FnMut(Site)) {
        self.floor.bvh.touching(bounds, |sector| {
            let corners =
                self.floor.links_of(sector as u32).iter().map(|link| link.from.as_dvec2());
            let middle = corners.clone().sum::<DVec2>() / corners.len() as f64;
            for point in corners
                .map(|it| it.lerp(middle, 0.25))
                .chain([middle])
                .filter(|_| self.zones[sector] != NONE)
            {
                visit(self.footing_at(self.floor.nearest_spot(sector as u32, point)).site());
            }
        });
    }

    /// [`Survey::best_of_each_zone`], of those near `point` that are in `bounds` and have a merit.
    pub(super) fn best_near(
        &self,
        point: Vec3,
        bounds: &Aabb,
        merit: impl Fn(Site) -> Option<f32>,
    ) -> Vec<Site> {
        let mut sites = Vec::new();
        self.sites_near(point.xy(), bounds, |site| {
            if bounds.touches(&site.position.into()) {
                sites.extend(merit(site).map(|merit| (merit, site)));
            }
        });
        self.best_of_each_zone(sites)
    }

    /// The one of each zone and storey among `sites` for which `merit` is least, best first.
    pub(super) fn best_of_each_zone(&self, mut sites: Vec<(f32, Site)>) -> Vec<Site> {
        let mut best: Vec<Site> = Vec::new();
        sites.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, site) in sites {
            if !best.iter().any(|&other| self.is_alike(other, site)) {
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
    let corner = |height| Vec3::new(around, around, height);
    Aabb { min: centre - corner(below), max: centre + corner(above) }
}

/// Whether a point is in a box, or in contact with it.
pub(super) fn is_at(bounds: &Aabb, point: Vec3) -> bool {
    bounds.distance_squared(point) < CONTACT * CONTACT
}
