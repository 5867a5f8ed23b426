//! Straight moves inside a corridor.

use glam::{DVec3, Vec3Swizzles};
use smallvec::{SmallVec, smallvec};
use wayless_core::data::{CLEARANCE, TOLERANCE};
use wayless_geom::Plane;

use super::spans::ROUNDING;
use super::{Cell, Corridor};
use crate::Vector;
use crate::nav::outline::{nearest_of, span};

impl Corridor {
    /// How far a straight move from `from` towards `to` stays inside. `None` if `from` is not inside.
    ///
    /// It stops at obstacles, teleporters, pads and the paths of movers.
    /// A walk is straight in plan, and its end is on the floor or over its bumps.
    pub fn reach<A, B>(&self, from: impl Vector<A>, to: impl Vector<B>) -> Option<DVec3> {
        let (from, to) = (from.to_dvec3(), to.to_dvec3());
        let first = self.passage_at(from).filter(|_| to.is_finite())?;
        let sink = DVec3::Z * self.cells[first].sink;
        let ends @ [start, end] = [from, to].map(|end| self.frame.to_local(end) + sink);
        let crossed = self.crossed(first, ends);
        let (mut reached, last) = crossed[crossed.len() - 1];
        if reached < 1.0 {
            // It stops as short of a wall as an engine would.
            let sides =
                self.cells[last].heights(ends).filter(|&[from, to]| to > from.max(ROUNDING));
            reached = sides.map(short_of).fold(reached, f64::min);
        }
        let cell_at = |share| {
            let (_, index) = crossed.iter().find(|it| it.0 >= share).unwrap_or(&crossed[0]);
            &self.cells[*index]
        };
        let way = [start, cell_at(reached).over(start.lerp(end, reached))];
        let hit = |mask: &Vec<Plane>| {
            let heights = mask.iter().map(|it| way.map(|at| it.distance_to(at)));
            // One who is in a mask may leave it.
            span(heights.clone()).filter(|&[enter, _]| enter > 0.0)?;
            let sides = heights.filter(|&[from, _]| from > 0.0).map(|side| side.map(|it| -it));
            sides.map(short_of).reduce(f64::max)
        };
        reached *= self.masks.iter().filter_map(hit).fold(1.0, f64::min);
        Some(self.frame.to_map(cell_at(reached).over(start.lerp(end, reached)) - sink))
    }

    /// The passages that a line runs through, from `first`, each with the share at which it leaves.
    fn crossed(
        &self,
        first: usize,
        ends @ [start, end]: [DVec3; 2],
    ) -> SmallVec<[(f64, usize); 8]> {
        let is_joined = |index: &usize| !self.passages[*index].overlap.is_empty();
        let least = (0..first).rev().take_while(is_joined).last().unwrap_or(first);
        let most =
            (first..self.cells.len()).take_while(is_joined).last().map_or(first, |it| it + 1);
        let mut crossed: SmallVec<[_; 8]> = smallvec![(0.0, first)];
        while let Some(&(reached, own)) = crossed.last().filter(|it| it.0 < 1.0) {
            let here = self.cells[own].point(start.lerp(end, reached));
            let goes_on = |other: usize| {
                let is_first = reached == 0.0 && other == own;
                // A start that is a hair outside may go on, if it does not go farther out.
                let slack = |from: f64| if is_first { from.max(ROUNDING) } else { ROUNDING };
                let heights = self.cells[other].heights(ends);
                let [enter, leave] = span(heights.map(|side| side.map(|it| it - slack(side[0]))))?;
                let is_open = is_first || self.leads_into([own, other], here);
                (enter <= reached && leave > reached && is_open).then_some((leave, other))
            };
            match (least..=most).filter_map(goes_on).max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some(next) => crossed.push(next),
                None => break,
            }
        }
        crossed
    }

    /// Whether one who is at `point` of a passage can go on from there in another.
    fn leads_into(&self, [own, other]: [usize; 2], point: DVec3) -> bool {
        let Some(outline) = &self.cells[other].outline else { return true };
        let (sill, plan) = (&self.cells[own.min(other)].sill, point.xy());
        let is_on_sill = own.abs_diff(other) == 1
            && !sill.is_empty()
            && nearest_of(sill, plan).distance(plan) < TOLERANCE.into();
        is_on_sill
            || outline.is_level_with(point, self.step) && outline.depth(plan).0 > 2.0 * ROUNDING
    }
}

/// The share of a line at which it is still clear of a plane, from its ends' heights over that.
fn short_of([from, to]: [f64; 2]) -> f64 {
    ((-f64::from(CLEARANCE) - from) / (to - from)).max(0.0)
}

impl Cell {
    /// `point`, or for a walk the point of its floor's plane there.
    fn point(&self, point: DVec3) -> DVec3 {
        self.outline.as_ref().map_or(point, |outline| point.with_z(outline.height_at(point.xy())))
    }

    /// `point`, or for a walk the point just over its floor's bumps there.
    fn over(&self, point: DVec3) -> DVec3 {
        let lift = DVec3::Z * f64::from(CLEARANCE);
        self.outline.as_ref().map_or(point, |outline| outline.over(point.xy()) + lift)
    }

    /// How far the ends of a line are outside each of its sides.
    fn heights(&self, ends: [DVec3; 2]) -> impl Iterator<Item = [f64; 2]> {
        let sides = self.outline.iter().flat_map(|outline| &outline.sides);
        let planes = self.planes.iter().filter(|_| self.outline.is_none());
        let in_plan =
            sides.map(move |&(out, distance)| ends.map(|end| out.dot(end.xy()) - distance));
        in_plan.chain(planes.map(move |plane| ends.map(|end| plane.distance_to(end))))
    }
}
