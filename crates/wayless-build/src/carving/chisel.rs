//! The cuts that turn a plate into floor.

use glam::{DVec3, IVec3, Vec3Swizzles};
use wayless_geom::plan::{Line, Polygon};
use wayless_geom::{Aabb, Placement, grid};
use wayless_nav::Area;

use super::Carver;
use super::brinks::brinks;
use super::gauge::FLAT;
use super::plates::{Deck, Plates};
use super::shadow::Shadow;
use super::sift::{Cell, Reach, Sieve};
use crate::floor::Tile;
use crate::patch::farthest_apart;

/// What carving has left.
#[derive(Default)]
pub(super) struct Carved {
    pub(super) tiles: Vec<Tile>,
    /// Floor that is too near a brink. A tile's edge that meets it is a ledge.
    pub(super) verges: Vec<Tile>,
    /// The loose edges that floor may go on from, and that are near a tile.
    pub(super) seams: Vec<u32>,
}

/// Which floors take a piece of floor over, where they overlap it in plan.
#[derive(Clone, Copy)]
pub(super) enum Cover {
    /// Those above it and, in the same plane, those of the decks before this one.
    Above(u32),
    /// Those of the decks before this one that are as little as a step below it.
    Near(u32),
}

pub(super) struct Chisel<'a> {
    carver: &'a Carver<'a>,
    sieve: Sieve,
    pub(super) cells: Vec<Polygon>,
    pub(super) carved: Carved,
}

impl<'a> Chisel<'a> {
    pub(super) fn new(carver: &'a Carver<'a>) -> Self {
        Self { carver, sieve: Sieve::default(), cells: Vec::new(), carved: Carved::default() }
    }

    /// Takes from the cells what `plates` cover.
    pub(super) fn uncover(&mut self, deck: &Deck, plates: &Plates, cover: Cover) {
        let gauge = &self.carver.gauge;
        let low = if matches!(cover, Cover::Above(_)) { 0.0 } else { -gauge.step };
        let reach = Reach { radius: 0.0, heights: [low - FLAT, gauge.reach + FLAT] };
        let cut = |index: usize, cell: &Cell, rest: &mut Vec<Polygon>| {
            let plate = &plates.all[index];
            let (is_rival, wins_ties) = match cover {
                Cover::Above(own) => (plate.deck != own, plate.deck < own),
                Cover::Near(own) => (plate.deck < own, true),
            };
            let is_apart = |line: &Line| cell.polygon.placement(line) == Placement::Front;
            let is_beside = |ticks| edges(ticks).any(|line| is_apart(&line));
            if !is_rival || plates.ticks(plate).is_some_and(is_beside) {
                return false;
            }
            let under = |rise: f64| {
                let lowered = IVec3::NEG_Z * (rise * grid::TICKS) as i32;
                Line::on_floor(&deck.plane, &plates.deck(plate).plane.translated(lowered))
            };
            let (limits, other) = ([under(low), under(gauge.reach).reversed()], plates.polygon(plate));
            let is_clear = |(line, _): (&Line, _)| other.placement(line) == Placement::Front;
            if limits.iter().any(is_apart)
                || limits[0].is_everywhere() && !wins_ties
                || cell.polygon.edges().any(is_clear)
            {
                return false;
            }
            let mut hole = cell.polygon.clone();
            let is_met = other.edges().map(|(line, _)| line).chain(&limits).all(|it| hole.clip(it));
            if is_met {
                cell.polygon.clone().carve(&hole, |piece| rest.push(piece));
            }
            is_met
        };
        self.sieve.sift(&mut self.cells, (deck, &plates.bvh, reach), cut);
    }

    /// Takes from the cells all that is within the radius of what the lowest hull would meet.
    pub(super) fn clear_of_walls(&mut self, deck: &Deck) {
        let Carver { gauge, triangles, plates, .. } = self.carver;
        let (soup, radius, lean) = (&triangles.soup, gauge.radius, self.lean(deck));
        let heights @ [shin, head] = [(gauge.step - lean).max(2.0 * FLAT), gauge.headroom + lean];
        let cut = |triangle: usize, cell: &Cell, rest: &mut Vec<Polygon>| {
            let corners = soup.corners(triangle);
            let top = corners.into_iter().map(|it| deck.rise_to(it)).fold(f64::MIN, f64::max);
            let low = if gauge.is_floor(corners) { gauge.reach } else { shin };
            let mut shadow = Shadow::new(corners);
            if top <= low || !between(&mut shadow, deck, [low, head]) || !shadow.is_within(radius, cell) {
                return false;
            }
            // What one steps on to, from floor on its one side to floor on the other, is a riser.
            if top <= gauge.reach {
                let ends = farthest_apart(shadow.corners().iter().map(|it| it.with_z(0.0)));
                let ends @ [from, to] = ends.map(|end| deck.lift(end.xy()) + DVec3::Z * top);
                let (along, length) = (to - from).xy().normalize_and_length();
                if length > FLAT {
                    let back = brinks([to, from], plates, gauge).into_iter();
                    let back = back.map(|[start, end]| [1.0 - end, 1.0 - start]);
                    let walls = brinks(ends, plates, gauge).into_iter().chain(back);
                    let part = |[start, end]: [f64; 2]| {
                        let share = |at: DVec3| along.dot((at - from).xy()) / length;
                        let mut part = shadow.clone();
                        (part.clip(|at| start - share(at)) && part.clip(|at| share(at) - end)).then_some(part)
                    };
                    return cut_all(walls.filter_map(part), radius, cell, rest, |_| ());
                }
            }
            shadow.cut(radius, cell, rest);
            true
        };
        self.sieve.sift(&mut self.cells, (deck, soup.bvh(), Reach { radius, heights }), cut);
    }

