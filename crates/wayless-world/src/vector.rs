//! Takes and gives any game's own vector type.

use glam::DVec3;

/// A position or a direction in any type that turns into an array of three numbers.
///
/// That is arrays and tuples, the types of `mint`, and the vectors of `nalgebra`, `cgmath` and any
/// version of `glam`, of `f32` or `f64`. Wayless takes all of them, and [`Vector::convert`] turns its
/// answers back. `S` is the type of the numbers, and is inferred.
///
/// ```
/// use wayless_world::Vector;
///
/// let answer = glam::DVec3::new(1.0, 2.5, 0.0);
/// let position: [f32; 3] = answer.convert();
/// assert_eq!(position.to_dvec3(), answer);
/// ```
pub trait Vector<S>: Sized {
    /// As the type that Wayless gives.
    fn to_dvec3(self) -> DVec3;

    /// As any type that is made from an array of three `f32` or `f64`.
    fn convert<T: From<[F; 3]>, F: Float>(self) -> T {
        self.to_dvec3().to_array().map(F::from_f64).into()
    }
}

impl<T: Into<[S; 3]>, S: Into<f64>> Vector<S> for T {
    #[inline]
    fn to_dvec3(self) -> DVec3 {
        self.into().map(Into::into).into()
    }
}

/// `f32` or `f64`.
pub trait Float {
    /// The nearest to `number`.
    fn from_f64(number: f64) -> Self;
}

impl Float for f32 {
    fn from_f64(number: f64) -> Self {
        number as Self
    }
}

impl Float for f64 {
    fn from_f64(number: f64) -> Self {
        number
    }
}
