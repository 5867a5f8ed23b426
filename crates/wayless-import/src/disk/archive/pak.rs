//! Quake's archives: files as they are, and a directory of them.

use std::io::{Read, Seek, SeekFrom};

use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, Unaligned};

use crate::Cause;
use crate::bytes::lump::{self, Extent, Lump};
use crate::limits::MAX_ARCHIVE_ENTRIES;

#[derive(FromBytes)]
#[repr(C)]
struct Header {
    _magic: [u8; 4],
    directory: Extent,
}

#[derive(Clone, FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(super) struct Entry {
    name: [u8; 56],
    offset: U32,
    length: U32,
}

impl Entry {
    pub fn name(&self) -> String {
        String::from_utf8_lossy(self.name.split(|&byte| byte == 0).next().unwrap_or_default())
            .into()
    }

    /// Its length and its bytes.
    pub fn open(&self, mut reader: impl Read + Seek) -> Result<(u64, impl Read), Cause> {
        seek(&mut reader, Extent { offset: self.offset, length: self.length }, "packed file")?;
        Ok((self.length.get().into(), reader.take(self.length.get().into())))
    }
}

/// `None` if this is no such archive.
pub(super) fn directory(reader: &mut (impl Read + Seek)) -> Result<Option<Vec<Entry>>, Cause> {
    let read = |reader: &mut dyn Read, length: usize| {
        let mut bytes = Vec::new();
        reader.take(length as u64).read_to_end(&mut bytes).map(|_| bytes).map_err(Cause::Unreadable)
    };
    let start = read(reader, size_of::<Header>())?;
    if !start.starts_with(b"PACK") {
        return Ok(None);
    }
    let Header { directory, .. } = lump::header(&start)?;
    let length = directory.length.get() as usize;
    if length / size_of::<Entry>() > MAX_ARCHIVE_ENTRIES {
        return Err(Cause::TooLarge { what: "files", limit: MAX_ARCHIVE_ENTRIES });
    }
    seek(reader, directory, "directory")?;
    Ok(Some(Lump::new(&read(reader, length)?, "directory")?.records.to_vec()))
}

fn seek(reader: &mut impl Seek, extent: Extent, part: &'static str) -> Result<(), Cause> {
    let length = reader.seek(SeekFrom::End(0)).map_err(Cause::Unreadable)?;
    let start = u64::from(extent.offset.get());
    let end = start + u64::from(extent.length.get());
    if end > length {
        return Err(Cause::Truncated { part, end, length: length as usize });
    }
    reader.seek(SeekFrom::Start(start)).map(drop).map_err(Cause::Unreadable)
}
