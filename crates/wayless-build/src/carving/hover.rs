//! How far over a sector its hull can rest, on the rim that a slope or a stair holds up.

use glam::{DVec3, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use wayless_geom::plan::Polygon;
use wayless_geom::{Aabb, grid};
use wayless_world::Soup;

use super::gauge::Gauge;
use super::shadow::Shadow;
use super::sift::Cell;
use crate::agent::Agent;
use crate::sectors::{Detail, Sectors};

/// Gives each sector its [`Detail::hover`].
pub(crate) fn measure_hover(sectors: &mut Sectors, soup: &Soup, agent: &Agent) {
    let (gauge, origin) = (Gauge::new(agent), grid::position(agent.origin_from(0.0)));
    sectors
        .details
        .par_iter_mut()
        .for_each(|detail| detail.hover = Some(hover(detail, soup, origin, &gauge)));
}

fn hover(detail: &Detail, soup: &Soup, origin: DVec3, gauge: &Gauge) -> f64 {
    let (band, radius) = (&detail.band, 0.99 * gauge.radius);
    let polygon = Polygon::on_grid(detail.corners.iter().map(|&corner| (corner, ())));
    let bounds =
        Aabb::around(polygon.corners().flat_map(|corner| band.over(corner)).map(|it| it - origin));
    let bounds = bounds.grown(Vec3::splat(radius as f32).with_z(gauge.reach as f32));
    let (mut corners, mut most, lean) = (Vec::new(), 0.0_f64, radius * band.slope.length());
    let cell = Cell::new(&polygon, bounds, &mut corners);
    soup.bvh().touching(&bounds, |triangle| {
        let mut part = Shadow::new(soup.corners(triangle).map(|corner| corner + origin));
        let rise = |at: DVec3| band.level_of(at) - band.high;
        if part.clip(|at| rise(at) - gauge.reach) && part.is_within(radius, &cell) {
            let sides = cell.corners.iter();
            let highest =
                |part: &Shadow| part.corners().iter().copied().map(rise).fold(f64::MIN, f64::max);
            // One side at a time, since a shadow has room for few corners.
            let bounds = sides.map(|&(at, outward)| {
                let mut near = part.clone();
                near.clip(|corner| outward.dot(corner.xy() - at) - radius);
                highest(&near)
            });
            most = most.max(bounds.fold(f64::MAX, f64::min) + lean);
        }
    });
    // Volumes are bounded by the whole cylinder, which rests a little higher.
    (most + most.min(0.02 * gauge.radius)).min(gauge.reach)
}
