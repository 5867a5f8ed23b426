//! Runs another program from text to text.

use std::io::{Seek, Write};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// What `command` prints when it is fed `input`.
pub(crate) fn run(command: &mut Command, input: &str) -> Result<String> {
    // A file, not a pipe, so that neither side waits for the other to read.
    let mut feed = tempfile::tempfile()?;
    feed.write_all(input.as_bytes())?;
    feed.rewind()?;
    let name = command.get_program().display().to_string();
    let output = command.stdin(feed).output().with_context(|| {
        format!("cannot run {name}; scripts/real-maps installs what the trials need")
    })?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{name} failed ({}): {}", output.status, complaint.trim());
    Ok(String::from_utf8(output.stdout)?)
}
