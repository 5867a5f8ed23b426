//! What a route may use, and what each part costs.

use glam::Vec3;
use wayless_world::{Stance, Team};

use crate::data::{Areas, Data, Floor, NONE, Node, Role, Style, Traversal};
use crate::footing::Footing;
use crate::{Area, TraversalId, TraversalKind};

/// A second in a hazard costs as much as this many outside.
const HAZARD_COST: f32 = 20.0;
/// The seconds that a point of damage is worth: enough to break a tie.
const DAMAGE_COST: f32 = 0.01;

const SNAG_RADIUS: f32 = 24.0;

/// Limits and costs for a route.
///
/// ```
/// use wayless_nav::{Area, Filter, TraversalKind};
///
/// let mut careful = Filter::default().without(TraversalKind::Pad);
/// careful.max_damage = 0.0;
/// careful.costs.push((Area::WATER, 3.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Filter {
    /// The one stance to keep, or `None` to stand and to crouch as the way demands.
    pub stance: Option<Stance>,
    /// Whether to use walks alone, and no traversal.
    pub walk_only: bool,
    /// The most damage that one traversal may do, out of a health of 100. The default is 50.
    pub max_damage: f64,
    /// The agent's team. With `None`, what only one team can use is left out.
    pub team: Option<Team>,
    /// What a second in floor with any of these flags counts as. Infinity forbids it.
    pub costs: Vec<(Area, f64)>,
    /// Traversals to leave out.
    pub forbidden: Vec<TraversalId>,
    /// Whether to get as near as one can to a goal that is out of reach: see [`Route::is_partial`](crate::Route::is_partial).
    pub partial: bool,
    /// Local positions at which a follower has snagged. A route does not turn near them.
    pub(crate) snags: Vec<Vec3>,
    /// A bit for each kind of traversal that may be used.
    kinds: u32,
}

impl Default for Filter {
    /// Any stance, and every kind of traversal but rocket jumps.
    fn default() -> Self {
        let (costs, forbidden) = (Vec::new(), Vec::new());
        let all = Self {
            stance: None,
            walk_only: false,
            max_damage: 50.0,
            team: None,
            costs,
            forbidden,
            partial: false,
            snags: Vec::new(),
            kinds: !0,
        };
        all.without(TraversalKind::RocketJump)
    }
}

impl Filter {
    /// This filter, with one more kind of traversal allowed.
    #[must_use]
    pub fn with(self, kind: TraversalKind) -> Self {
        Self { kinds: self.kinds | 1 << kind as u32, ..self }
    }

    /// This filter, with one kind of traversal left out.
    #[must_use]
    pub fn without(self, kind: TraversalKind) -> Self {
        Self { kinds: self.kinds & !(1 << kind as u32), ..self }
    }

    pub(crate) fn on_foot(&self) -> Self {
        Self { walk_only: true, partial: false, ..self.clone() }
    }

    pub(crate) fn too_low(&self) -> Area {
        self.stance.map_or(Area::empty(), Data::too_low_for)
    }

    pub(crate) fn unsafe_areas(&self) -> Area {
        let forbidden = self.costs.iter().filter(|(_, cost)| !cost.is_finite());
        forbidden.fold(self.too_low() | Area::UNSAFE, |all, (area, _)| all | *area)
    }
}

/// A [`Filter`] worked out for one query. Speeds are in seconds for each local unit.
#[derive(Clone, Copy)]
pub(super) struct Pace<'f> {
    /// Whether it may go by a door whose button it must press.
    presses: bool,
    filter: &'f Filter,
    /// The level's own costs, where the filter has none for that area.
    defaults: &'f [(String, f32)],
    pub(super) barred: Area,
    always_crouched: bool,
    plain: f32,
    crouched: f32,
    pub(super) swimming: f32,
    /// No walk costs less than this.
    pub(super) least: f32,
}

