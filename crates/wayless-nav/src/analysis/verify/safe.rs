//! Safe: no solid in a volume, and unbroken floor under a ground volume.

use super::footprint::{self, Footprint};
use super::subject::{Piece, Subject};
use super::{Outcome, walks};

/// More than storing the solids as `f32` can move them.
const SHRINK: f64 = 1.0 / 32.0;

pub(super) fn test(subject: &Subject, piece: &Piece) -> Vec<Outcome> {
    let shrunk = piece.grown(-SHRINK);
    let solid = subject.solid_in(&piece.over_bumps(&shrunk));
    let mut outcomes = vec![solid.map(|at| subject.breach("it holds a solid", &[piece], at))];
    if let Some(base) = piece.is_ground().then(|| footprint::base(piece, &shrunk)).flatten() {
        let fault = match Footprint::new(subject, piece, &base) {
            Some(under) => under.barrier.map(|at| ("its floor ends or changes medium", at)),
            None => Some(("it has no floor", base.centre())),
        };
        outcomes.push(fault.map(|(what, at)| subject.breach(what, &[piece], at)));
        outcomes.extend(walks::test(subject, piece));
    }
    outcomes
}
