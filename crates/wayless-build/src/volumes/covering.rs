//! Seeds volumes until the floor, and all free space that is joined to it, is covered.

use std::collections::BTreeMap;

use glam::DVec3;
use rayon::prelude::*;
use wayless_geom::{Polytope, grid};
use wayless_nav::BoundKind;

use super::Volume;
use super::covers::{Covers, MARGIN, best_solid_at, subtract};
use super::gaps::{self, Gap};
use super::grow::grow;
use super::obstacles::Obstacles;
use super::plot::Plot;
use crate::patch::Patch;

/// Seeds that are taken at once. It does not follow the number of threads, so nor does the result.
const BATCH: usize = 16;
/// The plots to each thread that share ceilings and fences. Those of all would crowd the memory.
const PLOTS: usize = 32;

/// Covers one plot, with no regard for the volumes of the others.
struct Coverer<'a> {
    obstacles: &'a Obstacles<'a>,
    plot: &'a Plot,
    covers: Covers,
    volumes: Vec<Volume>,
    /// Just outside the volumes' faces, and not looked at yet.
    beyond: Vec<Patch>,
    /// The parts of such patches that lie in other plots, with the plots' indices.
    abroad: Vec<(usize, Patch)>,
}

/// Without `on_foot`, the floor too is covered with air volumes. `seeds` are known to be free.
pub(super) fn cover(obstacles: &Obstacles, on_foot: bool, seeds: &[Patch]) -> Vec<Volume> {
    let mut coverers = Vec::new();
    for plots in obstacles.shared.plots.all.chunks(PLOTS * rayon::current_num_threads()) {
        let near = obstacles.afresh();
        let each = plots.par_iter().with_max_len(1);
        let begun: Vec<_> = each.map(|plot| Coverer::begun(&near, plot, on_foot)).collect();
        coverers.extend(begun.into_iter().zip(plots).map(|(begun, plot)| {
            let Coverer { covers, volumes, beyond, abroad, .. } = begun;
            Coverer { obstacles, plot, covers, volumes, beyond, abroad }
        }));
    }
    if !seeds.is_empty() {
        coverers[0].abroad.extend(seeds.iter().map(|patch| (0, patch.clone())));
    }
    while coverers.iter().any(|coverer| !coverer.abroad.is_empty()) {
        for from in 0..coverers.len() {
            for (to, patch) in std::mem::take(&mut coverers[from].abroad) {
                coverers[to].beyond.push(patch);
            }
        }
        coverers.par_iter_mut().with_max_len(1).for_each(Coverer::fill_air);
    }
    coverers.into_iter().flat_map(|coverer| coverer.volumes).collect()
}

fn patches_beyond(volume: &Volume, polytope: &Polytope) -> Vec<Patch> {
    let bounds = volume.planes.iter().zip(&volume.kinds);
    let open = bounds.filter(|(_, kind)| !matches!(kind, BoundKind::Floor | BoundKind::Edge));
    let beyond = open.filter_map(|(plane, _)| {
        let (face, shift) = (polytope.face_in(plane)?, plane.equation().0 * 2.0 * MARGIN);
        Some(face.corners().map(|corner| corner + shift).collect())
    });
    beyond.collect()
}

impl<'a> Coverer<'a> {
    /// Covers the plot's floor, and the space that is joined to it within the plot.
    fn begun(obstacles: &'a Obstacles<'a>, plot: &'a Plot, on_foot: bool) -> Self {
        let (covers, volumes, beyond, abroad) = Default::default();
        let mut coverer = Self { obstacles, plot, covers, volumes, beyond, abroad };
        let [mut gaps, by_shelves] = gaps::on_the_floor(obstacles, plot);
        gaps.iter_mut().for_each(|gap| gap.sector = gap.sector.filter(|_| on_foot));
        coverer.fill(gaps);
        coverer.fill_air();
        // Other volumes have by now covered all but the shelves that are cut off from them.
        coverer.fill(by_shelves);
        coverer
    }

