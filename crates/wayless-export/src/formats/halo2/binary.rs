//! The block as in a cache file: each array is a count and an address, here from the file's start.

use super::{Block, BlockError, Hint, Link, Node, ObjectBsp, ObjectNode, ObjectRef, Sector};
use crate::bytes::Bytes;

const HEAD_BYTES: usize = 0x74;
const OBJECT_BYTES: usize = 0x1C;

/// Appends an array, and writes its count and its address at `field`.
fn array<T>(
    file: &mut Bytes,
    field: usize,
    items: &[T],
    mut put: impl FnMut(&mut Bytes, &T),
) -> usize {
    let address = if items.is_empty() { 0 } else { file.0.len() };
    let mut pointer = Bytes::default();
    pointer.put([items.len() as u32, address as u32]);
    file.0[field..field + 8].copy_from_slice(&pointer.0);
    items.iter().for_each(|item| put(file, item));
    address
}

/// One record that is being read.
#[derive(Clone, Copy)]
struct Record<'a> {
    file: &'a [u8],
    start: usize,
}

impl Record<'_> {
    fn bytes<const N: usize>(self, offset: usize) -> [u8; N] {
        std::array::from_fn(|byte| self.file[self.start + offset + byte])
    }

    fn short(self, offset: usize) -> i16 {
        i16::from_le_bytes(self.bytes(offset))
    }

    fn long(self, offset: usize) -> i32 {
        i32::from_le_bytes(self.bytes(offset))
    }

    fn floats(self) -> [f32; 3] {
        [0, 4, 8].map(|offset| f32::from_le_bytes(self.bytes(offset)))
    }

    fn array<T>(
        self,
        offset: usize,
        size: usize,
        read: impl Fn(Self) -> T,
    ) -> Result<Vec<T>, BlockError> {
        let [count, address] = [offset, offset + 4].map(|it| u64::from(self.long(it) as u32));
        if count > 0 && address + count * size as u64 > self.file.len() as u64 {
            return Err(BlockError::CutShort);
        }
        Ok((0..count as usize)
            .map(|it| read(Self { start: address as usize + it * size, ..self }))
            .collect())
    }
}

impl Block {
    /// The binary block.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Bytes(vec![0; HEAD_BYTES]);
        let file = &mut bytes;
        array(file, 0x00, &self.sectors, |file, it| {
            _ = file.put(it.flags).put(it.hint).put(it.first_link)
        });
        array(file, 0x08, &self.links, |file, it| {
            file.put(it.vertices).put(it.flags);
            file.put([it.hint, it.forward_link, it.reverse_link, it.left_sector, it.right_sector]);
        });
        array(file, 0x10, &self.refs, |file, it| _ = file.put(*it));
        array(file, 0x18, &self.bsp2d_nodes, |file, it| {
            _ = file.put(it.plane).put([it.left_child, it.right_child])
        });
        array(file, 0x28, &self.vertices, |file, it| _ = file.put(*it));
        let objects = array(file, 0x30, &self.object_refs, |file, it| {
            file.put([it.flags, 0]).put([it.first_sector, it.last_sector, 0, 0, 0, 0]);
        });
        for (index, object) in self.object_refs.iter().enumerate() {
            let start = objects + index * OBJECT_BYTES;
            array(file, start + 0x0C, &object.bsps, |file, it| {
                file.put([it.bsp_reference, it.first_sector, it.last_sector]).put([it.node, 0]);
            });
            array(file, start + 0x14, &object.nodes, |file, it| {
                file.put(it.reference_frame).put([it.projection_axis, it.projection_sign]);
            });
        }
        array(file, 0x38, &self.hints, |file, it| _ = file.put([it.kind, it.next]).put(it.data));
        array(file, 0x40, &self.instanced_geometry_refs, |file, it| _ = file.put([*it, 0]));
        bytes.0
    }

    /// Reads a binary block. It checks only that the arrays are there: see [`Block::validate`].
    pub fn from_bytes(file: &[u8]) -> Result<Self, BlockError> {
        let head = (file.len() >= HEAD_BYTES)
            .then_some(Record { file, start: 0 })
            .ok_or(BlockError::CutShort)?;
        // Objects might all point to the same records, and so ask for any amount of memory.
        let nested = head.array(0x30, OBJECT_BYTES, |it| {
            u64::from(it.long(0x0C) as u32) + u64::from(it.long(0x14) as u32)
        })?;
        if nested.iter().sum::<u64>() > file.len() as u64 {
            return Err(BlockError::CutShort);
        }
        let objects = head.array(0x30, OBJECT_BYTES, object_ref)?;
        Ok(Self {
            sectors: head.array(0x00, 8, |it| Sector {
                flags: it.short(0) as u16,
                hint: it.short(2),
                first_link: it.long(4),
            })?,
            links: head.array(0x08, 16, |it| Link {
                vertices: [it.short(0), it.short(2)],
                flags: it.short(4) as u16,
                hint: it.short(6),
                forward_link: it.short(8),
                reverse_link: it.short(10),
                left_sector: it.short(12),
                right_sector: it.short(14),
            })?,
            refs: head.array(0x10, 4, |it| it.long(0))?,
            bsp2d_nodes: head.array(0x18, 20, |it| Node {
                plane: it.floats(),
                left_child: it.long(12),
                right_child: it.long(16),
            })?,
            vertices: head.array(0x28, 12, Record::floats)?,
            object_refs: objects.into_iter().collect::<Result<_, _>>()?,
            hints: head.array(0x38, 20, |it| Hint {
                kind: it.short(0),
                next: it.short(2),
                data: std::array::from_fn(|word| it.short(4 + 2 * word)),
            })?,
            instanced_geometry_refs: head.array(0x40, 4, |it| it.short(0))?,
            extra_ref_surfaces: Vec::new(),
        })
    }
}

fn object_ref(record: Record) -> Result<ObjectRef, BlockError> {
    Ok(ObjectRef {
        flags: record.short(0) as u16,
        first_sector: record.long(4),
        last_sector: record.long(8),
        bsps: record.array(0x0C, 16, |it| ObjectBsp {
            bsp_reference: it.long(0),
            first_sector: it.long(4),
            last_sector: it.long(8),
            node: it.short(12),
        })?,
        nodes: record.array(0x14, 4, |it| {
            let [projection_axis, projection_sign] = it.bytes(2);
            ObjectNode { reference_frame: it.short(0), projection_axis, projection_sign }
        })?,
    })
}
