//! The bytes of a text format as text.

use std::borrow::Cow;
use std::io::Read;

use crate::Cause;
use crate::limits::{MAX_CONVERTED_BYTES, MAX_LINES};

/// UTF-8, or UTF-16 with a byte order mark. What is neither is replaced, which triples its size.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Cause> {
    if bytes.len() > MAX_CONVERTED_BYTES && str::from_utf8(bytes).is_err() {
        let what = "bytes of text that is not UTF-8";
        return Err(Cause::TooLarge { what, limit: MAX_CONVERTED_BYTES });
    }
    let count = |end: u8| bytes.iter().filter(|&&byte| byte == end).count();
    if count(b'\n').max(count(b'\r')) > MAX_LINES {
        return Err(Cause::TooLarge { what: "lines", limit: MAX_LINES });
    }
    Ok(encoding_rs::UTF_8.decode(bytes).0)
}

/// Like [`decode`], for text that is used as it arrives.
pub fn decoding(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes)
}
