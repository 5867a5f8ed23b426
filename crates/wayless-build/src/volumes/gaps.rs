//! Gaps: patches of free space that may not be covered yet. The first ones lie on the floor.

use glam::{DVec3, Vec3Swizzles};
use rayon::prelude::*;
use wayless_geom::grid;

use super::covers::MARGIN;
use super::obstacles::Obstacles;
use super::plot::Plot;
use crate::patch::{Patch, farthest_apart};
use crate::sectors::Sectors;

/// How far a gap stands off its floor.
const LIFT: f64 = 2.0 * MARGIN;
/// Floor that is narrower than this can lie wholly within the margins of the solids beside it.
const NARROW: f64 = 4.0 * MARGIN;

pub(super) struct Gap {
    pub(super) patch: Patch,
    /// The sector whose floor it lies just over, if a ground volume is to cover it.
    pub(super) sector: Option<u32>,
    /// It is by a floor, and so is covered even where it has nothing below it.
    pub(super) by_floor: bool,
    pub(super) allowance: Allowance,
}

/// How near a solid a gap may be left uncovered.
#[derive(Clone, Copy, Default)]
pub(super) struct Allowance {
    /// This near clutter, in any direction.
    pub(super) around: f64,
    /// With any other solid this far straight ahead, so that no opening is missed.
    pub(super) ahead: DVec3,
    /// The tops of solids may stand this far over it, as a mesh's floor does for a round hull.
    pub(super) under: f64,
}

impl Gap {
    pub(super) fn in_the_air(patch: Patch, allowance: Allowance) -> Self {
        Self { patch, sector: None, by_floor: false, allowance }
    }
}

/// The gaps over those of a plot's `islands` that are set, and those beside its shelves: the sectors that are too narrow or
/// too steep to hold a seed.
pub(super) fn on_the_floor(obstacles: &Obstacles, plot: &Plot, islands: &[bool]) -> [Vec<Gap>; 2] {
    let sectors = obstacles.shared.sectors;
    let of_sector = |index: usize| {
        let under = sectors.details[index].hover.unwrap_or(0.0);
        let allowance = Allowance { under, ..Allowance::default() };
        let gap = |patch, sector| {
            Some(Gap { patch: plot.part_of(patch)?, sector, by_floor: true, allowance })
        };
        let floor = floor_of(sectors, index);
        let over = |patch| gap(moved(patch, DVec3::Z * LIFT), Some(index as u32));
        let shelf = if floor.iter().any(holds_a_seed) { &[] } else { &floor[..] };
        let beside = shelf.iter().filter_map(|patch| gap(beside(patch), None));
        (floor.iter().filter_map(over).collect::<Vec<_>>(), beside.collect::<Vec<_>>())
    };
    let mut near = Vec::new();
    sectors.floor.bvh.touching(&plot.bounds, |sector| near.push(sector));
    near.retain(|&index| !sectors.floor.sectors[index].area.intersects(obstacles.too_low));
    near.retain(|&index| islands[sectors.floor.sectors[index].island as usize]);
    near.sort_unstable();
    let (over, beside): (Vec<_>, Vec<_>) = near.into_par_iter().map(of_sector).unzip();
    [over, beside].map(|gaps| gaps.into_iter().flatten().collect())
}

/// Points just over a sector, and clear of any gap that clutter may leave there.
pub(super) fn over(sectors: &Sectors, index: usize, leeway: f64) -> impl Iterator<Item = DVec3> {
    let hover = sectors.details[index].hover.unwrap_or(0.0);
    let centres = floor_of(sectors, index).into_iter().map(|patch| patch.measure().1);
    centres
        .flat_map(move |centre| [LIFT, LIFT + leeway + hover].map(|lift| centre + DVec3::Z * lift))
}

fn floor_of(sectors: &Sectors, index: usize) -> Vec<Patch> {
    let detail = &sectors.details[index];
    if sectors.floor.sectors[index].bumps > 0.0 && detail.hover.is_none() {
        return sectors.relief.patches(&detail.corners, &detail.whole);
    }
    let corners = detail.corners.iter().map(|corner| corner.as_dvec2() / grid::TICKS);
    vec![corners.map(|corner| detail.band.over(corner)[1]).collect()]
}

fn holds_a_seed(floor: &Patch) -> bool {
    floor.is_wider_than(NARROW) && floor.normal().z * LIFT > MARGIN
}

/// A patch that is clear of a piece of a shelf, and in part of any wall that stands on it.
fn beside(floor: &Patch) -> Patch {
    if floor.is_wider_than(NARROW) {
        return moved(floor, floor.normal() * LIFT);
    }
    let [from, to] = farthest_apart(floor.corners()).map(|end| end + DVec3::Z * LIFT);
    let side = (to - from).xy().perp().normalize_or_zero().extend(0.0) * NARROW;
    [from - side, to - side, to + side, from + side].into_iter().collect()
}

fn moved(patch: &Patch, shift: DVec3) -> Patch {
    patch.corners().map(|corner| corner + shift).collect()
}
