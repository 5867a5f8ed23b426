//! The arrays of little-endian records that BSP files are made of, with every access checked.

use std::marker::PhantomData;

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
    pub offset: U32,
    pub length: U32,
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
        Lump::new(inside, name)
    }
}

/// One array of a file.
pub(crate) struct Lump<'a, T> {
    name: &'static str,
    pub records: &'a [T],
}

fn uneven(name: &str, length: usize, size: usize) -> Cause {
    Cause::Malformed(format!("the {name} has {length} bytes, not a multiple of {size}"))
}

/// An array of records that start with a `T`, and whose length depends on the file's version.
pub(crate) struct Strided<'a, T> {
    bytes: Lump<'a, u8>,
    stride: usize,
    start: PhantomData<T>,
}

impl<'a> Lump<'a, u8> {
    pub fn strided<T>(self, stride: usize) -> Result<Strided<'a, T>, Cause> {
        if stride < size_of::<T>() || !self.len().is_multiple_of(stride) {
            return Err(uneven(self.name, self.len(), stride.max(size_of::<T>())));
        }
        Ok(Strided { bytes: self, stride, start: PhantomData })
    }
}

impl<T: FromBytes> Strided<'_, T> {
    pub fn len(&self) -> usize {
        self.bytes.len() / self.stride
    }

    pub fn get(&self, index: impl Into<i64>) -> Result<T, Cause> {
        let (index, mut records) = (index.into(), self.bytes.records.chunks(self.stride));
        let bytes = usize::try_from(index).ok().and_then(|index| records.nth(index));
        let record = bytes.and_then(|bytes| Some(T::read_from_prefix(bytes).ok()?.0));
        record.ok_or(Cause::BadIndex { lump: self.bytes.name, index, count: self.len() })
    }
}

impl<'a, T> Lump<'a, T> {
    pub fn new(bytes: &'a [u8], name: &'static str) -> Result<Self, Cause>
    where
        T: FromBytes + Immutable + Unaligned,
    {
        let records = <[T]>::ref_from_bytes(bytes);
        Ok(Self { name, records: records.map_err(|_| uneven(name, bytes.len(), size_of::<T>()))? })
    }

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

/// A plane as all but Quake 3 store it.
#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(crate) struct TypedPlane {
    pub plane: Plane,
    _nearest_axis: U32,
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

pub(crate) fn number(value: F32, what: &'static str) -> Result<f64, Cause> {
    let value = f64::from(value.get());
    let in_range = value.abs() <= MAX_BSP_COORDINATE;
    if in_range { Ok(value) } else { Err(Cause::BadNumber { what, value }) }
}
