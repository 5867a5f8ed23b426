//! Files that are made once.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Returns `path`, first having `make` write it if it is missing.
///
/// `make` writes a draft, so that a run that is cut short leaves no half file for the next to trust.
pub(crate) fn cached(path: PathBuf, make: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    if !path.exists() {
        let folder = path.parent().context("a cached file needs a folder")?;
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let drafts = tempfile::tempdir_in(folder)?;
        let draft = drafts.path().join("draft");
        make(&draft)?;
        fs::rename(draft, &path)?;
    }
    Ok(path.canonicalize()?)
}

#[cfg(test)]
mod tests {
    use anyhow::bail;

    use super::*;

    #[test]
    fn only_the_first_finished_file_is_kept() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("new/file");
        let failed = cached(path.clone(), |draft| {
            fs::write(draft, "half")?;
            bail!("cut short")
        });
        assert!(failed.is_err());
        for text in ["first", "second"] {
            cached(path.clone(), |draft| Ok(fs::write(draft, text)?))?;
        }
        assert_eq!(fs::read_to_string(path)?, "first");
        Ok(())
    }
}
