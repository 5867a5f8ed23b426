//! The part of a level that lies in a column.

use glam::DVec3;
use wayless_geom::Aabb;
use wayless_world::{HalfSpace, Level, Liquid, Shape, Solid};

use super::ChunkBuilder;
use crate::free_space::local_extent;
use crate::patch::Patch;

impl ChunkBuilder<'_> {
    /// It has all the entities, so that their indices are the same in every chunk.
    pub(super) fn excerpt(&self, index: [i32; 2], region: &Aabb) -> Level {
        let (all, mut level, mut near) = (self.level, self.level.without_geometry(), Vec::new());
        self.solids.touching(region, |solid| near.push(solid));
        near.sort_unstable();
        for solid in near.into_iter().map(|solid| &all.solids[solid]) {
            self.clip(&solid.shape, region, |shape| {
                let mut part = Solid::new(shape, solid.surface);
                part.clip = solid.clip;
                level.solids.push(part);
            });
        }
        for liquid in &all.liquids {
            self.clip(&liquid.shape, region, |shape| {
                level.liquids.push(Liquid::new(liquid.kind, shape))
            });
        }
        let is_here = |position: DVec3| self.grid.index_at(self.at(position).min) == index;
        level.annotations.traversals.retain(|it| is_here(it.from) || is_here(it.to));
        level
    }

    /// Calls `keep` with each part of `shape` that is in `region`. A compiled hull stays whole.
    fn clip(&self, shape: &Shape, region: &Aabb, mut keep: impl FnMut(Shape)) {
        let frame = &self.agent.frame;
        let extent = local_extent(shape, frame);
        if !extent.touches(region) {
            return;
        }
        let sides = [0, 1].into_iter().flat_map(|axis| {
            let low =
                (extent.min[axis] < region.min[axis]).then_some((-DVec3::AXES[axis], region.min));
            low.into_iter().chain(
                (extent.max[axis] > region.max[axis]).then_some((DVec3::AXES[axis], region.max)),
            )
        });
        let mut sides = sides
            .map(|(out, on)| {
                HalfSpace::through(frame.turn_to_map(out), frame.to_map(on.with_z(0.0).as_dvec3()))
            })
            .peekable();
        match shape {
            Shape::Brush(own) => keep(Shape::Brush(own.iter().copied().chain(sides).collect())),
            Shape::Triangle(corners) if sides.peek().is_some() => {
                let cut = |patch: Patch, side: HalfSpace| {
                    patch.clipped(|at| side.normal.dot(at) - side.distance)
                };
                let part = Vec::from_iter(
                    sides.try_fold(Patch::from_iter(*corners), cut).iter().flat_map(Patch::corners),
                );
                part.windows(2)
                    .skip(1)
                    .for_each(|next| keep(Shape::Triangle([part[0], next[0], next[1]])));
            }
            _ => keep(shape.clone()),
        }
    }
}
