//! Who wrote the file that an output would replace.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use wayless_core::file::begins_as_wnav;

use crate::seal::{self, Seal};

/// Wayless writes nothing but a `.wnav` that is larger, so such a file is not read.
const MOST_BYTES: u64 = 2 << 30;

/// Whose a file's contents are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    /// There is no file, or it is empty, or it is a device.
    Nobody,
    /// It is as Wayless wrote it, or it is a `.wnav`, which nothing else writes.
    Wayless,
    /// Wayless wrote it, and someone has changed it.
    Editor,
    /// It looks like the work of release 0.1.0, which left no checksum to tell a change by.
    Unproven,
    /// Anyone else.
    Other,
}

impl Author {
    /// With the `new` contents, a file with no checksum is also known by being just the same.
    pub fn of(path: &Path, new: Option<&[u8]>) -> io::Result<Self> {
        if !path.is_file() {
            return Ok(Self::Nobody);
        }
        let (mut file, mut old) = (File::open(path)?, Vec::new());
        (&mut file).take(8).read_to_end(&mut old)?;
        if begins_as_wnav(&old) {
            return Ok(Self::Wayless);
        }
        if file.metadata()?.len() > MOST_BYTES {
            return Ok(Self::Other);
        }
        file.read_to_end(&mut old)?;
        Ok(if old.is_empty() {
            Self::Nobody
        } else if seal::holds(&old) || new.is_some_and(|new| Seal::is_only_difference(&old, new)) {
            Self::Wayless
        } else if seal::is_on(&old) {
            Self::Editor
        } else if looks_like_ours(&old) {
            Self::Unproven
        } else {
            Self::Other
        })
    }

    /// Why the file must be left as it is, if it must.
    pub fn objection(self) -> Option<&'static str> {
        match self {
            Self::Nobody | Self::Wayless => None,
            Self::Editor => Some("this file has been changed since Wayless wrote it"),
            Self::Unproven => {
                Some("this file has no checksum to show that it is Wayless's own, unchanged")
            }
            Self::Other => Some("Wayless does not know this file as its own"),
        }
    }
}

/// A guess, which only decides whether the new contents are worth making for a comparison.
fn looks_like_ours(file: &[u8]) -> bool {
    let at =
        |offset: usize, bytes: &[u8]| file.get(offset..).is_some_and(|it| it.starts_with(bytes));
    // An area file's header is scrambled. Ours has a single vertex.
    let one_vertex =
        [(12, 16_u8), (0, 17), (0, 18)].map(|(byte, place)| byte ^ place.wrapping_mul(119));
    let has_no_places = at(0, b"\xce\xfa\xed\xfe\x05") && at(12, &[0, 0]);
    let is_halo2 = at(4, b"\x74\0\0\0") || at(0, b"{\"sectors\":[");
    let is_bare_png = at(0, b"\x89PNG") && at(37, b"IDAT");
    let marks = ["Wayless", "\"wayless\"", "//WAYPOINT_TIME 2000-01-01", "// SPECIAL LINKS"];
    let is_marked = marks.iter().any(|mark| seal::find(file, mark).is_some());
    (at(0, b"EAAS") && at(24, &one_vertex)) || has_no_places || is_halo2 || is_bare_png || is_marked
}
