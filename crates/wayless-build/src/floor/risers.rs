//! Marks the risers that only a crouched agent can climb.
//!
//! Where a ceiling hangs low just before a step, there is room to stand on both floors and none to
//! get from one to the other. A strip at the riser's foot then becomes floor for crouching.

use glam::{DVec2, IVec3};
use rayon::prelude::*;
use wayless_core::data::CLEARANCE;
use wayless_geom::plan::Line;
use wayless_geom::{Plane, Polygon, grid};
use wayless_nav::Area;

use super::{Beyond, Seams, Tile};
use crate::agent::SLACK;
use crate::boundary::{Cover, cover};
use crate::free_space::Solids;

/// The strip is too wide to be simplified away.
const WIDTH: f64 = 2.0 * SLACK;
/// A wall that stands at a riser's end takes up less of the strip than this.
const LEAST_LENGTH: f64 = 1.0;

/// Says whether any tile was cut, which makes `seams` useless.
pub(super) fn mark_low(tiles: &mut Vec<Tile>, seams: &Seams, standing: &Solids) -> bool {
    let all = (0..seams.all.len()).into_par_iter();
    let low: Vec<_> = all.flat_map_iter(|seam| low_parts(tiles, seams, seam, standing)).collect();
    for of_tile in low.chunk_by(|a, b| a.0 == b.0) {
        let mut parts = vec![tiles[of_tile[0].0].clone()];
        for (_, hole) in of_tile {
            (0..parts.len()).for_each(|index| mark(&mut parts, index, hole));
        }
        tiles[of_tile[0].0] = parts.swap_remove(0);
        tiles.extend(parts);
    }
    !low.is_empty()
}

/// If a seam is at the foot of a riser, its tile with each solid part of the strip before the top.
fn low_parts(
    tiles: &[Tile],
    seams: &Seams,
    index: usize,
    standing: &Solids,
) -> Vec<(usize, Polygon)> {
    let (seam, mut parts) = (&seams.all[index], Vec::new());
    let Beyond::Seam { twin, rise } = seam.beyond else { return parts };
    let [foot, top] = [seam, &seams.all[twin as usize]].map(|seam| &tiles[seam.tile as usize]);
    if f64::from(rise) <= SLACK || (foot.area | top.area).contains(Area::CROUCH) || top.steep {
        return parts;
    }
    let [from, to] = [seam, &seams.all[seams.next(index)]].map(|seam| seam.from.position());
    let (middle, along) = (from.midpoint(to), (to - from).normalize_or_zero());
    if from.distance(to) < LEAST_LENGTH || top.lift(middle).z < foot.lift(middle).z {
        return parts;
    }
    let side = |out: DVec2, at, margin| Plane::new(out.extend(0.0), out.dot(at) + margin);
    let sides = [
        side(-along, from, 0.0),
        side(along, to, 0.0),
        side(along.perp(), from, WIDTH),
        side(-along.perp(), from, SLACK / 8.0),
    ];
    let level = top.plane.translated(IVec3::Z * (f64::from(CLEARANCE) * grid::TICKS) as i32);
    let sides: Vec<Plane> = sides.into_iter().flatten().collect();
    let Some(strip) = Polygon::new(level, &sides).filter(|_| sides.len() == 4) else {
        return parts;
    };
    standing.bvh.touching(&strip.bounds(), |solid| {
        let part = match cover(&strip, standing.planes(solid).iter().copied(), false) {
            Cover::Nothing => return,
            Cover::Part(part) => part,
            Cover::All => strip.clone(),
        };
        parts.extend((part.area() > WIDTH * LEAST_LENGTH).then_some((seam.tile as usize, part)));
    });
    parts
}

/// Cuts what lies under `hole` out of a tile, as floor for crouching.
fn mark(parts: &mut Vec<Tile>, index: usize, hole: &Polygon) {
    let (whole, mut part) = (parts[index].clone(), parts[index].polygon.clone());
    if hole.edges().all(|edge| part.clip(&Line::on_floor(hole.support(), edge))) {
        whole.polygon.clone().carve(&part, |rest| parts.push(whole.with(rest)));
        parts[index] = Tile { area: whole.area | Area::CROUCH, ..whole.with(part) };
    }
}
