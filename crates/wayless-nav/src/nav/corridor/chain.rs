//! A* over the volumes that a stretch meets, and the overlaps between them.

use glam::{DVec2, Vec3Swizzles};
use wayless_core::data::TOLERANCE;
use wayless_core::search::Paths;
use wayless_core::tuning::Widths;

use super::spans::{ROUNDING, Span, Stretch};
use super::{Cell, Passage};
use crate::nav::outline::{Outline, Ring, abreast_of, nearest_in, part_over};
use crate::{Overlap, Volume, VolumeId};

/// Each volume costs 1. One that the route shares with the last for less than a width costs this more,
const PINCH: f64 = 0.5;
/// and so does each local unit of the route that is in neither.
const OUTSIDE: f64 = 0.5;
/// Where no chain is whole, it goes on in a volume that does not overlap the last.
const BREAK: f64 = 1000.0;

pub(super) fn passages(stretch: &Stretch) -> Vec<(Passage, Cell)> {
    let (nav, stance, chain) = (stretch.nav, stretch.stance, search(stretch));
    let outline_of = |span: &Span| stretch.outlines.get(&span.volume)?.as_ref();
    let (mut all, mut entered) = (Vec::new(), 0.0_f64);
    for (index, &own) in chain.iter().enumerate() {
        let (volume, next) = (Volume { nav, id: own.volume }, chain.get(index + 1).copied());
        let left = next
            .map_or(stretch.length(), |next| own.range()[1].midpoint(next.range()[0].max(entered)));
        let joint = |next: &Span| joints(stretch, own, |id| id == next.volume).pop();
        let (mut floor, mut overlap, mut sill, point) =
            (Vec::new(), Vec::new(), Ring::new(), stretch.at(left).0);
        let to = if let Some(outline) = outline_of(own) {
            let other = next
                .filter(|next| own.hands_to(next) || joint(next).is_some())
                .and_then(outline_of);
            let mut shared = other.map(|other| outline.shared_with(other, 0.0)).unwrap_or_default();
            if let Some(other) =
                other.filter(|other| outline.shared_with(other, -2.0 * ROUNDING).is_empty())
            {
                sill = sill_at(stretch, [outline, other], left);
                shared.clone_from(&sill);
            }
            let on_floor = |&corner: &DVec2| volume.on_floor(outline, corner);
            floor.extend(outline.corners.iter().map(on_floor));
            overlap.extend(shared.iter().map(on_floor));
            on_floor(&nearest_in(
                if shared.is_empty() { &outline.corners } else { &shared },
                point.xy(),
            ))
        } else {
            let mut corners = next.and_then(joint).map(|it| it.corners()).unwrap_or_default();
            corners.sort_by_key(|corner| corner.to_array().map(f64::to_bits));
            corners.dedup();
            if corners.is_empty() && next.is_some_and(|next| own.hands_to(next)) {
                corners.push(point);
            }
            overlap.extend(corners.into_iter().map(|corner| nav.to_map(corner, stance)));
            nav.to_map(point, stance)
        };
        let (leg, sink) = (stretch.at(entered).1, nav.data.header.sink(stance));
        let cell = Cell {
            outline: outline_of(own).cloned(),
            planes: volume.planes().collect(),
            sill,
            sink,
        };
        all.push((Passage { volume: VolumeId(own.volume), stance, leg, floor, overlap, to }, cell));
        entered = entered.max(left);
    }
    all
}

/// Where two volumes only meet face to face, the strip of that in which the floor is sure to go on.
/// Beside a step, the same face may be a ledge.
fn sill_at(stretch: &Stretch, [own, other]: [&Outline; 2], distance: f64) -> Ring {
    let (floor, reach) = (&stretch.nav.data.floor, f64::from(TOLERANCE));
    let strip = own.shared_with(other, 2.0 * reach);
    stretch.sectors([distance - reach, distance + reach]).fold(strip, |ring, (sector, exit)| {
        let part = part_over(floor, sector, ring, TOLERANCE);
        exit.map(|exit| abreast_of(&part, exit)).unwrap_or(part)
    })
}

impl Span {
    /// Whether the stretch goes from it into `next` without being outside both.
    fn hands_to(&self, next: &Self) -> bool {
        self.held.zip(next.held).is_some_and(|(own, next)| next[0] <= own[1] && own[0] <= next[1])
    }
    /// Where the stretch is in it, or else the one distance at which it passes it.
    fn range(&self) -> [f64; 2] {
        self.held.unwrap_or([self.near[0].midpoint(self.near[1]); 2])
    }
}

/// The overlaps by which a stretch can leave a volume for those that are `wanted`.
fn joints<'a>(
    stretch: &Stretch<'a>,
    from: &Span,
    wanted: impl Fn(u32) -> bool,
) -> Vec<Overlap<'a>> {
    let mut all = Volume { nav: stretch.nav, id: from.volume }.overlaps_with(|it| wanted(it.id));
    all.retain(|overlap| overlap.is_walk() || !stretch.is_walk);
    all
}

fn search<'s>(stretch: &'s Stretch) -> Vec<&'s Span> {
    let (spans, length, width) =
        (&stretch.spans, stretch.length(), Widths(1.0).on(&stretch.nav.data));
    let longest = spans.iter().map(|it| it.near[1] - it.near[0]).fold(1.0, f64::max);
    let rest = |span: &Span| ((length - span.near[1]) / longest).floor().max(0.0) as f32;
    let (mut paths, goal) = (Paths::new(spans.len() + 1), spans.len());
    for (index, span) in spans.iter().enumerate() {
        let cost = OUTSIDE * span.range()[0] + if span.near[0] > ROUNDING { BREAK } else { 0.0 };
        paths.offer([index; 2], (cost + f64::from(span.held.is_none())) as f32, rest(span));
    }
    while let Some(index) = paths.settle() {
        let Some(own) = spans.get(index) else {
            let mut chain = Vec::from_iter(paths.way_back(goal).skip(1).map(|it| &spans[it]));
            chain.reverse();
            return chain;
        };
        let so_far = f64::from(paths.costs[index]);
        let cost = |next: &Span| {
            let gap = next.range()[0] - own.range()[1];
            so_far
                + 1.0
                + OUTSIDE * gap.max(0.0)
                + if gap > -f64::from(width) { PINCH } else { 0.0 }
        };
        let meets =
            |next: &Span| next.near[0] <= own.near[1] + ROUNDING && next.near[1] >= own.near[0];
        let is_better =
            |&at: &usize| meets(&spans[at]) && (cost(&spans[at]) as f32) < paths.costs[at];
        let better = Vec::from_iter((0..goal).filter(is_better));
        let is_doubtful =
            |id| better.iter().any(|&at| spans[at].volume == id && !own.hands_to(&spans[at]));
        let joined = joints(stretch, own, is_doubtful);
        for (at, next) in spans.iter().enumerate() {
            let is_joined = better.contains(&at)
                && (own.hands_to(next)
                    || joined.iter().any(|it| it.other(VolumeId(own.volume)).id == next.volume));
            if is_joined || next.near[1] > own.near[1] {
                paths.offer(
                    [index, at],
                    (cost(next) + if is_joined { 0.0 } else { BREAK }) as f32,
                    rest(next),
                );
            }
        }
        let short = OUTSIDE * (length - own.range()[1])
            + if own.near[1] < length - ROUNDING { BREAK } else { 0.0 };
        paths.offer([index, goal], (so_far + short + f64::from(own.held.is_none())) as f32, 0.0);
    }
    Vec::new()
}
