//! Follows all straight walks from one spot at once.

use glam::DVec2;
use smallvec::SmallVec;

use crate::data::{Areas, Floor, Link, NONE};
use crate::floor::Spot;

/// The directions, anticlockwise from `right` to `left`, in which walks enter a sector.
#[derive(Clone, Copy)]
pub(crate) struct Cone {
    pub(crate) sector: u32,
    pub(crate) right: DVec2,
    pub(crate) left: DVec2,
    pub(crate) areas: Areas,
}

impl Cone {
    #[inline]
    pub(crate) fn holds(&self, way: DVec2) -> bool {
        self.right.perp_dot(way) >= 0.0 && way.perp_dot(self.left) >= 0.0
    }
}

impl Floor {
    /// Calls `visit` for each cone from `eye`, and `leave` for each link that one meets, with the
    /// right and left edges of what meets it. An open link is crossed if `leave` says so.
    #[inline]
    pub(crate) fn sweep(
        &self,
        eye: Spot,
        mut visit: impl FnMut(&Cone),
        mut leave: impl FnMut(&Link, [DVec2; 2]) -> bool,
    ) {
        let areas = Areas::only(self.sectors[eye.sector as usize].area);
        let mut cones: SmallVec<[Cone; 64]> = SmallVec::new();
        // Edges of no length let every direction through.
        cones.push(Cone { sector: eye.sector, right: DVec2::ZERO, left: DVec2::ZERO, areas });
        // Sound sectors never come near this; it ends the sweep in ones that a file has garbled.
        for _ in 0..self.links.len().saturating_mul(256) {
            let Some(cone) = cones.pop() else { break };
            visit(&cone);
            for link in self.links_of(cone.sector) {
                let (from, to) = (link.from.as_dvec2() - eye.point, link.to.as_dvec2() - eye.point);
                let right = if cone.right.perp_dot(from) >= 0.0 { from } else { cone.right };
                let left = if to.perp_dot(cone.left) >= 0.0 { to } else { cone.left };
                let is_met = from.perp_dot(to) > 0.0 && right.perp_dot(left) > 0.0;
                if is_met && leave(link, [right, left]) && link.right != NONE {
                    let areas = cone.areas.and(self.area_beyond(link));
                    cones.push(Cone { sector: link.right, right, left, areas });
                }
            }
        }
    }
}
