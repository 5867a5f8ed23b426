//! Which nodes a straight walk from a spot can reach.

use glam::Vec3Swizzles;

use crate::Area;
use crate::cone::Cone;
use crate::data::{Areas, Data};
use crate::floor::Spot;

/// Calls `visit` with each node that a walk from `eye` can go straight to and turn at.
pub(super) fn nodes_seen(data: &Data, eye: Spot, barred: Area, mut visit: impl FnMut(u32, Areas)) {
    let in_sector = |cone: &Cone| {
        for index in data.graph.nodes_in[cone.sector as usize].range() {
            let node = &data.graph.nodes[index];
            let way = node.site.position.xy().as_dvec2() - eye.point;
            if cone.holds(way) && node.is_grazed_by(way.as_vec2()) {
                visit(index as u32, cone.areas);
            }
        }
    };
    data.floor.sweep(eye, in_sector, |link, _| data.floor.leads_on(link, barred));
}
