//! STL meshes, as text or binary.

use glam::DVec3;
use wayless_world::Level;
use zerocopy::little_endian::{F32, U32};
use zerocopy::{FromBytes, Immutable, Unaligned};

use crate::Cause;
use crate::bytes::lump::{self, Lump};
use crate::limits::MAX_FACE_CORNERS;
use crate::shapes::mesh::{self, Mesh};

#[derive(FromBytes)]
#[repr(C)]
struct Header {
    _title: [u8; 80],
    count: U32,
}

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
struct Facet {
    _normal: [F32; 3],
    corners: [[F32; 3]; 3],
    _colour: [u8; 2],
}

pub(crate) fn read(bytes: &[u8]) -> Result<Level, Cause> {
    // A binary file's title often starts with `solid` too, but its count always has a zero byte.
    let is_utf16 = encoding_rs::Encoding::for_bom(bytes).is_some();
    let is_binary = !is_utf16 && bytes.iter().take(size_of::<Header>()).any(|&byte| byte == 0);
    if is_binary { binary(bytes) } else { text(&crate::bytes::text::decode(bytes)?) }?.level()
}

fn binary(bytes: &[u8]) -> Result<Mesh, Cause> {
    let (Header { count, .. }, mut mesh) = (lump::header(bytes)?, Mesh::default());
    let end = size_of::<Header>() as u64 + u64::from(count.get()) * size_of::<Facet>() as u64;
    let facets = usize::try_from(end).ok().and_then(|end| bytes.get(size_of::<Header>()..end));
    let facets =
        facets.ok_or(Cause::Truncated { part: "last triangle", end, length: bytes.len() })?;
    mesh.reserve(count.get() as usize)?;
    for Facet { corners, .. } in Lump::new(facets, "triangles")?.records {
        mesh.add_face(&corners.map(|corner| DVec3::from(corner.map(|it| f64::from(it.get())))))?;
    }
    Ok(mesh)
}

fn text(text: &str) -> Result<Mesh, Cause> {
    let (mut mesh, mut corners, mut is_open) = (Mesh::default(), Vec::new(), false);
    let mut last = 0;
    for (line, statement) in (1..).zip(text.lines().flat_map(|line| line.trim_end().split('\r'))) {
        let (mut words, syntax) =
            (statement.split_whitespace(), |problem| Cause::Syntax { line, problem });
        let keyword = words.next().unwrap_or_default();
        let is = |known: &str| keyword.eq_ignore_ascii_case(known);
        if is("vertex") && corners.len() < MAX_FACE_CORNERS {
            corners.push(mesh::position(words).map_err(syntax)?);
        } else if is("vertex") {
            return Err(syntax(format!("a facet has more than {MAX_FACE_CORNERS} corners")));
        } else if is("endloop") {
            mesh.add_face(&corners).map_err(|cause| cause.on_line(line))?;
            corners.clear();
        }
        (is_open, last) = (is("facet") || is_open && !is("endfacet"), line);
    }
    if is_open || !corners.is_empty() {
        return Err(Cause::Syntax { line: last, problem: "the file ends within a facet".into() });
    }
    Ok(mesh)
}
