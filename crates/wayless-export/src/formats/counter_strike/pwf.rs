//! POD-Bot's `.pwf`, version 7.

use wayless_nav::Nav;

use super::{AUTHOR, flag};
use crate::bytes::Bytes;
use crate::{Export, ExportError};

/// Its array has 1,024, and loading reads one beyond the last.
const MOST: usize = 1023;
const NAME_BYTES: usize = 32;

pub(crate) fn export(nav: &Nav) -> Result<Export, ExportError> {
    let mut export = super::export(nav, MOST, |records| {
        let mut file = Bytes::default();
        file.put_text("PODWAY!", 8).put([7, records.len() as u32]);
        file.put_text(nav.name(), NAME_BYTES).put_text(AUTHOR, 32);
        for (number, record) in (0_u32..).zip(records) {
            let links = record.links;
            file.put([number, record.flags & !flag::SNIPER]).put(record.origin).put(record.radius);
            file.put(record.views.map(|it| it.to_array()));
            file.put(links.map(|it| it.index)).put(links.map(|it| it.flags));
            file.put(links.map(|it| it.velocity)).put(links.map(|it| it.distance));
            // The bot's own pointer to the next.
            file.put(0_u32);
        }
        file.0
    })?;
    if nav.name().len() >= NAME_BYTES || !nav.name().bytes().all(|it| matches!(it, b' '..=b'~')) {
        let warning = "POD-Bot will refuse it: a map's name must be at most 31 plain ASCII letters";
        export.warnings.push(warning.into());
    }
    Ok(export)
}
