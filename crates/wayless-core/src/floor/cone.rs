//! Follows all straight walks from one spot at once.

use glam::DVec2;
use smallvec::SmallVec;

use crate::data::{Areas, Floor, Link, NONE};
use crate::floor::Spot;

/// The directions, anticlockwise from `right` to `left`, in which walks enter a sector.
#[derive(Clone, Copy)]
pub struct Cone {
    /// The sector.
    pub sector: u32,
    /// Its first direction.
    pub right: DVec2,
    /// Its last.
    pub left: DVec2,
    /// What the walks have met so far.
    pub areas: Areas,
    /// The last three sectors that it has left, and the last whose number in turn was a power of two.
    /// No line comes back to a sector, but one along an edge that a world has rounded can seem to.
    behind: [u32; 4],
    crossed: u32,
}

impl Cone {
    /// Edges of no length let every direction through.
    #[inline]
    pub(crate) fn all_round(floor: &Floor, sector: u32) -> Self {
        let areas = Areas::only(floor.sectors[sector as usize].area);
        let (right, left) = (DVec2::ZERO, DVec2::ZERO);
        Self { sector, right, left, areas, crossed: 0, behind: [NONE - 1; 4] }
    }

    /// The right and left edges of the part of it that meets a link of its sector.
    #[inline]
    pub fn meets(&self, eye: DVec2, link: &Link) -> Option<[DVec2; 2]> {
        let (from, to) = (link.from.as_dvec2() - eye, link.to.as_dvec2() - eye);
        let right = if self.right.perp_dot(from) >= 0.0 { from } else { self.right };
        let left = if to.perp_dot(self.left) >= 0.0 { to } else { self.left };
        (from.perp_dot(to) > 0.0
            && right.perp_dot(left) > 0.0
            // A link that is behind a wide cone passes the tests of its edges too.
            && right.perp_dot(to) > 0.0
            && from.perp_dot(left) > 0.0
            && !self.behind.contains(&link.right))
        .then_some([right, left])
    }

    /// That part of it, beyond an open link.
    #[inline]
    pub fn beyond(&self, floor: &Floor, link: &Link, [right, left]: [DVec2; 2]) -> Self {
        let (areas, crossed) = (self.areas.and(floor.area_beyond(link)), self.crossed + 1);
        let [a, b, _, far] = self.behind;
        let behind = [self.sector, a, b, if crossed.is_power_of_two() { self.sector } else { far }];
        Self { sector: link.right, right, left, areas, crossed, behind }
    }

    /// Whether a direction is in it.
    #[inline]
    pub fn holds(&self, way: DVec2) -> bool {
        self.right.perp_dot(way) >= 0.0 && way.perp_dot(self.left) >= 0.0
    }
}

impl Floor {
    /// Calls `visit` for each cone from `eye`, and `leave` for each link that one meets, with the
    /// right and left edges of what meets it. An open link is crossed if `leave` says so.
    #[inline]
    pub fn sweep(
        &self,
        eye: Spot,
        visit: impl FnMut(&Cone),
        leave: impl FnMut(&Link, [DVec2; 2]) -> bool,
    ) {
        self.sweep_between(eye, [DVec2::ZERO; 2], visit, leave);
    }

    /// Like [`Floor::sweep`], between two directions.
    #[inline]
    pub(crate) fn sweep_between(
        &self,
        eye: Spot,
        [right, left]: [DVec2; 2],
        mut visit: impl FnMut(&Cone),
        mut leave: impl FnMut(&Link, [DVec2; 2]) -> bool,
    ) {
        let mut cones: SmallVec<[Cone; 64]> = SmallVec::new();
        cones.push(Cone { right, left, ..Cone::all_round(self, eye.sector) });
        // Sound sectors never come near this; it ends the sweep in ones that a file has garbled.
        for _ in 0..self.links.len().saturating_mul(256) {
            let Some(cone) = cones.pop() else { break };
            visit(&cone);
            for link in self.links_of(cone.sector) {
                if let Some(edges) = cone.meets(eye.point, link)
                    && leave(link, edges)
                    && link.right != NONE
                {
                    cones.push(cone.beyond(self, link, edges));
                }
            }
        }
    }
}
