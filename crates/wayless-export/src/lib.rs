//! Writes a [`Nav`] in the formats of other bots and tools.
//!
//! ```no_run
//! use wayless_export::{Format, Options};
//!
//! let nav = wayless_nav::Nav::load("de_yard.wnav")?;
//! wayless_export::export(&nav, Format::Yapb, &Options::default())?.save("de_yard.graph")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod author;
mod bytes;
mod error;
mod files;
mod format;
mod formats;
mod models;
mod seal;

use wayless_nav::Nav;

pub use author::Author;
pub use error::ExportError;
pub use files::{Companion, Export};
pub use format::Format;
pub use formats::halo2;

use formats::{aas, counter_strike, csnav, gltf, json, obj, xonotic};

// The program seals its pictures and pages in the same way. The method may change.
#[doc(hidden)]
pub use seal::Seal;

/// What some formats can be told.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// For OBJ and glTF: also draws the standing hull's volumes, which the level must have.
    pub volumes: bool,
    /// For glTF: makes a `.glb`.
    pub binary: bool,
    /// For Halo 2: the scale, and the objects.
    pub halo2: halo2::Options,
}

/// Makes the file, in memory. The same `nav` always gives the same bytes.
///
/// For the `Nav` of a [`World`](wayless_nav::World), the bots' formats hold the level as it was built.
pub fn export(nav: &Nav, format: Format, options: &Options) -> Result<Export, ExportError> {
    let frame = &nav.data().header.frame;
    let is_quake_sized = frame.scale() == 1.0 && nav.profile().up == wayless_world::Up::Z;
    if format.is_for_a_bot() && !is_quake_sized {
        return Err(ExportError::Agent { profile: nav.profile().name.clone(), format });
    }
    if options.volumes && matches!(format, Format::Obj | Format::Gltf) {
        nav.require_volumes()?;
    }
    let is_changed = format.is_for_a_bot() && nav.data().overlay.is_some();
    let level = is_changed.then(|| Nav::from_bytes(&nav.to_bytes()).expect("a Nav loads again"));
    let built = level.as_ref().unwrap_or(nav);
    let export = match format {
        Format::Aas => aas::export(built),
        Format::Yapb => counter_strike::yapb::export(built),
        Format::Pwf => counter_strike::pwf::export(built),
        Format::Csnav => csnav::export(built),
        Format::Xonotic => xonotic::export(built),
        Format::Halo2 => halo2::export(nav, &options.halo2),
        Format::Obj => Ok(obj::export(nav, options)),
        Format::Gltf => Ok(gltf::export(nav, options)),
        Format::Json => Ok(json::export(nav)),
    };
    let mut export = export?.sealed(format, options);
    if format.wants_jumps() && !nav.has_jumps() {
        export.warnings.push("the file has no jumps or drops: build the map with --jumps".into());
    }
    if format.wants_volumes() && !nav.has_volumes() {
        let warning = "the file has no volumes or waypoints: build the map with --volumes";
        export.warnings.push(warning.into());
    }
    Ok(export)
}
