//! A model's `.phy` file: its collision shape, as convex pieces under a tree of spheres.

use glam::DVec3;
use zerocopy::FromBytes;
use zerocopy::little_endian::{I32, U16, U32};

use crate::Cause;
use crate::bytes::budget::Budget;
use crate::bytes::lump::Vector;

const INCHES_A_METRE: f64 = 1.0 / 0.0254;
const NODE_BYTES: i64 = 28;
/// Of a piece's heading, of a triangle, and of a point.
const RECORD_BYTES: i64 = 16;

/// The corners of each piece of the first solid, which is all that a static prop uses.
pub(super) fn pieces(bytes: &[u8], budget: &Budget) -> Result<Vec<Vec<DVec3>>, Cause> {
    let offset = |at: i64| Ok::<_, Cause>(i64::from(record::<I32>(bytes, at)?.get()));
    // The solid's length comes first, and in all but the oldest files a heading of its own.
    let solid = offset(0)? + 4;
    let surface = solid + if record::<[u8; 4]>(bytes, solid)? == *b"VPHY" { 28 } else { 0 };
    let (mut pieces, mut pending) = (Vec::new(), vec![surface + offset(surface + 32)?]);
    while let Some(node) = pending.pop() {
        budget.spend_records(1)?;
        match offset(node)? {
            0 => pieces.push(corners(bytes, node + offset(node + 4)?, budget)?),
            // Both children come after their parent, so the tree has no cycle.
            right @ NODE_BYTES.. => pending.extend([node + right, node + NODE_BYTES]),
            _ => return Err(Cause::Malformed("its tree leads backwards".into())),
        }
    }
    Ok(pieces)
}

fn corners(bytes: &[u8], piece: i64, budget: &Budget) -> Result<Vec<DVec3>, Cause> {
    let points = piece + i64::from(record::<I32>(bytes, piece)?.get());
    let triangles = record::<U16>(bytes, piece + 12)?.get();
    budget.spend_steps(256 * usize::from(triangles))?;
    let mut numbers = Vec::new();
    for triangle in 1..=i64::from(triangles) {
        let [_, edges @ ..] = record::<[U32; 4]>(bytes, piece + RECORD_BYTES * triangle)?;
        numbers.extend(edges.map(|edge| edge.get() as u16));
    }
    numbers.sort_unstable();
    numbers.dedup();
    let corner = |number: u16| {
        let point: Vector = record(bytes, points + RECORD_BYTES * i64::from(number))?;
        // The physics library works in metres, with y down.
        point.get("a corner").map(|at| DVec3::new(at.x, at.z, -at.y) * INCHES_A_METRE)
    };
    numbers.into_iter().map(corner).collect()
}

/// The record at byte `at`.
pub(super) fn record<T: FromBytes>(bytes: &[u8], at: i64) -> Result<T, Cause> {
    let rest = usize::try_from(at).ok().and_then(|at| bytes.get(at..));
    let found = rest.and_then(|rest| T::read_from_prefix(rest).ok());
    found.map(|(record, _)| record).ok_or_else(|| {
        Cause::Malformed(format!("a record at byte {at} lies beyond its {} bytes", bytes.len()))
    })
}
