//! A checksummed list of named sections.

use bytemuck::{Pod, Zeroable};
use wayless_geom::Bvh;
use xxhash_rust::xxh3::xxh3_64;

use super::FormatError;

#[cfg(target_endian = "big")]
compile_error!("a .wnav is little-endian, and is read as it lies");

const MAGIC: [u8; 4] = *b"WNAV";
const VERSION: u32 = 1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Preamble {
    magic: [u8; 4],
    version: u32,
    /// Of the whole file.
    length: u64,
    /// Of all that follows.
    checksum: u64,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Heading {
    name: [u8; 4],
    /// Tells apart sections of one name, such as those of two stances.
    index: u32,
    length: u64,
}

pub(super) struct Writer(Vec<u8>);

impl Writer {
    pub(super) fn new() -> Self {
        Self(vec![0; size_of::<Preamble>()])
    }

    pub(super) fn add<T: Pod>(&mut self, name: &[u8; 4], index: u32, items: &[T]) {
        let heading = Heading { name: *name, index, length: size_of_val(items) as u64 };
        self.0.extend_from_slice(bytemuck::bytes_of(&heading));
        self.0.extend_from_slice(bytemuck::cast_slice(items));
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        let length = self.0.len() as u64;
        let (head, body) = self.0.split_at_mut(size_of::<Preamble>());
        let preamble = Preamble { magic: MAGIC, version: VERSION, length, checksum: xxh3_64(body) };
        head.copy_from_slice(bytemuck::bytes_of(&preamble));
        self.0
    }
}

type Section<'a> = (Heading, &'a [u8]);

pub(super) struct Reader<'a>(Vec<Section<'a>>);

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Result<Self, FormatError> {
        let short = |expected| FormatError::Truncated { expected, found: bytes.len() as u64 };
        if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
            return Err(FormatError::NotWnav);
        }
        let (preamble, mut body) =
            take::<Preamble>(bytes).ok_or(short(size_of::<Preamble>() as u64))?;
        if preamble.version > VERSION {
            return Err(FormatError::Version(preamble.version));
        }
        if preamble.length > bytes.len() as u64 {
            return Err(short(preamble.length));
        }
        if preamble.checksum != xxh3_64(body) {
            return Err(FormatError::Damaged("its checksum is wrong".into()));
        }
        let mut sections = Vec::new();
        while !body.is_empty() {
            let (section, rest) = section(body)
                .ok_or_else(|| FormatError::Damaged("a section runs past its end".into()))?;
            sections.push(section);
            body = rest;
        }
        Ok(Self(sections))
    }

    pub(super) fn bvh(&self, name: &[u8; 4], index: u32, items: usize) -> Result<Bvh, FormatError> {
        Bvh::from_nodes(self.get(name, index)?, items).ok_or_else(|| {
            FormatError::Damaged(format!("its {} section is not a tree", name.escape_ascii()))
        })
    }

    pub(super) fn get<T: Pod>(&self, name: &[u8; 4], index: u32) -> Result<Vec<T>, FormatError> {
        let found =
            self.0.iter().find(|(heading, _)| (&heading.name, heading.index) == (name, index));
        let whole = found.filter(|(_, bytes)| bytes.len() % size_of::<T>() == 0);
        whole.map(|(_, bytes)| bytemuck::pod_collect_to_vec(bytes)).ok_or_else(|| {
            FormatError::Damaged(format!(
                "its {} section is missing or cut short",
                name.escape_ascii()
            ))
        })
    }
}

fn section(bytes: &[u8]) -> Option<(Section<'_>, &[u8])> {
    let (heading, rest) = take::<Heading>(bytes)?;
    let (contents, rest) = rest.split_at_checked(heading.length.try_into().ok()?)?;
    Some(((heading, contents), rest))
}

fn take<T: Pod>(bytes: &[u8]) -> Option<(T, &[u8])> {
    let (head, rest) = bytes.split_at_checked(size_of::<T>())?;
    Some((bytemuck::pod_read_unaligned(head), rest))
}
