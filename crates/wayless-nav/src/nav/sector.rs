//! Reading the sectors and their links.

use glam::{DVec3, Vec2};
use wayless_core::data::{self, NONE};
use wayless_world::Stance;

use super::counted::Counted;
use crate::{Area, LinkFlags, Nav};

/// Names a [`Sector`] of one [`Nav`]. In a [`World`](crate::World), it never comes to name another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SectorId(pub u64);

/// Names a [`Link`] of one [`Nav`] or, in a [`World`](crate::World), of one revision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(pub u32);

/// A convex polygon of floor. Its positions are those of the standing hull's origin.
#[derive(Clone, Copy)]
pub struct Sector<'a> {
    nav: &'a Nav,
    id: u32,
}

/// An edge of a sector, which lies on its left.
#[derive(Clone, Copy)]
pub struct Link<'a> {
    nav: &'a Nav,
    id: u32,
}

impl Nav {
    /// Every sector.
    pub fn sectors(&self) -> impl ExactSizeIterator<Item = Sector<'_>> + Clone {
        // A world's floor changes after its index is made.
        let count = self.data.overlay.is_none().then_some(self.data.index.live_sectors);
        Counted::new(self.data.floor.live_sectors().map(|id| Sector { nav: self, id }), count)
    }

    #[inline]
    pub(crate) fn sector_id(&self, sector: u32) -> SectorId {
        let slot = self.data.overlay.as_ref().map(|overlay| overlay.slots[sector as usize]);
        SectorId(u64::from(slot.map_or(0, |slot| slot.generation)) << 32 | u64::from(sector))
    }

    /// The sector that `id` names.
    pub fn sector(&self, id: SectorId) -> Option<Sector<'_>> {
        let sector = Sector { nav: self, id: id.0 as u32 };
        let is_there = !self.data.floor.sectors.get(sector.id as usize)?.links.range().is_empty();
        (is_there && sector.id() == id).then_some(sector)
    }

    /// Every link. An edge between two sectors is a link of each.
    pub fn links(&self) -> impl ExactSizeIterator<Item = Link<'_>> + Clone {
        let count = self.data.overlay.is_none().then_some(self.data.floor.links.len());
        Counted::new(self.sectors().flat_map(|sector| sector.links()), count)
    }
}

impl<'a> Sector<'a> {
    /// Its id.
    pub fn id(&self) -> SectorId {
        self.nav.sector_id(self.id)
    }

    /// What is special about its floor.
    pub fn area(&self) -> Area {
        self.data().area
    }

    /// Its edges, anticlockwise from above.
    pub fn links(&self) -> impl ExactSizeIterator<Item = Link<'a>> + Clone + use<'a> {
        let (nav, run) = (self.nav, self.data().links);
        (run.start..run.end).map(move |id| Link { nav, id })
    }

    /// Its corners, on its plane.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = DVec3> + Clone + use<'a> {
        self.links().map(|link| link.ends()[0])
    }

    /// The most that the real floor rises over its plane: 0, unless it is a generalised floor.
    pub fn bumps(&self) -> f64 {
        f64::from(self.data().bumps) / self.nav.data.header.frame.scale()
    }

    /// A number that it shares with exactly the sectors that links join it to.
    pub fn island(&self) -> u32 {
        self.nav.data.standing_of(self.id).0
    }

    /// Whether a player can get to it from a spawn.
    ///
    /// In a map without spawns it is whether it lies in the open, and not sealed inside a prop.
    pub fn is_reachable(&self) -> bool {
        self.nav.data.standing_of(self.id).1
    }

    /// The numbers of the map surfaces (brushes, patches or faces) that it came from.
    pub fn surfaces(&self) -> &'a [u32] {
        &self.nav.data.floor.surfaces[self.data().surfaces.range()]
    }

    fn data(&self) -> &'a data::Sector {
        &self.nav.data.floor.sectors[self.id as usize]
    }
}

impl<'a> Link<'a> {
    /// Its id.
    pub fn id(&self) -> LinkId {
        LinkId(self.id)
    }

    /// What lies beyond it.
    pub fn flags(&self) -> LinkFlags {
        self.data().flags
    }

    /// The vertices that it runs from and to, on its left sector's plane.
    pub fn ends(&self) -> [DVec3; 2] {
        let sector = self.left().data();
        let lift = |end: Vec2| self.nav.to_map(end.extend(sector.plane_at(end)), Stance::Standing);
        [self.data().from, self.data().to].map(lift)
    }

    /// The sector that it is an edge of.
    pub fn left(&self) -> Sector<'a> {
        Sector { nav: self.nav, id: self.data().left }
    }

    /// The sector beyond it, if it is open.
    pub fn right(&self) -> Option<Sector<'a>> {
        let id = self.data().right;
        (id != NONE).then_some(Sector { nav: self.nav, id })
    }

    /// The link after it, around its left sector.
    pub fn next(&self) -> Self {
        Self { id: self.nav.data.floor.next(self.id), ..*self }
    }

    /// The link before it, around its left sector.
    pub fn previous(&self) -> Self {
        Self { id: self.nav.data.floor.previous(self.id), ..*self }
    }

    fn data(&self) -> &'a data::Link {
        &self.nav.data.floor.links[self.id as usize]
    }
}
