//! One straight move between two sites, and the corners that it would only just miss.

use glam::{Vec2, Vec3Swizzles};
use smallvec::SmallVec;

use super::Step;
use super::corners::STANDOFF;
use super::pace::Pace;

use crate::data::{Area, Areas, CLEARANCE, Data, Floor, Link, NONE, Site};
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
    let walk = open_walk(pace.data, pace.barred, [from, to]);
    walk.arrives.then_some(())?;
    let each = pace.cost_along(walk.areas, || [from, to]);
    let cost = each * from.position.xy().distance(to.position.xy());
    cost.is_finite().then(|| Straight { cost, even: walk.even(pace.data, pace.barred) })
}

/// Whether a straight walk arrives, and passes no corner too closely.
pub(super) fn is_clear(data: &Data, barred: Area, ends: [Site; 2]) -> bool {
    let walk = open_walk(data, barred, ends);
    walk.arrives && walk.way_round(data, barred).is_none()
}

/// Turns at the corners that a walk would only just miss, since an engine would stop it there.
#[inline]
pub(super) fn keep_clear(data: &Data, barred: Area, mut at: Site, steps: &mut Vec<Step>) {
    let (mut index, mut spare) = (0, 8 + steps.len());
    while let Some(step) = steps.get_mut(index) {
        let is_walk = step.traversal == NONE && !at.is_afloat() && !step.to.is_afloat();
        if step.even.is_none() && is_walk && spare > 0 {
            let walk = open_walk(data, barred, [at, step.to]);
            if let Some(corner) = walk.way_round(data, barred) {
                steps.insert(index, Step::straight(corner));
                spare -= 1;
                continue;
            }
            step.even = walk.areas.throughout().filter(|_| walk.arrives);
        }
        (at, index) = (step.to, index + 1);
    }
}

/// A straight walk, as far as it got.
pub(super) struct Walk {
    pub(super) arrives: bool,
    ends: [Site; 2],
    areas: Areas,
    /// The sectors that may have a corner too close to it.
    close: SmallVec<[u32; 8]>,
}

impl Walk {
    /// The node of the first corner that it passes too closely.
    #[inline]
    fn way_round(&self, data: &Data, barred: Area) -> Option<Site> {
        self.close.iter().find_map(|&sector| way_round_in(data, barred, sector, self.ends))
    }

    /// As in a [`Step`].
    #[inline]
    pub(super) fn even(&self, data: &Data, barred: Area) -> Option<Area> {
        self.areas.throughout().filter(|_| self.way_round(data, barred).is_none())
    }
}

#[inline]
fn open_walk(data: &Data, barred: Area, ends: [Site; 2]) -> Walk {
    walk(data, ends, |link| data.floor.leads_on(link, barred))
}

/// Walks through the links that lead to a sector and are open.
#[inline]
pub(super) fn walk(data: &Data, ends: [Site; 2], is_open: impl Fn(&Link) -> bool) -> Walk {
    with_simd!(data.index.instructions, simd => {
        let (mut areas, mut close) = (Areas::only(data.area_of(ends[0])), SmallVec::new());
        let (start, goal) = (data.spot_in(simd, ends[0]), data.spot_in(simd, ends[1]));
        let enter = |link: &_, _| {
            areas = areas.and(data.floor.area_beyond(link));
            is_open(link)
        };
        let walked =
            data.stride(simd, (start, goal.point), (BERTH, |sector| close.push(sector)), enter);
        Walk { arrives: walked.stopped_by.is_none() && walked.sector == goal.sector, ends, areas, close }
    })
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
