//! The floor, as squares of a grid.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2, Vec2, Vec3};
use wayless_core::data::Data;
use wayless_geom::Groups;
use wayless_nav::Area;

use super::DIRECTIONS;
use crate::models::doors::door_over;
use crate::models::plots::{Cuts, Plots};

/// Half a hull's width, so no cell reaches into a wall, and none has floor on both sides of one.
const SIZE: f64 = 16.0;
const MOST_PLOTS: f64 = 524_288.0;
/// A cell whose floor comes no nearer than this to its middle is kept only to join others.
const OFF_CENTRE: f64 = 2.0;

/// The floor within one square that is joined there.
pub(super) struct Cell {
    pub square: IVec2,
    /// The origin on that floor that is nearest to the square's middle.
    pub position: Vec3,
    /// Its height, with stairs taken as a slope.
    pub height: f32,
    pub is_low: bool,
    /// For each of the directions, the cells that one walks into.
    pub next: [Vec<usize>; 4],
    off_centre: f64,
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
            let is_door =
                sector.area & Area::UNSAFE == Area::MOVER && door_over(data, index).is_some();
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
                next: Default::default(),
                off_centre: footing.spot.point.distance(middle),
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
        let (all, mut squares) = (without_fringes(all), BTreeMap::<_, Vec<usize>>::new());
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

/// Leaves out the cells that the floor only grazes, since a bot aims for any part of an area.
/// One stays if its neighbours are not joined nearby without it, or if it is at a dead end in a duct.
fn without_fringes(mut cells: Vec<Cell>) -> Vec<Cell> {
    let mut fringe: Vec<usize> =
        (0..cells.len()).filter(|&it| cells[it].off_centre > OFF_CENTRE).collect();
    fringe.sort_by(|&a, &b| cells[b].off_centre.total_cmp(&cells[a].off_centre));
    let mut is_kept = vec![true; cells.len()];
    for cell in fringe {
        let neighbours = |it: usize| {
            cells[it].next.iter().flatten().copied().filter(|&it| is_kept[it] && it != cell)
        };
        let (mut reached, mut done) = (Vec::from_iter(neighbours(cell).take(1)), 0);
        while done < reached.len() && done < 32 {
            let new: Vec<usize> =
                neighbours(reached[done]).filter(|it| !reached.contains(it)).collect();
            reached.extend(new);
            done += 1;
        }
        let is_beside_floor = reached.iter().any(|&it| {
            cells[it].off_centre <= OFF_CENTRE
                && (cells[it].square - cells[cell].square).abs().max_element() <= 1
        });
        is_kept[cell] = !is_beside_floor || neighbours(cell).any(|it| !reached.contains(&it));
    }
    let kept: Vec<usize> = (0..cells.len()).filter(|&it| is_kept[it]).collect();
    for next in cells.iter_mut().flat_map(|cell| &mut cell.next) {
        next.retain_mut(|cell| kept.binary_search(cell).map(|new| *cell = new).is_ok());
    }
    cells.into_iter().zip(is_kept).filter_map(|(cell, is_kept)| is_kept.then_some(cell)).collect()
}
