//! One straight move between two sites, and the corners that it would only just miss.

use glam::{Vec2, Vec3Swizzles};

use super::Step;
use super::corners::STANDOFF;
use super::pace::Pace;
use crate::data::index::Simd;
use crate::data::{Area, Areas, CLEARANCE, Data, Floor, NONE, Site};
use crate::with_simd;

/// An engine may stop a walk that passes a corner within this.
const BERTH: f32 = 2.0 * CLEARANCE;

#[derive(Clone, Copy)]
pub(super) struct Straight {
    pub(super) cost: f32,
    /// As in a [`Step`].
    pub(super) even: Option<Area>,
}

/// The straight walk or swim from one site to another, if there is one.
pub(super) fn between(pace: &Pace, from: Site, to: Site) -> Option<Straight> {
    if from.is_afloat() || to.is_afloat() {
        let cost = from.position.distance(to.position) * pace.swimming;
        let swims = pace.swims() && pace.data.swims_to(from.position, to.position);
        return swims.then_some(Straight { cost, even: None });
    }
    let (areas, way_round) = walk(pace.data, pace.barred, from, to)?;
    let each = pace.cost_along(areas, || [from, to]);
    let cost = each * from.position.xy().distance(to.position.xy());
    let even = areas.throughout().filter(|_| way_round.is_none());
    cost.is_finite().then_some(Straight { cost, even })
}

/// The node of the first corner that a straight walk passes too closely.
pub(super) fn way_round(data: &Data, barred: Area, from: Site, to: Site) -> Option<Site> {
    walk(data, barred, from, to)?.1
}

/// Turns at the corners that a walk would only just miss, since an engine would stop it there.
#[inline]
pub(super) fn keep_clear(data: &Data, barred: Area, mut at: Site, steps: &mut Vec<Step>) {
    let (mut index, mut spare) = (0, 8 + steps.len());
    while let Some(step) = steps.get_mut(index) {
        let is_walk = step.traversal == NONE && !at.is_afloat() && !step.to.is_afloat();
        if step.even.is_none() && is_walk && spare > 0 {
            match walk(data, barred, at, step.to) {
                Some((_, Some(corner))) => {
                    steps.insert(index, Step::straight(corner));
                    spare -= 1;
                    continue;
                }
                Some((areas, None)) => step.even = areas.throughout(),
                None => {}
            }
        }
        (at, index) = (step.to, index + 1);
    }
}

/// The areas that a walk meets and its [`way_round`], if it arrives.
#[inline]
fn walk(data: &Data, barred: Area, from: Site, to: Site) -> Option<(Areas, Option<Site>)> {
    with_simd!(data.index.instructions, simd => walk_in(simd, data, barred, from, to))
}

#[inline(always)]
fn walk_in<S: Simd>(
    simd: S,
    data: &Data,
    barred: Area,
    from: Site,
    to: Site,
) -> Option<(Areas, Option<Site>)> {
    let (floor, mut areas) = (&data.floor, Areas::only(data.area_of(from)));
    let (start, goal) = (data.spot_in(simd, from), data.spot_in(simd, to));
    let mut close = smallvec::SmallVec::<[u32; 16]>::new();
    let enter = |link: &_, _| {
        areas = areas.and(floor.area_beyond(link));
        floor.leads_on(link, barred)
    };
    let walked =
        data.stride(simd, (start, goal.point), (BERTH, |sector| close.push(sector)), enter);
    if walked.stopped_by.is_some() || walked.sector != to.sector {
        return None;
    }
    Some((areas, close.iter().find_map(|&sector| way_round_in(data, barred, sector, [from, to]))))
}

fn way_round_in(data: &Data, barred: Area, sector: u32, [from, to]: [Site; 2]) -> Option<Site> {
    let (floor, origin) = (&data.floor, from.position.xy());
    let (way, length) = (to.position.xy() - origin).normalize_and_length();
    floor.sectors[sector as usize].links.range().find_map(|link| {
        let vertex = floor.links[link].from;
        let aside = way.perp_dot(vertex - origin);
        if aside.abs() >= BERTH || !(0.0..length).contains(&way.dot(vertex - origin)) {
            return None;
        }
        let beside = |site: &Site| way.perp_dot(site.position.xy() - origin) * -aside.signum();
        let is_way_round = |site: &Site| {
            site.position.xy().distance(vertex) < 1.1 * STANDOFF
                && beside(site) > CLEARANCE / 2.0
                && data.sees(data.footing_of(from), *site, barred)
                && data.sees(data.footing_of(*site), to, barred)
        };
        sectors_around(floor, link as u32)
            .flat_map(|sector| &data.graph.nodes[data.graph.nodes_in[sector as usize].range()])
            .filter(|node| node.sides[0] != Vec2::ZERO)
            .map(|node| node.site)
            .filter(is_way_round)
            .max_by(|a, b| beside(a).total_cmp(&beside(b)))
    })
}

/// The sectors that meet at the start of `link`. Some may come twice.
fn sectors_around(floor: &Floor, link: u32) -> impl Iterator<Item = u32> {
    let twin = |link: u32| Some(floor.links[link as usize].twin).filter(|&twin| twin != NONE);
    let left = std::iter::successors(Some(link), move |&at| twin(floor.previous(at)));
    let right = std::iter::successors(Some(link), move |&at| twin(at).map(|twin| floor.next(twin)));
    left.take(8).chain(right.skip(1).take(8)).map(|link| floor.links[link as usize].left)
}
