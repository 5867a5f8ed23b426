//! A Quake room full of teleporters, as an editor's file.

use std::io::{self, Write};

use glam::{IVec3, ivec3};

const SPACING: i32 = 128;

/// Each leads to a spot between some others.
pub(super) fn write(count: usize, rng: &mut fastrand::Rng, mut out: impl Write) -> io::Result<()> {
    let side = count.isqrt() + 1;
    let (far, wall) = (ivec3(1, 1, 0) * SPACING * (side as i32 + 1) + IVec3::Z * 256, 16);
    writeln!(out, "// Game: Quake\n{{\n\"classname\" \"worldspawn\"")?;
    for axis in IVec3::AXES {
        brush([-axis * wall, far - far * axis], &mut out)?;
        brush([far * axis, far + axis * wall], &mut out)?;
    }
    writeln!(out, "}}\n{{\n\"classname\" \"info_player_start\"\n\"origin\" \"48 48 24\"\n}}")?;
    let cell =
        |index: usize| ivec3((index % side) as i32 + 1, (index / side) as i32 + 1, 0) * SPACING;
    for index in 0..count {
        let IVec3 { x, y, .. } = cell(rng.usize(..count)) + SPACING / 2;
        writeln!(out, "{{\n\"classname\" \"info_teleport_destination\"")?;
        writeln!(out, "\"targetname\" \"t{index}\"\n\"origin\" \"{x} {y} 0\"\n}}")?;
        writeln!(out, "{{\n\"classname\" \"trigger_teleport\"\n\"target\" \"t{index}\"")?;
        brush([cell(index) - ivec3(8, 8, 0), cell(index) + ivec3(8, 8, 64)], &mut out)?;
        writeln!(out, "}}")?;
    }
    out.flush()
}

fn brush([min, max]: [IVec3; 2], out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{{")?;
    for axis in 0..3 {
        let [u, v] = [1, 2].map(|next| IVec3::AXES[(axis + next) % 3]);
        for corners in [[min, min + u, min + v], [max, max + v, max + u]] {
            for IVec3 { x, y, z } in corners {
                write!(out, "( {x} {y} {z} ) ")?;
            }
            writeln!(out, "stone 0 0 0 1 1")?;
        }
    }
    writeln!(out, "}}")
}
