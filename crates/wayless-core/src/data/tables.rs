//! What queries look up. Any of it may be empty, and the answer is then searched for.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

pub use super::index::LANES;
use super::{Atlas, Run};

/// What is worked out beforehand, so that queries need not search.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tables {
    /// For each sector.
    pub reach: Vec<Reach>,
    /// For each node, if there are sightlines.
    pub landmarks: Vec<Landmarks>,
    /// For each [`Case`].
    pub all_pairs: [AllPairs; 2],
    /// For the ends of a walk.
    pub views: Views,
    /// For each [`Case`], if there are no sightlines.
    pub hierarchies: [Hierarchy; 2],
    /// For locating.
    pub atlas: Atlas,
}

impl Tables {
    /// The hierarchy of `case`. Where no traversal helps, the one for walks serves both.
    pub fn hierarchy(&self, case: Case) -> &Hierarchy {
        let own = &self.hierarchies[case as usize];
        if own.signposts.is_empty() { &self.hierarchies[Case::Walks as usize] } else { own }
    }
}

/// A filter that has tables of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    /// Walks alone.
    Walks,
    /// Walks, and all traversals but rocket jumps.
    Default,
}

/// What a sector is joined to under the default filter.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Reach {
    /// The same for all sectors that safe walks join.
    pub zone: u32,
    /// A bit for each of some large zones from which it can be reached.
    pub from: u32,
    /// A bit for each of those that can be reached from it.
    pub to: u32,
}

impl Reach {
    /// Whether it is certain that no route leads from here to `goal`.
    #[inline]
    pub(crate) fn is_cut_off_from(self, goal: Self) -> bool {
        self.from & !goal.from != 0 || goal.to & !self.to != 0
    }
}

/// The least times from a few outlying nodes to one node, and back, whatever areas cost.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Landmarks {
    /// From each landmark to the node.
    pub from: [f32; LANES],
    /// From the node to each landmark.
    pub to: [f32; LANES],
}

/// Square tables, one after another, each with a row for each goal and a column for each start.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AllPairs {
    /// For each node.
    pub stops: Vec<Stop>,
    /// Row by row.
    pub entries: Vec<Entry>,
}

/// A cost, good to one part in 8,000, with the first hop in the bits that it leaves free.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Entry(u32);

impl Entry {
    /// A node with more sightlines than this cannot be in a table.
    pub const HOPS: usize = 1 << 10;
    const HOP: u32 = Self::HOPS as u32 - 1;

    /// `hop` must be under [`Entry::HOPS`].
    pub fn new(cost: f32, hop: u16) -> Self {
        Self(cost.to_bits() & !Self::HOP | if cost.is_finite() { hop.into() } else { 0 })
    }

    /// It is infinite if there is no way.
    #[inline]
    pub fn cost(self) -> f32 {
        f32::from_bits(self.0)
    }

    /// Which of the start's sightlines comes first.
    #[inline]
    pub fn hop(self) -> usize {
        (self.0 & Self::HOP) as usize
    }
}

/// A node's place in an [`AllPairs`] table.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Stop {
    /// Its column and its row, or `NONE`.
    pub column: u32,
    /// What it costs to get to the node of that column: a departure may share its arrival's.
    pub lead: f32,
}

/// Where one square of an [`AllPairs`] table starts, and its width.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Square {
    /// Among the entries.
    pub start: u32,
    /// The number of its rows, and of its columns.
    pub width: u32,
}

impl Square {
    /// The indices of a row's entries.
    #[inline]
    pub fn row(self, row: u32) -> Range<usize> {
        let start = u64::from(self.start) + u64::from(row) * u64::from(self.width);
        start as usize..(start + u64::from(self.width)) as usize
    }
}

/// The corners that a shortest walk from each sector may go to first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Views {
    /// For each sector.
    pub outlooks: Vec<Outlook>,
    /// Those of each sector lie together.
    pub blocks: Vec<ViewBlock>,
}

/// The corners that one sector sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Outlook {
    /// Among the views' blocks.
    pub blocks: Run,
    /// The table of the sector's zone.
    pub square: Square,
    /// 1 if the zone is in the table.
    pub is_known: u32,
}

/// Eight corners, each with the directions between which it sees into a sector.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct ViewBlock {
    /// The x and the y of each.
    pub corner: [[f32; LANES]; 2],
    /// The x and the y of the right edge of its view.
    pub right: [[f32; LANES]; 2],
    /// And of the left.
    pub left: [[f32; LANES]; 2],
    /// Its node.
    pub node: [u32; LANES],
    /// Its column in the table.
    pub column: [u16; LANES],
}

impl ViewBlock {
    /// Corners far to the west that look west.
    pub const BLIND: Self = Self {
        corner: [[-1e9; LANES], [0.0; LANES]],
        right: [[0.0; LANES], [1.0; LANES]],
        left: [[0.0; LANES]; 2],
        node: [0; LANES],
        column: [0; LANES],
    };
}

/// The hubs of each tier that a sector knows the way to.
pub const HUBS: usize = 16;
/// The hubs of each tier that it knows the cost from.
pub const HOMES: usize = 4;
/// Fills the rest of a list of hubs.
pub const NO_HUB: u16 = u16::MAX;

/// Tiers of ever fewer hubs. Each array has a record for each sector, for each tier in turn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hierarchy {
    /// Which way each hub is.
    pub signposts: Vec<Signpost>,
    /// How far it is.
    pub distances: Vec<Distances>,
}

/// The ways from a sector to its nearest hubs.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Signpost {
    /// The nearest first.
    pub hubs: [u16; HUBS],
    /// Counts the sector's links and then its nodes. At the hub itself it is `NO_HUB`.
    pub exits: [u16; HUBS],
}

impl Signpost {
    /// Where `hub` is among its hubs.
    #[inline]
    pub(crate) fn rank_of(&self, hub: u16) -> Option<usize> {
        // With no branch for each, they are compared all at once.
        let same = (0..HUBS).fold(0_u16, |bits, at| bits | u16::from(self.hubs[at] == hub) << at);
        (same != 0).then(|| same.trailing_zeros() as usize)
    }
}

/// The costs between a sector and the hubs near it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Distances {
    /// To those of its [`Signpost`].
    pub to_hubs: [Cost; HUBS],
    /// The hubs from which it is soonest reached.
    pub homes: [u16; HOMES],
    /// From each of those.
    pub from_homes: [Cost; HOMES],
    /// The link or the arrival by which the way from each home comes in, counted as exits are.
    pub entries: [u16; HOMES],
}

impl Distances {
    /// With no hub.
    pub const UNKNOWN: Self = Self {
        to_hubs: [Cost(0); HUBS],
        homes: [NO_HUB; HOMES],
        from_homes: [Cost(0); HOMES],
        entries: [NO_HUB; HOMES],
    };
}

/// A cost to three figures.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Cost(u16);

impl Cost {
    /// Rounds it down.
    pub fn new(cost: f32) -> Self {
        Self((cost.to_bits() >> 15) as u16)
    }

    /// As a float.
    #[inline]
    pub fn get(self) -> f32 {
        f32::from_bits(u32::from(self.0) << 15)
    }
}
