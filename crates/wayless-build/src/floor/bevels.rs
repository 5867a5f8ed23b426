//! Keeps the steep faces that an agent steps over, and drops the rest.
//!
//! A strip of a steep tile, running straight uphill, is walked if it has floor at both ends,
//! all of it is short and lies within a step, and it rises no higher than those floors.

use glam::{DVec2, DVec3};
use rayon::prelude::*;
use smallvec::SmallVec;
use wayless_core::data::Tread;
use wayless_geom::Plane;
use wayless_geom::plan::Line;

use super::{Seams, Tile, seams};
use crate::agent::{Agent, SLACK};
use crate::free_space::Solids;

/// A strip is followed across at most this many seams, over all its branches.
const MAX_CROSSINGS: usize = 512;

/// How much wider than found each strip is cut.
const OVERLAP: f64 = SLACK / 8.0;
/// Rounding leaves hairlines of flat bevel between steep faces. No tile this thin ends a strip.
const HAIRLINE: f64 = SLACK / 4.0;

pub(super) fn keep_walkable(mut tiles: Vec<Tile>, solids: &Solids, agent: &Agent) -> Vec<Tile> {
    if !tiles.iter().any(|tile| tile.steep) {
        return tiles;
    }
    let bears: Vec<bool> = tiles.iter().map(|tile| !tile.steep && !is_hairline(tile)).collect();
    let seams = seams::of_tiles(&tiles, |tile| !bears[tile], solids, agent);
    let steep = (0..tiles.len()).into_par_iter().filter(|&tile| tiles[tile].steep);
    let walkable: Vec<Tile> =
        steep.flat_map_iter(|tile| walkable_parts(&tiles, &bears, &seams, tile, agent)).collect();
    tiles.retain(|tile| !tile.steep);
    tiles.extend(walkable);
    tiles
}

fn is_hairline(tile: &Tile) -> bool {
    let corners: SmallVec<[DVec2; 8]> = tile.polygon.corners().collect();
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let (twice_area, outline) = edges.fold((0.0, 0.0), |(twice_area, outline), (&from, &to)| {
        (twice_area + (from - corners[0]).perp_dot(to - from), outline + from.distance(to))
    });
    twice_area < HAIRLINE * outline
}

fn walkable_parts(
    tiles: &[Tile],
    bears: &[bool],
    seams: &Seams,
    index: usize,
    agent: &Agent,
) -> Vec<Tile> {
    let tile = &tiles[index];
    let uphill = -tile.plane.normal().truncate().as_dvec2().normalize();
    let mut search = Search {
        tiles,
        bears,
        seams,
        start: index,
        uphill,
        step: agent.step,
        heights: Vec::new(),
        depths: Vec::new(),
        crossings: 0,
        found: Vec::new(),
    };
    search.follow(index, [f64::MIN, f64::MAX], None);
    let part = |[low, high]: Strip| {
        let mut polygon = tile.polygon.clone();
        let mut clip = |sign: f64, limit: f64| {
            let side = Plane::new(DVec3::from((uphill.perp() * sign, 0.0)), limit * sign);
            side.is_some_and(|side| polygon.clip(&Line::on_floor(&tile.plane, &side)))
        };
        (clip(-1.0, low) && clip(1.0, high)).then(|| tile.with(polygon))
    };
    let across = tile.polygon.corners().map(|corner| uphill.perp_dot(corner));
    let width = across.clone().fold(f64::MIN, f64::max) - across.fold(f64::MAX, f64::min);
    // A strip that only grazes a corner is no way across.
    let is_wide =
        |&[low, high]: &Strip| high - low - 2.0 * OVERLAP >= (width / 2.0).min(4.0 * SLACK);
    merged(search.found).into_iter().filter(is_wide).filter_map(part).collect()
}

/// The lines that run uphill between two distances from the origin.
type Strip = [f64; 2];

