//! Trims floor that runs on under the lip of a step.
//!
//! A true Minkowski sum has no such lip, since it is everywhere as thick as the hull is tall. An
//! engine's brush that lacks a bevel does, and without the trim its step would meet no edge.

use glam::{IVec3, Vec3};
use rayon::prelude::*;
use smallvec::{SmallVec, smallvec};
use wayless_geom::plan::{self, Line};
use wayless_geom::{Bvh, Placement};

use super::Tile;
use crate::agent::Agent;

pub(super) fn trim(tiles: Vec<Tile>, agent: &Agent) -> Vec<Tile> {
    let lips: Vec<Tile> = tiles.iter().filter(|tile| tile.overhangs).cloned().collect();
    if lips.is_empty() {
        return tiles;
    }
    let bvh = Bvh::new(lips.iter().map(Tile::bounds));
    let trimmed = |tile: Tile| {
        let mut reach = tile.bounds();
        reach.max += Vec3::Z * agent.step as f32;
        let mut parts: SmallVec<[Tile; 1]> = smallvec![tile];
        bvh.touching(&reach, |lip| {
            for index in (0..parts.len()).rev() {
                if let Some(hole) = shadow(&lips[lip], &parts[index], agent) {
                    let whole = parts.swap_remove(index);
                    whole.polygon.clone().carve(&hole, |rest| parts.push(whole.with(rest)));
                }
            }
        });
        parts
    };
    tiles.into_par_iter().flat_map_iter(trimmed).collect()
}

/// The part of `tile` that lies under `lip` by no more than a step.
fn shadow(lip: &Tile, tile: &Tile, agent: &Agent) -> Option<plan::Polygon> {
    let under = Line::on_floor(&tile.plane, &lip.plane);
    let apart = |(line, _)| tile.polygon.placement(line) == Placement::Front;
    if matches!(tile.polygon.placement(&under), Placement::Front | Placement::On)
        || lip.polygon.edges().any(apart)
    {
        return None;
    }
    let near = Line::on_floor(&lip.plane, &tile.plane.translated(IVec3::Z * agent.step_ticks));
    let mut part = tile.polygon.clone();
    let lines = lip.polygon.edges().map(|(line, _)| line);
    lines.chain([&under, &near]).all(|line| part.clip(line)).then_some(part)
}
