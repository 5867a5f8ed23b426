//! The arrays of little-endian records that BSP files are made of, with every access checked.

use glam::DVec3;
use wayless_world::HalfSpace;
use zerocopy::little_endian::{F32, U32};
use zerocopy::{FromBytes, Immutable, Unaligned};

use crate::Cause;
use crate::limits::MAX_BSP_COORDINATE;

/// Reads the record that starts a file.
pub(crate) fn header<T: FromBytes>(bytes: &[u8]) -> Result<T, Cause> {
    let (end, length) = (size_of::<T>() as u64, bytes.len());
    let header = T::read_from_prefix(bytes).map(|(header, _)| header);
    header.map_err(|_| Cause::Truncated { part: "header", end, length })
}

/// Refuses a file that is cut short even where only unread lumps are lost: no game would load it.
pub(crate) fn check_whole(lumps: &[Extent], bytes: &[u8]) -> Result<(), Cause> {
    lumps.iter().try_for_each(|extent| extent.lump::<u8>(bytes, "drawing data").map(drop))
}

/// Where a header says that a lump is.
#[derive(Clone, Copy, FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(crate) struct Extent {
    offset: U32,
    length: U32,
}

impl Extent {
    pub fn lump<'a, T>(self, bytes: &'a [u8], name: &'static str) -> Result<Lump<'a, T>, Cause>
    where
        T: FromBytes + Immutable + Unaligned,
    {
        let (offset, length) = (self.offset.get() as usize, self.length.get() as usize);
        if length == 0 {
            return Ok(Lump { name, records: &[] });
        }
        let end = offset as u64 + length as u64;
        let inside = bytes.get(offset..).and_then(|rest| rest.get(..length));
        let inside = inside.ok_or(Cause::Truncated { part: name, end, length: bytes.len() })?;
        let records = <[T]>::ref_from_bytes(inside).map_err(|_| {
            let size = size_of::<T>();
            Cause::Malformed(format!("the {name} has {length} bytes, not a multiple of {size}"))
        })?;
        Ok(Lump { name, records })
    }
}

/// One array of a file.
pub(crate) struct Lump<'a, T> {
    name: &'static str,
    pub records: &'a [T],
}

impl<'a, T> Lump<'a, T> {
    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn get(&self, index: impl Into<i64>) -> Result<&'a T, Cause> {
        let index = index.into();
        let record = usize::try_from(index).ok().and_then(|index| self.records.get(index));
        record.ok_or_else(|| self.missing(index))
    }

    pub fn slice(&self, first: u32, count: u32) -> Result<&'a [T], Cause> {
        if count == 0 {
            return Ok(&[]);
        }
        self.get(i64::from(first) + i64::from(count) - 1)?;
        Ok(&self.records[first as usize..][..count as usize])
    }

    fn missing(&self, index: i64) -> Cause {
        Cause::BadIndex { lump: self.name, index, count: self.len() }
    }
}

#[derive(Clone, Copy, FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(crate) struct Vector([F32; 3]);

impl Vector {
    pub fn get(self, what: &'static str) -> Result<DVec3, Cause> {
        let [x, y, z] = self.0.map(|value| number(value, what));
        Ok(DVec3::new(x?, y?, z?))
    }
}

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(crate) struct Plane {
    normal: Vector,
    distance: F32,
}

impl Plane {
    pub fn get(&self) -> Result<HalfSpace, Cause> {
        let normal = self.normal.get("a plane's normal")?;
        let length = normal.length();
        if !(0.5..2.0).contains(&length) {
            return Err(Cause::BadNumber { what: "the length of a plane's normal", value: length });
        }
        Ok(HalfSpace { normal, distance: number(self.distance, "a plane's distance")? })
    }
}

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(crate) struct Bounds([Vector; 2]);

impl Bounds {
    /// A model's box as the engines use it: one unit larger all round than the file says.
    pub fn get(&self) -> Result<[DVec3; 2], Cause> {
        let [min, max] = self.0.map(|corner| corner.get("a model's box"));
        let (min, max) = (min? - 1.0, max? + 1.0);
        Ok([min.min(max), max.max(min)])
    }
}

fn number(value: F32, what: &'static str) -> Result<f64, Cause> {
    let value = f64::from(value.get());
    let in_range = value.abs() <= MAX_BSP_COORDINATE;
    if in_range { Ok(value) } else { Err(Cause::BadNumber { what, value }) }
}
