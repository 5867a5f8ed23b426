//! Pictures of a [`Nav`].
//!
//! ```
//! use wayless::picture::{self, Options};
//!
//! let nav = wayless::build(&wayless::demo_level(), &wayless::Profile::built_in("quake3")?)?;
//! let mut options = Options::default();
//! options.size = [640, 400];
//! options.routes.push(nav.route(nav.place("spawn:0")?, nav.place("spawn:1")?)?);
//! let png = picture::render(&nav, &options)?;
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod camera;
mod caption;
mod clip;
mod drawing;
mod layers;
mod options;
mod overlay;
mod palette;
mod raster;
#[cfg(feature = "view")]
mod sketch;
mod survey;
mod text;

pub use options::{Layer, Options, SIDES, View};
#[cfg(feature = "view")]
pub(crate) use sketch::{Sketch, Sketcher};

use crate::Nav;
use camera::Camera;
use caption::Caption;
use drawing::Drawing;
use survey::Survey;

/// Why there is no picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// A side is outside [`SIDES`].
    #[error("each side of a picture must have {} to {} pixels", SIDES.start(), SIDES.end())]
    Size,
    /// The region and the height cut leave no floor.
    #[error("no floor lies in that region and below that height")]
    Empty,
    /// Volumes are to be drawn, and there are none.
    #[error(transparent)]
    NoVolumes(#[from] crate::NoVolumes),
    /// The PNG encoder failed.
    #[error("cannot encode the picture: {0}")]
    Encoding(String),
}

/// Draws `nav`, and gives the contents of a PNG file.
pub fn render(nav: &Nav, options: &Options) -> Result<Vec<u8>, PictureError> {
    if !options.size.iter().all(|side| SIDES.contains(side)) {
        return Err(PictureError::Size);
    }
    if !options.volumes.is_empty() || options.layers.iter().any(|layer| layer.needs_volumes()) {
        nav.require_volumes()?;
    }
    let survey = Survey::new(nav, options);
    let mut drawing = Drawing::new(survey.window);
    layers::draw(&survey, options, &mut drawing);

    let caption = Caption::new(nav, options, &drawing.legend);
    let camera = Camera::new(&survey.subject(), options, caption.room());
    let camera = camera.ok_or(PictureError::Empty)?;
    let mut pixmap = raster::paint(&mut drawing, &camera, options.size, survey.stature);
    overlay::paint(&drawing, &camera, &mut pixmap);
    caption.paint(&mut pixmap);
    pixmap.encode_png().map_err(|error| PictureError::Encoding(error.to_string()))
}
