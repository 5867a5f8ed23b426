//! From pieces and their seams to the links that queries walk through.

use glam::Vec2;
use smallvec::SmallVec;
use wayless_core::data::{Data, Link, NONE};

use super::parts::Mark;
use super::seams::Seam;
use super::{Patchwork, Work};
use crate::{Area, LinkFlags};

impl Patchwork {
    pub(super) fn write_links(&mut self, work: &Work) {
        let sectors = || work.fresh.iter().chain(&work.resewn).copied();
        for sector in sectors() {
            let links = self.links_for(sector);
            self.store(sector, &links);
        }
        let radius = self.base().arc_radius();
        let (built, floor) = (self.base().floor.links.len(), &mut self.nav.data_mut().floor);
        sectors().for_each(|sector| floor.pair_links(sector));
        for sector in sectors() {
            floor.flag_narrow_links(sector);
            floor.flag_leanable_corners(sector, built);
            if let Some(radius) = radius {
                floor.flag_leanable_arcs(sector, built, radius);
            }
        }
    }

    /// They have no twins yet.
    fn links_for(&self, sector: u32) -> SmallVec<[Link; 16]> {
        let (piece, floor, mut links) = (self.piece(sector), &self.nav.data.floor, SmallVec::new());
        let mut add = |[from, to]: [Vec2; 2], right, flags| {
            let link = Link { from, to, left: sector, right, twin: NONE, flags };
            links.extend((from != to).then_some(link));
        };
        let area = |sector: u32| floor.sectors[sector as usize].area;
        for ((line, ends, mark), edge) in piece.edges().zip(0..) {
            let ([mut at, end], closed) =
                (ends.map(|it| it.position().as_vec2()), self.closed(mark));
            let mut seams = SmallVec::<[&Seam; 8]>::new();
            piece.seams.iter().filter(|it| it.edge == edge).for_each(|seam| seams.push(seam));
            let along = |seam: &Seam| line.normal().perp_dot(seam.ends[0].as_dvec2());
            seams.sort_unstable_by(|a, b| along(a).total_cmp(&along(b)));
            for seam in seams {
                let mut flags = seam.flags;
                flags.set(
                    LinkFlags::HAZARD,
                    (area(seam.beyond) - area(sector)).contains(Area::HAZARD),
                );
                add([at, seam.ends[0]], NONE, closed);
                add(seam.ends, seam.beyond, flags);
                at = seam.ends[1];
            }
            add([at, end], NONE, closed);
        }
        links
    }

    /// The flags of a stretch of an edge that is joined to nothing.
    fn closed(&self, mark: Mark) -> LinkFlags {
        match mark {
            Mark::Ledge => LinkFlags::LEDGE,
            Mark::Link(link) if self.base().floor.links[link as usize].right == NONE => {
                self.base().floor.links[link as usize].flags
            }
            _ => LinkFlags::WALL_BASE,
        }
    }

    /// A sector of the level whose edges are each one link has its old run.
    fn store(&mut self, sector: u32, links: &[Link]) {
        self.spoil(sector);
        let built = self.base().floor.sectors.get(sector as usize).map(|built| built.links);
        let Data { floor, index, .. } = self.nav.data_mut();
        let run = &mut floor.sectors[sector as usize].links;
        self.link_shelves.give_back(*run);
        *run = match built.filter(|built| built.range().len() == links.len()) {
            Some(built) => {
                floor.links[built.range()].copy_from_slice(links);
                built
            }
            None => {
                let filler = Link { left: sector, ..bytemuck::Zeroable::zeroed() };
                self.link_shelves.put(&mut floor.links, links, filler)
            }
        };
        index.rings.set(floor, sector);
    }
}