    fn fill_air(&mut self) {
        // Taken and not drained, or every plot would keep the room for them.
        let gaps = std::mem::take(&mut self.beyond).into_iter().map(Gap::in_the_air).collect();
        self.fill(gaps);
    }

    /// The largest gaps go first: their volumes tend to cover the small ones.
    fn fill(&mut self, mut fresh: Vec<Gap>) {
        let _busy = self.obstacles.shared.crew.join();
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
        !self.covers.holds(gap.patch.measure().1)
    }

    /// Grows a volume in each gap that an earlier one of the batch has not covered.
    fn seed(&mut self, batch: Vec<Gap>, fresh: &mut Vec<Gap>) {
        let mut batch = batch.into_iter().peekable();
        while batch.peek().is_some() {
            let gaps: Vec<Gap> = batch.by_ref().take(self.obstacles.shared.crew.share()).collect();
            let grown = |gap: &Gap| self.is_open(gap).then(|| self.grow_in(gap)).flatten();
            let volumes: Vec<Option<_>> = gaps.par_iter().map(grown).collect();
            for (gap, volume) in gaps.into_iter().zip(volumes) {
                if let Some((volume, beyond)) = volume.filter(|_| self.is_open(&gap)) {
                    self.covers.add(volume.extent, &volume.planes);
                    self.volumes.push(volume);
                    for (to, patch) in beyond {
                        match (to == self.plot.index, gap.sector) {
                            (true, None) => fresh.push(Gap::in_the_air(patch)),
                            (true, Some(_)) => self.beyond.push(patch),
                            (false, _) => self.abroad.push((to, patch)),
                        }
                    }
                }
                // A gap that no volume would grow in is given up.
                if !self.is_open(&gap) {
                    fresh.push(gap);
                }
            }
        }
    }

    /// Also gives the patches beyond the volume's faces, each with the index of its plot.
    fn grow_in(&self, gap: &Gap) -> Option<(Volume, Vec<(usize, Patch)>)> {
        // A seed that lies exactly in a plane is on neither side of it.
        let nudges = [DVec3::ZERO, DVec3::new(1.0, 2.0, 3.0), DVec3::new(-3.0, -1.0, 2.0)];
        let centre = gap.patch.measure().1;
        let (volume, polytope) = nudges.into_iter().find_map(|nudge| {
            grow(self.obstacles, self.plot, centre + nudge / grid::TICKS, &gap.patch, gap.sector)
        })?;
        let beyond = patches_beyond(&volume, &polytope).into_iter();
        Some((volume, beyond.flat_map(|patch| self.obstacles.shared.plots.parts(patch)).collect()))
    }

    /// Takes volumes and solids off a gap until the centre of each part that is left is bare.
    fn uncovered(&self, Gap { patch, sector, by_floor }: Gap) -> Vec<(f64, Gap)> {
        let (mut patches, mut bare) = (vec![patch], Vec::new());
        while let Some(patch) = patches.pop() {
            let (area, centre) = patch.measure();
            if !patch.is_wider_than(MARGIN / 4.0) {
                continue;
            }
            // A gap over a floor is seldom in a solid.
            let over = sector.and_then(|_| self.covers.best_at(centre, &patch));
            let solid =
                over.is_none().then(|| best_solid_at(self.obstacles.solids, centre, &patch));
            let solid = solid.flatten();
            let solid = solid.as_ref().map(|(corners, equations)| (*corners, &equations[..]));
            match over.or(solid).or_else(|| self.covers.best_at(centre, &patch)) {
                Some((corners, _)) if corners == patch.corners().len() => {}
                Some((_, equations)) => subtract(patch, equations, |rest| patches.push(rest)),
                None if !by_floor && self.obstacles.is_under_the_level(centre) => {}
                None => bare.push((area, Gap { patch, sector, by_floor })),
            }
        }
        bare
    }
}
