//! Cuts OBJ text into statements.

use std::borrow::Cow;

/// Each statement, without comments and with continued lines joined, and the line it starts on.
pub(super) fn split(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    let lines = text.lines().flat_map(|line| line.trim_end().split('\r'));
    let code = lines.map(|line| line.split('#').next().unwrap_or_default().trim_end());
    let mut lines = (1..).zip(code);
    std::iter::from_fn(move || {
        let (number, first) = lines.next()?;
        let mut statement = Cow::Borrowed(first);
        while statement.ends_with('\\') {
            let joined = statement.to_mut();
            joined.pop();
            joined.push(' ');
            joined.push_str(lines.next().map_or("", |(_, line)| line));
        }
        Some((number, statement))
    })
}
