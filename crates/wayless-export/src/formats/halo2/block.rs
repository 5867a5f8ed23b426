//! The block's records. An index of -1 names nothing.

use serde::{Deserialize, Serialize};

use super::BlockError;

/// One element of a structure BSP's "pathfinding data".
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Block {
    /// The level's sectors, then the risers between them, then each object's.
    pub sectors: Vec<Sector>,
    /// Each sector's ring, one after another.
    pub links: Vec<Link>,
    /// For each collision surface: a sector, -1, or a node's index with the highest bit set.
    pub refs: Vec<i32>,
    /// The trees that tell the sectors of one surface apart.
    pub bsp2d_nodes: Vec<Node>,
    /// In world units, with z up.
    pub vertices: Vec<[f32; 3]>,
    /// The meshes that are not the level's own.
    pub object_refs: Vec<ObjectRef>,
    /// Jumps and climbs.
    pub hints: Vec<Hint>,
    /// For each instance, its index among the object refs.
    pub instanced_geometry_refs: Vec<i16>,
    /// Where floors of one surface lie over each other, the upper ones have refs of their own, at the
    /// end. This gives the surface of each of those. Only the JSON has it.
    #[serde(default)]
    pub extra_ref_surfaces: Vec<u32>,
}

/// A convex polygon.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sector {
    /// [`Sector::WALKABLE`] and the like.
    pub flags: u16,
    /// The first of its hints.
    pub hint: i16,
    /// Where its ring starts.
    pub first_link: i32,
}

impl Sector {
    /// The AI may walk on it.
    pub const WALKABLE: u16 = 1;
    /// It can be broken.
    pub const BREAKABLE: u16 = 1 << 1;
    /// It belongs to an object that moves.
    pub const MOBILE: u16 = 1 << 2;
    /// It belongs to the level itself.
    pub const BSP_SOURCE: u16 = 1 << 3;
    /// It faces up.
    pub const FLOOR: u16 = 1 << 4;
    /// It faces down.
    pub const CEILING: u16 = 1 << 5;
    /// It faces along +y, -y, +x or -x.
    pub const WALLS: [u16; 4] = [1 << 6, 1 << 7, 1 << 8, 1 << 9];
    /// Only a crouched agent fits.
    pub const CROUCHABLE: u16 = 1 << 10;
    /// It is a riser that is walked over.
    pub const STEP: u16 = 1 << 12;
}

/// An edge of a sector.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Link {
    /// The vertices that it runs from and to.
    pub vertices: [i16; 2],
    /// [`Link::WALL_BASE`] and the like.
    pub flags: u16,
    /// Always -1.
    pub hint: i16,
    /// The next link around its left sector.
    pub forward_link: i16,
    /// The one before.
    pub reverse_link: i16,
    /// The sector that it is an edge of.
    pub left_sector: i16,
    /// The sector beyond it.
    pub right_sector: i16,
}

impl Link {
    /// It is an edge of an object's own mesh.
    pub const FROM_COLLISION_EDGE: u16 = 1;
    /// The sectors on both sides are walkable.
    pub const BOTH_WALKABLE: u16 = 1 << 5;
    /// It leads into or out of a sector for crouching.
    pub const CROUCHABLE: u16 = 1 << 8;
    /// A wall rises from it.
    pub const WALL_BASE: u16 = 1 << 9;
    /// The floor drops away.
    pub const LEDGE: u16 = 1 << 10;
    /// Its wall ends in a corner that one can look round.
    pub const LEANABLE: u16 = 1 << 11;
}

/// A line in plan, and what lies on each side of it, given as a ref is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Node {
    /// `i`, `j` and `d`.
    pub plane: [f32; 3],
    /// Where `i x + j y < d`.
    pub left_child: i32,
    /// The rest.
    pub right_child: i32,
}

/// An instance or a machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ObjectRef {
    /// 1 if it is mobile.
    pub flags: u16,
    /// Its sectors run from this one.
    pub first_sector: i32,
    /// To this one.
    pub last_sector: i32,
    /// Its collision meshes.
    pub bsps: Vec<ObjectBsp>,
    /// The frames that they move with.
    pub nodes: Vec<ObjectNode>,
}

/// One collision mesh of an object.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ObjectBsp {
    /// Unknown.
    pub bsp_reference: i32,
    /// Its sectors run from this one.
    pub first_sector: i32,
    /// To this one.
    pub last_sector: i32,
    /// Its index among the object's nodes.
    pub node: i16,
}

/// A frame of an object.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ObjectNode {
    /// Unknown.
    pub reference_frame: i16,
    /// The axis along which its sectors are seen in plan.
    pub projection_axis: u8,
    /// 1 if they are seen from that axis's positive end.
    pub projection_sign: u8,
}

/// A way on from a sector that is not a walk.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hint {
    /// [`Hint::JUMP`] or [`Hint::CLIMB`].
    pub kind: i16,
    /// The sector's next hint.
    pub next: i16,
    /// Two vertices at the start, two at the end, flags, the sector at the end, and two unused.
    pub data: [i16; 8],
}

impl Hint {
    /// A jump or a drop.
    pub const JUMP: i16 = 1;
    /// A ladder.
    pub const CLIMB: i16 = 2;
}

/// Marks a ref or a child as a node's index.
pub(super) const NODE: i32 = i32::MIN;

/// The index of the node that a ref or a child names.
pub(super) fn node_of(reference: i32) -> Option<usize> {
    (reference < -1).then_some((reference & !NODE) as usize)
}

impl Block {
    /// The sector that the ref with this index gives for a point in plan.
    pub fn sector_at(&self, reference: usize, [x, y]: [f32; 2]) -> Option<usize> {
        let mut next = *self.refs.get(reference)?;
        // A tree is no deeper than it has nodes.
        for _ in 0..=self.bsp2d_nodes.len() {
            let Some(node) = node_of(next) else { return usize::try_from(next).ok() };
            let Node { plane: [i, j, d], left_child, right_child } = *self.bsp2d_nodes.get(node)?;
            next = if i * x + j * y < d { left_child } else { right_child };
        }
        None
    }

    /// The block as one line of JSON, with the names that the fields have here.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it is all numbers") + "\n"
    }

    /// Reads what [`Block::to_json`] wrote.
    pub fn from_json(text: &str) -> Result<Self, BlockError> {
        serde_json::from_str(text)
            .map_err(|error| BlockError::Json(wayless_world::triples::json_message(error)))
    }
}
