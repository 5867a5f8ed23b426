//! Seeds volumes until the floor, and all free space that is joined to it, is covered.

use std::collections::BTreeMap;

use glam::DVec3;
use rayon::prelude::*;
use wayless_geom::{Polytope, grid};
use wayless_nav::BoundKind;

use super::covers::{Covers, MARGIN, best_solid_at, subtract};
use super::gaps::{self, Allowance, Gap};
use super::grow::grow;
use super::obstacles::Obstacles;
use super::plot::Plot;
use super::{Volume, nooks};
use crate::patch::Patch;

/// Seeds that are taken at once. It does not follow the number of threads, so nor does the result.
const BATCH: usize = 16;
/// The plots to each thread that share ceilings and fences. Those of all would crowd the memory.
const PLOTS: usize = 32;

/// One hull's volumes, as they are being found.
pub(super) struct Covering<'a> {
    obstacles: Obstacles<'a>,
    /// One for each plot.
    all: Vec<Covered>,
}

/// What has been found in one plot, with no regard for the volumes of the others.
#[derive(Default)]
struct Covered {
    covers: Covers,
    volumes: Vec<Volume>,
    /// Just outside the volumes' faces, and not looked at yet.
    beyond: Vec<Gap>,
    /// The parts of such gaps that lie in other plots, with the plots' indices.
    abroad: Vec<(usize, Gap)>,
}

/// A volume and the gaps beyond its faces, each with the index of its plot.
type Grown = (Volume, Vec<(usize, Gap)>);

struct Coverer<'a> {
    obstacles: &'a Obstacles<'a>,
    plot: &'a Plot,
    own: &'a mut Covered,
}

impl<'a> Covering<'a> {
    pub(super) fn new(obstacles: Obstacles<'a>) -> Self {
        let all = obstacles.shared.plots.all.iter().map(|_| Covered::default()).collect();
        Self { obstacles, all }
    }

    /// Adds patches that are known to be free, for a level of one plot.
    pub(super) fn begin_at(&mut self, seeds: &[Patch]) {
        let gaps =
            seeds.iter().map(|patch| (0, Gap::in_the_air(patch.clone(), Allowance::default())));
        self.all[0].abroad.extend(gaps);
    }

    /// Covers the `islands` that are set, and all free space that is joined to them. Without
    /// `on_foot`, the floor too is covered with air volumes.
    pub(super) fn cover(&mut self, islands: &[bool], on_foot: bool) {
        let Self { obstacles, all } = self;
        let (plots, count) = (&obstacles.shared.plots.all, PLOTS * rayon::current_num_threads());
        for (plots, covered) in plots.chunks(count).zip(all.chunks_mut(count)) {
            if plots.len() == count {
                *obstacles = obstacles.afresh();
            }
            let (obstacles, each) = (&*obstacles, plots.par_iter().zip(covered).with_max_len(1));
            each.for_each(|(plot, own)| Coverer { obstacles, plot, own }.begin(islands, on_foot));
        }
        while all.iter().any(|covered| !covered.abroad.is_empty()) {
            for from in 0..all.len() {
                for (to, gap) in std::mem::take(&mut all[from].abroad) {
                    all[to].beyond.push(gap);
                }
            }
            let (obstacles, each) = (&*obstacles, plots.par_iter().zip(&mut *all).with_max_len(1));
            each.for_each(|(plot, own)| Coverer { obstacles, plot, own }.fill_air());
        }
    }

    /// Whether its volumes have come to a sector.
    pub(super) fn reaches(&self, sector: usize) -> bool {
        let shared = self.obstacles.shared;
        gaps::over(shared.sectors, sector, shared.brief.leeway).any(|point| {
            shared.plots.at(point).is_some_and(|plot| self.all[plot].covers.holds(point, false))
        })
    }

    pub(super) fn into_volumes(self) -> Vec<Volume> {
        self.all.into_iter().flat_map(|covered| covered.volumes).collect()
    }
}

/// Each with the way out through its face.
fn patches_beyond(volume: &Volume, polytope: &Polytope) -> Vec<(Patch, DVec3)> {
    let bounds = volume.planes.iter().zip(&volume.kinds);
    let open = bounds.filter(|(_, kind)| !matches!(kind, BoundKind::Floor | BoundKind::Edge));
    let beyond = open.filter_map(|(plane, _)| {
        let (face, out) = (polytope.face_in(plane)?, plane.equation().0);
        Some((face.corners().map(|corner| corner + out * 2.0 * MARGIN).collect(), out))
    });
    beyond.collect()
}