/// The union of `strips`, each a little wider, so that rounding leaves no slit between two.
fn merged(mut strips: Vec<Strip>) -> SmallVec<[Strip; 2]> {
    strips.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let mut merged: SmallVec<[Strip; 2]> = SmallVec::new();
    for [low, high] in strips.into_iter().map(|[low, high]| [low - OVERLAP, high + OVERLAP]) {
        match merged.last_mut() {
            Some(last) if low <= last[1] + 2.0 * SLACK => last[1] = last[1].max(high),
            _ => merged.push([low, high]),
        }
    }
    merged
}

/// A height at a seam, as it varies across the strip.
#[derive(Clone, Copy)]
struct Height {
    at_zero: f64,
    rate: f64,
}

/// The part of `strip` in which `high` is at most `margin` above `low`.
fn where_within(high: Height, low: Height, margin: f64, [from, to]: Strip) -> Option<Strip> {
    let (excess, rate) = (high.at_zero - low.at_zero - margin, high.rate - low.rate);
    match (excess + rate * from <= 0.0, excess + rate * to <= 0.0) {
        (true, true) => Some([from, to]),
        (true, false) => Some([from, -excess / rate]),
        (false, true) => Some([-excess / rate, to]),
        (false, false) => None,
    }
}

struct Search<'a> {
    tiles: &'a [Tile],
    /// For each tile, whether it is floor that a strip can end on.
    bears: &'a [bool],
    seams: &'a Seams,
    start: usize,
    uphill: DVec2,
    step: f64,
    /// On both sides of each seam that the strip has crossed.
    heights: Vec<Height>,
    /// How far uphill, in plan, each of those seams lies.
    depths: Vec<Height>,
    crossings: usize,
    found: Vec<Strip>,
}

impl Search<'_> {
    /// Follows `strip` out of `tile`: uphill until it has met the `upper` floor, then downhill.
    fn follow(&mut self, tile: usize, strip: Strip, upper: Option<Height>) {
        let (seams, before) = (self.seams, self.heights.len());
        for (seam, next) in seams.neighbours(tile) {
            if let Some(strip) = self.cross(seam, [tile, next], strip, upper.is_none()) {
                let last = self.heights[before + 1];
                match (self.bears[next], upper) {
                    (false, _) => self.follow(next, strip, upper),
                    (true, None) => self.follow(self.start, strip, Some(last)),
                    (true, Some(upper)) => self.arrive(strip, [upper, last]),
                }
            }
            self.heights.truncate(before);
            self.depths.truncate(before / 2);
        }
    }

    /// Notes the heights at a seam, and gives the part of `strip` that crosses it within a step.
    fn cross(&mut self, seam: usize, tiles: [usize; 2], strip: Strip, up: bool) -> Option<Strip> {
        let mut ends =
            [seam, self.seams.next(seam)].map(|seam| self.seams.all[seam].from.position());
        if !up {
            ends.reverse();
        }
        let [from, to] = ends.map(|end| self.uphill.perp_dot(end));
        let mut strip = [strip[0].max(from), strip[1].min(to)];
        if strip[0] >= strip[1] || self.crossings == MAX_CROSSINGS {
            return None;
        }
        self.crossings += 1;
        let note = |[a, b]: [f64; 2], known: &mut Vec<Height>, limit: f64, strip: Strip| {
            let rate = if to - from > SLACK / 64.0 { (b - a) / (to - from) } else { 0.0 };
            let (new, margin) = (Height { at_zero: a - rate * from, rate }, limit + SLACK / 64.0);
            let within = |strip, &other: &Height| {
                where_within(other, new, margin, where_within(new, other, margin, strip)?)
            };
            let strip = known.iter().try_fold(strip, within);
            known.push(new);
            strip
        };
        for tile in tiles {
            let heights = ends.map(|end| self.tiles[tile].plane.height_at(end));
            strip = note(heights, &mut self.heights, self.step, strip)?;
        }
        let depths = ends.map(|end| self.uphill.dot(end));
        note(depths, &mut self.depths, Tread::BEVEL_DEPTH * self.step, strip)
    }

    fn arrive(&mut self, strip: Strip, floors: [Height; 2]) {
        for floor in floors {
            let below = |strip, &height: &Height| where_within(height, floor, SLACK, strip);
            self.found.extend(self.heights.iter().try_fold(strip, below));
        }
    }
}
