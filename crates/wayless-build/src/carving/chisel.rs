//! The cuts that turn a plate into floor.

use glam::{IVec3, Vec3};
use wayless_geom::plan::{Line, Polygon};
use wayless_geom::{Aabb, Bvh, Placement, grid};
use wayless_nav::Area;

use super::Carver;

use super::gauge::FLAT;
use super::plates::{Deck, Plates};
use super::risers::Risers;
use super::shadow::{Shadow, cut_along, is_behind};
use super::sift::{Cell, Reach, Sieve};
use crate::floor::{Tile, Verges};

/// What carving has left.
#[derive(Default)]
pub(super) struct Carved {
    pub(super) tiles: Vec<(Polygon, Deck)>,
    pub(super) verges: Verges,
    /// Those of the joints that a tile reaches.
    pub(super) joints: Vec<u32>,
}

/// Which floors take a piece of floor over, where they overlap it in plan.
#[derive(Clone, Copy)]
pub(super) struct Cover {
    /// Those that are at least this far over it, and within reach.
    pub(super) from: f64,
    /// Of floors that are level with it, only those of the decks before this one.
    pub(super) rank: u32,
    /// Whether that holds at every height.
    pub(super) only_by_rank: bool,
}

pub(super) struct Chisel<'a> {
    carver: &'a Carver<'a>,
    sieve: Sieve,
    risers: Risers,
    /// The shadows whose round ends are still to be cut.
    later: Vec<Shadow>,
    pub(super) cells: Vec<Polygon>,
    pub(super) carved: Carved,
}

impl<'a> Chisel<'a> {
    pub(super) fn new(carver: &'a Carver<'a>) -> Self {
        Self {
            carver,
            sieve: Sieve::default(),
            risers: Risers::default(),
            later: Vec::new(),
            cells: Vec::new(),
            carved: Carved::default(),
        }
    }

