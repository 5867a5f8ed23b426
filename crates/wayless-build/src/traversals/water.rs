//! Swimming, between hubs that the water's volumes give, and climbing out.

use glam::{DVec3, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use wayless_core::data::{CLEARANCE, Link, Manoeuvre, NONE, Site, Traversal};
use wayless_core::floor::Rim;
use wayless_geom::{Aabb, Bvh};
use wayless_nav::{Area, TraversalKind, Volume};
use wayless_world::{LiquidKind, Stance};

use super::choice::Proposal;
use super::survey::Survey;
use super::trial::Trial;
use super::tuning::{
    ANKLE, BATCH, CONTACT, GAP, HAIR, LIFT, SAFE, SHIN, STANDOFF, START_UP, WAIST, Widths,
};

/// A hub is not added this near to one in sight.
const SPACING: Widths = Widths(4.0);
/// Hubs along a shore are this far apart, since a walk joins them.
const SHORE_SPACING: Widths = Widths(16.0);
/// No more of a volume's overlaps than this get a hub, since most are much alike.
const MAX_PASSAGES: usize = 16;
/// Only this many of the nearest hubs are looked at, so that one in a closed pool costs little.
const MAX_LOOKS: usize = 6 * NEIGHBOURS;
/// Water is looked for this many jumps' heights under a rim. From lower, nobody climbs out.
const BANK: f32 = 3.0;
/// Each hub is offered swims to this many of the nearest in sight.
const NEIGHBOURS: usize = 8;
/// A swim is not added where others are at most this many times as long.
const STRETCH: f32 = 1.4;

/// Points in the water, or on the floor under it, that swims run between.
#[derive(Default)]
pub(super) struct Hubs {
    sites: Vec<Site>,
    bvh: Bvh,
}

impl Hubs {
    pub(super) fn new(survey: &Survey) -> Self {
        let is_wet =
            |volume: &Volume| volume.area() == Area::WATER && volume.stance() == Stance::Standing;
        let middle = |faces: Vec<Vec<DVec3>>| {
            let corners = faces.iter().flatten().map(|&it| survey.header.frame.to_local(it));
            (corners.clone().sum::<DVec3>() / corners.count() as f64).as_vec3()
        };
        let mut points: Vec<Vec3> =
            survey.rims.par_iter().filter_map(|rim| surface_before(survey, rim)).collect();
        let mut floors: Vec<Site> = shores(survey).collect();
        for volume in survey.nav.volumes().filter(is_wet) {
            let centre = middle(volume.faces().into_iter().map(|(_, corners)| corners).collect());
            floors.extend(survey.site_below(centre, Area::UNSAFE | Area::CROUCH));
            let passages = volume.overlaps_with(|other| other.id() > volume.id() && is_wet(&other));
            let passages =
                passages.iter().take(MAX_PASSAGES).map(|overlap| middle(overlap.faces()));
            for point in [centre].into_iter().chain(passages) {
                points.extend(surface_over(survey, point).into_iter().chain([point]));
            }
        }
        points.retain(|&it| it.is_finite() && !survey.scene.solids[0].is_solid(it, -HAIR));
        floors.retain(|&site| survey.area_of(site).contains(Area::WATER));
        let (mut sites, spacing) = (Vec::<Site>::new(), SPACING.on(survey));
        for site in floors.into_iter().chain(points.into_iter().map(Site::afloat)) {
            let stands_in = |other: &Site| {
                other.position.distance(site.position) < spacing
                    && (site.is_afloat() && other.is_afloat()
                        || survey.zone(*other) == survey.zone(site))
                    && (breathes(survey, *other) || !breathes(survey, site))
                    && survey.swims_to(other.position, site.position)
            };
            if !sites.iter().rev().any(stands_in) {
                sites.push(site);
            }
        }
        Self { bvh: Bvh::new(sites.iter().map(|site| Aabb::from(site.position))), sites }
    }

    /// The hubs that can be swum straight to from `point`, nearest first, with their indices.
    fn in_sight<'s>(&'s self, survey: &'s Survey, point: Vec3) -> impl Iterator<Item = usize> + 's {
        let mut nearest = self.bvh.nearest(point);
        let all = std::iter::from_fn(move || nearest.next(|_| true, |_| 0.0));
        all.take(MAX_LOOKS)
            .filter(move |&hub| survey.has_water_between(point, self.sites[hub].position))
    }

    pub(super) fn nearest_in_sight(&self, survey: &Survey, point: Vec3) -> Option<Site> {
        self.in_sight(survey, point).next().map(|hub| self.sites[hub])
    }

    /// Those that can be swum straight to from `point`, if no mover is in the way, nearest first.
    pub(super) fn around<'s>(
        &'s self,
        survey: &'s Survey,
        point: Vec3,
    ) -> impl Iterator<Item = Site> + 's {
        self.in_sight(survey, point).map(|hub| self.sites[hub])
    }
}

