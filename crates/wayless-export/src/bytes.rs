//! Little-endian output.

use glam::Vec3;

/// A file in the making.
#[derive(Default)]
pub(crate) struct Bytes(pub Vec<u8>);

/// What has one little-endian form.
pub(crate) trait Field {
    fn append_to(self, bytes: &mut Vec<u8>);
}

impl Bytes {
    pub fn put(&mut self, field: impl Field) -> &mut Self {
        field.append_to(&mut self.0);
        self
    }

    pub fn put_all(&mut self, fields: impl IntoIterator<Item = impl Field>) -> &mut Self {
        fields.into_iter().for_each(|field| field.append_to(&mut self.0));
        self
    }

    /// A C string in `room` bytes. It is cut short if need be, and keeps only printable ASCII.
    pub fn put_text(&mut self, text: &str, room: usize) -> &mut Self {
        let plain = |letter: char| if matches!(letter, ' '..='~') { letter as u8 } else { b'_' };
        let letters = text.chars().map(plain).take(room - 1);
        self.put_all(letters.chain(std::iter::repeat(0)).take(room))
    }
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Field for $number {
            fn append_to(self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }
        }
    )*};
}
numbers!(u8, i16, u16, i32, u32, f32);

impl<T: Field, const N: usize> Field for [T; N] {
    fn append_to(self, bytes: &mut Vec<u8>) {
        self.into_iter().for_each(|field| field.append_to(bytes));
    }
}

impl Field for Vec3 {
    fn append_to(self, bytes: &mut Vec<u8>) {
        self.to_array().append_to(bytes);
    }
}
