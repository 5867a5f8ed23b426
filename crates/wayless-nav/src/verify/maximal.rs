//! Maximal: each bound, moved out a little, takes in an obstacle.

use glam::DVec3;
use wayless_geom::{Plane, Polytope};

use super::Outcome;
use super::footprint::{self, Footprint};
use super::subject::{Piece, Subject};
use crate::BoundKind;

const ADVANCE: f64 = 1.0 / 4.0;
/// The other bounds move in this far, or rounding would let their obstacles excuse this one.
const INSET: f64 = 1.0 / 512.0;

pub(super) fn test(subject: &Subject, piece: &Piece) -> Vec<Outcome> {
    let may_move =
        |&index: &usize| !matches!(piece.kinds[index], BoundKind::Floor | BoundKind::Edge);
    let test = |index: usize| {
        let face = piece.polytope.face_in(&piece.planes[index])?;
        let what = match piece.kinds[index] {
            BoundKind::Gravity => "a gravity plane can move out",
            BoundKind::Medium => "a medium's bound can move out",
            _ if piece.is_ground() => "a ground volume's wall or ceiling can move out",
            _ => "a face can move out",
        };
        (!is_held(subject, piece, index)).then(|| subject.breach(what, &[piece], face.centre()))
    };
    (0..piece.planes.len()).filter(may_move).map(test).collect()
}

fn is_held(subject: &Subject, piece: &Piece, index: usize) -> bool {
    let gain = |inset: f64| {
        let mut planes = piece.grown(-inset);
        planes[index] = piece.planes[index].advanced(ADVANCE);
        let mut gain = Polytope::new(&planes);
        gain.clip(piece.planes[index].reversed());
        (!gain.is_empty()).then_some((planes, gain))
    };
    // A face that is narrower than the inset is tested as it is.
    let Some((planes, gain)) = gain(INSET).or_else(|| gain(0.0)) else { return false };
    let mut clear_of_floor = piece.over_bumps(&planes);
    clear_of_floor.clip(piece.planes[index].reversed());
    piece.is_ground() && takes_in_bad_floor(subject, piece, &planes)
        || subject.solid_in(&clear_of_floor).is_some()
        || takes_in_another_medium(subject, piece, &gain)
        || piece.is_ground() && takes_in_low_ceiling(subject, &gain)
}

/// A solid among the bumps that goes on up for more than a step is no bump.
fn takes_in_low_ceiling(subject: &Subject, gain: &Polytope) -> bool {
    let mut found = false;
    subject.solids.near(&gain.bounds(), |planes| {
        let mut shared = gain.clone();
        planes.iter().for_each(|plane| shared.clip(*plane));
        let is_solid_at = |share: f64| {
            subject
                .solids
                .is_solid((shared.centre() + DVec3::Z * share * subject.step).as_vec3(), 0.0)
        };
        found |= !shared.is_empty() && [0.5, 1.0, 1.5, 2.0].into_iter().all(is_solid_at);
    });
    found
}

fn takes_in_bad_floor(subject: &Subject, piece: &Piece, planes: &[Plane]) -> bool {
    footprint::base(piece, planes).is_some_and(|base| {
        Footprint::new(subject, piece, &base)
            .is_some_and(|under| under.barrier.is_some() || under.strays(subject, &base))
    })
}

fn takes_in_another_medium(subject: &Subject, piece: &Piece, gain: &Polytope) -> bool {
    let mut others = subject.near(&gain.bounds());
    others.any(|other| other.medium() != piece.medium() && gain.meets(&other.planes))
}
