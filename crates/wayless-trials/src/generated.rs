//! Large levels of our own, for the scale runs. They are in metres with y up, for the profile
//! `person`. Most cover more ground as they get more triangles: their detail stays the same.

mod city;
mod hills;
mod soup;
mod statue;

use std::collections::HashMap;
use std::io::{self, Write};

use glam::DVec3;
use wayless_world::{Level, Shape, Solid};

/// What a level is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Landscape {
    /// Streets of houses with storeys, stairs, rooms, doors, windows and furniture.
    City,
    /// Hilly ground with trees, rocks and huts.
    Hills,
    /// A room with a bumpy statue, which only gets finer.
    Statue,
}

impl Landscape {
    /// About `count` triangles, anticlockwise from outside. The same seed gives the same ones.
    pub fn triangles(self, count: usize, seed: u64) -> Vec<[DVec3; 3]> {
        let rng = &mut fastrand::Rng::with_seed(seed);
        match self {
            Self::City => city::city(count, rng),
            Self::Hills => hills::hills(count, rng),
            Self::Statue => statue::statue(count, rng),
        }
        .triangles
    }

    /// The level of [`Landscape::triangles`].
    pub fn level(self, count: usize, seed: u64) -> Level {
        let solid = |corners| Solid::new(Shape::Triangle(corners), 0);
        let mut level = Level::default();
        level.solids = self.triangles(count, seed).into_iter().map(solid).collect();
        level
    }
}

/// Writes triangles as a Wavefront OBJ file.
pub fn write_obj(triangles: &[[DVec3; 3]], out: impl Write) -> io::Result<()> {
    let (mut out, mut known) = (io::BufWriter::new(out), HashMap::new());
    for triangle in triangles {
        let mut face = [0; 3];
        for (index, corner) in face.iter_mut().zip(triangle) {
            let next = known.len() + 1;
            *index = *known.entry(corner.to_array().map(f64::to_bits)).or_insert(next);
            if *index == next {
                writeln!(out, "v {} {} {}", corner.x, corner.y, corner.z)?;
            }
        }
        writeln!(out, "f {} {} {}", face[0], face[1], face[2])?;
    }
    out.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_has_about_the_triangles_asked_for_and_follows_its_seed() {
        for landscape in [Landscape::City, Landscape::Hills, Landscape::Statue] {
            let triangles = landscape.triangles(100_000, 1);
            assert!(triangles.len().abs_diff(100_000) < 4000, "{}", triangles.len());
            assert!(triangles == landscape.triangles(100_000, 1));
            assert!(triangles != landscape.triangles(100_000, 2));
        }
    }
}
