//! Which of the map's surfaces each sector lies on.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use wayless_core::data::{Link, Run};
use wayless_geom::grid;

use super::Triangles;
use super::gauge::{FLAT, Gauge};
use super::shadow::Shadow;
use crate::agent::Agent;
use crate::sectors::{Band, Sectors};

pub(super) fn name_surfaces(
    sectors: &mut Sectors,
    triangles: &Triangles,
    gauge: &Gauge,
    agent: &Agent,
) {
    let (floor, soup) = (&mut sectors.floor, &triangles.soup);
    let origin = grid::position(agent.origin_from(0.0));
    let of_sector = |(sector, band): (u32, Band)| {
        let (links, mut found) = (floor.links_of(sector), Vec::new());
        let bounds = floor.bounds_of(sector).translated(-origin.as_vec3());
        soup.bvh().touching(&bounds.grown(Vec3::Z * FLAT as f32), |triangle| {
            let corners = soup.corners(triangle).map(|corner| corner + origin);
            if gauge.is_floor(corners) && lies_in(corners, links, &band) {
                found.push(triangles.surfaces[triangle]);
            }
        });
        found.sort_unstable();
        found.dedup();
        found
    };
    let all = sectors.details.par_iter().enumerate().map(|(at, it)| (at as u32, it.band));
    let all: Vec<Vec<u32>> = all.with_min_len(64).map(of_sector).collect();
    floor.surfaces.clear();
    for (sector, own) in floor.sectors.iter_mut().zip(all) {
        sector.surfaces = Run::append(&mut floor.surfaces, own);
    }
}

/// Whether some of a triangle is within `band`, and there overlaps a sector in plan.
fn lies_in(corners: [DVec3; 3], links: &[Link], band: &Band) -> bool {
    let mut part = Shadow::new(corners);
    let is_level = part.clip(|at| band.low - FLAT - band.level_of(at))
        && part.clip(|at| band.level_of(at) - band.high - FLAT);
    let is_beyond = |link: &Link| part.corners().iter().all(|at| link.leftness(at.xy()) <= 0.0);
    let [a, b, c] = corners.map(|corner| corner.xy());
    let turn = (b - a).perp_dot(c - a);
    let parts = |[from, to]: [DVec2; 2]| {
        links.iter().all(|link| (to - from).perp_dot(link.from.as_dvec2() - from) * turn <= 0.0)
    };
    is_level && !links.iter().any(is_beyond) && ![[a, b], [b, c], [c, a]].into_iter().any(parts)
}
