//! How Quake 3's engine tells one version of a map from another.

use md4::{Digest, Md4};

/// The four words of the file's MD4, folded into one.
pub(crate) fn of(file: &[u8]) -> u32 {
    Md4::digest(file).as_chunks().0.iter().fold(0, |sum, &word| sum ^ u32::from_le_bytes(word))
}
