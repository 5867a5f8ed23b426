//! Charts the space just over the floor that a player can reach.
//!
//! A storey of a column is halved until what is in each part fits in one chart.

use bytemuck::{Zeroable, cast_slice};
use glam::{UVec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wayless_geom::Aabb;
use wayless_nav::data::{
    Atlas, AtlasGrid, CELLS, Chart, Column, Data, LANES, Link, Planes, Run, Storey, TOLERANCE,
    UNCHARTED,
};
use wayless_world::Stance;

/// The side of a column, unless there would be too many of them.
const SIDE: f32 = 192.0;
const MOST_COLUMNS: u32 = 1 << 13;
/// A level whose charts would take more bytes than this gets none.
const BUDGET: usize = 8 << 20;
/// The most planes of one solid that a chart holds.
const MOST_ROWS: usize = 8;
/// The most charts of one cell. A pattern's byte can count all of a storey's.
const MOST_CHARTS: usize = 3;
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

/// The charts of one storey.
struct Folio {
    top: f32,
    pattern: [u8; CELLS * CELLS],
    charts: Vec<Chart>,
    bumps: Vec<Planes>,
}

pub(super) fn atlas(data: &Data) -> Atlas {
    let floor = &data.floor;
    let reached =
        floor.links.iter().filter(|link| floor.sectors[link.left as usize].reachable != 0);
    let span: Aabb = reached.map(|link| Aabb::from(link.from.extend(0.0))).collect();
    let counts = [floor.sectors.len(), data.space(Stance::Standing).volumes.end as usize];
    if span.min.x > span.max.x || counts.iter().any(|&count| count > u16::MAX.into()) {
        return Atlas::default();
    }
    let grid = grid_over(span);
    let columns: Vec<_> = (0..grid.size.element_product())
        .into_par_iter()
        .with_max_len(16)
        .map(|index| column(data, &grid, UVec2::new(index % grid.size.x, index / grid.size.x)))
        .collect();
    let mut atlas = Atlas { grid, ..Atlas::default() };
    let (mut patterns, mut known) = (FxHashMap::default(), FxHashMap::default());
    let mut bind = |folio: &Folio| {
        let pattern = *patterns.entry(folio.pattern).or_insert_with(|| {
            atlas.patterns.push(folio.pattern);
            (atlas.patterns.len() - 1) as u16
        });
        // In the open, one storey is much like the next.
        let contents: [Vec<u8>; 2] =
            [cast_slice(&folio.charts).into(), cast_slice(&folio.bumps).into()];
        let first_chart = *known.entry(contents).or_insert_with(|| {
            let Run { start, .. } = Run::append(&mut atlas.bumps, folio.bumps.iter().copied());
            let moved = |chart: &Chart| Chart {
                bumps: Run { start: start + chart.bumps.start, end: start + chart.bumps.end },
                ..*chart
            };
            Run::append(&mut atlas.charts, folio.charts.iter().map(moved)).start as u16
        });
        Storey { first_chart, pattern }
    };
    for folios in &columns {
        let mut column = Column { tops: [f32::MIN; LANES], storeys: Default::default() };
        for (index, folio) in folios.iter().enumerate() {
            (column.tops[index], column.storeys[index]) = (folio.top, bind(folio));
        }
        atlas.columns.push(column);
    }
    let bytes = size_of_val(&*atlas.charts) + size_of_val(&*atlas.bumps);
    if bytes <= BUDGET && atlas.patterns.len() <= u16::MAX.into() {
        atlas
    } else {
        Atlas::default()
    }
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

fn column(data: &Data, grid: &AtlasGrid, at: UVec2) -> Vec<Folio> {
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
        let is_full = storeys.len() == LANES;
        match storeys.last_mut().filter(|(below, _)| is_full || bounds.min.z <= below.max.z) {
            Some((below, sectors)) => {
                below.max = below.max.max(bounds.max);
                sectors.push(sector);
            }
            None => storeys.push((bounds, vec![sector])),
        }
    }
    let charted = |(bounds, sectors): (Aabb, _)| {
        let (charts, bumps) = Default::default();
        let mut folio =
            Folio { top: bounds.max.z, pattern: [UNCHARTED; CELLS * CELLS], charts, bumps };
        surveyor.chart(all, &surveyor.contents(bounds, sectors), &mut folio);
        folio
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
    fn chart(&self, cells @ [low, high]: [UVec2; 2], around: &Contents, folio: &mut Folio) {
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
        // Where many volumes overlap, halving again would only repeat them.
        let most = match size.element_product() {
            1 => MOST_CHARTS,
            _ if bumps.is_none() => 0,
            2..=4 => MOST_CHARTS - 1,
            _ => 1,
        };
        if let Some(mut charts) = contents.charts(most) {
            for row in folio.pattern.chunks_mut(CELLS).take(high.y as usize).skip(low.y as usize) {
                row[low.x as usize..high.x as usize].fill(folio.charts.len() as u8);
            }
            charts[0].bumps = Run::append(&mut folio.bumps, bumps.unwrap_or_default());
            folio.charts.extend(charts);
        } else if !is_least {
            let half = size / 2 * if size.x >= size.y { UVec2::X } else { UVec2::Y };
            self.chart([low, high - half], &contents, folio);
            self.chart([low + half, high], &contents, folio);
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
    /// `None` if they do not fit in `most`, or the sectors do not fit in one.
    fn charts(&self, most: usize) -> Option<Vec<Chart>> {
        let heights = [self.bounds.min.z + MARGIN, self.bounds.max.z - MARGIN];
        let blank = Chart { planes: [Planes::EVERYWHERE; 2], heights, ..Zeroable::zeroed() };
        let (mut draft, mut charts) = (Draft::new(blank), Vec::new());
        (most > 0).then_some(())?;
        for sector in &self.sectors {
            draft.chart.sectors |= draft.add(sector.id, &sector.planes)?;
        }
        for volume in &self.volumes {
            draft.chart.volumes |= match draft.add(volume.id, &volume.planes) {
                Some(bit) => bit,
                None => {
                    charts.push(Chart { goes_on: 1, ..draft.chart });
                    draft = (charts.len() < most).then(|| Draft::new(blank))?;
                    draft.add(volume.id, &volume.planes)?
                }
            };
        }
        charts.push(draft.chart);
        Some(charts)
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

/// A chart that is being filled.
struct Draft {
    chart: Chart,
    planes: SmallVec<[Vec4; 2 * LANES]>,
    shapes: usize,
}

impl Draft {
    fn new(chart: Chart) -> Self {
        Self { chart, planes: SmallVec::new(), shapes: 0 }
    }

    /// The bit of a new shape. `None` if it does not fit, and then no other may be added.
    fn add(&mut self, id: u32, planes: &[Vec4]) -> Option<u32> {
        *self.chart.shapes.get_mut(self.shapes)? = id as u16;
        for plane in planes {
            let known = self.planes.iter().position(|known| known == plane);
            let bit = known.unwrap_or(self.planes.len());
            self.chart.planes.get_mut(bit / LANES)?.set(bit % LANES, plane.to_array());
            self.chart.bounds[self.shapes] |= 1 << bit;
            self.planes.extend(known.is_none().then_some(*plane));
        }
        self.shapes += 1;
        Some(Chart::bit(self.shapes - 1))
    }
}
