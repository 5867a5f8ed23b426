//! Doors that a user adds, since a mesh has no entities to say where they are.

use glam::DVec3;

use super::annotations::AnnotationError;
use super::leaf;
use crate::{Activator, Mover, MoverKind, Reset, Shape, Slide};

/// The seconds for which a door stays open once nobody is near.
const WAIT: f64 = 2.0;

/// A door's name, and how it opens.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Doorway {
    /// What `World::door_named` finds it by. No two doors share one.
    pub name: String,
    /// Whether it opens for whoever comes near, as it does by default. If not, it is in the way
    /// until a `World` opens it.
    pub automatic: bool,
    /// How it moves as it opens. By default it slides within its own plane, by its own size.
    pub slide: Option<DVec3>,
    /// The time that it takes to open: by default, half a second.
    pub seconds: f64,
}

impl From<&str> for Doorway {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

impl Doorway {
    /// A door that opens by itself.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), automatic: true, slide: None, seconds: 0.5 }
    }

    /// This door as a mover, to go after `others`. While shut it is `leaves`: brushes that have all
    /// six axial sides, such as [`Shape::cuboid`] makes.
    pub fn mover(&self, leaves: Vec<Shape>, others: &[Mover]) -> Result<Mover, AnnotationError> {
        let fault = |problem: &str| fault(&self.name, problem);
        if others.iter().any(|other| other.name.as_ref() == Some(&self.name)) {
            return Err(fault("has the name of another"));
        }
        let has_volume = |[min, max]: &[DVec3; 2]| (max - min).is_finite() && min.cmplt(*max).all();
        let bounds = leaf::bounds(&leaves).filter(has_volume);
        let [min, max] = bounds.ok_or_else(|| fault("needs a width, a height and a thickness"))?;
        let slide = self.slide.unwrap_or_else(|| leaf::sliding_axis(&leaves[0]) * (max - min));
        if !slide.length().is_normal() {
            return Err(fault("needs a `slide` that is finite and not zero"));
        }
        if !(0.001..=3600.0).contains(&self.seconds) {
            return Err(fault("needs `seconds` between 0.001 and 3,600"));
        }
        let slide =
            Slide::new(DVec3::ZERO, slide, slide.length() / self.seconds, Reset::After(WAIT));
        let mut mover = Mover::new("door", MoverKind::Door(slide), leaves);
        (mover.name, mover.yields) = (Some(self.name.clone()), true);
        if self.automatic {
            // The level's units are not known, so the door's own size is the measure.
            let size = max - min;
            let reach = (size.element_sum() - size.min_element() - size.max_element()) / 2.0;
            mover = mover.activated_by(Activator::Approach([min - reach, max + reach]));
        }
        Ok(mover)
    }
}

pub(super) fn fault(door: &str, problem: &str) -> AnnotationError {
    AnnotationError(format!("the door {door:?} {problem}"))
}
