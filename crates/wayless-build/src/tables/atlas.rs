//! Charts the space just over the floor that a player can reach.
//!
//! A storey of a column is halved until what is in each part fits in one chart.

use bytemuck::Zeroable;
use glam::{UVec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};
use rayon::prelude::*;
use smallvec::SmallVec;
use wayless_geom::Aabb;
use wayless_nav::data::{
    Atlas, AtlasGrid, CELLS, Chart, Column, Data, LANES, Link, Planes, Run, SHAPES, TOLERANCE,
    UNCHARTED,
};
use wayless_world::Stance;

/// The side of a column, unless there would be too many of them.
const SIDE: f32 = 128.0;
const MOST_COLUMNS: u32 = 1 << 13;
/// A level whose charts would take more bytes than this gets none.
const BUDGET: usize = 8 << 20;
/// The most planes of one solid that a chart holds.
const MOST_ROWS: usize = 8;
/// A chart's box is grown by this, which is more than rounding moves a point or a plane.
const MARGIN: f32 = 1.0 / 16.0;

/// A convex shape, with those of its planes that cut the box in hand.
struct Shape {
    id: u32,
    bounds: Aabb,
    planes: SmallVec<[Vec4; 8]>,
}

/// What is in a box.
struct Contents {
    bounds: Aabb,
    sectors: Vec<Shape>,
    volumes: Vec<Shape>,
    solids: Vec<Shape>,
}

/// A part of a storey, by its first cell and the one beyond its last, with its chart and bumps.
type Sheet = ([UVec2; 2], Chart, Vec<Planes>);

pub(super) fn atlas(data: &Data) -> Atlas {
    let floor = &data.floor;
    let reached =
        floor.links.iter().filter(|link| floor.sectors[link.left as usize].reachable != 0);
    let span: Aabb = reached.map(|link| Aabb::from(link.from.extend(0.0))).collect();
    let counts = [floor.sectors.len(), data.space(Stance::Standing).volumes.end as usize];
    if span.min.x > span.max.x || counts.iter().any(|&count| count >= UNCHARTED.into()) {
        return Atlas::default();
    }
    let grid = grid_over(span);
    let columns: Vec<_> = (0..grid.size.element_product())
        .into_par_iter()
        .with_max_len(16)
        .map(|index| column(data, &grid, UVec2::new(index % grid.size.x, index / grid.size.x)))
        .collect();
    // All the columns that have no floor share the first storey.
    let mut atlas = Atlas { grid, storeys: vec![[UNCHARTED; CELLS * CELLS]], ..Atlas::default() };
    columns.into_iter().for_each(|storeys| bind(&mut atlas, storeys));
    let bytes = size_of_val(&*atlas.charts) + size_of_val(&*atlas.bumps);
    if bytes <= BUDGET { atlas } else { Atlas::default() }
}

fn grid_over(span: Aabb) -> AtlasGrid {
    let mut side = SIDE;
    loop {
        let origin = (span.min.xy() / side).floor() * side;
        let size = ((span.max.xy() - origin) / side).as_uvec2() + 1;
        if size.element_product() <= MOST_COLUMNS {
            return AtlasGrid { origin, scale: CELLS as f32 / side, size };
        }
        side *= 2.0;
    }
}

/// Adds a column, whose storeys each come with the height at which they begin.
fn bind(atlas: &mut Atlas, storeys: Vec<(f32, Vec<Sheet>)>) {
    let first_storey = if storeys.is_empty() { 0 } else { atlas.storeys.len() as u32 };
    let splits = std::array::from_fn(|at| storeys.get(at + 1).map_or(f32::MAX, |storey| storey.0));
    atlas.columns.push(Column { splits, first_storey });
    for (_, sheets) in storeys {
        let mut cells = [UNCHARTED; CELLS * CELLS];
        for ([low, high], chart, bumps) in sheets {
            for row in cells.chunks_mut(CELLS).take(high.y as usize).skip(low.y as usize) {
                row[low.x as usize..high.x as usize].fill(atlas.charts.len() as u16);
            }
            atlas.charts.push(Chart { bumps: Run::append(&mut atlas.bumps, bumps), ..chart });
        }
        atlas.storeys.push(cells);
    }
}

