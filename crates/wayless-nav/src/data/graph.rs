//! How the graph that routes are searched on is stored.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::{Run, Site};
use crate::Area;

/// The points at which routes turn or change their manner, and the straight walks between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    /// In the order of their sectors, with those in water last.
    pub nodes: Vec<Node>,
    /// For each sector.
    pub nodes_in: Vec<Run>,
    pub sightlines: Vec<Sightline>,
    /// For each node.
    pub sightlines_from: Vec<Run>,
    /// The traversals that cover more ground than a run would in their time.
    pub shortcuts: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Node {
    pub site: Site,
    /// At a corner, the directions in which the obstacle's two sides run away. Elsewhere zero.
    pub sides: [Vec2; 2],
    pub role: Role,
    /// The traversal or the place that it is for.
    pub index: u32,
    /// The distance in plan to the start of the nearest shortcut.
    pub to_shortcut: f32,
}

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
}

impl Node {
    pub fn new(site: Site, role: Role, index: u32) -> Self {
        Self { site, sides: [Vec2::ZERO; 2], role, index, to_shortcut: 0.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Sightline {
    pub to: u32,
    pub length: f32,
    pub areas: Areas,
}

/// The flags met along a walk.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Areas {
    pub anywhere: Area,
    pub everywhere: Area,
}

impl Areas {
    #[inline]
    pub fn only(area: Area) -> Self {
        Self { anywhere: area, everywhere: area }
    }

    #[inline]
    #[must_use]
    pub fn and(self, area: Area) -> Self {
        Self { anywhere: self.anywhere | area, everywhere: self.everywhere & area }
    }
}
