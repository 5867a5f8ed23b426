//! From a file to a [`Nav`] in one call.

use std::path::{Path, PathBuf};

use crate::{BuildError, FileError, ImportError, Nav, Profile, Stale};

/// Why [`open()`] failed. Each message names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A `.wnav` could not be loaded.
    #[error(transparent)]
    File(#[from] FileError),
    /// A `.wnav` is older than the files beside it.
    #[error(transparent)]
    Stale(#[from] Stale),
    /// A map could not be read.
    #[error(transparent)]
    Import(#[from] ImportError),
    /// A map could not be built.
    #[error("{}: {cause}", path.display())]
    Build {
        /// The map.
        path: PathBuf,
        /// What went wrong.
        cause: BuildError,
    },
}

/// Loads a `.wnav`, or builds any other file as a map, for the game that its format belongs to.
///
/// Unlike [`Nav::load`], it refuses a `.wnav` that fails [`check_fresh`](crate::check_fresh).
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("yard.obj");
/// std::fs::write(&path, "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4")?;
/// let nav = wayless::open(&path)?;
/// let route = nav.route([1.0, 0.0, 1.0], [4.0, 0.0, 5.0])?;
/// assert!((route.length - 5.0).abs() < 0.01);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn open(path: impl AsRef<Path>) -> Result<Nav, Error> {
    let path = path.as_ref();
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wnav")) {
        let nav = Nav::load(path)?;
        crate::check_fresh(&nav, path)?;
        return Ok(nav);
    }
    let level = crate::read_map(path)?;
    let build = || crate::build(&level, &Profile::built_in(level.profile_name())?);
    build().map_err(|cause| Error::Build { path: path.into(), cause })
}