/// Where one who wades in begins to swim, still with air.
fn shores<'a>(survey: &'a Survey) -> impl Iterator<Item = Site> + 'a {
    let (floor, spacing) = (&survey.floor, SHORE_SPACING.on(survey));
    let is_shore = |link: &&Link| {
        floor.sectors[link.left as usize].area.contains(Area::WATER)
            && floor.is_open(link, Area::UNSAFE | Area::WATER)
    };
    let rims = floor.links.iter().filter(is_shore).flat_map(move |it| survey.rims_on(it, spacing));
    let sites = rims.map(|rim| survey.behind(&rim, GAP));
    sites.filter(|&site| survey.zone(site) != NONE && breathes(survey, site))
}

/// Where one swims at the surface, just off a rim that is not far above the water.
fn surface_before(survey: &Survey, rim: &Rim) -> Option<Vec3> {
    let is_ashore = rim.beyond.is_none()
        && !survey.area_of(rim.site).contains(Area::WATER)
        && survey.scene.has_water();
    is_ashore.then_some(())?;
    let over = rim.out(GAP.on(survey));
    let bank = Vec3::Z * BANK * survey.plain.ledge_height(Stance::Standing);
    let floor = survey.scene.solids[0].trace(over, over - bank, 0.0);
    // In shallows one swims only just, with the feet on the floor.
    let is_just_deep = || is_swimming(survey, floor.end - Vec3::Z * ANKLE);
    highest_afloat(survey, over, floor.end.z)
        .or_else(|| is_just_deep().then_some(floor.end + Vec3::Z * HAIR))
}

/// Where one comes up for air from `point`, if nothing is in the way.
fn surface_over(survey: &Survey, point: Vec3) -> Option<Vec3> {
    survey.header.profile.movement.water.breath?;
    let top = point.with_z(survey.scene.liquids[2].bounds().max.z + CLEARANCE);
    let roof = survey.scene.solids[0].trace(point, top, LIFT).end.z;
    let mut rising =
        (0..((roof - point.z) / SHIN) as u32).map(|up| point + Vec3::Z * SHIN * (up + 1) as f32);
    let ashore = rising.find(|&it| !is_swimming(survey, it))?;
    highest_afloat(survey, ashore, point.z).filter(|&it| breathes(survey, Site::afloat(it)))
}

/// The highest position under `over`, and above `floor`, at which one swims.
fn highest_afloat(survey: &Survey, over: Vec3, floor: f32) -> Option<Vec3> {
    let mut depths = (0..((over.z - floor) / CONTACT) as u32)
        .map(|depth| over - Vec3::Z * CONTACT * depth as f32);
    depths.find(|&point| is_swimming(survey, point))
}

fn is_swimming(survey: &Survey, point: Vec3) -> bool {
    let profile = &survey.header.profile;
    let waist = survey.header.local(profile.swim_depth - profile.standing.origin_height);
    survey.scene.liquid_at(point + Vec3::Z * (waist + ANKLE)) == Some(LiquidKind::Water)
}

