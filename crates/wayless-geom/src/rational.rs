//! Points and lines in lowest terms, so that equal ones hash alike.

use std::cmp::Ordering;

use bnum::BInt;
use glam::DVec3;
use num_integer::Integer;

use crate::Plane;
use crate::grid::{TICKS, approximate};
use crate::vertex::homogeneous;

pub(crate) type Vector = [i128; 3];

pub(crate) fn normal(plane: &Plane) -> Vector {
    plane.normal.to_array().map(i128::from)
}

pub(crate) fn dot(a: Vector, b: Vector) -> i128 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(crate) fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

pub(crate) fn minus(a: Vector, b: Vector) -> Vector {
    std::array::from_fn(|axis| a[axis] - b[axis])
}

/// `numbers` over their greatest common divisor.
pub(crate) fn reduced<const N: usize>(numbers: [i128; N]) -> [i128; N] {
    let divisor = numbers.iter().fold(0, |divisor, number| number.gcd(&divisor)).max(1);
    numbers.map(|number| number / divisor)
}

/// A numerator over a positive denominator.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ratio(i128, i128);

impl Ratio {
    pub(crate) fn compare(&self, other: &Self) -> Ordering {
        if self.1 == other.1 {
            return self.0.cmp(&other.0);
        }
        let product = |a: i128, b: i128| BInt::<4>::from(a) * BInt::<4>::from(b);
        product(self.0, other.1).cmp(&product(other.0, self.1))
    }

    pub(crate) fn approximate(&self) -> f64 {
        approximate(self.0) / approximate(self.1)
    }
}

/// The point `scaled / weight`, in ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Point {
    scaled: Vector,
    weight: i128,
}

impl Point {
    pub(crate) fn new([x, y, z]: Vector, weight: i128) -> Self {
        let [x, y, z, weight] = reduced([x, y, z, weight]).map(|part| part * weight.signum());
        Self { scaled: [x, y, z], weight }
    }

    pub(crate) fn meeting(planes: [&Plane; 3]) -> Self {
        let (scaled, weight) = homogeneous(planes);
        Self::new(scaled, weight)
    }

    /// In units.
    pub(crate) fn position(&self) -> DVec3 {
        DVec3::from_array(self.scaled.map(approximate)) / (approximate(self.weight) * TICKS)
    }

    /// Its dot product with a direction of at most 24 bits.
    pub(crate) fn along(&self, direction: Vector) -> Ratio {
        Ratio(dot(self.scaled, direction), self.weight)
    }
}

/// A line with no sense of direction, in Plücker coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Line {
    /// Its first part that is not zero is positive.
    pub(crate) direction: Vector,
    moment: Vector,
}

impl Line {
    pub(crate) fn meeting(a: &Plane, b: &Plane) -> Self {
        let scaled = |plane, by: &Plane| normal(plane).map(|part| part * i128::from(by.offset));
        Self::new(cross(normal(a), normal(b)), minus(scaled(a, b), scaled(b, a)))
    }

    /// It compares only with lines through points on the same scale.
    pub(crate) fn through(a: Vector, b: Vector) -> Self {
        Self::new(minus(b, a), cross(a, b))
    }

    fn new(direction @ [x, y, z]: Vector, [u, v, w]: Vector) -> Self {
        let sign = if direction > [0; 3] { 1 } else { -1 };
        let [x, y, z, u, v, w] = reduced([x, y, z, u, v, w]).map(|part| part * sign);
        Self { direction: [x, y, z], moment: [u, v, w] }
    }

    /// Which of two of its points comes first in its direction.
    pub(crate) fn order(&self, a: &Point, b: &Point) -> Ordering {
        let signs = self.direction.map(i128::signum);
        a.along(signs).compare(&b.along(signs))
    }
}