impl<'f> Pace<'f> {
    /// `at_ends` are the areas that the route starts or ends in, which it cannot keep out of.
    pub(super) fn new(filter: &'f Filter, data: &'f Data, at_ends: Area) -> Self {
        let (header, profile) = (&data.header, &data.header.profile);
        let crouches = filter.stance == Some(Stance::Crouched) && profile.crouched.is_some();
        let upright = if crouches { profile.crouch_speed } else { profile.run_speed };
        let per_unit = |speed: f64| header.local(speed.min(upright)).recip();
        let mut pace = Self {
            presses: true,
            filter,
            defaults: &header.areas,
            barred: filter.unsafe_areas() - (at_ends - Area::CROUCH - Area::FORBIDDEN),
            always_crouched: crouches,
            plain: per_unit(upright),
            crouched: per_unit(profile.crouch_speed),
            swimming: per_unit(profile.swim_speed),
            least: 0.0,
        };
        // Traversals are timed at a run, whatever the stance of the walks between them.
        let quickest =
            if filter.walk_only { pace.plain } else { header.local(profile.run_speed).recip() };
        pace.least = pace.factors().map(|(_, factor)| factor.min(1.0)).product::<f32>() * quickest;
        pace
    }

    pub(super) fn with_doors_shut(self) -> Self {
        Self { presses: false, ..self }
    }

    fn factors(&self) -> impl Iterator<Item = (Area, f32)> {
        let own = self.filter.costs.iter().map(|&(area, cost)| {
            (area, if cost.is_finite() { cost.max(1e-3) as f32 } else { HAZARD_COST })
        });
        let is_kept = |(area, _): &(Area, f32)| {
            !self.filter.costs.iter().any(|(other, _)| other.contains(*area))
        };
        own.chain(
            self.defaults
                .iter()
                .zip(Area::USER.bits().trailing_zeros()..32)
                .map(|((_, cost), bit)| (Area::from_bits_retain(1 << bit), *cost))
                .filter(is_kept),
        )
    }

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
        if area.is_empty() {
            return self.plain;
        }
        let factors =
            self.factors().filter(|(flags, _)| flags.intersects(area)).map(|(_, factor)| factor);
        self.seconds(area)
            * factors.product::<f32>()
            * if area.intersects(Area::UNSAFE) { HAZARD_COST } else { 1.0 }
    }

    /// The cost of each unit of a straight walk that meets `areas`.
    #[inline]
    pub(super) fn cost_along(
        &self,
        floor: &Floor,
        areas: Areas,
        ends: impl FnOnce() -> [Footing; 2],
    ) -> f32 {
        // A door that opens by itself makes no difference, unless the filter says so.
        let mixed = areas.anywhere - areas.everywhere;
        if mixed.is_empty() || mixed == Area::DOOR && self.filter.costs.is_empty() {
            return self.cost(areas.anywhere);
        }
        let mut mean = 0.0;
        stretches(floor, ends(), |area, from, to| mean += self.cost(area) * (to - from) as f32);
        mean
    }

    #[inline]
    pub(super) fn shuns(&self, node: &Node) -> bool {
        self.filter.snags.iter().any(|snag| {
            node.role == Role::CORNER && snag.distance(node.site.position) < SNAG_RADIUS
        })
    }

    pub(super) fn swims(&self) -> bool {
        !self.filter.walk_only && self.filter.kinds & 1 << TraversalKind::Swim as u32 != 0
    }

    /// What a traversal costs beside its time, if it may be used.
    #[inline]
    pub(super) fn toll(&self, data: &Data, id: u32) -> Option<f32> {
        let (filter, orders): (_, &Traversal) = (self.filter, &data.traversals[id as usize]);
        let needs = |stance| match stance {
            Stance::Standing => !orders.style.intersects(Style::TUCK | Style::CROUCH),
            _ => !orders.style.contains(Style::JUMP),
        };
        let allowed = !filter.walk_only
            && filter.kinds & 1 << orders.kind != 0
            && f64::from(orders.damage) <= filter.max_damage
            && orders.is_for(filter.team)
            && filter.stance.is_none_or(needs)
            && (self.presses || orders.then == NONE)
            && !data.area_of(orders.to).intersects(self.barred)
            && !filter.forbidden.contains(&TraversalId(id));
        allowed.then_some(orders.damage * DAMAGE_COST)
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
