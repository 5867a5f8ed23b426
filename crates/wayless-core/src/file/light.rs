//! The sections that hold the map's light, if it has any.

use wayless_world::Light;

use super::FormatError;
use super::container::{Fault, Reader, Writer};

pub(super) fn write(light: &Light, out: &mut Writer) {
    let (origin, spacing, size, levels) = light.parts();
    out.add(b"LGRD", 0, &[origin.to_array(), spacing.to_array(), size.map(f64::from)]);
    out.add(b"LITE", 0, levels);
}

pub(super) fn read(file: &Reader) -> Result<Option<Light>, Fault> {
    if !file.has(b"LGRD") {
        return Ok(None);
    }
    let levels = file.get(b"LITE", 0)?;
    let light = match file.get::<[f64; 3]>(b"LGRD", 0)?[..] {
        [origin, spacing, size] => {
            Light::new(origin.into(), spacing.into(), size.map(|side| side as u32), levels)
        }
        _ => None,
    };
    Ok(Some(light.ok_or_else(|| FormatError::Damaged("its light fits no grid".into()))?))
}
