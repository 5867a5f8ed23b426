//! Cuts a column into storeys, and halves each until what is in every part fits in a chart.

use glam::{UVec2, Vec3Swizzles};
use wayless_core::data::{
    AtlasGrid, CELLS, Chart, Data, LANES, Link, Planes, Run, TOLERANCE, UNCHARTED,
};
use wayless_geom::Aabb;
use wayless_world::Stance;

use super::contents::{Contents, MARGIN, Shape};

/// The most charts of one cell. A pattern's byte can count all of a storey's.
const MOST_CHARTS: usize = 3;

/// The charts of one storey.
pub(super) struct Folio {
    pub(super) top: f32,
    pub(super) pattern: [u8; CELLS * CELLS],
    pub(super) charts: Vec<Chart>,
    pub(super) bumps: Vec<Planes>,
}

pub(super) fn column(data: &Data, grid: &AtlasGrid, at: UVec2) -> Vec<Folio> {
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
