//! Makes an array of records small: each word becomes its difference from the one a record before,
//! like bytes of those are put together, and all is deflated.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

/// Higher levels save a hundredth, in twice the time.
const LEVEL: u32 = 3;

/// `size` is that of a record, and a multiple of 4.
pub(super) fn pack(records: &[u8], size: usize) -> Vec<u8> {
    let (count, mut planes) = (records.len() / size, vec![0; records.len()]);
    let mut before = vec![0; size / 4];
    for (row, record) in records.chunks_exact(size).enumerate() {
        for (column, word) in
            record.as_chunks().0.iter().copied().map(i32::from_le_bytes).enumerate()
        {
            let change = word.wrapping_sub(std::mem::replace(&mut before[column], word));
            // The sign goes in the lowest bit, so that a small change has only zeros above.
            for (at, byte) in (change << 1 ^ change >> 31).to_le_bytes().into_iter().enumerate() {
                planes[(4 * column + at) * count + row] = byte;
            }
        }
    }
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(LEVEL));
    encoder.write_all(&planes).and_then(|()| encoder.finish()).expect("a vector takes any bytes")
}

/// Takes back [`pack`].
pub(super) fn unpack(packed: &[u8], size: usize) -> io::Result<Vec<u8>> {
    let mut planes = Vec::new();
    DeflateDecoder::new(packed).read_to_end(&mut planes)?;
    if !size.is_multiple_of(4) || !planes.len().is_multiple_of(size) {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let (count, mut words) = (planes.len() / size, vec![0_i32; size / 4]);
    let mut records = Vec::with_capacity(planes.len());
    for row in 0..count {
        for (column, word) in words.iter_mut().enumerate() {
            let byte = |at: usize| planes[(4 * column + at) * count + row];
            let change = u32::from_le_bytes([byte(0), byte(1), byte(2), byte(3)]);
            *word = word.wrapping_add((change >> 1) as i32 ^ -((change & 1) as i32));
            records.extend(word.to_le_bytes());
        }
    }
    Ok(records)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_come_back_as_they_were_and_even_ones_shrink() -> io::Result<()> {
        let records: Vec<[i32; 3]> =
            (0..1000).map(|at| [at, -7 * at, [i32::MIN, i32::MAX][at as usize % 2]]).collect();
        let bytes: &[u8] = bytemuck::cast_slice(&records);
        let packed = pack(bytes, 12);
        assert!(packed.len() < bytes.len() / 20, "{}", packed.len());
        assert_eq!(unpack(&packed, 12)?, bytes);
        assert!(unpack(&packed, 28).is_err());
        Ok(())
    }
}