fn column(data: &Data, grid: &AtlasGrid, at: UVec2) -> Vec<(f32, Vec<Sheet>)> {
    let surveyor = Surveyor { data, grid, first: at * CELLS as u32 };
    let all = [UVec2::ZERO, UVec2::splat(CELLS as u32)];
    let (shaft, mut sectors) = (surveyor.shaft(all), Vec::new());
    data.floor.bvh.touching(&shaft, |id| {
        let reached = (data.floor.sectors[id].reachable != 0).then(|| sector(data, id as u32));
        sectors.extend(reached.and_then(|sector| sector.within(&shaft, 0.0)));
    });
    let mut sectors: Vec<_> =
        sectors.into_iter().map(|it| (surveyor.over(&it, &shaft), it)).collect();
    sectors.sort_by(|a, b| a.0.min.z.total_cmp(&b.0.min.z).then(a.1.id.cmp(&b.1.id)));
    let mut storeys: Vec<(Aabb, Vec<Shape>)> = Vec::new();
    for (bounds, sector) in sectors {
        let is_full = storeys.len() == 8;
        match storeys.last_mut().filter(|(below, _)| is_full || bounds.min.z <= below.max.z) {
            Some((below, sectors)) => {
                below.max = below.max.max(bounds.max);
                sectors.push(sector);
            }
            None => storeys.push((bounds, vec![sector])),
        }
    }
    let charted = |(bounds, sectors): (Aabb, _)| {
        let mut sheets = Vec::new();
        surveyor.chart(all, &surveyor.contents(bounds, sectors), &mut sheets);
        (bounds.min.z, sheets)
    };
    storeys.into_iter().map(charted).collect()
}

fn sector(data: &Data, id: u32) -> Shape {
    let (sector, links) = (&data.floor.sectors[id as usize], data.floor.links_of(id));
    let side = |link: &Link| {
        let outward = (link.from - link.to).perp().normalize_or_zero();
        outward.extend(0.0).extend(outward.dot(link.from))
    };
    let corners = links.iter().map(|link| Aabb::from(link.from.extend(sector.plane_at(link.from))));
    Shape { id, bounds: corners.collect(), planes: links.iter().map(side).collect() }
}

/// Charts one column.
struct Surveyor<'a> {
    data: &'a Data,
    grid: &'a AtlasGrid,
    /// Its first cell.
    first: UVec2,
}

impl Surveyor<'_> {
    /// The box round some cells, at all heights.
    fn shaft(&self, cells: [UVec2; 2]) -> Aabb {
        let [min, max] =
            cells.map(|cell| self.grid.origin + (self.first + cell).as_vec2() / self.grid.scale);
        Aabb { min: (min - MARGIN).extend(-1e6), max: (max + MARGIN).extend(1e6) }
    }

    /// The part of `shaft` in which a question about a position on a sector may look.
    fn over(&self, shape: &Shape, shaft: &Aabb) -> Aabb {
        let (sector, own) = (&self.data.floor.sectors[shape.id as usize], shape.bounds);
        let step = self.data.header.local(self.data.header.profile.step_height);
        let middle = sector.plane_at(shaft.centre().xy());
        let spread = sector.slope.abs().dot((shaft.max - shaft.min).xy()) / 2.0;
        let low = (middle - spread).max(own.min.z) - if sector.bumps > 0.0 { step } else { 0.0 };
        let high = (middle + spread).min(own.max.z) + sector.bumps + step;
        Aabb { min: shaft.min.with_z(low - 1.0), max: shaft.max.with_z(high + 1.0) }
    }

    fn contents(&self, bounds: Aabb, mut sectors: Vec<Shape>) -> Contents {
        let (all, space) = (&self.data.volumes, self.data.space(Stance::Standing));
        let (mut volumes, mut solids) = (Vec::new(), Vec::new());
        space.bvh.touching(&bounds, |index| {
            let id = space.volumes.start + index as u32;
            let volume = &all.volumes[id as usize];
            let planes = all.bounds[volume.bounds.range()].iter().map(|it| it.equation.into());
            volumes.push(Shape { id, bounds: volume.extent, planes: planes.collect() });
        });
        if self.any_is_bumpy(&sectors) {
            let collision = self.data.scene.solids(Stance::Crouched);
            collision.parts().2.touching(&bounds, |id| {
                let (&bounds, planes) = collision.solid(id);
                let planes = planes.iter().map(|&plane| plane.into()).collect();
                solids.push(Shape { id: id as u32, bounds, planes });
            });
        }
        [&mut sectors, &mut volumes].iter_mut().for_each(|all| all.sort_by_key(|shape| shape.id));
        Contents { bounds, sectors, volumes, solids }
    }

    fn any_is_bumpy(&self, sectors: &[Shape]) -> bool {
        sectors.iter().any(|sector| self.data.floor.sectors[sector.id as usize].bumps > 0.0)
    }

    /// Charts some cells, which lie in `around`.
    fn chart(&self, cells @ [low, high]: [UVec2; 2], around: &Contents, sheets: &mut Vec<Sheet>) {
        let within = |shapes: &[Shape], bounds: &Aabb, reach: f32| -> Vec<Shape> {
            shapes.iter().filter_map(|shape| shape.within(bounds, reach)).collect()
        };
        let shaft = self.shaft(cells);
        let sectors = within(&around.sectors, &shaft, 0.0);
        if sectors.is_empty() {
            return;
        }
        let Aabb { min, max } = sectors.iter().map(|sector| self.over(sector, &shaft)).collect();
        let bounds = Aabb { min: min.max(around.bounds.min), max: max.min(around.bounds.max) };
        let solids = if self.any_is_bumpy(&sectors) { &around.solids[..] } else { &[] };
        let (volumes, solids) =
            (within(&around.volumes, &bounds, TOLERANCE), within(solids, &bounds, 0.0));
        let contents = Contents { bounds, sectors, volumes, solids };
        let (size, bumps) = (high - low, contents.bumps());
        let is_least = size == UVec2::ONE;
        if let Some(chart) = (is_least || bumps.is_some()).then(|| contents.chart()).flatten() {
            sheets.push((cells, chart, bumps.unwrap_or_default()));
        } else if !is_least {
            let half = size / 2 * if size.x >= size.y { UVec2::X } else { UVec2::Y };
            self.chart([low, high - half], &contents, sheets);
            self.chart([low + half, high], &contents, sheets);
        }
    }
}

