//! Where a scene's numbers are: in its own binary chunk, in its text, or in other files.

use std::borrow::Cow;
use std::cell::OnceCell;

use base64::Engine;
use gltf::json::buffer::View;
use gltf::json::{Buffer, Index};
use zerocopy::FromBytes;
use zerocopy::little_endian::U32;

use super::document::{Root, get};
use super::meshopt::Packed;
use crate::Cause;
use crate::bytes::budget::Budget;
use crate::bytes::lump::{self, Extent};
use crate::disk::files::Neighbours;

/// The file's heading, and that of its first chunk.
#[derive(FromBytes)]
#[repr(C)]
struct Header {
    _magic: [u8; 4],
    version: U32,
    _length: U32,
    json_length: U32,
    _json_name: [u8; 4],
}

/// The JSON of a file, and its binary chunk if it has one.
pub(super) fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), Cause> {
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes, None));
    }
    let Header { version, json_length, .. } = lump::header(bytes)?;
    if version != 2 {
        let format = format!("binary glTF {version}");
        return Err(Cause::Unsupported { format, advice: "export it as glTF 2.0" });
    }
    let chunk = |offset: usize, length, name| {
        Extent { offset: U32::new(offset as u32), length }
            .lump::<u8>(bytes, name)
            .map(|it| it.records)
    };
    let json = chunk(size_of::<Header>(), json_length, "JSON chunk")?;
    let end = size_of::<Header>() + json.len();
    let binary = match <[U32; 2]>::read_from_prefix(&bytes[end..]) {
        Ok(([length, name], _)) if name.to_bytes() == *b"BIN\0" => {
            Some(chunk(end + 8, length, "binary chunk")?)
        }
        _ => None,
    };
    Ok((json, binary))
}

/// Reads each buffer when it is first needed, so that one of images alone may be missing.
pub(super) struct Buffers<'a> {
    pub root: &'a Root,
    chunk: Option<&'a [u8]>,
    neighbours: &'a Neighbours<'a>,
    loaded: Vec<OnceCell<Cow<'a, [u8]>>>,
    /// For each view that is compressed.
    unpacked: Vec<OnceCell<Vec<u8>>>,
}

impl<'a> Buffers<'a> {
    pub fn new(root: &'a Root, chunk: Option<&'a [u8]>, neighbours: &'a Neighbours) -> Self {
        let loaded = vec![OnceCell::new(); root.buffers.len()];
        let unpacked = vec![OnceCell::new(); root.buffer_views.len()];
        Self { root, chunk, neighbours, loaded, unpacked }
    }

    /// The bytes of a view, decoded if meshopt has compressed them.
    pub fn view(&self, index: Index<View>, budget: &Budget) -> Result<&[u8], Cause> {
        let (view, number) = (get(&self.root.buffer_views, index, "buffer views")?, index.value());
        if let Some(bytes) = self.unpacked[number].get() {
            return Ok(bytes);
        }
        let slice = |buffer, offset, length| {
            let beyond =
                || Cause::Malformed(format!("buffer view {number} runs beyond its buffer"));
            part(self.buffer(buffer, budget)?, offset, length).ok_or_else(beyond)
        };
        let Some(packed) = Packed::of(view, number)? else {
            return slice(view.buffer, view.byte_offset.map_or(0, |it| it.0), view.byte_length.0);
        };
        let bytes = packed.decode(slice(packed.buffer, packed.offset, packed.length)?, budget)?;
        Ok(self.unpacked[number].get_or_init(|| bytes))
    }

    fn buffer(&self, index: Index<Buffer>, budget: &Budget) -> Result<&[u8], Cause> {
        let buffer = get(&self.root.buffers, index, "buffers")?;
        let cell = &self.loaded[index.value()];
        if let Some(bytes) = cell.get() {
            return Ok(bytes);
        }
        let bytes = match (&buffer.uri, self.chunk) {
            (Some(uri), _) => Cow::Owned(self.fetch(uri, budget)?),
            (None, Some(chunk)) => Cow::Borrowed(chunk),
            (None, None) => return Err(Cause::Malformed("a buffer has no data".into())),
        };
        Ok(cell.get_or_init(|| bytes))
    }

    fn fetch(&self, uri: &str, budget: &Budget) -> Result<Vec<u8>, Cause> {
        let embedded = uri.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,"));
        let bytes = if let Some((_, text)) = embedded {
            let decoded = base64::prelude::BASE64_STANDARD.decode(text);
            decoded.map_err(|error| Cause::Malformed(format!("a buffer is not base64: {error}")))?
        } else if has_scheme(uri) {
            return Err(Cause::unfollowed(uri, "a URL or an absolute path"));
        } else {
            let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
            self.neighbours.follow(&name)?.ok_or_else(|| Cause::Needs(format!("{name:.200}")))?
        };
        budget.spend_unpacked(bytes.len())?;
        Ok(bytes)
    }
}

pub(super) fn part(bytes: &[u8], start: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(start).ok()?..usize::try_from(start.checked_add(length)?).ok()?)
}

/// Whether it starts as `https:` or `C:` does.
fn has_scheme(uri: &str) -> bool {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "+-.".contains(letter);
    uri.starts_with(|first: char| first.is_ascii_alphabetic())
        && uri.split_once(':').is_some_and(|(scheme, _)| scheme.chars().all(is_allowed))
}
