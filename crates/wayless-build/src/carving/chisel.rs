//! The cuts that turn a plate into floor.

use glam::{IVec3, Vec3};
use wayless_geom::plan::{Line, Polygon};
use wayless_geom::{Aabb, Placement, grid};
use wayless_nav::Area;

use super::Carver;

use super::clearance::Clearance;
use super::gauge::FLAT;
use super::plates::{Deck, Plates};
use super::shadow::Shadow;
use super::sift::{Cell, Reach};
use super::walls::{Risers, Walls};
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
    clearance: Clearance,
    risers: Risers,

    pub(super) cells: Vec<Polygon>,
    pub(super) carved: Carved,
}

impl<'a> Chisel<'a> {
    pub(super) fn new(carver: &'a Carver<'a>) -> Self {
        Self {
            carver,
            clearance: Clearance::default(),
            risers: Risers::default(),

            cells: Vec::new(),
            carved: Carved::default(),
        }
    }

    /// Takes from the cells what `plates` cover.
    pub(super) fn uncover(&mut self, deck: &Deck, plates: &Plates, cover: Cover) {
        let gauge = &self.carver.gauge;
        let low = cover.from;
        let reach = Reach { radius: 0.0, heights: [low - FLAT, gauge.reach + FLAT] };
        let mut cut = |index: usize, cell: &Cell, rest: &mut Vec<Polygon>| {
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
        self.clearance.sieve.sift(&mut self.cells, (deck, &plates.bvh, reach), &mut cut);
    }

    /// Takes from the cells all that is within the radius of what the lowest hull would meet.
    pub(super) fn clear_of_walls(&mut self, deck: &Deck) {
        let (carver, gauge, lean) = (self.carver, &self.carver.gauge, self.lean(deck));
        let heights = [(gauge.step - lean).max(2.0 * FLAT), gauge.headroom + lean];
        let (walls, reach) = (
            Walls { carver, deck, heights, risers: &mut self.risers },
            Reach { radius: gauge.radius, heights },
        );
        self.clearance.clear(
            &mut self.cells,
            (deck, carver.triangles.soup.bvh(), reach),
            walls,
            |_, _| (),
        );
    }

    /// Takes from the cells all that is within the radius of a brink.
    pub(super) fn clear_of_brinks(&mut self, deck: &Deck) {
        let Carver { gauge, rims, agent, .. } = self.carver;
        let reach = Reach { radius: gauge.radius, heights: [-gauge.reach, gauge.reach] };
        let brinks = |brink: usize| {
            let mut shadow = Shadow::new(rims.brinks[brink]);
            shadow.keep_between(deck, reach.heights).then_some(shadow)
        };
        self.clearance.clear(&mut self.cells, (deck, &rims.bvh, reach), brinks, |lost, brink| {
            let origin = grid::position(agent.origin_from(0.0));
            // From below, the edge of a table is a wall.
            if brink.corners().iter().any(|&end| deck.rise_to(end) < gauge.step) {
                self.carved.verges.add(lost.corners().map(|corner| deck.lift(corner) + origin));
            }
        });
    }

    /// Notes the joints of a deck that the cells reach.
    pub(super) fn note_joints(&mut self, index: u32) {
        let Carver { gauge, rims, plates, .. } = self.carver;
        let deck = &plates.decks[index as usize];
        for polygon in &self.cells {
            let bounds = Aabb::around(polygon.corners().map(|corner| deck.lift(corner)));
            rims.joint_bvh.touching(&bounds.grown(Vec3::Z * gauge.rough as f32), |joint| {
                let edge = &rims.joints[joint];
                if edge.deck == index
                    && Shadow::new(edge.ends())
                        .is_within(FLAT, &Cell::new(polygon, bounds, &mut Vec::new()))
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
            let mut cut = |triangle: usize, cell: &Cell, rest: &mut Vec<Polygon>| {
                let mut shadow = Shadow::new(soup.corners(triangle));
                let is_near = shadow.keep_between(deck, heights) && shadow.is_within(radius, cell);
                if is_near {
                    tiles.extend(shadow.cut(radius, cell, rest).map(|it| carver.tile(it, &low)));
                }
                is_near
            };
            self.clearance.sieve.sift(
                &mut self.cells,
                (deck, soup.bvh(), Reach { radius, heights }),
                &mut cut,
            );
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
