//! Where the trials read and write.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A file or folder among the shared maps and tools, which the repository does not hold.
pub(crate) fn shared(name: &str) -> Result<PathBuf> {
    let folder = env::var_os("WAYLESS_SHARED");
    let path = folder.map_or_else(|| workspace().join("../shared"), PathBuf::from).join(name);
    ensure!(
        path.exists(),
        "{} is missing\n  put the shared folder beside the workspace, or name it in WAYLESS_SHARED",
        path.display()
    );
    Ok(path.canonicalize()?)
}

/// The folder for what can be made again. It may not exist yet.
pub(crate) fn scratch() -> PathBuf {
    workspace().join("target/trials")
}
