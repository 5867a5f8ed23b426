//! What follows from how the links of a floor are joined: its islands, and the flags of its outline.

use crate::data::{Floor, Link, LinkFlags, NONE, TOLERANCE};
use crate::search::Flood;

impl Floor {
    /// Flags both walls at each corner where a wall of `sector` meets another, and turns away by
    /// more than 45 degrees. Only a link that `is_new`, given it and its sector, gets a flag.
    pub fn flag_leanable_corners(&mut self, sector: u32, is_new: impl Fn(u32, u32) -> bool) {
        for wall in self.sectors[sector as usize].links.range() {
            if !self.links[wall].flags.contains(LinkFlags::WALL_BASE) {
                continue;
            }
            let after = self.along_outline(wall as u32, true) as usize;
            let [a, b] = [wall, after].map(|link| self.links[link].to - self.links[link].from);
            if self.links[after].flags.contains(LinkFlags::WALL_BASE)
                && -a.perp_dot(b) > a.dot(b).max(0.0)
            {
                for link in [wall, after] {
                    if is_new(link as u32, self.links[link].left) {
                        self.links[link].flags |= LinkFlags::LEANABLE;
                    }
                }
            }
        }
    }

    /// Flags the links of `sector` that are short with the outline at both ends, or lead along a crack.
    pub fn flag_narrow_links(&mut self, sector: u32) {
        let is_crack = self.is_crack(sector);
        for index in self.sectors[sector as usize].links.range() {
            let link = self.links[index];
            let is_pinched = || {
                link.from.distance(link.to) < TOLERANCE
                    && self.starts_on_outline(index as u32)
                    && self.starts_on_outline(link.twin)
            };
            if link.right != NONE && (is_crack || is_pinched()) {
                self.links[index].flags |= LinkFlags::NARROW;
                self.links[link.twin as usize].flags |= LinkFlags::NARROW;
            }
        }
    }

    fn starts_on_outline(&self, link: u32) -> bool {
        let mut around = std::iter::successors(Some(link), |&at| {
            (at != NONE)
                .then(|| self.links[self.previous(at) as usize].twin)
                .filter(|&next| next != link)
        });
        around.any(|at| at == NONE)
    }

    /// Whether a sector is a sliver between two closed links, that no walk goes straight across.
    fn is_crack(&self, sector: u32) -> bool {
        let links = self.links_of(sector);
        let long = |is_open: bool| {
            let is_long = |link: &Link| link.from.distance_squared(link.to) > TOLERANCE * TOLERANCE;
            links.iter().filter(move |link| (link.right != NONE) == is_open && is_long(link))
        };
        let faces = |side: &Link, is_open| {
            let along = (side.to - side.from).normalize();
            long(is_open).any(|other| along.dot(other.to - other.from) < -TOLERANCE)
        };
        let is_thin = |side: &Link| {
            let along = (side.to - side.from).normalize();
            links.iter().all(|link| along.perp_dot(link.from - side.from) < TOLERANCE)
        };
        long(false).any(|side| is_thin(side) && faces(side, false))
            && !long(true).any(|side| faces(side, true))
    }

    /// For each sector, the same number as all that links join it to.
    pub fn islands(&self) -> Vec<u32> {
        let (mut islands, mut flood) = (vec![NONE; self.sectors.len()], Flood::default());
        let beyond = |sector: usize| {
            let open = self.links_of(sector as u32).iter().filter(|link| link.right != NONE);
            open.map(|link| link.right as usize)
        };
        let all = self.live_sectors().map(|first| flood.spread([first as usize], beyond));
        for (sectors, island) in all.filter(|it| !it.is_empty()).zip(0..) {
            sectors.into_iter().for_each(|sector| islands[sector] = island);
        }
        islands
    }

    /// Gives each sector its number from [`Floor::islands`].
    pub fn number_islands(&mut self) {
        let islands = self.islands();
        self.sectors.iter_mut().zip(islands).for_each(|(sector, island)| sector.island = island);
    }

    /// Gives each open link of `sector` its twin, which is the link beyond that runs back.
    pub fn pair_links(&mut self, sector: u32) {
        for index in self.sectors[sector as usize].links.range() {
            let link = self.links[index];
            let is_twin = |&other: &usize| {
                (self.links[other].right, self.links[other].from) == (sector, link.to)
            };
            let Some(beyond) = self.sectors.get(link.right as usize) else { continue };
            match beyond.links.range().find(is_twin) {
                Some(twin) => {
                    (self.links[index].twin, self.links[twin].twin) = (twin as u32, index as u32)
                }
                // Rounding has left nothing of the other side.
                None => {
                    self.links[index] = Link { right: NONE, flags: LinkFlags::WALL_BASE, ..link }
                }
            }
        }
    }

    /// Flags the whole outline, and numbers the islands.
    pub fn survey_outline(&mut self) {
        self.number_islands();
        for sector in 0..self.sectors.len() as u32 {
            self.flag_leanable_corners(sector, |_, _| true);
            self.flag_narrow_links(sector);
        }
    }
}
