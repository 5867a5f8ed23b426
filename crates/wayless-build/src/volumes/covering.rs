//! Seeds volumes until the floor, and all free space that is joined to it, is covered.

use std::collections::BTreeMap;

use glam::DVec3;
use rayon::prelude::*;
use wayless_geom::grid;
use wayless_nav::BoundKind;

use super::Volume;
use super::covers::{Covers, MARGIN, subtract};
use super::grow::grow;
use super::obstacles::Obstacles;
use crate::patch::Patch;

/// Seeds that are taken at once. It does not follow the number of threads, so nor does the result.
const BATCH: usize = 16;

/// A patch of free space that may not be covered yet.
struct Gap {
    patch: Patch,
    /// The sector whose floor it lies just over.
    sector: Option<u32>,
}

struct Coverer<'a> {
    obstacles: &'a Obstacles<'a>,
    solids: Covers,
    covers: Covers,
    volumes: Vec<Volume>,
}

/// Without `on_foot`, the floor too is covered with air volumes.
pub(super) fn cover(obstacles: &Obstacles, on_foot: bool) -> Vec<Volume> {
    let solids = Covers::of_solids(obstacles.solids);
    let mut coverer = Coverer { obstacles, solids, covers: Covers::default(), volumes: Vec::new() };
    let mut gaps = floor_gaps(obstacles);
    if on_foot {
        coverer.fill(gaps);
        gaps = coverer.volumes.par_iter().flat_map_iter(gaps_beyond).collect();
    } else {
        gaps.iter_mut().for_each(|gap| gap.sector = None);
    }
    coverer.fill(gaps);
    coverer.volumes
}

fn floor_gaps(obstacles: &Obstacles) -> Vec<Gap> {
    let sectors = obstacles.shared.sectors;
    let of_sector = |index: usize| {
        let (detail, mut gaps) = (&sectors.details[index], Vec::new());
        let mut add = |corners: &mut dyn Iterator<Item = DVec3>| {
            let patch = corners.map(|corner| corner + DVec3::Z * 2.0 * MARGIN).collect();
            gaps.push(Gap { patch, sector: Some(index as u32) });
        };
        if sectors.floor.sectors[index].bumps == 0.0 {
            add(&mut detail
                .corners
                .iter()
                .map(|corner| detail.band.over(corner.as_dvec2() / grid::TICKS)[1]));
        } else {
            sectors
                .relief
                .patches(&detail.corners, &detail.whole, |_, patch| add(&mut patch.corners()));
        }
        gaps
    };
    let fits = |&index: &usize| !sectors.floor.sectors[index].area.intersects(obstacles.too_low);
    (0..sectors.details.len()).into_par_iter().filter(fits).flat_map_iter(of_sector).collect()
}

fn gaps_beyond(volume: &Volume) -> impl Iterator<Item = Gap> {
    let open = volume
        .bounds
        .iter()
        .filter(|(_, kind)| !matches!(kind, BoundKind::Floor | BoundKind::Edge));
    open.filter_map(|(plane, _)| {
        let (face, shift) = (volume.polytope.face_in(plane)?, plane.equation().0 * 2.0 * MARGIN);
        Some(Gap { patch: face.corners().map(|corner| corner + shift).collect(), sector: None })
    })
}

impl Coverer<'_> {
    /// The largest gaps go first: their volumes tend to cover the small ones.
    fn fill(&mut self, mut fresh: Vec<Gap>) {
        let (mut open, mut serial) = (BTreeMap::new(), 0..);
        loop {
            let sifted: Vec<_> =
                fresh.par_drain(..).flat_map_iter(|gap| self.uncovered(gap)).collect();
            open.extend(
                sifted.into_iter().map(|(area, gap)| ((area.to_bits(), serial.next()), gap)),
            );
            if open.is_empty() {
                return;
            }
            let mut batch = Vec::new();
            while let Some((_, gap)) = (batch.len() < BATCH).then(|| open.pop_last()).flatten() {
                if self.is_open(&gap) { &mut batch } else { &mut fresh }.push(gap);
            }
            self.seed(batch, &mut fresh);
        }
    }

    fn is_open(&self, gap: &Gap) -> bool {
        self.covers.best_at(gap.patch.measure().1, &gap.patch).is_none()
    }

    /// Grows a volume in each gap that an earlier one of the batch has not covered.
    fn seed(&mut self, batch: Vec<Gap>, fresh: &mut Vec<Gap>) {
        let mut batch = batch.into_iter().peekable();
        while batch.peek().is_some() {
            let gaps: Vec<Gap> = batch.by_ref().take(rayon::current_num_threads()).collect();
            let grown = |gap: &Gap| self.is_open(gap).then(|| self.grow_in(gap)).flatten();
            let volumes: Vec<Option<Volume>> = gaps.par_iter().map(grown).collect();
            for (gap, volume) in gaps.into_iter().zip(volumes) {
                if let Some(volume) = volume.filter(|_| self.is_open(&gap)) {
                    self.covers.add(volume.extent, volume.planes());
                    fresh.extend(gaps_beyond(&volume).filter(|_| gap.sector.is_none()));
                    self.volumes.push(volume);
                }
                // A gap that no volume would grow in is given up.
                if !self.is_open(&gap) {
                    fresh.push(gap);
                }
            }
        }
    }

    fn grow_in(&self, gap: &Gap) -> Option<Volume> {
        // A seed that lies exactly in a plane is on neither side of it.
        let nudges = [DVec3::ZERO, DVec3::new(1.0, 2.0, 3.0), DVec3::new(-3.0, -1.0, 2.0)];
        let centre = gap.patch.measure().1;
        nudges.into_iter().find_map(|nudge| {
            grow(self.obstacles, centre + nudge / grid::TICKS, &gap.patch, gap.sector)
        })
    }

    /// Takes volumes and solids off a gap until the centre of each part that is left is bare.
    fn uncovered(&self, Gap { patch, sector }: Gap) -> Vec<(f64, Gap)> {
        let (mut patches, mut bare) = (vec![patch], Vec::new());
        while let Some(patch) = patches.pop() {
            let (area, centre) = patch.measure();
            if !patch.is_wider_than(MARGIN / 4.0) {
                continue;
            }
            match self
                .solids
                .best_at(centre, &patch)
                .or_else(|| self.covers.best_at(centre, &patch))
            {
                Some((corners, _)) if corners == patch.corners().len() => {}
                Some((_, equations)) => subtract(patch, equations, |rest| patches.push(rest)),
                None if self.obstacles.is_under_the_level(centre) => {}
                None => bare.push((area, Gap { patch, sector })),
            }
        }
        bare
    }
}
