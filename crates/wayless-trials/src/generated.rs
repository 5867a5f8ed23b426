//! Large levels of our own, for the scale runs. The meshes are in metres with y up, for the profile
//! `person`. Most cover more ground as they grow: their detail stays the same.

mod city;
mod fields;
mod hills;
mod soup;
mod stairs;
mod statue;
mod teleporters;

use std::collections::HashMap;
use std::io::{self, Write};

use glam::DVec3;

/// What a level is of. Its size counts triangles, unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Landscape {
    /// Streets of houses with storeys, stairs, rooms, doors, windows and furniture.
    City,
    /// Hilly ground with trees, rocks and huts.
    Hills,
    /// A room with a bumpy statue, which only gets finer.
    Statue,
    /// Hilly ground alone.
    Terrain,
    /// So many trees.
    Forest,
    /// A field of so many crates.
    Crates,
    /// A spiral stair of so many steps.
    Spiral,
    /// A tower of so many storeys.
    Tower,
    /// A Quake room with so many teleporters.
    Teleporters,
}

impl Landscape {
    /// That of the file that it is written as.
    pub fn extension(self) -> &'static str {
        if self == Self::Teleporters { "map" } else { "obj" }
    }

    /// Writes one of about this size. The same seed gives the same one.
    pub fn write(self, size: usize, seed: u64, out: impl Write) -> io::Result<()> {
        let (rng, out) = (&mut fastrand::Rng::with_seed(seed), io::BufWriter::new(out));
        let soup = match self {
            Self::City => city::city(size, rng),
            Self::Hills => hills::hills(size, true, rng),
            Self::Statue => statue::statue(size, rng),
            Self::Terrain => hills::hills(size, false, rng),
            Self::Forest => fields::forest(size, rng),
            Self::Crates => fields::crates(size, rng),
            Self::Spiral => stairs::spiral(size),
            Self::Tower => stairs::tower(size),
            Self::Teleporters => return teleporters::write(size, rng, out),
        };
        write_obj(&soup.triangles, out)
    }
}

fn write_obj(triangles: &[[DVec3; 3]], mut out: impl Write) -> io::Result<()> {
    let mut known = HashMap::new();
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
            let text = |seed| {
                let mut bytes = Vec::new();
                landscape.write(100_000, seed, &mut bytes).unwrap();
                String::from_utf8(bytes).unwrap()
            };
            let triangles = text(1).lines().filter(|line| line.starts_with('f')).count();
            assert!(triangles.abs_diff(100_000) < 4000, "{triangles}");
            assert!(text(1) == text(1) && text(1) != text(2));
        }
    }
}
