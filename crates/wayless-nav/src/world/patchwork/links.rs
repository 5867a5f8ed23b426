//! From pieces and their seams to the links that queries walk through.

use glam::Vec2;
use smallvec::SmallVec;
use wayless_core::data::{Data, Link, NONE, Run, Tract};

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
        let Data { floor, overlay, .. } = self.nav.data_mut();
        let is_new = |link: u32, sector: u32| {
            let tract = overlay.as_ref().and_then(|overlay| overlay.tract_of(sector));
            tract.is_none_or(|tract| !tract.links.range().contains(&(link as usize)))
        };
        sectors().for_each(|sector| floor.pair_links(sector));
        for sector in sectors() {
            floor.flag_narrow_links(sector);
            floor.flag_leanable_corners(sector, is_new);
            if let Some(radius) = radius {
                floor.flag_leanable_arcs(sector, is_new, radius);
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
                (ends.map(|it| it.position().as_vec2()), self.closed(sector, mark));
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

    /// The flags of a stretch of a sector's edge that is joined to nothing.
    fn closed(&self, sector: u32, mark: Mark) -> LinkFlags {
        match (mark, self.built_link(sector, mark)) {
            (Mark::Ledge, _) => LinkFlags::LEDGE,
            (_, Some(link)) if link.right == NONE => link.flags,
            _ => LinkFlags::WALL_BASE,
        }
    }

    /// The link of its level that an edge of `sector` is part of, with that level's indices.
    pub(super) fn built_link(&self, sector: u32, mark: Mark) -> Option<&Link> {
        let Mark::Link(link) = mark else { return None };
        Some(&self.overlay().tract_of(sector)?.level.floor.links[link as usize])
    }

    /// The run that is kept for a whole sector of a tract.
    fn built_links(&self, sector: u32) -> Option<Run> {
        let Tract { level, sectors, links, .. } = self.overlay().tract_of(sector)?;
        let is_whole = sectors.range().contains(&(sector as usize));
        let own = is_whole.then(|| level.floor.sectors[(sector - sectors.start) as usize].links)?;
        Some(Run { start: links.start + own.start, end: links.start + own.end })
    }

    /// Leaves a sector with no links.
    pub(super) fn release_links(&mut self, sector: u32) {
        let run = std::mem::take(&mut self.nav.data_mut().floor.sectors[sector as usize].links);
        if self.built_links(sector) != Some(run) {
            self.link_shelves.give_back(run);
        }
    }

    /// A sector of the level whose edges are each one link has its old run.
    fn store(&mut self, sector: u32, links: &[Link]) {
        self.spoil(sector);
        self.release_links(sector);
        let built = self.built_links(sector);
        let Data { floor, index, .. } = self.nav.data_mut();
        let run = &mut floor.sectors[sector as usize].links;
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
