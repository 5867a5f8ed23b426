//! The solids under generalised floors, which give their real heights.

use glam::{Vec2, Vec3};
use wayless_geom::Aabb;
use wayless_world::Collision;

use super::convexes::Convexes;
use super::lanes::Simd;
use super::sieve::Sieve;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bumps {
    sieve: Sieve,
    solids: Convexes,
    /// Over the tops of a mesh's triangles.
    triangles: Sieve,
}

impl Bumps {
    /// Takes the solids that touch any of `boxes`. A question may reach `reach` up and down.
    pub(super) fn new(solids: &Collision, boxes: impl Iterator<Item = Aabb>, reach: f32) -> Self {
        let (all, _, bvh) = solids.parts();
        let mut wanted = vec![false; all.len()];
        let mut triangles = Vec::new();
        for bounds in boxes {
            bvh.touching(&bounds, |solid| wanted[solid] = true);
            solids.triangle_tops_in(&bounds, |at, tops| {
                triangles.push((at as u32, tops.grown(Vec3::Z * reach / 2.0)))
            });
        }
        triangles.sort_unstable_by_key(|(at, _)| *at);
        triangles.dedup_by_key(|(at, _)| *at);
        let (mut convexes, mut items) = (Convexes::default(), Vec::new());
        for (bounds, planes) in (0..all.len()).filter(|&at| wanted[at]).map(|at| solids.solid(at)) {
            items.push((
                items.len() as u32,
                bounds.grown(Vec3::new(Collision::OVERLAP, Collision::OVERLAP, reach)),
            ));
            convexes.push(planes, |&plane| plane);
        }
        Self { sieve: Sieve::new(&items), solids: convexes, triangles: Sieve::new(&triangles) }
    }

    /// On a mesh with these `solids`, the highest top over `point` between two heights, but for a crack's.
    #[inline]
    pub fn triangle_top(
        &self,
        solids: &Collision,
        point: Vec2,
        [low, high]: [f32; 2],
    ) -> Option<f32> {
        let near = self.triangles.near(point.extend(low.midpoint(high)));
        let tops = near.filter_map(|triangle| solids.triangle_top(triangle as usize, point));
        tops.filter(|top| (low..=high).contains(top)).reduce(f32::max)
    }

    /// The highest bare top of a solid over `point` that lies between two heights.
    #[inline(always)]
    pub fn top_between<S: Simd>(&self, simd: S, point: Vec2, low: f32, high: f32) -> Option<f32> {
        let (mut highest, mut roof) = (f32::MIN, f32::MAX);
        for solid in self.sieve.near(point.extend(low.midpoint(high))) {
            let [bottom, top] = self.solids.span(simd, solid, point, Collision::OVERLAP);
            let is_met = bottom <= top;
            highest = if is_met & (top <= high) & (top > highest) { top } else { highest };
            roof = if is_met & (top > high) & (bottom < roof) { bottom } else { roof };
        }
        (highest >= low && roof > highest + Collision::BARE).then_some(highest)
    }
}
