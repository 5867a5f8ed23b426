//! The referee's questions and answers, and their lines of text.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail};
use glam::DVec3;

/// What answers a batch of sweeps, in order.
pub(super) type Engine<'a> = &'a dyn Fn(&[Sweep]) -> Result<Vec<Trace>>;

/// A straight move of the hull's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    /// Where it starts.
    pub from: DVec3,
    /// Where it ends if nothing is in the way.
    pub to: DVec3,
}

impl Sweep {
    /// The sweep of no length, which asks whether the hull fits at `position`.
    pub fn at(position: DVec3) -> Self {
        Self { from: position, to: position }
    }
}

impl fmt::Display for Sweep {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The engines work in `f32`, and not all of them read an exponent.
        let (from, to) = (self.from.as_vec3(), self.to.as_vec3());
        write!(formatter, "{} {} {} {} {} {}", from.x, from.y, from.z, to.x, to.y, to.z)
    }
}

/// What a [`Sweep`] met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trace {
    /// Whether the hull did not fit at the start.
    pub started_solid: bool,
    /// How much of the sweep was made, from 0 to 1.
    pub fraction: f64,
    /// Where it stopped.
    pub end: DVec3,
    /// The normal of what stopped it, if anything did.
    pub normal: DVec3,
}

impl Trace {
    /// Whether the hull went all the way, and met nothing.
    pub fn is_clear(&self) -> bool {
        !self.started_solid && self.fraction == 1.0
    }

    /// Whether the hull set out, and was stopped.
    pub fn is_hit(&self) -> bool {
        !self.started_solid && self.fraction < 1.0
    }
}

impl FromStr for Trace {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let numbers: Result<Vec<f64>, _> = line.split_whitespace().map(str::parse).collect();
        let numbers = numbers.with_context(|| format!("the referee answered {line:?}"))?;
        let [solid, fraction, x, y, z, nx, ny, nz] = numbers[..] else {
            bail!("the referee answered {line:?}, which is not eight numbers");
        };
        let (end, normal) = (DVec3::new(x, y, z), DVec3::new(nx, ny, nz));
        Ok(Self { started_solid: solid != 0.0, fraction, end, normal })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_eight_numbers() -> Result<()> {
        let trace: Trace = "0 0.25 1 2 3.5 0 0 1".parse()?;
        assert!(trace.is_hit());
        assert_eq!((trace.end, trace.normal), (DVec3::new(1.0, 2.0, 3.5), DVec3::Z));
        assert!("0 0.25 1 2 3.5".parse::<Trace>().is_err());
        assert!("no such map".parse::<Trace>().is_err());
        Ok(())
    }
}
