//! Which corners a straight walk from a spot can reach.

use glam::{DVec2, Vec3Swizzles};

use crate::Area;
use crate::data::{Areas, Data, NONE};
use crate::floor::Spot;

/// The directions, anticlockwise from `right` to `left`, in which walks enter a sector.
#[derive(Clone, Copy)]
pub(super) struct Cone {
    sector: u32,
    right: DVec2,
    left: DVec2,
    areas: Areas,
}

/// Calls `visit` with each corner that a walk from `eye` can go straight to and turn at.
///
/// `cones` is scratch memory.
pub(super) fn corners_seen(
    data: &Data,
    eye: Spot,
    barred: Area,
    cones: &mut Vec<Cone>,
    mut visit: impl FnMut(u32, Areas),
) {
    let (floor, graph) = (&data.floor, &data.graph);
    let areas = Areas::only(floor.sectors[eye.sector as usize].area);
    // Edges of no length let every direction through.
    cones.clear();
    cones.push(Cone { sector: eye.sector, right: DVec2::ZERO, left: DVec2::ZERO, areas });
    // Sound sectors never come near this; it ends the search in ones that a file has garbled.
    for _ in 0..floor.links.len().saturating_mul(256) {
        let Some(cone) = cones.pop() else { break };
        for index in graph.corners_in[cone.sector as usize].range() {
            let corner = &graph.corners[index];
            let way = corner.position.xy().as_dvec2() - eye.point;
            let within = cone.right.perp_dot(way) >= 0.0 && way.perp_dot(cone.left) >= 0.0;
            if within && corner.is_grazed_by(way.as_vec2()) {
                visit(index as u32, cone.areas);
            }
        }
        for link in floor.links_of(cone.sector).iter().filter(|link| link.right != NONE) {
            let (from, to) = (link.from.as_dvec2() - eye.point, link.to.as_dvec2() - eye.point);
            let right = if cone.right.perp_dot(from) >= 0.0 { from } else { cone.right };
            let left = if to.perp_dot(cone.left) >= 0.0 { to } else { cone.left };
            if from.perp_dot(to) > 0.0 && right.perp_dot(left) > 0.0 {
                let area = floor.sectors[link.right as usize].area;
                if !area.intersects(barred) {
                    cones.push(Cone {
                        sector: link.right,
                        right,
                        left,
                        areas: cone.areas.and(area),
                    });
                }
            }
        }
    }
}
