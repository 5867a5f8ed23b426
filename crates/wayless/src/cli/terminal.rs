//! Text on its way out. Names come from maps, so no control character is passed on raw.

use std::io::{self, Write};

use anyhow::{Context, Result};
use serde::Serialize;

/// Prints lines of a result.
pub(crate) fn print(text: &str) -> Result<()> {
    write((lines(text) + "\n").as_bytes()).map(drop)
}

/// Gives whether anyone still reads. If not, as after `| head`, the command still goes on to its
/// end, so that its exit status is the same.
pub(crate) fn write(bytes: &[u8]) -> Result<bool> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        outcome => outcome.map(|()| true).context("standard output"),
    }
}

/// Prints a result as one line of JSON.
pub(crate) fn print_json(result: &impl Serialize) -> Result<()> {
    print(&serde_json::to_string(result)?)
}

/// Prints a message. If no one is there to read it, the work still goes on.
pub(crate) fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{}", lines(text));
}

/// `text` on one line, with its control characters spelt as JSON spells them.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() {
            safe += &format!("\\u{:04x}", u32::from(letter));
        } else {
            safe.push(letter);
        }
    }
    safe
}

fn lines(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}
