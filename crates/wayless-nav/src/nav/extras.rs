//! What a mesh has only if its build was asked for it.

use crate::{Nav, NoVolumes, RouteError};

impl Nav {
    /// Whether it has volumes. A game's map always does, and a mesh if it was built with
    /// `BuildOptions::volumes` or holds a liquid.
    pub fn has_volumes(&self) -> bool {
        self.data.has_volumes()
    }

    /// Whether its build looked for jumps and drops. That of a game's map always does, and that of
    /// a mesh with `BuildOptions::jumps`.
    pub fn has_jumps(&self) -> bool {
        !self.data.header.lacks_jumps
    }

    /// [`Nav::has_volumes`], as an error that says how to get them.
    pub fn require_volumes(&self) -> Result<(), NoVolumes> {
        self.has_volumes().then_some(()).ok_or(NoVolumes)
    }

    /// The message of `error`. If jumps might have given a route, it says that there are none.
    pub fn explain(&self, error: RouteError) -> String {
        match error {
            RouteError::Unreachable if !self.has_jumps() => format!(
                "{error}; this was built without jumps and drops, which `BuildOptions::jumps` adds"
            ),
            _ => error.to_string(),
        }
    }
}
