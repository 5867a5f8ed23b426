//! The edges of the floor beyond which a slip does real harm.

use std::collections::HashMap;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use wayless_core::data::{Data, LinkFlags};

use super::runner::Runner;

/// A bot that dodges another strays about this far.
pub(crate) const STRAY: f32 = 48.0;
/// A bot that leaps, or looks ahead for gaps, needs this much room.
pub(crate) const WIDE_BERTH: f32 = 80.0;
const SPACING: f32 = 12.0;
/// An edge that is farther above or below is of another storey.
const STOREY: f32 = 48.0;

/// Points along those edges, with the way out over each, by the square that they are in.
pub(crate) struct Perils(HashMap<IVec2, Vec<(Vec3, Vec2)>>);

impl Perils {
    pub fn new(data: &Data) -> Self {
        let edges = data.floor.links.par_iter().filter(|link| {
            link.flags.intersects(LinkFlags::LEDGE | LinkFlags::HAZARD)
                && data.floor.sectors[link.left as usize].reachable != 0
        });
        let points = edges.map_init(
            || Runner::new(data),
            |runner, link| {
                let count = (link.from.distance(link.to) / SPACING).ceil();
                let outward = -(link.to - link.from).normalize_or_zero().perp();
                let points = (0..count as u32).map(|nth| {
                    let point = link.from.lerp(link.to, (nth as f32 + 0.5) / count);
                    data.footing_at(data.floor.nearest_spot(link.left, point.into())).position()
                });
                let is_hazard = link.flags.contains(LinkFlags::HAZARD);
                Vec::from_iter(
                    points
                        .filter(|&it| is_hazard || !runner.bears_slip(it, outward))
                        .map(|it| (it, outward)),
                )
            },
        );
        let mut squares = HashMap::<_, Vec<_>>::new();
        for point in points.collect::<Vec<_>>().concat() {
            squares.entry(square_of(point.0)).or_default().push(point);
        }
        Self(squares)
    }

    /// The distance of each that is within `range`, and the way out over it.
    fn near(&self, position: Vec3, range: f32) -> impl Iterator<Item = (f32, Vec2)> {
        let squares = (0..9).map(move |nth| square_of(position) + IVec2::new(nth % 3, nth / 3) - 1);
        let all = squares.filter_map(|it| self.0.get(&it)).flatten();
        let level = all.filter(move |it| (it.0.z - position.z).abs() < STOREY);
        level
            .map(move |it| (it.0.xy().distance(position.xy()), it.1))
            .filter(move |it| it.0 < range)
    }

    /// Up to [`WIDE_BERTH`].
    pub fn distance(&self, position: Vec3) -> f32 {
        self.near(position, WIDE_BERTH).fold(WIDE_BERTH, |least, it| least.min(it.0))
    }

    /// The same, up to [`STRAY`].
    pub fn clearance(&self, position: Vec3) -> f32 {
        self.distance(position).min(STRAY)
    }

    /// The way in which the clearance grows.
    pub fn inward(&self, position: Vec3) -> Vec2 {
        let ways =
            self.near(position, STRAY).map(|(distance, outward)| outward * (distance - STRAY));
        ways.sum::<Vec2>().normalize_or_zero()
    }

    /// The least along a line.
    pub fn clearance_between(&self, from: Vec3, to: Vec3) -> f32 {
        let count = (from.distance(to) / SPACING).ceil().max(1.0);
        let points = (0..=count as u32).map(|nth| from.lerp(to, nth as f32 / count));
        points.map(|it| self.clearance(it)).fold(STRAY, f32::min)
    }
}

fn square_of(position: Vec3) -> IVec2 {
    (position.xy() / WIDE_BERTH).floor().as_ivec2()
}
