//! Plots: the parts of the level's box that are covered each by itself. A small level is one plot,
//! and a large one has a plot for each [`Region`].

use glam::{DVec2, DVec3, IVec2, IVec3, Vec3Swizzles};
use smallvec::SmallVec;
use wayless_core::data::Region;
use wayless_geom::{Aabb, Plane, grid};
use wayless_nav::BoundKind;

use crate::patch::Patch;

pub(super) struct Plot {
    pub(super) index: usize,
    region: Option<Region>,
    /// The corners of what it must cover, unless that is all.
    square: Option<[DVec2; 2]>,
    /// The box that its volumes lie in, and its sides.
    pub(super) bounds: Aabb,
    pub(super) sides: [(Plane, BoundKind); 6],
}

/// The only part of a level that is to be covered.
pub(crate) struct Column {
    /// In ticks.
    pub(crate) sides: [IVec2; 2],
    /// For each hull, patches of free space in it.
    pub(crate) seeds: Vec<Vec<Patch>>,
}

pub(super) struct Plots {
    /// In the order of their regions.
    pub(super) all: Vec<Plot>,
}

impl Plots {
    pub(super) fn new(
        level @ [min, max]: [IVec3; 2],
        solids: usize,
        only: Option<&Column>,
    ) -> Self {
        let edge = Plane::of_box(min, max);
        let plot = |(index, region): (usize, Option<Region>)| {
            let own = only.map(|column| column.sides.map(|at| grid::position(at.extend(0)).xy()));
            // The seeds keep clear of the horizons.
            let square =
                region.map(Region::square).or(own.map(|[low, high]| [low + 1.0, high - 1.0]));
            let [low, high] = region.map(Region::horizon).or(own).map_or(level, |horizon| {
                let [low, high] = horizon.map(|at| grid::snap(at.extend(0.0)));
                [low.with_z(min.z).max(min), high.with_z(max.z).min(max)]
            });
            let kind =
                |side| if edge.contains(&side) { BoundKind::Edge } else { BoundKind::Horizon };
            let sides = Plane::of_box(low, high).map(|side| (side, kind(side)));
            let bounds = Aabb::around([low, high].map(grid::position));
            Plot { index, region, square, bounds, sides }
        };
        let regions: Vec<Option<Region>> = if only.is_none() && Region::is_needed(solids) {
            Region::all_in(grid::position(min).xy(), grid::position(max).xy()).map(Some).collect()
        } else {
            vec![None]
        };
        Self { all: regions.into_iter().enumerate().map(plot).collect() }
    }

    /// The part of `patch` in each plot, with that plot's index.
    pub(super) fn parts(&self, patch: Patch) -> SmallVec<[(usize, Patch); 1]> {
        if let [only] = &self.all[..] {
            return only.part_of(patch).map(|patch| (0, patch)).into_iter().collect();
        }
        let plan = patch.corners().map(|corner| corner.xy());
        let (min, max) =
            (plan.clone().fold(DVec2::MAX, DVec2::min), plan.fold(DVec2::MIN, DVec2::max));
        let part = |region| {
            let index = self.all.binary_search_by_key(&Some(region), |plot| plot.region).ok()?;
            Some((index, self.all[index].part_of(patch.clone())?))
        };
        Region::all_in(min, max).filter_map(part).collect()
    }
    /// The index of the plot that must cover `point`.
    pub(super) fn at(&self, point: DVec3) -> Option<usize> {
        let found = self.all.binary_search_by_key(&Some(Region::at(point.xy())), |it| it.region);
        if self.all.len() == 1 { Some(0) } else { found.ok() }
    }
}

impl Plot {
    pub(super) fn part_of(&self, patch: Patch) -> Option<Patch> {
        let Some([min, max]) = self.square else { return Some(patch) };
        let sides =
            [(-DVec3::X, -min.x), (DVec3::X, max.x), (-DVec3::Y, -min.y), (DVec3::Y, max.y)];
        sides
            .into_iter()
            .try_fold(patch, |patch, (out, limit)| patch.clipped(|at| out.dot(at) - limit))
    }
}
