//! Polygons over shared vertices, and how they become sectors and links.

use std::collections::BTreeMap;

use glam::DVec3;

use super::{Block, Link, Sector};
use crate::ExportError;

/// The links' indices have 16 bits, and a sign.
pub(super) const LIMIT: usize = i16::MAX as usize;

#[derive(Default)]
pub(super) struct Mesh {
    /// In world units.
    pub vertices: Vec<DVec3>,
    pub faces: Vec<Face>,
}

pub(super) struct Face {
    pub flags: u16,
    pub edges: Vec<Edge>,
}

/// It runs to the next edge's vertex.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub vertex: usize,
    pub flags: u16,
    /// Whether the face that has the same edge the other way round is its neighbour.
    pub is_open: bool,
}

impl Mesh {
    pub fn vertex(&mut self, position: DVec3) -> usize {
        self.vertices.push(position);
        self.vertices.len() - 1
    }

    /// Gives the face's index, unless fewer than three of its edges have any length.
    pub fn face(&mut self, flags: u16, edges: &[Edge]) -> Option<usize> {
        let pairs = edges.iter().zip(edges.iter().cycle().skip(1));
        let edges: Vec<Edge> =
            pairs.filter(|(it, next)| it.vertex != next.vertex).map(|it| *it.0).collect();
        (edges.len() >= 3).then(|| {
            self.faces.push(Face { flags, edges });
            self.faces.len() - 1
        })
    }

    pub fn into_block(self) -> Result<Block, ExportError> {
        let links = self.faces.iter().map(|face| face.edges.len()).sum();
        for (what, count) in [("links", links), ("vertices", self.vertices.len())] {
            if count > LIMIT {
                return Err(ExportError::TooLarge { what, limit: LIMIT });
            }
        }
        let (mut block, mut waiting) = (Block::default(), BTreeMap::new());
        block.vertices = self.vertices.iter().map(|it| it.as_vec3().to_array()).collect();
        for (sector, face) in self.faces.iter().enumerate() {
            let (first, count) = (block.links.len(), face.edges.len());
            block.sectors.push(Sector { flags: face.flags, hint: -1, first_link: first as i32 });
            for (index, edge) in face.edges.iter().enumerate() {
                let (from, to) = (edge.vertex, face.edges[(index + 1) % count].vertex);
                let mut link = Link {
                    vertices: [from as i16, to as i16],
                    flags: edge.flags,
                    hint: -1,
                    forward_link: (first + (index + 1) % count) as i16,
                    reverse_link: (first + (index + count - 1) % count) as i16,
                    left_sector: sector as i16,
                    right_sector: -1,
                };
                match edge.is_open.then(|| waiting.remove(&(to, from))) {
                    Some(Some(twin)) => join(&block.sectors, &mut link, &mut block.links[twin]),
                    Some(None) => _ = waiting.insert((from, to), first + index),
                    None => {}
                }
                block.links.push(link);
            }
        }
        Ok(block)
    }
}

fn join(sectors: &[Sector], link: &mut Link, twin: &mut Link) {
    (link.right_sector, twin.right_sector) = (twin.left_sector, link.left_sector);
    let [a, b] = [link.left_sector, twin.left_sector].map(|it| sectors[it as usize].flags);
    let flags = if a & b & Sector::WALKABLE != 0 { Link::BOTH_WALKABLE } else { 0 }
        | if (a ^ b) & Sector::CROUCHABLE != 0 { Link::CROUCHABLE } else { 0 };
    for link in [link, twin] {
        link.flags |= flags;
        // The rim of an object's top.
        let is_rim = sectors[link.left_sector as usize].flags & !(a & b) & Sector::WALKABLE != 0;
        link.flags |=
            if is_rim && link.flags & Link::FROM_COLLISION_EDGE != 0 { Link::LEDGE } else { 0 };
    }
}

/// The flag of the way that a face looks, given the least upward part of a floor's normal.
pub(super) fn facing(normal: DVec3, least: f64) -> u16 {
    match normal.to_array() {
        [.., z] if z >= least => Sector::FLOOR,
        [.., z] if z <= -least => Sector::CEILING,
        [x, y, _] if y.abs() >= x.abs() => Sector::WALLS[usize::from(y < 0.0)],
        [x, ..] => Sector::WALLS[2 + usize::from(x < 0.0)],
    }
}