impl Coverer<'_> {
    /// Covers the plot's floor, and the space that is joined to it within the plot.
    fn begin(&mut self, islands: &[bool], on_foot: bool) {
        let [mut gaps, by_shelves] = gaps::on_the_floor(self.obstacles, self.plot, islands);
        gaps.iter_mut().for_each(|gap| gap.sector = gap.sector.filter(|_| on_foot));
        // A new volume can come so near a nook that it is a way between volumes after all.
        loop {
            let before = self.own.volumes.len();
            gaps = self.fill(gaps);
            if gaps.is_empty() || self.own.volumes.len() == before {
                break;
            }
        }
        self.fill_air();
        // Other volumes have by now covered all but the shelves that are cut off from them.
        if !self.obstacles.shared.brief.is_mesh {
            self.fill(by_shelves);
        }
    }

    fn fill_air(&mut self) {
        // Taken and not drained, or every plot would keep the room for them.
        let gaps = std::mem::take(&mut self.own.beyond);
        self.fill(gaps);
    }

    /// The largest gaps go first: their volumes tend to cover the small ones. Gives the nooks that it leaves.
    fn fill(&mut self, mut fresh: Vec<Gap>) -> Vec<Gap> {
        let mut nooks = Vec::new();
        let _busy = self.obstacles.shared.crew.join();
        let (mut open, mut serial) = (BTreeMap::new(), 0..);
        loop {
            let sifted: Vec<_> =
                fresh.par_drain(..).flat_map_iter(|gap| self.uncovered(gap)).collect();
            open.extend(
                sifted.into_iter().map(|(area, gap)| ((area.to_bits(), serial.next()), gap)),
            );
            if open.is_empty() {
                return nooks;
            }
            let mut batch = Vec::new();
            while let Some((_, gap)) = (batch.len() < BATCH).then(|| open.pop_last()).flatten() {
                if self.is_open(&gap) { &mut batch } else { &mut fresh }.push(gap);
            }
            self.seed(batch, &mut fresh, &mut nooks);
        }
    }

    fn is_open(&self, gap: &Gap) -> bool {
        !self.own.covers.holds(gap.patch.measure().1, gap.sector.is_some())
    }

    fn is_nook(&self, gap: &Gap) -> bool {
        nooks::is_nook(gap, &self.own.covers, self.obstacles.shared)
    }

    /// Grows a volume in each gap that an earlier one of the batch has not covered.
    fn seed(&mut self, batch: Vec<Gap>, fresh: &mut Vec<Gap>, nooks: &mut Vec<Gap>) {
        let mut batch = batch.into_iter().peekable();
        while batch.peek().is_some() {
            let gaps: Vec<Gap> = batch.by_ref().take(self.obstacles.shared.crew.share()).collect();
            let is_due = |gap: &Gap| self.is_open(gap) && !self.is_nook(gap);
            let grown = |gap: &Gap| is_due(gap).then(|| self.grow_in(gap));
            let volumes: Vec<_> = gaps.par_iter().map(grown).collect();
            let known = self.own.volumes.len();
            for (gap, grown) in gaps.into_iter().zip(volumes) {
                let is_stale = self.own.volumes.len() > known;
                if !self.is_open(&gap) {
                    fresh.push(gap);
                } else if if is_stale { self.is_nook(&gap) } else { grown.is_none() } {
                    nooks.push(gap);
                } else if let Some(grown) = grown.unwrap_or_else(|| self.grow_in(&gap)) {
                    self.add(grown, &gap, fresh);
                    fresh.extend(Some(gap).filter(|gap| !self.is_open(gap)));
                }
                // A gap that no volume would grow in is given up.
            }
        }
    }

    fn add(&mut self, (volume, beyond): Grown, gap: &Gap, fresh: &mut Vec<Gap>) {
        let floor = &self.obstacles.shared.sectors.floor;
        let island = gap.sector.map(|sector| floor.sectors[sector as usize].island);
        self.own.covers.add(volume.extent, &volume.planes, island);
        self.own.volumes.push(volume);
        for (to, next) in beyond {
            match (to == self.plot.index, gap.sector) {
                (true, None) => fresh.push(next),
                (true, Some(_)) => self.own.beyond.push(next),
                (false, _) => self.own.abroad.push((to, next)),
            }
        }
    }

    fn grow_in(&self, gap: &Gap) -> Option<Grown> {
        // A seed that lies exactly in a plane is on neither side of it.
        let nudges = [DVec3::ZERO, DVec3::new(1.0, 2.0, 3.0), DVec3::new(-3.0, -1.0, 2.0)];
        let centre = gap.patch.measure().1;
        let (volume, polytope) = nudges.into_iter().find_map(|nudge| {
            grow(self.obstacles, self.plot, centre + nudge / grid::TICKS, &gap.patch, gap.sector)
        })?;
        let (shared, mut beyond) = (self.obstacles.shared, Vec::new());
        for (patch, out) in patches_beyond(&volume, &polytope) {
            let around = shared.brief.leeway;
            let allowance = Allowance {
                around,
                ahead: out * if shared.brief.is_mesh { around } else { 0.0 },
                under: 0.0,
            };
            let gap = |(plot, part)| (plot, Gap::in_the_air(part, allowance));
            beyond.extend(shared.plots.parts(patch).into_iter().map(gap));
        }
        Some((volume, beyond))
    }

    /// Takes volumes and solids off a gap until the centre of each part that is left is bare.
    fn uncovered(&self, Gap { patch, sector, by_floor, allowance }: Gap) -> Vec<(f64, Gap)> {
        let (mut patches, mut bare) = (vec![patch], Vec::new());
        while let Some(patch) = patches.pop() {
            let (area, centre) = patch.measure();
            if !patch.is_wider_than(MARGIN / 4.0) {
                continue;
            }
            // A gap over a floor is seldom in a solid.
            let over = sector.and_then(|_| self.own.covers.best_at(centre, &patch, true));
            let solid =
                over.is_none().then(|| best_solid_at(self.obstacles, centre, &patch, allowance));
            let solid = solid.flatten();
            let solid = solid.as_ref().map(|(corners, equations)| (*corners, &equations[..]));
            let aloft =
                || sector.is_none().then(|| self.own.covers.best_at(centre, &patch, false))?;
            match over.or(solid).or_else(aloft) {
                Some((corners, _)) if corners == patch.corners().len() => {}
                Some((_, equations)) => subtract(patch, equations, |rest| patches.push(rest)),
                None if !by_floor && self.obstacles.is_under_the_level(centre) => {}
                None => bare.push((area, Gap { patch, sector, by_floor, allowance })),
            }
        }
        bare
    }
}