impl Shape {
    /// The same shape with only the planes that cut `bounds`, if it comes within `reach` of that.
    fn within(&self, bounds: &Aabb, reach: f32) -> Option<Self> {
        self.bounds.grown(Vec3::splat(reach)).touches(bounds).then_some(())?;
        let (centre, half) = (bounds.centre(), (bounds.max - bounds.min) / 2.0);
        let mut planes = SmallVec::new();
        for &plane in &self.planes {
            let (height, spread) = (plane.xyz().dot(centre) - plane.w, plane.xyz().abs().dot(half));
            (height - spread <= reach).then_some(())?;
            if height + spread >= 0.0 {
                planes.push(plane);
            }
        }
        Some(Self { planes, ..*self })
    }
}

impl Contents {
    /// `None` if they do not fit.
    fn chart(&self) -> Option<Chart> {
        let (sectors, count) = (self.sectors.len(), self.sectors.len() + self.volumes.len());
        (count <= SHAPES).then_some(())?;
        let mut chart = Chart {
            planes: [Planes::EVERYWHERE; 2],
            heights: [self.bounds.min.z + MARGIN, self.bounds.max.z - MARGIN],
            sectors: (1 << sectors) - 1,
            volumes: (1 << count) - (1 << sectors),
            ..Zeroable::zeroed()
        };
        let mut planes = SmallVec::<[Vec4; 2 * LANES]>::new();
        for (index, shape) in self.sectors.iter().chain(&self.volumes).enumerate() {
            chart.shapes[index] = shape.id as u16;
            // The last sector is tried when no other is likely, so it needs no planes.
            for plane in shape.planes.iter().filter(|_| index + 1 != sectors) {
                let bit = planes.iter().position(|known| known == plane).unwrap_or(planes.len());
                chart.planes.get_mut(bit / LANES)?.set(bit % LANES, plane.to_array());
                chart.bounds[index] |= 1 << bit;
                planes.extend((bit == planes.len()).then_some(*plane));
            }
        }
        Some(chart)
    }

    /// `None` if they do not fit.
    fn bumps(&self) -> Option<Vec<Planes>> {
        let rows = self.solids.iter().map(|solid| solid.planes.len().max(1)).max().unwrap_or(0);
        (self.solids.len() <= LANES && rows <= MOST_ROWS).then_some(())?;
        let row = |row: usize| {
            let mut block = Planes::EVERYWHERE;
            for (lane, solid) in self.solids.iter().enumerate() {
                solid.planes.get(row).inspect(|plane| block.set(lane, plane.to_array()));
            }
            // A lane that has no solid has no room anywhere.
            (self.solids.len()..LANES).for_each(|lane| block.set(lane, [0.0, 0.0, 0.0, -1.0]));
            block
        };
        Some((0..rows).map(row).collect())
    }
}
