//! Little-endian input.

use anyhow::{Context, Result};
use glam::DVec3;

pub(super) struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).context("the file is cut short")
    }

    pub fn byte(&mut self) -> Result<u8> {
        Ok(self.take(1)?[0])
    }

    pub fn short(&mut self) -> Result<i16> {
        Ok(i16::from_le_bytes(self.take(2)?.try_into()?))
    }

    pub fn long(&mut self) -> Result<u32> {
        Ok(u32::from_le_bytes(self.take(4)?.try_into()?))
    }

    pub fn float(&mut self) -> Result<f64> {
        Ok(f32::from_bits(self.long()?).into())
    }

    pub fn point(&mut self) -> Result<DVec3> {
        Ok(DVec3::new(self.float()?, self.float()?, self.float()?))
    }

    /// A C string in `room` bytes.
    pub fn text(&mut self, room: usize) -> Result<String> {
        let letters = self.take(room)?.split(|&byte| byte == 0).next().unwrap_or_default();
        Ok(String::from_utf8_lossy(letters).into_owned())
    }

    pub fn many<T>(
        &mut self,
        count: usize,
        read: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        (0..count).map(|_| read(self)).collect()
    }
}
