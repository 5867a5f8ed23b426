//! Keeps a ground volume over its floor, with walls and gravity planes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use wayless_core::data::{Link, MEDIA, NONE};
use wayless_geom::plan::nearest_share;
use wayless_geom::{Plane, Polygon, Side, grid};
use wayless_nav::{Area, BoundKind, LinkFlags};

use super::closing::Closing;
use super::obstacles::Obstacles;
use crate::agent::SLACK;
use crate::sectors::{Band, Detail, Sectors};

/// On a mesh, a wall that is shorter than so many leeways is a detail.
const SMALL: f64 = 4.0;
/// The most that a bump is taken to rise in the rim of its sector.
const RIM_RISE: f64 = 8.0 * SLACK;

/// The vertical plane through a sector's edge, facing out. If it must be rounded, it moves in.
fn through([from, to]: [IVec2; 2]) -> Option<Plane> {
    let inward = (to - from).perp().extend(0).as_i64vec3();
    Some(Plane::enclosing_exactly(inward, [from, to].map(|end| end.extend(0)))?.reversed())
}

fn edges(detail: &Detail) -> impl Iterator<Item = [IVec2; 2]> {
    let corners = detail.corners.iter().copied();
    corners.clone().zip(corners.cycle().skip(1)).map(Into::into)
}

/// The vertical face at a link, between two heights.
pub(super) fn fence(sectors: &Sectors, link: usize, [low, high]: [i32; 2]) -> Option<Polygon> {
    let sector = sectors.floor.links[link].left as usize;
    let place = link - sectors.floor.sectors[sector].links.start as usize;
    let [from, to] = edges(&sectors.details[sector]).nth(place)?;
    // Only its extent along the link may end it: rounding can have moved it sideways.
    let along = (to - from).abs();
    let slack = if along.x > along.y { IVec2::Y } else { IVec2::X } * 64;
    let least = (from.min(to) - slack).extend(low);
    Polygon::in_box(through([from, to])?, least, (from.max(to) + slack).extend(high))
}

/// The plane under the generalised floor that `sector` is part of, facing down.
pub(super) fn floor_plane(sectors: &Sectors, sector: u32) -> Option<Plane> {
    let detail = &sectors.details[sector as usize];
    let lowest = |corner: &IVec2| grid::snap(detail.whole.over(corner.as_dvec2() / grid::TICKS)[0]);
    Plane::enclosing(detail.whole.slope.extend(-1.0), detail.corners.iter().map(lowest))
}

/// Bounds the volume wherever the floor ends, changes medium, or strays more than a step from the
/// first sector's generalised floor. Gives the sectors that it was led to, in order.
pub(super) fn bound(closing: &mut Closing, obstacles: &Obstacles, first: u32) -> Vec<u32> {
    let (shared, eye) = (obstacles.shared, closing.seed_position().xy());
    let floor = &shared.sectors.floor;
    let medium = floor.sectors[first as usize].area & MEDIA;
    let (mut entered, mut open) = (FxHashSet::from_iter([first]), BinaryHeap::new());
    let mut next = Some(first);
    let small = if shared.brief.is_mesh { SMALL * shared.brief.leeway } else { 0.0 };
    loop {
        for link in
            next.take().into_iter().flat_map(|sector| floor.sectors[sector as usize].links.range())
        {
            let fence = obstacles.fence(link);
            if let Some(fence) =
                fence.filter(|fence| fence.support().side_of(closing.seed) == Side::Back)
            {
                open.push((nearness(&floor.links[link], fence, eye, small), link));
            }
        }
        let Some((_, index)) = open.pop() else { break };
        let (link, Some(fence)) = (&floor.links[index], obstacles.fence(index)) else { continue };
        if let Some(kind) = barrier(link, obstacles, medium) {
            closing.exclude_face(fence, kind);
        } else if !entered.contains(&link.right) && closing.holds_part_of(fence) {
            entered.insert(link.right);
            let [beyond, own] = [link.right, first].map(|it| &shared.sectors.details[it as usize]);
            exclude_strays(closing, beyond, &own.whole, shared.step);
            next = Some(link.right);
        }
    }
    let mut entered: Vec<u32> = entered.into_iter().collect();
    entered.sort_unstable();
    entered
}

