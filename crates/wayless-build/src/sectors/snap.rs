//! Moves the mesh's vertices on to the grid, so that the later stages have small exact numbers.

use glam::DVec2;
use wayless_core::data::NONE;
use wayless_geom::grid;
use wayless_geom::plan::Point;
use wayless_nav::LinkFlags;

use super::mesh::{Mark, Mesh, Star, next, previous, turns_left};

/// How far into the floor a vertex is tried, in ticks. A sharp corner needs the most.
const DEPTHS: [f64; 7] = [0.0, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0];

pub(super) fn to_grid(mesh: &mut Mesh) {
    let mut stuck: Vec<u32> = (0..mesh.points.len() as u32).collect();
    stuck.retain(|&vertex| mesh.leaving[vertex as usize] != NONE);
    // A vertex may find room once its neighbours have moved.
    for _ in 0..2 {
        stuck.retain(|&vertex| !snap(mesh, vertex));
    }
    let crushed: Vec<u32> = stuck.iter().flat_map(|&vertex| mesh.star(vertex)).collect();
    for vertex in stuck {
        let ticks = (mesh.point(vertex).position() * grid::TICKS).round();
        mesh.points[vertex as usize] = Point::on_grid(ticks.as_ivec2());
    }
    for edge in crushed {
        let [a, b, c] = [edge, next(edge), previous(edge)].map(|edge| mesh.origin(edge));
        if mesh.floor_of(edge) != NONE && !turns_left(a, b, c) {
            remove_crushed(mesh, edge);
        }
    }
}

/// Picks a grid point that turns no triangle over and, if it can, adds no floor.
fn snap(mesh: &mut Mesh, vertex: u32) -> bool {
    let (star, point) = (mesh.star(vertex), *mesh.point(vertex));
    let limits = limits(mesh, &star);
    if point.ticks().is_some() && limits.iter().all(|&(_, depth)| depth < 1e-3) {
        return true;
    }
    let (from, inward) =
        (point.position() * grid::TICKS, (limits[0].0 + limits[1].0).normalize_or_zero());
    let mut best = (f64::INFINITY, point);
    for depth in DEPTHS {
        let nearest = (from + inward * depth).round();
        for offset in [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
            let shortfall =
                |(normal, depth): (DVec2, f64)| depth - normal.dot(nearest + offset - from);
            let (excess, point) = (
                shortfall(limits[0]).max(shortfall(limits[1])),
                Point::on_grid((nearest + offset).as_ivec2()),
            );
            if excess < best.0 - 1e-3 && mesh.can_move(&star, &point, NONE) {
                best = (excess, point);
            }
            if best.0 < 1e-3 {
                mesh.points[vertex as usize] = best.1;
                return true;
            }
        }
    }
    mesh.points[vertex as usize] = best.1;
    best.1.ticks().is_some()
}

/// For each outline edge at a vertex, its inward normal and how many ticks it must move that way.
fn limits(mesh: &Mesh, star: &Star) -> [(DVec2, f64); 2] {
    [star[0], previous(star[star.len() - 1])].map(|edge| {
        if mesh.edge(edge).twin != NONE {
            return (DVec2::ZERO, 0.0);
        }
        let span = mesh.origin(next(edge)).position() - mesh.origin(edge).position();
        (span.perp().normalize_or_zero(), f64::from(mesh.edge(edge).mark.gained) * grid::TICKS)
    })
}

/// The floor here is narrower than a tick. The triangle's neighbours end where it was.
fn remove_crushed(mesh: &mut Mesh, edge: u32) {
    let sides = [edge, next(edge), previous(edge)].map(|edge| *mesh.edge(edge));
    let is_ledge = sides.iter().any(|side| side.mark.flags.contains(LinkFlags::LEDGE));
    let flags = if is_ledge { LinkFlags::LEDGE } else { LinkFlags::WALL_BASE };
    mesh.floors[edge as usize / 3] = NONE;
    for side in sides.iter().filter(|side| side.twin != NONE) {
        mesh.edges[side.twin as usize].twin = NONE;
        mesh.set_mark(side.twin, Mark { flags, ..Mark::default() });
    }
}
