//! Writing a file whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// Writes a file so that, whatever happens, it holds either its old contents or the new.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_with(path, |file| file.write_all(bytes))
}

pub(super) fn replace_with(
    path: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    // A rename would replace a device or a pipe, or a link and not its file.
    if path.exists() && !path.is_file() {
        return fill(&mut File::create(path)?);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    // Made as any other file is, so that the game's user can read it too.
    let mut draft = tempfile::Builder::new()
        .make_in(path.parent().unwrap_or(&path), |it| File::create_new(it))?;
    fill(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
