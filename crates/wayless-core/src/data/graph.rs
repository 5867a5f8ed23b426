//! How the nodes are stored.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use rustc_hash::FxHashMap;

use super::{Run, Site};
use crate::data::Area;

/// The points at which routes turn or change their manner.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    /// In the order of [`Node::order`].
    pub nodes: Vec<Node>,
    /// For each sector.
    pub nodes_in: Vec<Run>,
    /// The traversals that cover more ground than a run would in their time.
    pub shortcuts: Vec<u32>,

    /// The nodes at which places are touched, or from which a traversal touches one.
    pub touches: Vec<u32>,
    /// For each place.
    pub touches_of: Vec<Run>,
    /// In a world, how many nodes at the end are in no order, or not in use.
    pub appended: usize,
    /// In a world, those of its chunks that are in open water, by the bits of their position.
    pub afloat: FxHashMap<[u32; 3], Run>,
}

impl Graph {
    /// The indices of the nodes of a site's sector or, for one that is afloat, of those just there.
    pub fn nodes_at(&self, site: Site) -> Range<usize> {
        let afloat = || self.afloat.get(&bytemuck::cast::<_, [u32; 3]>(site.position));
        self.nodes_in
            .get(site.sector as usize)
            .or_else(afloat)
            .map(|run| run.range())
            .unwrap_or_else(|| {
                let order = Node::new(site, Role::CORNER, 0).order();
                let nodes = &self.nodes[..self.nodes.len() - self.appended];
                nodes.partition_point(|node| node.order() < order)
                    ..nodes.partition_point(|node| node.order() <= order)
            })
    }

    /// The nodes that lead straight to a place, with their indices.
    pub fn touching(&self, place: u32) -> impl Iterator<Item = (u32, &Node)> {
        let run = self.touches_of.get(place as usize).copied().unwrap_or_default();
        // In a world, one that has no floor under it is `NONE`.
        let listed = self.touches[run.range()].iter();
        listed.filter_map(|&index| Some((index, self.nodes.get(index as usize)?)))
    }
}

/// A point at which a route may turn, or change its manner.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Node {
    /// Where it is.
    pub site: Site,
    /// At a corner, the directions in which the obstacle's two sides run away. Elsewhere zero.
    pub sides: [Vec2; 2],
    /// Why it is there.
    pub role: Role,
    /// The traversal or the place that it is for.
    pub index: u32,
}

/// What a [`Node`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Role(u32);

impl Role {
    /// Just clear of a corner of the floor.
    pub const CORNER: Self = Self(0);
    /// Where a traversal starts.
    pub const DEPARTURE: Self = Self(1);
    /// Where one ends.
    pub const ARRIVAL: Self = Self(2);
    /// Where a standing agent touches a place.
    pub const TOUCH: Self = Self(3);

    /// Whether it is a departure or an arrival.
    #[inline]
    pub fn is_of_traversal(self) -> bool {
        self == Self::DEPARTURE || self == Self::ARRIVAL
    }
}

impl Node {
    /// One with no sides.
    pub fn new(site: Site, role: Role, index: u32) -> Self {
        Self { site, sides: [Vec2::ZERO; 2], role, index }
    }

    /// By sector, with the ends of traversals last in each, and then those in water, by position.
    pub fn order(&self) -> (u32, [u32; 3]) {
        let position = bytemuck::cast(self.site.position);
        (
            self.site.sector,
            if self.site.is_afloat() { position } else { [self.role.is_of_traversal().into(); 3] },
        )
    }
}

/// The flags met along a walk.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Areas {
    /// Those of any part of it.
    pub anywhere: Area,
    /// Those of all of it.
    pub everywhere: Area,
}

impl Areas {
    /// Of a walk that keeps to one area.
    #[inline]
    pub fn only(area: Area) -> Self {
        Self { anywhere: area, everywhere: area }
    }

    /// Of this walk, once it has gone on into `area`.
    #[inline]
    #[must_use]
    pub fn and(self, area: Area) -> Self {
        Self { anywhere: self.anywhere | area, everywhere: self.everywhere & area }
    }

    /// The area of all of the walk, if it keeps to one. A door that opens by itself does not count.
    #[inline]
    pub fn throughout(self) -> Option<Area> {
        (self.anywhere - self.everywhere - Area::DOOR).is_empty().then_some(self.everywhere)
    }
}
