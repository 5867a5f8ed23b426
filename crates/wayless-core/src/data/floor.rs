//! The sectors and their links.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2};
use wayless_geom::plan::nearest_share;
use wayless_geom::{Aabb, Bvh};

use super::{Area, LinkFlags, NONE, Run, TOLERANCE};

/// The sectors and their links.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Floor {
    /// In a world, one with no links is an empty slot.
    pub sectors: Vec<Sector>,
    /// Those of each sector lie together.
    pub links: Vec<Link>,
    /// The numbers of the map surfaces that sectors came from.
    pub surfaces: Vec<u32>,
    /// Over the sectors.
    pub bvh: Bvh,
}

/// A convex polygon of floor.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Sector {
    /// Anticlockwise.
    pub links: Run,
    /// Among the floor's surfaces.
    pub surfaces: Run,
    /// Its plane is `z = slope · (x, y) + height`.
    pub slope: Vec2,
    /// See `slope`.
    pub height: f32,
    /// The most that the real floor rises over the plane.
    pub bumps: f32,
    /// What is special about it.
    pub area: Area,
    /// The same for all sectors that links join.
    pub island: u32,
    /// 1 if a player can get there.
    pub reachable: u32,
}

/// An edge of a sector.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Link {
    /// Where it starts.
    pub from: Vec2,
    /// Where it ends.
    pub to: Vec2,
    /// The sector that it is an edge of.
    pub left: u32,
    /// The sector beyond it, or [`NONE`].
    pub right: u32,
    /// The right sector's link that runs the other way.
    pub twin: u32,
    /// What lies beyond it.
    pub flags: LinkFlags,
}

impl Sector {
    /// The height of its plane over `point`.
    #[inline]
    pub fn plane_at(&self, point: Vec2) -> f32 {
        self.slope.dot(point) + self.height
    }

    /// Whether it and `other`, which meet along a cut between `ends`, are one floor and not two storeys.
    pub fn is_level_with(&self, other: &Self, [from, to]: [Vec2; 2], step: f32) -> bool {
        let gap = self.plane_at(from.midpoint(to)) - other.plane_at(from.midpoint(to));
        (-self.bumps - step..=other.bumps + step).contains(&gap)
    }

    /// How far under its plane a position may be, and still be within the tolerance of it.
    #[inline]
    pub fn slack(&self) -> f32 {
        TOLERANCE * (1.0 + self.slope.abs().element_sum())
    }
}

impl Link {
    /// How far `point` lies on the left, times the link's length.
    #[inline]
    pub fn leftness(&self, point: DVec2) -> f64 {
        self.span().perp_dot(point - self.from.as_dvec2())
    }

    /// From its start to its end.
    #[inline]
    pub fn span(&self) -> DVec2 {
        self.to.as_dvec2() - self.from.as_dvec2()
    }

    /// The point of it that is nearest to `point`.
    pub fn nearest(&self, point: DVec2) -> DVec2 {
        let (from, span) = (self.from.as_dvec2(), self.span());
        from + span * nearest_share(span, point - from)
    }
}

impl Floor {
    /// A sector's links.
    #[inline]
    pub fn links_of(&self, sector: u32) -> &[Link] {
        &self.links[self.sectors[sector as usize].links.range()]
    }

    /// The link after `link` in its sector.
    #[inline]
    pub fn next(&self, link: u32) -> u32 {
        let run = self.sectors[self.links[link as usize].left as usize].links;
        if link + 1 == run.end { run.start } else { link + 1 }
    }

    /// The link before `link` in its sector.
    #[inline]
    pub fn previous(&self, link: u32) -> u32 {
        let run = self.sectors[self.links[link as usize].left as usize].links;
        if link == run.start { run.end - 1 } else { link - 1 }
    }

    /// Whether `link` leads to a sector that is none of `barred`.
    #[inline]
    pub fn is_open(&self, link: &Link, barred: Area) -> bool {
        link.right != NONE && !self.area_beyond(link).intersects(barred)
    }

    /// Like [`Floor::is_open`], but one who starts in a forbidden area may find the way out of it.
    #[inline]
    pub fn leads_on(&self, link: &Link, barred: Area) -> bool {
        self.is_open(link, barred - (self.sectors[link.left as usize].area & Area::FORBIDDEN))
    }

    /// The flags that a walk meets on crossing an open link.
    #[inline]
    pub fn area_beyond(&self, link: &Link) -> Area {
        let narrow =
            if link.flags.contains(LinkFlags::NARROW) { Area::NARROW } else { Area::empty() };
        self.sectors[link.right as usize].area | narrow
    }

    /// All sectors but the empty slots of a world.
    pub fn live_sectors(&self) -> impl Iterator<Item = u32> + Clone {
        (0..self.sectors.len() as u32).filter(|&sector| !self.links_of(sector).is_empty())
    }

    /// A sector's area in plan.
    pub fn area_of(&self, sector: u32) -> f64 {
        let links = self.links_of(sector);
        links.iter().map(|link| link.leftness(links[0].from.as_dvec2())).sum::<f64>() / 2.0
    }

    /// A box round a sector's real floor.
    pub fn bounds_of(&self, sector: u32) -> Aabb {
        let own = &self.sectors[sector as usize];
        let column = |link: &Link| {
            [0.0, own.bumps].map(|rise| link.from.extend(own.plane_at(link.from) + rise).as_dvec3())
        };
        Aabb::around(self.links_of(sector).iter().flat_map(column))
    }
}
