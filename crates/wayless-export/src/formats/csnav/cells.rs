//! The floor, as squares of a grid.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2, Vec2, Vec3};
use wayless_core::data::Data;
use wayless_geom::Groups;
use wayless_nav::{Area, TraversalKind};
use wayless_world::Stance;

use super::DIRECTIONS;
use super::trimming::trimmed;
use crate::models::doors::{door_over, gives_way};
use crate::models::perils::Perils;
use crate::models::plots::{Cuts, Plots};

/// Half a hull's width, so no cell reaches into a wall, and none has floor on both sides of one.
const SIZE: f64 = 16.0;
const MOST_PLOTS: f64 = 524_288.0;
/// A cell overhangs if a hull that moved this far from it would fall.
const OVERHANG: f32 = 20.0;
const BY_A_LADDER: f32 = 64.0;

/// The floor within one square that is joined there.
pub(super) struct Cell {
    pub square: IVec2,
    /// The origin on that floor that is nearest to the square's middle.
    pub position: Vec3,
    /// Its height, with stairs taken as a slope.
    pub height: f32,
    pub is_low: bool,
    pub is_by_a_ladder: bool,
    /// For each of the directions, the cells that one walks into.
    pub next: [Vec<usize>; 4],
    /// How far the floor stays from the square's middle.
    pub off_centre: f64,
    /// From the nearest of the [`Perils`].
    pub clearance: f32,
    /// Whether its middle has hardly any ground under it.
    pub overhangs: bool,
}

pub(super) struct Cells {
    pub size: f32,
    /// Row by row.
    pub all: Vec<Cell>,
    squares: BTreeMap<[i32; 2], Vec<usize>>,
}

impl Cells {
    pub fn new(data: &Data) -> Self {
        let is_wanted = |index: u32| {
            let sector = &data.floor.sectors[index as usize];
            let is_door = sector.area & Area::UNSAFE == Area::MOVER
                && door_over(data, index).is_some_and(|it| gives_way(data, it));
            is_door || sector.reachable != 0 && !sector.area.intersects(Area::UNSAFE)
        };
        let size = Plots::size_for(data, SIZE, MOST_PLOTS, is_wanted);
        let plots = Plots::new(data, Cuts::Grid(size), is_wanted);
        let squares: Vec<IVec2> =
            plots.all.iter().map(|it| (it.centre() / size).round().as_ivec2()).collect();
        let (mut groups, mut crossings) = (Groups::new(squares.len()), Vec::new());
        for plot in 0..squares.len() {
            for other in plots.gates(plot).into_iter().map(|gate| gate.plot) {
                match DIRECTIONS.iter().position(|&it| it == squares[other] - squares[plot]) {
                    Some(direction) => crossings.push((plot, direction, other)),
                    None if squares[other] == squares[plot] => {
                        groups.join([plot as u32, other as u32])
                    }
                    None => {}
                }
            }
        }
        let climbs = data.traversals.iter().filter(|it| it.kind == TraversalKind::Ladder);
        let ladders = Vec::from_iter(climbs.flat_map(|it| [it.from.position, it.to.position]));
        let perils = Perils::new(data);
        let mut cells: BTreeMap<(i32, i32, u32), Cell> = BTreeMap::new();
        let mut key = |plot: usize| (squares[plot].y, squares[plot].x, groups.of(plot as u32));
        for (index, plot) in plots.all.iter().enumerate() {
            let middle: DVec2 = squares[index].as_dvec2() * size;
            let (footing, sector) =
                (plot.footing(data, middle), &data.floor.sectors[plot.sector as usize]);
            // Carried on to the middle, a steep sliver's plane would be far from any floor.
            let ramp = sector.plane_at(footing.spot.point.as_vec2()) + sector.bumps / 2.0;
            let cell = Cell {
                square: squares[index],
                position: footing.position(),
                height: if sector.slope == Vec2::ZERO { footing.height } else { ramp },
                is_low: sector.area.contains(Area::CROUCH),
                is_by_a_ladder: ladders
                    .iter()
                    .any(|it| (*it - footing.position()).abs().max_element() < BY_A_LADDER),
                next: Default::default(),
                off_centre: footing.spot.point.distance(middle),
                clearance: perils.distance(footing.position()),
                overhangs: overhangs(data, footing.position(), sector.slope),
            };
            if cells.get(&key(index)).is_none_or(|known| cell.off_centre < known.off_centre) {
                cells.insert(key(index), cell);
            }
        }
        let (keys, mut all): (Vec<_>, Vec<Cell>) = cells.into_iter().unzip();
        for (plot, direction, other) in crossings {
            let [from, to] = [plot, other].map(|it| keys.partition_point(|known| *known < key(it)));
            if !all[from].next[direction].contains(&to) {
                all[from].next[direction].push(to);
            }
        }
        let (all, mut squares) = (trimmed(all), BTreeMap::<_, Vec<usize>>::new());
        for (index, cell) in all.iter().enumerate() {
            squares.entry(cell.square.into()).or_default().push(index);
        }
        Self { size: size as f32, all, squares }
    }

    pub fn in_square(&self, square: IVec2) -> &[usize] {
        self.squares.get(&square.to_array()).map_or(&[], |cells| cells)
    }

    /// The cell nearest to an origin on the floor, if one is near.
    pub fn at(&self, position: Vec3) -> Option<usize> {
        let square = (position.truncate() / self.size).round().as_ivec2();
        let around =
            [IVec2::ZERO].into_iter().chain(DIRECTIONS).flat_map(|it| self.in_square(square + it));
        let near =
            around.copied().filter(|&it| (self.all[it].position.z - position.z).abs() < 20.0);
        near.min_by_key(|&it| self.all[it].position.distance(position).to_bits())
    }
}

fn overhangs(data: &Data, position: Vec3, slope: Vec2) -> bool {
    let (solids, step) =
        (data.scene.solids(Stance::Crouched), data.header.profile.step_height as f32);
    DIRECTIONS.iter().any(|way| {
        let over = position + Vec3::Z;
        let beside = solids.trace(over, over + (way.as_vec2() * OVERHANG).extend(0.0), 0.0).end;
        solids
            .trace(beside, beside - Vec3::Z * (step + 2.0 + slope.length() * OVERHANG), 0.0)
            .fraction
            == 1.0
    })
}
