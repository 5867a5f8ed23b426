//! The TOML files that options name: profiles, scenarios, characters and arsenals.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Far more than any of them has. It keeps a wrong file from being read whole.
const MOST_BYTES: u64 = 4 << 20;

/// What `parse` makes of the file's text. An error names the file.
pub(crate) fn read<T, E: Into<anyhow::Error>>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MOST_BYTES, "the file may have {} MB", MOST_BYTES >> 20);
        let text = crate::import::text::decode(&bytes)?;
        ensure!(!text.contains('\0'), "the file must be TOML text, in UTF-8 or UTF-16");
        parse(&text).map_err(Into::into)
    };
    read().with_context(|| path.display().to_string())
}
