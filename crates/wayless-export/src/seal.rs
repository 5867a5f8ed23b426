//! The checksum by which Wayless knows a file for its own, and unchanged, wherever it is copied.

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

const MARK: &str = "Wayless-checksum:";
const DIGITS: usize = 16;
const PNG: &[u8] = b"\x89PNG";
/// The length of a PNG's last chunk, and of a binary glTF's headings up to its JSON.
const PNG_END: usize = 12;
const GLB_START: usize = 20;
/// Three zeros, so that the number keeps its value, and a `u64`.
const DECIMALS: usize = 23;

/// Where a format has room for the checksum, which its readers pass over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seal {
    /// After the last record, where the reader goes by counts or offsets.
    Tail,
    /// In a last line that starts with `#`.
    Comment,
    /// In first lines that start with `//`.
    Slashes,
    /// In a comment at the end of HTML or SVG.
    Markup,
    /// In the member `extras` of a JSON object, where glTF has its applications' data.
    Json,
    /// The same, in binary glTF.
    Glb,
    /// In a text chunk.
    Png,
    /// In further decimals of the last number, for a text that may hold nothing but numbers.
    Decimals,
}

impl Seal {
    /// The file, with its checksum.
    pub fn put_on(self, mut file: Vec<u8>) -> Vec<u8> {
        let blank = format!("{MARK}{:0DIGITS$}", 0);
        let member = format!(",\"extras\":{{\"seal\":\"{blank}\"}}");
        let last_brace = |text: &[u8]| text.iter().rposition(|&byte| byte == b'}').unwrap_or(0);
        let (at, added): (usize, Vec<u8>) = match self {
            Self::Tail => (file.len(), blank.into()),
            Self::Comment => (file.len(), format!("# {blank}\n").into()),
            // Older versions of Xonotic read any three lines as a waypoint.
            Self::Slashes => (0, format!("//{blank}\n//\n//\n").into()),
            Self::Markup => (file.len(), format!("<!-- {blank} -->\n").into()),
            Self::Json => (last_brace(&file), member.into()),
            Self::Glb => {
                let width = member.len().next_multiple_of(4);
                let Some(end) = lengthen_glb(&mut file, width) else { return file };
                (last_brace(&file[..end]), format!("{member:width$}").into())
            }
            Self::Png => {
                let text = format!("Comment\0{blank}");
                let length = (text.len() as u32).to_be_bytes();
                let chunk = [&length, &b"tEXt"[..], text.as_bytes(), &[0; 4]].concat();
                (file.len().saturating_sub(PNG_END), chunk)
            }
            Self::Decimals => return with_decimals(file),
        };
        let digits = at + find(&added, MARK).expect("each form has the mark") + MARK.len();
        file.splice(at..at, added);
        let checksum = checksum(&file, digits);
        file[digits..][..DIGITS].copy_from_slice(checksum.as_bytes());
        if self == Self::Png {
            let crc = crc32fast::hash(&file[at + 4..digits + DIGITS]);
            file[digits + DIGITS..][..4].copy_from_slice(&crc.to_be_bytes());
        }
        file
    }

    /// Whether `sealed` is `plain` and its checksum.
    pub(crate) fn is_only_difference(plain: &[u8], sealed: &[u8]) -> bool {
        use Seal::*;
        let all = [Tail, Comment, Slashes, Markup, Json, Glb, Png];
        sealed.len().abs_diff(plain.len()) < 128
            && all.iter().any(|seal| seal.put_on(plain.into()) == sealed)
    }
}

/// Whether `file` has a checksum, right or wrong.
pub(crate) fn is_on(file: &[u8]) -> bool {
    find(file, MARK).is_some()
}

/// Whether `file` has a checksum that is right, if need be with the line endings that it once had.
pub(crate) fn holds(file: &[u8]) -> bool {
    let is_right = |file: &[u8]| match find(file, MARK).map(|at| at + MARK.len()) {
        Some(at) => file[at..].starts_with(checksum(file, at).as_bytes()),
        None => file.len().checked_sub(DECIMALS + 1).is_some_and(|at| {
            file[at..] == *format!("{:0DECIMALS$}\n", xxh3_64(&file[..at])).as_bytes()
        }),
    };
    is_right(file)
        || str::from_utf8(file).is_ok_and(|it| is_right(it.replace("\r\n", "\n").as_bytes()))
}

pub(crate) fn find(file: &[u8], text: &str) -> Option<usize> {
    file.windows(text.len()).position(|it| it == text.as_bytes())
}

/// Of all but its own digits, and in a PNG the CRC that follows from them.
fn checksum(file: &[u8], digits: usize) -> String {
    let end = digits + DIGITS + if file.starts_with(PNG) { 4 } else { 0 };
    let mut hash = Xxh3Default::new();
    hash.update(&file[..digits]);
    hash.update(file.get(end..).unwrap_or_default());
    format!("{:0DIGITS$x}", hash.digest())
}

/// Adds `more` to the lengths of the file and of its JSON, and gives where that JSON ends now.
fn lengthen_glb(file: &mut [u8], more: usize) -> Option<usize> {
    let word = |file: &[u8], at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?));
    let end = GLB_START.checked_add(word(file, 12)? as usize).filter(|&end| end <= file.len())?;
    for at in [8, 12] {
        let length = word(file, at)?.wrapping_add(more as u32);
        file[at..at + 4].copy_from_slice(&length.to_le_bytes());
    }
    Some(end)
}

/// An empty file needs none.
fn with_decimals(mut file: Vec<u8>) -> Vec<u8> {
    if file.pop().is_some() {
        file.extend(format!("{:0DECIMALS$}\n", xxh3_64(&file)).bytes());
    }
    file
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_to_any_byte_breaks_the_seal() {
        let glb = b"glTF\x02\0\0\0\x1c\0\0\0\x08\0\0\0JSON{\"a\":1} ";
        for (seal, plain) in [
            (Seal::Tail, &b"EAAS\0\xff"[..]),
            (Seal::Comment, b"v 0 0 0\n"),
            (Seal::Slashes, b"'0 0 0'\n"),
            (Seal::Markup, b"<svg/>\n"),
            (Seal::Json, b"{\"a\":1}\n"),
            (Seal::Glb, glb),
            (Seal::Decimals, b"1.000 2.000 3.000\n"),
        ] {
            let sealed = seal.put_on(plain.into());
            assert!(holds(&sealed) && !holds(plain), "{seal:?}");
            for at in 0..sealed.len() {
                let mut changed = sealed.clone();
                changed[at] ^= 1;
                assert!(!holds(&changed) && !holds(&sealed[..at]), "{seal:?} at {at}");
            }
        }
    }
}