/// Nearer links come first. Of two that meet in their nearest point, the one seen more squarely.
fn nearness(link: &Link, fence: &Polygon, eye: DVec2, small: f64) -> (Reverse<u32>, u32) {
    let (from, span) = (link.from.as_dvec2(), (link.to - link.from).as_dvec2());
    let nearest = from + span * nearest_share(span, eye - from);
    let squarely = -fence.support().distance_to(eye.extend(0.0));
    // The walls of a room shape a volume before the details on them do.
    let delay = if link.right == NONE { (small - span.length()).max(0.0) * 2.0 } else { 0.0 };
    (Reverse(((nearest.distance(eye) + delay) as f32).to_bits()), (squarely as f32).to_bits())
}

fn barrier(link: &Link, obstacles: &Obstacles, medium: Area) -> Option<BoundKind> {
    if link.right == NONE {
        let is_ledge = link.flags.contains(LinkFlags::LEDGE);
        return Some(if is_ledge { BoundKind::Gravity } else { BoundKind::Face });
    }
    let beyond = obstacles.shared.sectors.floor.sectors[link.right as usize].area;
    if beyond.intersects(obstacles.too_low) {
        Some(BoundKind::Face)
    } else if link.flags.contains(LinkFlags::HAZARD) {
        Some(BoundKind::Gravity)
    } else {
        ((beyond & MEDIA) != medium).then_some(BoundKind::Medium)
    }
}

/// Shuts out the parts of a sector whose floor is more than a step above or below `base`.
fn exclude_strays(closing: &mut Closing, sector: &Detail, base: &Band, step: f64) {
    let (band, reach) = (&sector.band, step + SLACK);
    let rise = (band.slope - base.slope, band.high - base.low, BoundKind::Face);
    let fall = (base.slope - band.slope, base.low - band.low, BoundKind::Gravity);
    for (rate, at_origin, kind) in [rise, fall] {
        let excess = |corner: &IVec2| rate.dot(corner.as_dvec2() / grid::TICKS) + at_origin - reach;
        if sector.corners.iter().all(|corner| excess(corner) <= 0.0) {
            continue;
        }
        let mut prism: SmallVec<[Plane; 12]> = edges(sector).filter_map(through).collect();
        if sector.corners.iter().any(|corner| excess(corner) < 0.0) {
            prism.extend(Plane::new(-rate.extend(0.0), at_origin - reach));
        }
        if closing.may_hold_part_of(&prism) {
            closing.exclude_solid(&prism, kind);
        }
    }
}

/// The most that the floor of `under` can rise over `floor`.
pub(super) fn bumps(sectors: &Sectors, under: &[u32], floor: &Plane, step: f64) -> f64 {
    let rise = |sector: &u32| {
        let detail = &sectors.details[*sector as usize];
        // The sector's own band leaves out its rim, where a steep bump goes on rising.
        let rim = if detail.band.thickness() < SLACK / 4.0 { 0.0 } else { RIM_RISE };
        let rim = rim + detail.hover.unwrap_or(0.0);
        let top = detail
            .corners
            .iter()
            .map(|corner| detail.band.over(corner.as_dvec2() / grid::TICKS)[1] + DVec3::Z * rim);
        top.map(|top| -floor.distance_to(top)).fold(0.0, f64::max)
    };
    let most = under.iter().map(rise).fold(0.0, f64::max);
    let hover =
        under.iter().filter_map(|&it| sectors.details[it as usize].hover).fold(0.0, f64::max);
    if most < SLACK / 4.0 { 0.0 } else { most.min(step + hover + SLACK) + SLACK }
}
