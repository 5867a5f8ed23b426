//! The engine's entities.

use std::ffi::c_int;
use std::ptr::NonNull;

use super::Engine;
use super::engine::call;
use super::layout::{Edict, Variables, engine};

/// Its memory lasts as long as the map, though the game may reuse it. None is kept for longer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Entity(pub(super) NonNull<Edict>);

impl Entity {
    /// # Safety
    /// `edict` is null, or one of the engine's.
    pub unsafe fn new(edict: *mut Edict) -> Option<Self> {
        NonNull::new(edict).map(Self)
    }

    #[inline]
    pub fn variables(self) -> Variables {
        // SAFETY: see the type.
        unsafe { (*self.0.as_ptr()).variables }
    }

    /// `change` must not call the engine.
    pub fn change(self, change: impl FnOnce(&mut Variables)) {
        // SAFETY: see the type. Nothing else runs while they are borrowed.
        change(unsafe { &mut (*self.0.as_ptr()).variables });
    }

    /// Whether the game has an object for it.
    pub fn is_in_use(self) -> bool {
        // SAFETY: see the type.
        unsafe { (*self.0.as_ptr()).is_free == 0 && !(*self.0.as_ptr()).private.is_null() }
    }
}

impl Engine {
    pub fn entity(self, index: usize) -> Option<Entity> {
        // SAFETY: see `Engine`.
        let found = unsafe {
            Entity::new(call!(engine[engine::ENTITY_AT](index as c_int => c_int) -> *mut Edict))
        };
        found.filter(|entity| entity.is_in_use())
    }

    pub fn index_of(self, entity: Entity) -> usize {
        // SAFETY: see `Engine`.
        unsafe {
            call!(engine[engine::INDEX_OF](entity.0.as_ptr() => *const Edict) -> c_int) as usize
        }
    }

    /// All but the world and the players, with their indices.
    pub fn entities(self) -> impl Iterator<Item = (usize, Entity)> {
        // SAFETY: see `Engine`.
        let count = unsafe { call!(engine[engine::ENTITY_COUNT]() -> c_int) } as usize;
        // Freed ones lie among them, which some engines count and some do not.
        let indices = self.slots() + 1..self.most_entities().min(2 * count + 64);
        indices.filter_map(move |index| Some((index, self.entity(index)?)))
    }

    /// That of the client who has this entity, if one has.
    pub fn user_id(self, entity: Entity) -> Option<i32> {
        // SAFETY: see `Engine`.
        Some(unsafe { call!(engine[engine::USER_ID](entity.0.as_ptr() => *mut Edict) -> c_int) })
            .filter(|&id| id > 0)
    }
}