fn breathes(survey: &Survey, site: Site) -> bool {
    survey.physics.breathes_at(site.position, Stance::Standing)
}

pub(super) fn exits(survey: &Survey) -> Vec<Proposal> {
    let exit = |rim: &Rim| {
        let (top, to) = (surface_before(survey, rim)?, survey.landing(rim.site, -rim.outward));
        let floor = survey.site_below(top, Area::UNSAFE).filter(|it| top.z - it.position.z < WAIST);
        let wader = floor.map(|it| survey.moved(it, rim.outward * STANDOFF.on(survey), SAFE));
        let from = wader.or_else(|| survey.hubs.nearest_in_sight(survey, top))?;
        let seconds = from.position.distance(top) / survey.physics.swim_speed() + 2.0 * START_UP;
        let orders = |(surface, hops, crouches)| Traversal {
            manoeuvre: Manoeuvre::Surface { surface, hops },
            seconds,
            crouches,
            ..Traversal::new(TraversalKind::WaterExit, from, to)
        };
        let mut ways = vec![(top, false, false), (top, true, false)];
        // The game feels for the bank at the waist, and so finds a low one only from lower down.
        if to.position.z - top.z < survey.plain.jump_height(Stance::Standing) + SHIN {
            let low = floor.map_or(top - Vec3::Z * WAIST, |it| it.position);
            ways.push((low, false, false));
            ways.extend(survey.header.profile.crouched.map(|_| (low, false, true)));
        }
        Some(Proposal::any_of(ways.into_iter().map(orders).collect()))
    };
    survey.rims.par_iter().filter_map(exit).collect()
}

/// Swims both ways between near hubs, shortest first, where the others make too long a detour.
pub(super) fn swims(survey: &Survey) -> Vec<Traversal> {
    let (hubs, sites) = (&survey.hubs, &survey.hubs.sites);
    let length = |a: usize, b: usize| sites[a].position.distance(sites[b].position);
    let near = |a: usize| {
        let others = hubs.in_sight(survey, sites[a].position).filter(move |&b| a != b);
        others.take(NEIGHBOURS).map(move |b| [a.min(b), a.max(b)])
    };
    let mut pairs: Vec<[usize; 2]> = (0..sites.len()).into_par_iter().flat_map_iter(near).collect();
    pairs.sort_by_key(|&[a, b]| (length(a, b).to_bits(), a, b));
    pairs.dedup();
    let mut joined = vec![Vec::<usize>::new(); sites.len()];
    pairs.retain(|&[a, b]| {
        let is_walk = !sites[a].is_afloat()
            && survey.zone(sites[a]) == survey.zone(sites[b])
            && sites[a].position.xy() != sites[b].position.xy();
        // A way along the surface is not made needless by one under it.
        let has_air = |hub: usize| breathes(survey, sites[hub]);
        let is_needed = !is_walk
            && !joined[a].iter().any(|&by| {
                joined[b].contains(&by)
                    && (has_air(by) || !has_air(a) || !has_air(b))
                    && length(a, by) + length(by, b) < STRETCH * length(a, b)
            });
        // A swim past a mover may be shut, and so makes no other needless.
        if is_needed && survey.swims_to(sites[a].position, sites[b].position) {
            joined[a].push(b);
            joined[b].push(a);
        }
        is_needed
    });
    let swim = |trial: &mut Trial, [a, b]: [usize; 2]| {
        let seconds = length(a, b) / survey.physics.swim_speed() + START_UP;
        trial
            .prove(Traversal { seconds, ..Traversal::new(TraversalKind::Swim, sites[a], sites[b]) })
    };
    let ways = pairs.into_par_iter().with_max_len(BATCH).flat_map_iter(|[a, b]| [[a, b], [b, a]]);
    ways.map_init(|| Trial::new(survey), swim).flatten_iter().collect()
}
