//! A message's numbers and strings: odd bits go raw, and whole bytes in the Huffman code.

use super::{Malformed, huffman, text};

/// No string in a message is longer.
pub(crate) const LONGEST_STRING: usize = 8192;

pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    bit: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, bit: 0 }
    }

    /// At least the next `huffman::LONGEST` bits, with zeros beyond the end.
    fn peek(&self) -> u32 {
        let ahead = self.bytes.iter().skip(self.bit / 8).take(3);
        ahead.rfold(0, |run, &byte| run << 8 | u32::from(byte)) >> (self.bit % 8)
    }

    fn skip(&mut self, bits: u32) -> Result<(), Malformed> {
        self.bit += bits as usize;
        if self.bit <= 8 * self.bytes.len() { Ok(()) } else { Err(Malformed) }
    }

    /// A number of up to 32 bits.
    pub fn bits(&mut self, width: u32) -> Result<u32, Malformed> {
        let odd = width % 8;
        let mut value = self.peek() & ((1 << odd) - 1);
        self.skip(odd)?;
        for shift in (odd..width).step_by(8) {
            value |= u32::from(self.byte()?) << shift;
        }
        Ok(value)
    }

    pub fn byte(&mut self) -> Result<u8, Malformed> {
        let (byte, length) = huffman::decode(self.peek()).ok_or(Malformed)?;
        self.skip(length.into()).map(|()| byte)
    }

    pub fn flag(&mut self) -> Result<bool, Malformed> {
        Ok(self.bits(1)? == 1)
    }

    /// It is always ASCII.
    pub fn string(&mut self) -> Result<String, Malformed> {
        let mut string = String::new();
        while string.len() < LONGEST_STRING {
            match self.byte()? {
                0 => return Ok(string),
                byte => string.push(text::tame(byte).into()),
            }
        }
        Err(Malformed)
    }
}

#[derive(Default)]
pub(crate) struct Writer {
    bytes: Vec<u8>,
    bit: usize,
}

impl Writer {
    pub fn raw(&mut self, value: u32, width: u32) {
        for place in 0..width {
            self.bytes.resize(self.bit / 8 + 1, 0);
            self.bytes[self.bit / 8] |= (((value >> place) & 1) as u8) << (self.bit % 8);
            self.bit += 1;
        }
    }

    pub fn bits(&mut self, value: u32, width: u32) {
        self.raw(value, width % 8);
        (width % 8..width).step_by(8).for_each(|shift| self.byte((value >> shift) as u8));
    }

    pub fn byte(&mut self, byte: u8) {
        let (code, length) = huffman::encode(byte);
        self.raw(code, length);
    }

    pub fn flag(&mut self, flag: bool) {
        self.raw(flag.into(), 1);
    }

    pub fn string(&mut self, string: &str) {
        string.bytes().map(text::tame).chain([0]).for_each(|byte| self.byte(byte));
    }

    /// The engine takes a message that is read to its very last bit for one that is cut short.
    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.resize(self.bit / 8 + 1, 0);
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn numbers_of_every_width_come_back() {
        let number =
            (any::<u32>(), 1..=32_u32).prop_map(|(bits, width)| (bits >> (32 - width), width));
        wayless_scenes::for_all(64, prop::collection::vec(number, 0..128), |numbers| {
            let mut out = Writer::default();
            numbers.iter().for_each(|&(value, width)| out.bits(value, width));
            let bytes = out.finish();
            let mut input = Reader::new(&bytes);
            for (value, width) in numbers {
                assert_eq!(input.bits(width), Ok(value));
            }
            assert_eq!(input.bits(32).and(input.bits(32)), Err(Malformed));
        });
    }
}
