//! How what is kept from frame to frame finds a world's present state, though it borrows nothing.

use std::borrow::Cow;
use std::sync::{Arc, PoisonError, RwLock};

use super::Nav;

/// Where a world puts each of its states. It is locked while the world changes.
pub(crate) type Latest = Arc<RwLock<Nav>>;

/// A level, or a world that may go on changing.
///
/// To keep a clone of a world's `Nav` would give stale answers, and make its next change copy it.
#[derive(Clone)]
pub(crate) enum Source {
    Level(Nav),
    World(Latest),
}

impl Nav {
    pub(crate) fn source(&self) -> Source {
        self.latest.clone().map_or_else(|| Source::Level(self.clone()), Source::World)
    }
}

impl Source {
    /// Calls `read` with the present state. A world cannot change until that returns.
    #[inline]
    pub(crate) fn with<T>(&self, read: impl FnOnce(&Nav) -> T) -> T {
        let guard;
        read(match self {
            Self::Level(nav) => nav,
            Self::World(latest) => {
                guard = latest.read().unwrap_or_else(PoisonError::into_inner);
                &guard
            }
        })
    }

    #[inline]
    pub(crate) fn now(&self) -> Cow<'_, Nav> {
        match self {
            Self::Level(nav) => Cow::Borrowed(nav),
            Self::World(latest) => {
                Cow::Owned(latest.read().unwrap_or_else(PoisonError::into_inner).clone())
            }
        }
    }
}
