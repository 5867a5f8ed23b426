//! Groups facets that one plane can stand for: stairs, bumpy ground, a floor with its trim.

use std::collections::VecDeque;

use glam::{DMat2, DVec2, DVec3, Vec3Swizzles};
use wayless_core::data::NONE;
use wayless_nav::Area;

use super::Band;
use super::facets::Facets;
use crate::agent::{Agent, SLACK};
use crate::floor::Floor;

/// A facet of this many square units is a floor in its own right, and is never tilted.
const BROAD: f64 = 128.0 * 128.0;
/// The share of a step that smooth ground may fill. The rest lets its borders be straightened.
const SMOOTH_SHARE: f64 = 2.0 / 3.0;
/// Stairs can be far steeper than any slope that is stood on.
const MAX_SLOPE: f64 = 4.0;
/// Tilting costs a pass over the whole floor, so it is tried only this often.
const MAX_TILTS: usize = 48;

pub(super) struct GeneralisedFloor {
    pub(super) band: Band,
    pub(super) area: Area,
    /// It is one broad plane, and is worth keeping so.
    pub(super) rigid: bool,
}

/// The generalised floors, and the one that each tile belongs to, or `NONE` outside the map.
pub(super) fn group(floor: &Floor, agent: &Agent) -> (Vec<GeneralisedFloor>, Vec<u32>) {
    let facets = Facets::new(floor, agent);
    let mut order: Vec<usize> = (0..facets.all.len()).collect();
    order.sort_by(|&a, &b| facets.all[b].size.total_cmp(&facets.all[a].size));
    let mut grower = Grower {
        facets: &facets,
        step: agent.step,
        owner: vec![NONE; order.len()],
        met_by: vec![NONE; order.len()],
        id: 0,
        band: Band::empty(DVec2::ZERO),
        limit: 0.0,
        members: Vec::new(),
        waiting: VecDeque::new(),
        refused: Vec::new(),
    };
    let floors = order.into_iter().filter_map(|seed| grower.grow(seed)).collect();
    let owner = |facet: &Option<u32>| facet.map_or(NONE, |facet| grower.owner[facet as usize]);
    (floors, facets.of_tile.iter().map(owner).collect())
}

struct Grower<'a> {
    facets: &'a Facets,
    step: f64,
    /// For each facet, its floor.
    owner: Vec<u32>,
    /// For each facet, the last floor that came to it.
    met_by: Vec<u32>,
    /// The floor that is growing, and the rest of its state.
    id: u32,
    band: Band,
    /// How thick its band may be.
    limit: f64,
    members: Vec<usize>,
    /// Neighbours, each with the riser that leads to it.
    waiting: VecDeque<(usize, f64)>,
    refused: Vec<(usize, f64)>,
}

