//! A collision's share of the chunks that a world has loaded. Their solids stay where they are.

use std::sync::Arc;

use glam::Vec3;
use wayless_geom::{Aabb, Boxes};

use super::{Collision, Stamp};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Chunks {
    slots: Vec<Option<Arc<Collision>>>,
    /// Where each answers for the solids.
    boxes: Boxes,
    /// How many have convex solids.
    with_solids: usize,
}

/// A solid of a collision, or of one of its chunks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SolidId {
    /// [`OWN`], or a slot.
    chunk: u32,
    index: u32,
}

const OWN: u32 = u32::MAX;

impl Chunks {
    pub(super) fn all(&self) -> impl Iterator<Item = &Collision> {
        self.slots.iter().filter_map(Option::as_deref)
    }

    #[inline]
    pub(super) fn touching(&self, bounds: &Aabb) -> impl Iterator<Item = (u32, &Collision)> {
        let slots = self.boxes.touching(bounds).into_iter();
        slots.filter_map(|slot| Some((slot, self.slots[slot as usize].as_deref()?)))
    }
}

impl Collision {
    /// Puts in `slot` a chunk's collision, with the box in which that holds, or empties the slot.
    pub fn set_chunk(&mut self, slot: u32, chunk: Option<(Aabb, Arc<Self>)>) {
        let (Chunks { slots, boxes, with_solids }, (bounds, new)) =
            (&mut self.chunks, chunk.unzip());
        let count =
            |chunk: &Option<Arc<Self>>| chunk.iter().filter(|it| it.has_convex_solids()).count();
        slots.resize(slots.len().max(slot as usize + 1), None);
        *with_solids = *with_solids + count(&new) - count(&slots[slot as usize]);
        slots[slot as usize] = new;
        boxes.set(slot, bounds.unwrap_or(Aabb::EMPTY));
        self.stamp = Stamp::default();
    }

    /// Whether it has any solid that is neither loose nor a soup's triangle.
    #[inline]
    pub fn has_convex_solids(&self) -> bool {
        !self.solids.is_empty() || self.chunks.with_solids > 0
    }

    /// The collision that a solid is in, and its index there.
    #[inline]
    pub(super) fn holder_of(&self, SolidId { chunk, index }: SolidId) -> (&Self, usize) {
        let chunk = self.chunks.slots.get(chunk as usize).and_then(Option::as_deref);
        (chunk.unwrap_or(self), index as usize)
    }

    #[inline]
    pub(crate) fn any(&self, bounds: &Aabb, mut test: impl FnMut(SolidId) -> bool) -> bool {
        self.any_own(bounds, |index| test(SolidId { chunk: OWN, index: index as u32 }))
            || !self.chunks.slots.is_empty()
                && self.in_chunks(bounds, &mut test, &|chunk, test| chunk.any_own(bounds, test))
    }

    #[inline]
    pub(super) fn any_along(
        &self,
        ends @ [from, to]: [Vec3; 2],
        skin: f32,
        mut test: impl FnMut(SolidId) -> bool,
    ) -> bool {
        let bounds = Aabb { min: from.min(to) - skin, max: from.max(to) + skin };
        self.any_own_along(ends, skin, |index| test(SolidId { chunk: OWN, index: index as u32 }))
            || !self.chunks.slots.is_empty()
                && self.in_chunks(&bounds, &mut test, &|chunk, test| {
                    chunk.any_own_along(ends, skin, test)
                })
    }

    #[inline]
    pub(super) fn first_along(
        &self,
        ends @ [from, to]: [Vec3; 2],
        skin: f32,
        mut visit: impl FnMut(SolidId) -> f32,
    ) {
        self.first_own_along(ends, skin, |index| {
            visit(SolidId { chunk: OWN, index: index as u32 })
        });
        if !self.chunks.slots.is_empty() {
            let bounds = Aabb { min: from.min(to) - skin, max: from.max(to) + skin };
            let search: &Search = &|chunk, test| chunk.any_own_along(ends, skin, test);
            self.in_chunks(&bounds, &mut |solid| visit(solid) < 0.0, search);
        }
    }

    #[inline(never)]
    fn in_chunks(
        &self,
        bounds: &Aabb,
        test: &mut dyn FnMut(SolidId) -> bool,
        search: &Search,
    ) -> bool {
        self.chunks.touching(bounds).any(|(chunk, own)| {
            search(own, &mut |index| test(SolidId { chunk, index: index as u32 }))
        })
    }
}

/// Whether a test holds for any of some of a collision's own solids.
type Search<'a> = dyn Fn(&Collision, &mut dyn FnMut(usize) -> bool) -> bool + 'a;