    /// Takes from the cells all that is within the radius of a brink.
    pub(super) fn clear_of_brinks(&mut self, deck: &Deck) {
        let (Carver { gauge, plates, loose, loose_bvh, .. }, carver) = (self.carver, self.carver);
        let (radius, heights) = (gauge.radius, [-gauge.reach, gauge.reach]);
        let (Carved { verges, seams, .. }, first) = (&mut self.carved, 0);
        let first = first + seams.len();
        let cut = |index: usize, cell: &Cell, rest: &mut Vec<Polygon>| {
            let (edge, ends @ [from, to]) = (&loose[index], loose[index].ends());
            let near = |ends: [DVec3; 2]| {
                let mut shadow = Shadow::new(ends);
                between(&mut shadow, deck, heights).then_some(shadow)
            };
            if !near(ends).is_some_and(|shadow| shadow.is_within(radius, cell)) {
                return false;
            }
            let brinks = edge.brinks(plates, gauge);
            if brinks[..] != [[0.0, 1.0]] {
                seams.push(index as u32);
            }
            let shadows = brinks.iter().filter_map(|shares| near(shares.map(|it| from.lerp(to, it))));
            cut_all(shadows, radius, cell, rest, |verge| verges.push(carver.tile(verge, deck)))
        };
        self.sieve.sift(&mut self.cells, (deck, loose_bvh, Reach { radius, heights }), cut);
        if self.cells.is_empty() {
            self.carved.seams.truncate(first);
        }
    }

    /// Makes tiles of the cells, cut where the agent must crouch and where an area begins.
    pub(super) fn keep(&mut self, deck: &Deck) {
        let (carver, first) = (self.carver, self.carved.tiles.len());
        let (gauge, soup, lean) = (&carver.gauge, &carver.triangles.soup, self.lean(deck));
        let tiles = &mut self.carved.tiles;
        if let Some(room) = gauge.standing_room {
            let (radius, heights) = (gauge.radius, [gauge.headroom + lean, room + lean]);
            let low = Deck { area: deck.area | Area::CROUCH, ..*deck };
            let cut = |triangle: usize, cell: &Cell, rest: &mut Vec<Polygon>| {
                let mut shadow = Shadow::new(soup.corners(triangle));
                let shadow = between(&mut shadow, deck, heights).then_some(shadow);
                cut_all(shadow.into_iter(), radius, cell, rest, |it| tiles.push(carver.tile(it, &low)))
            };
            self.sieve.sift(&mut self.cells, (deck, soup.bvh(), Reach { radius, heights }), cut);
        }
        tiles.extend(self.cells.drain(..).map(|cell| carver.tile(cell, deck)));
        for regions in carver.regions.iter().filter(|regions| regions.len() > 0) {
            let bounds: Aabb = tiles[first..].iter().map(Tile::bounds).collect();
            regions.bvh.touching(&bounds, |piece| {
                let area = Area::from_bits_retain(regions.piece(piece).label);
                (first..tiles.len()).for_each(|tile| mark(tiles, tile, regions.planes(piece), area));
            });
        }
    }

    /// How much farther than on level floor the ends of a capsule reach, measured upwards from a slope.
    fn lean(&self, deck: &Deck) -> f64 {
        self.carver.gauge.radius * ((1.0 + deck.slope.length_squared()).sqrt() - 1.0)
    }
}

fn edges(ring: impl Iterator<Item = glam::IVec2> + Clone) -> impl Iterator<Item = Line> {
    ring.clone().zip(ring.cycle().skip(1)).map(|(from, to)| Line::through(from, to))
}

/// Keeps what lies between two heights over `deck`, and says whether any does.
#[inline]
fn between(shadow: &mut Shadow, deck: &Deck, [low, high]: [f64; 2]) -> bool {
    shadow.clip(|at| low - deck.rise_to(at)) && shadow.clip(|at| deck.rise_to(at) - high)
}

/// Cuts by each of `shadows` that is near, and says whether any was. `lost` gets what they take.
fn cut_all(
    shadows: impl Iterator<Item = Shadow>,
    radius: f64,
    cell: &Cell,
    rest: &mut Vec<Polygon>,
    mut lost: impl FnMut(Polygon),
) -> bool {
    let mut is_cut = false;
    for shadow in shadows.filter(|shadow| shadow.is_within(radius, cell)) {
        if !std::mem::replace(&mut is_cut, true) {
            shadow.cut(radius, cell, rest).map(&mut lost);
            continue;
        }
        for piece in std::mem::take(rest).into_iter().map(Cell::alone) {
            match shadow.is_within(radius, &piece) {
                true => _ = shadow.cut(radius, &piece, rest).map(&mut lost),
                false => rest.push(piece.polygon),
            }
        }
    }
    is_cut
}

/// Adds `area` to all of a tile that lies behind `planes`.
fn mark(tiles: &mut Vec<Tile>, index: usize, planes: &[wayless_geom::Plane], area: Area) {
    let (whole, mut inner) = (tiles[index].clone(), tiles[index].polygon.clone());
    let is_behind = |plane| inner.clip(&Line::on_floor(&whole.plane, plane));
    if !whole.area.contains(area) && planes.iter().all(is_behind) {
        whole.polygon.clone().carve(&inner, |rest| tiles.push(whole.with(rest)));
        tiles[index].polygon = inner;
        tiles[index].area |= area;
    }
}
