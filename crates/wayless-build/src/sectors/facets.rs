//! Facets: tiles that are joined and lie in one plane.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};
use wayless_nav::Area;

use super::Band;
use crate::agent::{Agent, SLACK};
use crate::floor::{Beyond, Floor};
use crate::patch::farthest_apart;

pub(super) struct Facet {
    pub(super) area: Area,
    /// In plan, in square units.
    pub(super) size: f64,
    pub(super) centre: DVec3,
    /// Its own, or for a bevel that is too steep to stand on, one that holds it within a step.
    pub(super) slope: DVec2,
    corners: Range<usize>,
    neighbours: Range<usize>,
}

#[derive(Default)]
pub(super) struct Facets {
    pub(super) all: Vec<Facet>,
    /// `None` for a tile outside the map's walls.
    pub(super) of_tile: Vec<Option<u32>>,
    corners: Vec<DVec3>,
    /// A tile of another facet, and the riser on the way to it.
    neighbours: Vec<(usize, f32)>,
}

impl Facets {
    pub(super) fn new(floor: &Floor, agent: &Agent) -> Self {
        let mut facets = Self { of_tile: vec![None; floor.tiles.len()], ..Self::default() };
        let mut stack = Vec::new();
        for first in (0..floor.tiles.len()).filter(|&tile| floor.inside[tile]) {
            if facets.of_tile[first].is_none() {
                facets.add(floor, first, agent, &mut stack);
            }
        }
        facets
    }

    pub(super) fn corners(&self, facet: usize) -> impl ExactSizeIterator<Item = DVec3> + Clone {
        self.corners[self.all[facet].corners.clone()].iter().copied()
    }

    /// The facets of the same area that one can walk to, with the riser. One may be repeated.
    pub(super) fn neighbours(&self, facet: usize) -> impl Iterator<Item = (usize, f64)> {
        let tiles = self.neighbours[self.all[facet].neighbours.clone()].iter();
        tiles.filter_map(|&(tile, rise)| Some((self.of_tile[tile]? as usize, rise.into())))
    }

    fn add(&mut self, floor: &Floor, first: usize, agent: &Agent, stack: &mut Vec<usize>) {
        let (id, like) = (Some(self.all.len() as u32), &floor.tiles[first]);
        let (corners, neighbours) = (self.corners.len(), self.neighbours.len());
        let (mut size, mut moment) = (0.0, DVec3::ZERO);
        self.of_tile[first] = id;
        stack.push(first);
        while let Some(tile) = stack.pop() {
            let start = self.corners.len();
            self.corners.extend(floor.tiles[tile].corners());
            let ring = &self.corners[start..];
            for pair in ring[1..].windows(2) {
                let part =
                    (pair[0] - ring[0]).xy().perp_dot((pair[1] - ring[0]).xy()).max(1e-12) / 2.0;
                size += part;
                moment += part * (ring[0] + pair[0] + pair[1]) / 3.0;
            }
            for (seam, next) in floor
                .seams
                .neighbours(tile)
                .filter(|&(_, next)| floor.inside[next] && floor.tiles[next].area == like.area)
            {
                if floor.tiles[next].plane != like.plane {
                    let Beyond::Seam { rise, .. } = floor.seams.all[seam].beyond else { continue };
                    self.neighbours.push((next, rise));
                } else if std::mem::replace(&mut self.of_tile[next], id).is_none() {
                    stack.push(next);
                }
            }
        }
        self.all.push(Facet {
            area: like.area,
            size,
            centre: moment / size,
            slope: if agent.stands_on(&like.plane) {
                Band::slope_of(&like.plane)
            } else {
                bevel_slope(&self.corners[corners..], Band::slope_of(&like.plane), agent.step)
            },
            corners: corners..self.corners.len(),
            neighbours: neighbours..self.neighbours.len(),
        });
    }
}

/// A bevel is taken to be level if it can be. One that runs up a ramp is tilted along its length,
/// and then towards its `own` slope as far as it must be.
fn bevel_slope(corners: &[DVec3], own: DVec2, step: f64) -> DVec2 {
    let thickness = |slope| Band::empty(slope).with(corners.iter().copied()).thickness();
    if thickness(DVec2::ZERO) <= step + SLACK {
        return DVec2::ZERO;
    }
    let [from, to] = farthest_apart(corners.iter().map(|corner| corner.with_z(0.0)));
    let length = (to - from).xy().normalize_or_zero();
    let along = length * length.dot(own);
    along.lerp(own, (1.0 - step / thickness(along)).max(0.0))
}