impl Grower<'_> {
    fn grow(&mut self, seed: usize) -> Option<GeneralisedFloor> {
        if self.owner[seed] != NONE {
            return None;
        }
        let facet = &self.facets.all[seed];
        let (own, broad) =
            (Band::empty(facet.slope).with(self.facets.corners(seed)), facet.size >= BROAD);
        self.members.clear();
        self.refused.clear();
        self.admit(seed, own, self.step * SMOOTH_SHARE);
        self.spread();
        if broad {
            self.release_approaches(own, facet.size);
        } else {
            let mut tilts = MAX_TILTS;
            while self.tilt(&mut tilts) {
                self.spread();
            }
        }
        self.id += 1;
        let rigid = broad && self.band.thickness() < SLACK;
        Some(GeneralisedFloor { band: self.band, area: facet.area, rigid })
    }

    /// Stairs need a band as thick as their risers.
    fn limit_after(&self, rise: f64) -> f64 {
        self.limit.max((rise * 1.125).min(self.step + SLACK / 64.0))
    }

    fn admit(&mut self, facet: usize, band: Band, limit: f64) {
        (self.band, self.limit, self.owner[facet]) = (band, limit, self.id);
        self.members.push(facet);
        for (next, rise) in self.facets.neighbours(facet) {
            if self.owner[next] == NONE
                && std::mem::replace(&mut self.met_by[next], self.id) != self.id
            {
                self.waiting.push_back((next, rise));
            }
        }
    }

    fn spread(&mut self) {
        while let Some((facet, rise)) = self.waiting.pop_front() {
            let (band, limit) =
                (self.band.with(self.facets.corners(facet)), self.limit_after(rise));
            if band.thickness() <= limit {
                self.admit(facet, band, limit);
            } else {
                self.refused.push((facet, rise));
            }
        }
    }

    /// Looks for a slope under which a refused facet fits too.
    fn tilt(&mut self, tilts: &mut usize) -> bool {
        let origin = self.facets.all[self.members[0]].centre;
        let fit = self
            .members
            .iter()
            .fold(Fit::default(), |fit, &facet| fit.with(self.facets, facet, origin));
        for place in 0..self.refused.len().min(*tilts).min(12) {
            *tilts -= 1;
            let (facet, rise) = self.refused[place];
            let limit = self.limit_after(rise);
            let fits = |slope| {
                [facet].iter().chain(&self.members).try_fold(Band::empty(slope), |band, &member| {
                    Some(band.with(self.facets.corners(member)))
                        .filter(|band| band.thickness() <= limit)
                })
            };
            let slopes = fit.with(self.facets, facet, origin).slopes().into_iter();
            if let Some(band) = slopes.filter(|slope| slope.length() <= MAX_SLOPE).find_map(fits) {
                self.refused.remove(place);
                self.waiting.extend(self.refused.drain(..));
                self.admit(facet, band, limit);
                return true;
            }
        }
        false
    }

    /// Gives back the small facets that lead off a broad floor, such as the foot of a staircase:
    /// they would make it bumpy and save no sector.
    fn release_approaches(&mut self, own: Band, size: f64) {
        while let Some((outside, _)) = self.refused.pop() {
            for (facet, _) in self.facets.neighbours(outside) {
                let is_small = self.facets.all[facet].size < size / 4.0;
                if self.owner[facet] == self.id
                    && is_small
                    && own.with(self.facets.corners(facet)).thickness() > SLACK / 2.0
                {
                    self.owner[facet] = NONE;
                    self.refused.push((facet, 0.0));
                }
            }
        }
        let kept = self.members.iter().filter(|&&facet| self.owner[facet] == self.id);
        self.band = own.with(kept.flat_map(|&facet| self.facets.corners(facet)));
    }
}

/// Weighted sums for a least-squares plane.
#[derive(Clone, Copy, Default)]
struct Moments {
    weight: f64,
    sum: DVec3,
    by_x: DVec3,
    by_y: DVec3,
}

impl Moments {
    fn add(&mut self, point: DVec3, weight: f64) {
        self.weight += weight;
        self.sum += point * weight;
        self.by_x += point * point.x * weight;
        self.by_y += point * point.y * weight;
    }

    /// The covariance of x and y with each other, and with z.
    fn spread(&self) -> (DMat2, DVec2) {
        let mean = self.sum / self.weight;
        let (x, y) = (self.by_x - self.sum * mean.x, self.by_y - self.sum * mean.y);
        (DMat2::from_cols(x.xy(), y.xy()), DVec2::new(x.z, y.z))
    }
}

#[derive(Clone, Copy, Default)]
struct Fit {
    corners: Moments,
    centres: Moments,
}

impl Fit {
    fn with(mut self, facets: &Facets, facet: usize, origin: DVec3) -> Self {
        let (corners, size) = (facets.corners(facet), facets.all[facet].size);
        let share = size / corners.len() as f64;
        corners.for_each(|corner| self.corners.add(corner - origin, share));
        self.centres.add(facets.all[facet].centre - origin, size);
        self
    }

    /// Level treads pull the best plane flatter than their stairs, so it is also offered steepened
    /// to pass through their centres.
    fn slopes(&self) -> [DVec2; 2] {
        let (plan, height) = self.corners.spread();
        let slope = plan.inverse() * height;
        let (plan, height) = self.centres.spread();
        [slope * slope.dot(height) / slope.dot(plan * slope), slope]
    }
}