    /// Takes from the cells what `plates` cover.
    pub(super) fn uncover(&mut self, deck: &Deck, plates: &Plates, cover: Cover) {
        let gauge = &self.carver.gauge;
        let low = cover.from;
        let reach = Reach { radius: 0.0, heights: [low - FLAT, gauge.reach + FLAT] };
        let cut = |index: usize, cell: &Cell, rest: &mut Vec<Polygon>| {
            let plate = &plates.all[index];
            let wins_ties = plate.deck < cover.rank;
            let is_rival = wins_ties || plate.deck != cover.rank && !cover.only_by_rank;
            let is_apart = |line: &Line| cell.polygon.placement(line) == Placement::Front;
            let is_beside = |ticks| edges(ticks).any(|line| is_apart(&line));
            if !is_rival || plates.ticks(plate).is_some_and(is_beside) {
                return false;
            }
            let under = |rise: f64| {
                let lowered = IVec3::NEG_Z * (rise * grid::TICKS) as i32;
                Line::on_floor(&deck.plane, &plates.deck(plate).plane.translated(lowered))
            };
            let (limits, other) =
                ([under(low), under(gauge.reach).reversed()], plates.polygon(plate));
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
        let Carver { gauge, triangles, .. } = self.carver;
        let (carver, soup, lean) = (self.carver, &triangles.soup, self.lean(deck));
        let heights @ [shin, head] = [(gauge.step - lean).max(2.0 * FLAT), gauge.headroom + lean];
        let mut risers = std::mem::take(&mut self.risers);
        let shadows = |triangle: usize, cell: &Cell, shadows: &mut Vec<Shadow>| {
            let corners @ [a, b, c] = soup.corners(triangle);
            let top = deck.rise_to(a).max(deck.rise_to(b)).max(deck.rise_to(c));
            let is_low = top <= gauge.reach;
            let low = if top > shin && gauge.is_floor(corners) { gauge.reach } else { shin };
            let mut shadow = Shadow::new(corners);
            if top <= low
                || !shadow.keep_between(deck, [low, head])
                || !shadow.is_within(gauge.radius, cell)
            {
                return;
            }
            match is_low {
                true => risers.add_walls(triangle, shadow, carver, shadows),
                false => shadows.push(shadow),
            }
        };
        self.clear_of((deck, soup.bvh(), heights), shadows, |_| ());
        self.risers = risers;
    }

    /// Takes from the cells all that is within the radius of a brink.
    pub(super) fn clear_of_brinks(&mut self, deck: &Deck) {
        let Carver { gauge, rims, .. } = self.carver;
        let (heights, mut verges) =
            ([-gauge.reach, gauge.reach], std::mem::take(&mut self.carved.verges));
        let shadows = |brink: usize, cell: &Cell, shadows: &mut Vec<Shadow>| {
            let mut shadow = Shadow::new(rims.brinks[brink]);
            if shadow.keep_between(deck, heights) && shadow.is_within(gauge.radius, cell) {
                shadows.push(shadow);
            }
        };
        let origin = grid::position(self.carver.agent.origin_from(0.0));
        self.clear_of((deck, &rims.bvh, heights), shadows, |lost| {
            verges.add(lost.corners().map(|corner| deck.lift(corner) + origin));
        });
        self.carved.verges = verges;
    }

    /// `shadows` gives those of an item that are near a cell. `lost` gets what they take, unless no
    /// floor can be left beside it.
    fn clear_of(
        &mut self,
        (deck, bvh, heights): (&Deck, &Bvh, [f64; 2]),
        mut shadows: impl FnMut(usize, &Cell, &mut Vec<Shadow>),
        mut lost: impl FnMut(Polygon),
    ) {
        let (radius, later) = (self.carver.gauge.radius, &mut self.later);
        let swallows = |shadow: &Shadow, cell: &Cell| {
            shadow.swallows(radius, cell.corners.iter().map(|it| it.0))
        };
        later.clear();
        self.sieve.sift(
            &mut self.cells,
            (deck, bvh, Reach { radius, heights }),
            |item, cell, rest| {
                let first = later.len();
                shadows(item, cell, later);
                let Some(shadow) = later[first..].last() else { return false };
                if swallows(shadow, cell) {
                    later.truncate(first);
                    return true;
                }
                match shadow.flanks(radius) {
                    Some(flanks) => {
                        is_behind(&flanks, cell) && {
                            cut_along(&flanks, cell, rest).map(&mut lost);
                            true
                        }
                    }
                    None => {
                        shadow.cut(radius, cell, rest).map(&mut lost);
                        later.pop();
                        true
                    }
                }
            },
        );
        if later.is_empty() || self.cells.is_empty() {
            return;
        }
        let boxes = later.iter().map(|shadow| Aabb::around(shadow.corners().iter().copied()));
        let bvh = Bvh::quick(&Vec::from_iter(boxes));
        self.sieve.sift(
            &mut self.cells,
            (deck, &bvh, Reach { radius, heights }),
            |item, cell, rest| {
                let is_near = later[item].is_within(radius, cell);
                if is_near && !swallows(&later[item], cell) {
                    later[item].cut(radius, cell, rest).map(&mut lost);
                }
                is_near
            },
        );
    }

    /// Notes the joints of a deck that the cells reach.
    pub(super) fn note_joints(&mut self, index: u32) {
        let Carver { gauge, rims, plates, .. } = self.carver;
        let deck = &plates.decks[index as usize];
        for polygon in &self.cells {
            let (bounds, mut cell) =
                (Aabb::around(polygon.corners().map(|corner| deck.lift(corner))), None);
            rims.joint_bvh.touching(&bounds.grown(Vec3::Z * gauge.rough as f32), |joint| {
                let edge = &rims.joints[joint];
                if edge.deck == index
                    && Shadow::new(edge.ends())
                        .is_within(FLAT, cell.get_or_insert_with(|| Cell::alone(polygon.clone())))
                {
                    self.carved.joints.push(joint as u32);
                }
            });
        }
    }

    /// Keeps the cells as tiles.
    pub(super) fn keep(&mut self, deck: &Deck) {
        self.carved.tiles.extend(self.cells.drain(..).map(|cell| (cell, *deck)));
    }

    /// Adds a tile to `tiles`, cut where the agent must crouch and where an area begins.
    pub(super) fn finish(&mut self, polygon: Polygon, deck: &Deck, tiles: &mut Vec<Tile>) {
        let (carver, first) = (self.carver, tiles.len());
        let (gauge, soup, lean) = (&carver.gauge, &carver.triangles.soup, self.lean(deck));
        self.cells.push(polygon);
        if let Some(room) = gauge.standing_room {
            let (radius, heights) = (gauge.radius, [gauge.headroom + lean, room + lean]);
            let low = Deck { area: deck.area | Area::CROUCH, ..*deck };
            let cut = |triangle: usize, cell: &Cell, rest: &mut Vec<Polygon>| {
                let mut shadow = Shadow::new(soup.corners(triangle));
                let is_near = shadow.keep_between(deck, heights) && shadow.is_within(radius, cell);
                if is_near {
                    tiles.extend(shadow.cut(radius, cell, rest).map(|it| carver.tile(it, &low)));
                }
                is_near
            };
            self.sieve.sift(&mut self.cells, (deck, soup.bvh(), Reach { radius, heights }), cut);
        }
        tiles.extend(self.cells.drain(..).map(|cell| carver.tile(cell, deck)));
        for regions in carver.regions.iter().filter(|regions| regions.len() > 0) {
            let bounds: Aabb = tiles[first..].iter().map(Tile::bounds).collect();
            regions.bvh.touching(&bounds, |piece| {
                let area = Area::from_bits_retain(regions.piece(piece).label);
                (first..tiles.len())
                    .for_each(|tile| mark(tiles, tile, regions.planes(piece), area));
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
