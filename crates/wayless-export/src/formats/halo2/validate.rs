//! Checks that a block holds together.

use std::collections::BTreeSet;

use super::block::node_of;
use super::{Block, Hint, Link};

/// What is wrong with a [`Block`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BlockError {
    /// An array runs past the end of the bytes.
    #[error("the block is cut short")]
    CutShort,
    /// The text is not a block's JSON.
    #[error("this is not a block's JSON: {0}")]
    Json(String),
    /// One record contradicts the others.
    #[error("{record} {index} {fault}")]
    Broken {
        /// The kind of record, such as `link`.
        record: &'static str,
        /// Its index.
        index: usize,
        /// What is wrong with it.
        fault: &'static str,
    },
}

fn get<T>(items: &[T], index: impl Into<i64>) -> Option<&T> {
    items.get(usize::try_from(index.into()).ok()?)
}

fn all<T>(
    (record, items): (&'static str, &[T]),
    fault: &'static str,
    mut is_sound: impl FnMut(usize, &T) -> bool,
) -> Result<(), BlockError> {
    let broken = items.iter().enumerate().position(|(index, item)| !is_sound(index, item));
    broken.map_or(Ok(()), |index| Err(BlockError::Broken { record, index, fault }))
}

impl Block {
    /// The links around a sector, as far as they are its own. A broken ring ends all the same.
    pub fn ring(&self, sector: usize) -> impl Iterator<Item = &Link> {
        let start = self.sectors.get(sector).map_or(-1, |it| it.first_link);
        let next = move |link: &&Link| {
            get(&self.links, link.forward_link).filter(|_| i32::from(link.forward_link) != start)
        };
        let links = std::iter::successors(get(&self.links, start), next).take(self.links.len());
        links.take_while(move |link| link.left_sector as usize == sector)
    }

    /// Checks that every index names something, every ring closes, every neighbour points back, and
    /// every tree and chain ends.
    pub fn validate(&self) -> Result<(), BlockError> {
        let (sectors, links) = (("sector", &self.sectors[..]), ("link", &self.links[..]));
        let is_vertex = |it: &i16| get(&self.vertices, *it).is_some();
        all(("vertex", &self.vertices), "is not finite", |_, it| {
            it.iter().all(|it| it.is_finite())
        })?;
        all(links, "has no two vertices", |_, it| {
            it.vertices.iter().all(is_vertex) && it.vertices[0] != it.vertices[1]
        })?;
        all(links, "does not join its forward link", |index, link| {
            get(&self.links, link.forward_link).is_some_and(|next| {
                (next.reverse_link as usize, next.vertices[0], next.left_sector)
                    == (index, link.vertices[1], link.left_sector)
            })
        })?;
        let mut sizes = vec![0; self.sectors.len()];
        all(links, "has no left sector", |_, it| {
            sizes.get_mut(it.left_sector as usize).map(|it| *it += 1).is_some()
        })?;
        all(sectors, "has a ring that does not close", |index, _| {
            sizes[index] >= 3 && self.ring(index).count() == sizes[index]
        })?;
        let edges = BTreeSet::from_iter(
            self.links.iter().map(|it| (it.vertices, it.left_sector, it.right_sector)),
        );
        all(
            links,
            "has a neighbour that does not point back",
            |_, &Link { vertices: [a, b], left_sector, right_sector, .. }| {
                right_sector == -1 || edges.contains(&([b, a], right_sector, left_sector))
            },
        )?;
        // A child comes after its parent, so there is no loop.
        let leads_on = |reference: i32, first: usize| match node_of(reference) {
            Some(node) => (first..self.bsp2d_nodes.len()).contains(&node),
            None => reference == -1 || get(&self.sectors, reference).is_some(),
        };
        all(("ref", &self.refs), "leads nowhere", |_, it| leads_on(*it, 0))?;
        all(("node", &self.bsp2d_nodes), "leads nowhere, or back", |index, it| {
            leads_on(it.left_child, index + 1) && leads_on(it.right_child, index + 1)
        })?;
        all(sectors, "has no such hint", |_, it| {
            it.hint == -1 || get(&self.hints, it.hint).is_some()
        })?;
        all(("hint", &self.hints), "leads nowhere, or back", |index, hint| {
            let has_ends =
                hint.data[..4].iter().all(is_vertex) && get(&self.sectors, hint.data[5]).is_some();
            (hint.next == -1 || (index + 1..self.hints.len()).contains(&(hint.next as usize)))
                && (has_ends || !matches!(hint.kind, Hint::JUMP | Hint::CLIMB))
        })?;
        all(("object ref", &self.object_refs), "has no such sectors", |_, object| {
            let (first, last) = (object.first_sector, object.last_sector);
            0 <= first
                && first <= last
                && get(&self.sectors, last).is_some()
                && object.bsps.iter().all(|it| {
                    first <= it.first_sector
                        && it.last_sector <= last
                        && get(&object.nodes, it.node).is_some()
                })
        })?;
        all(("instance", &self.instanced_geometry_refs), "has no such object", |_, it| {
            *it == -1 || get(&self.object_refs, *it).is_some()
        })
    }
}
