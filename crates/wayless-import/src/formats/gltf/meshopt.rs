//! Buffer views that `EXT_meshopt_compression` or `KHR_meshopt_compression` has compressed.

use draco_gltf::{MeshoptFilter, MeshoptMode, meshopt};
use gltf::json::buffer::View;
use gltf::json::{Buffer, Index};
use serde_json::Value;

use super::document;
use crate::Cause;
use crate::bytes::budget::Budget;

const EXTENSIONS: [&str; 2] = ["KHR_meshopt_compression", "EXT_meshopt_compression"];

/// Where a view's compressed bytes are, and what they decode to.
pub(super) struct Packed<'a> {
    pub buffer: Index<Buffer>,
    pub offset: u64,
    pub length: u64,
    count: usize,
    stride: usize,
    extension: &'a Value,
    view: usize,
}

impl<'a> Packed<'a> {
    /// `None` if `view`, which has this `number`, is not compressed.
    pub fn of(view: &'a View, number: usize) -> Result<Option<Self>, Cause> {
        let named = |name| view.extensions.as_ref()?.others.get(name);
        let Some(extension) = EXTENSIONS.into_iter().find_map(named) else { return Ok(None) };
        let lacks = |field| fault(number, format!("it has no `{field}`"));
        let integer = |field| document::integer(&extension[field]).ok_or_else(|| lacks(field));
        let size = |field| integer(field).map(|it| it.try_into().unwrap_or(usize::MAX));
        Ok(Some(Self {
            buffer: document::index(&extension["buffer"]).ok_or_else(|| lacks("buffer"))?,
            offset: integer("byteOffset").unwrap_or(0),
            length: integer("byteLength")?,
            count: size("count")?,
            stride: size("byteStride")?,
            extension,
            view: number,
        }))
    }

    pub fn decode(&self, source: &[u8], budget: &Budget) -> Result<Vec<u8>, Cause> {
        let Self { count, stride, extension, view, .. } = *self;
        let mode = MeshoptMode::from_name(extension["mode"].as_str().unwrap_or_default());
        let filter = MeshoptFilter::from_name(extension["filter"].as_str().unwrap_or("NONE"));
        let length = count.saturating_mul(stride);
        budget.spend_unpacked(length)?;
        let mut bytes = vec![0; length];
        let decoded = mode.and_then(|mode| {
            meshopt::decode_buffer_view(&mut bytes, source, mode, filter?, count, stride)
        });
        decoded.map_err(|error| fault(view, error.to_string()))?;
        Ok(bytes)
    }
}

fn fault(view: usize, why: String) -> Cause {
    let why = why.rsplit_once("_compression").map_or(&*why, |(_, end)| end);
    let why = why.trim_start_matches([':', ' ']);
    Cause::Malformed(format!("the meshopt data of buffer view {view} cannot be read: {why:.200}"))
}
