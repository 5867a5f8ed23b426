//! A flat piece of floor before any cutter has touched it.

use glam::{DVec2, IVec2, Vec2, Vec3, Vec3Swizzles};
use wayless_core::data::{Cutter, Data, NONE, Run, Sector, Tread};
use wayless_geom::plan::{Line, Point, Polygon};
use wayless_geom::{Aabb, Plane, grid};
use wayless_world::Stance;

use super::Patchwork;
use super::parts::{Mark, Part};
use crate::Area;

#[derive(Clone)]
pub(super) struct Panel {
    pub(super) outline: Polygon<Mark>,
    /// The real floor lies between these.
    pub(super) low: Plane,
    pub(super) high: Plane,
    /// What its pieces start as.
    pub(super) sector: Sector,
    pub(super) bounds: Aabb,
    /// The outward normal and the distance of each long edge of its outline.
    pub(super) sides: Vec<Vec3>,
    /// The cutter that it is the top of, or `NONE`.
    pub(super) owner: u32,
}

pub(super) fn ticks(point: Vec2) -> IVec2 {
    grid::snap(point.as_dvec2().extend(0.0)).xy()
}

/// The planes that a sector's real floor lies between.
pub(super) fn planes_of(level: &Data, sector: u32) -> [Plane; 2] {
    let (own, corner) =
        (&level.floor.sectors[sector as usize], level.floor.links_of(sector)[0].from);
    let on = grid::snap(corner.extend(own.plane_at(corner)).as_dvec3());
    let flat = Plane::of_box(on, on)[5];
    let low = Plane::enclosing((-own.slope).extend(1.0).as_dvec3(), [on]).unwrap_or(flat);
    // Only a garbled file has a slope that rounds to a wall.
    let low = if low.normal().z > 0 { low } else { flat };
    [low, low.translated(grid::snap((Vec3::Z * own.bumps).as_dvec3()))]
}

fn sides_of(outline: &Polygon<Mark>) -> Vec<Vec3> {
    let side = |(_, ends): (_, [&Point; 2])| {
        let [from, to] = ends.map(Point::position);
        let (out, length) = (from - to).perp().normalize_and_length();
        (length > 1.0).then(|| out.extend(out.dot(from)).as_vec3())
    };
    outline.edges().filter_map(side).collect()
}

impl Panel {
    pub(super) fn of_sector(level: &Data, sector: u32) -> Self {
        let (own, [low, high]) = (level.floor.sectors[sector as usize], planes_of(level, sector));
        let corner = |link: usize| (ticks(level.floor.links[link].from), Mark::Link(link as u32));
        let outline = Polygon::on_grid(own.links.range().map(corner));
        let (bounds, sector) = (level.floor.bounds_of(sector), Sector { island: 0, ..own });
        Self { sides: sides_of(&outline), outline, low, high, sector, bounds, owner: NONE }
    }

    /// The faces of a cutter that can be walked on. They have no owner yet.
    pub(super) fn tops_of(cutter: &Cutter, patchwork: &Patchwork) -> Vec<Self> {
        let Some(area) = cutter.effect.top() else { return Vec::new() };
        let planes = cutter.planes(Stance::Crouched);
        let [min, max] =
            [cutter.bounds.min - 1.0, cutter.bounds.max + 1.0].map(|it| ticks(it.xy()));
        let corners = [min, min.with_x(max.x), max, min.with_y(max.y)];
        let top = |face: &Plane| {
            let mut outline = Polygon::on_grid(corners.into_iter().map(|at| (at, Mark::Ledge)));
            planes.iter().all(|plane| outline.clip(&Line::on_floor(face, plane))).then_some(())?;
            outline.mark_all(Mark::Ledge);
            let panel = Self::on(*face, outline, area);
            if patchwork.tread.stands_on(face) { Some(panel) } else { panel.into_bevel(patchwork) }
        };
        planes.iter().filter(|plane| plane.normal().z > 0).filter_map(top).collect()
    }

    fn on(face: Plane, outline: Polygon<Mark>, area: Area) -> Self {
        let normal = face.normal().as_dvec3();
        let sector = Sector {
            links: Run::default(),
            surfaces: Run::default(),
            slope: (-normal.xy() / normal.z).as_vec2(),
            height: face.height_at(DVec2::ZERO) as f32,
            bumps: 0.0,
            area,
            island: 0,
            reachable: 0,
        };
        let bounds = Aabb::around(outline.corners().map(|at| at.extend(face.height_at(at))));
        let sides = sides_of(&outline);
        Self { sides, outline, low: face, high: face, sector, bounds, owner: NONE }
    }

    /// A steep face is stepped over if it is narrow, and ends within a step of the floor.
    fn into_bevel(self, patchwork: &Patchwork) -> Option<Self> {
        let (step, Aabb { min, max }) = (patchwork.nav.data.index.step, self.bounds);
        let middle =
            (self.outline.corners().sum::<DVec2>() / self.outline.corners().len() as f64).as_vec2();
        let floor = patchwork
            .nav
            .data
            .level_at(middle.extend(max.z))?
            .footing_under(middle.extend(max.z), Area::empty())?;
        let depth = f64::from((max.z - min.z.max(floor.height)) / self.sector.slope.length());
        let sector = Sector { slope: Vec2::ZERO, height: max.z, ..self.sector };
        (depth <= Tread::BEVEL_DEPTH * f64::from(step)).then_some(Self { sector, ..self })
    }

    /// `false` only if a box is well clear of it in plan.
    pub(super) fn may_meet(&self, bounds: &Aabb) -> bool {
        let (middle, half) = (bounds.centre().xy(), (bounds.max - bounds.min).xy() / 2.0);
        self.sides
            .iter()
            .all(|side| side.xy().dot(middle) - side.xy().abs().dot(half) < side.z + 1.0)
    }

    pub(super) fn is_top(&self) -> bool {
        self.owner != NONE
    }

    pub(super) fn whole(&self) -> Part {
        Part { polygon: self.outline.clone(), area: self.sector.area, cell: 1 }
    }

    /// Whether `part` is a sector of the level, just as it was built.
    pub(super) fn is_all_of(&self, part: &Part) -> bool {
        !self.is_top()
            && part.area == self.sector.area
            && part.polygon.marks().eq(self.outline.marks())
    }

    pub(super) fn bounds_of(&self, polygon: &Polygon<Mark>) -> Aabb {
        let column = |at: DVec2| {
            let height = f64::from(self.sector.plane_at(at.as_vec2()));
            [at.extend(height), at.extend(height + f64::from(self.sector.bumps))]
        };
        Aabb::around(polygon.corners().flat_map(column))
    }
}
