//! Maximal: each bound, moved out a little, takes in an obstacle.

use glam::{DVec3, Vec3};
use wayless_core::data::Region;
use wayless_geom::{Plane, Polygon, Polytope, grid};

use super::Outcome;
use super::footprint::{self, Footprint};
use super::subject::{Piece, Subject};
use crate::{Area, BoundKind};

const ADVANCE: f64 = 1.0 / 4.0;
/// The other bounds move in this far, or rounding would let their obstacles excuse this one.
const INSET: f64 = 1.0 / 512.0;

pub(super) fn test(subject: &Subject, piece: &Piece) -> Vec<Outcome> {
    let may_move =
        |&index: &usize| !matches!(piece.kinds[index], BoundKind::Floor | BoundKind::Edge);
    let test = |index: usize| {
        let face = piece.polytope.face_in(&piece.planes[index])?;
        if piece.kinds[index] == BoundKind::Horizon {
            let breach = || subject.breach("a horizon is off the grid", &[piece], face.centre());
            return (!is_horizon(subject, &face)).then(breach);
        }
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

/// Whether the level is large, and `face` looks out of a region from just beyond its side.
fn is_horizon(subject: &Subject, face: &Polygon) -> bool {
    let inside = face.centre() - face.support().equation().0 * 256.0;
    let [min, max] = Region::at(inside.truncate()).horizon().map(|it| grid::snap(it.extend(0.0)));
    let scene = &subject.data.scene;
    Region::is_needed(scene.solids[0].parts().0.len() + scene.soup().map_or(0, |it| it.len()))
        && Plane::of_box(min, max)[..4].contains(face.support())
}

fn is_held(subject: &Subject, piece: &Piece, index: usize) -> bool {
    // A round hull's volumes end at simple hulls round the triangles.
    let slack = subject.data.scene.soup().map_or(0.0, |_| subject.data.header.leeway.0 / 2.0);
    let takes_in_solid = || {
        let mut planes = piece.grown(slack.into());
        planes[index] = piece.planes[index].advanced(ADVANCE + f64::from(slack));
        planes[0] = if piece.is_ground() { piece.planes[0] } else { planes[0] };
        let mut gain = piece.over_bumps(&planes);
        gain.clip(piece.planes[index].reversed());
        subject.solid_in(&gain).is_some()
    };
    if slack > 0.0 && takes_in_solid() {
        return true;
    }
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
        || is_wedged(subject, piece, index)
        || takes_in_another_medium(subject, piece, &gain)
        || piece.is_ground() && takes_in_low_ceiling(subject, &gain)
}

/// Whether a solid comes in at too shallow an angle for the inset. It is no rounding if it touches
/// the gain and, farther on, does more than lie along any one other bound.
fn is_wedged(subject: &Subject, piece: &Piece, index: usize) -> bool {
    let gain = |outset: f64, advance: f64| {
        let mut planes = piece.grown(outset);
        planes[index] = piece.planes[index].advanced(advance);
        let mut gain = piece.over_bumps(&planes);
        gain.clip(piece.planes[index].reversed());
        gain
    };
    let (near, far, mut found) = (gain(INSET, ADVANCE), gain(0.0, grid::RANGE), false);
    subject.solids.near(&near.bounds(), |solid| {
        let gets_past = |other: usize| {
            other == index || far.meets(&[solid, &[piece.planes[other].advanced(-INSET)]].concat())
        };
        found |= near.meets(solid) && (0..piece.planes.len()).all(gets_past);
    });
    found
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
    let (header, mut others) = (&subject.data.header, subject.near(&gain.bounds()));
    let depth = header.local(header.profile.swim_depth - header.profile.standing.origin_height);
    // Among a floor's bumps no other volume need lie beyond, so the level itself is asked too.
    let is_wet = subject.data.scene.liquid_at(gain.centre().as_vec3() + Vec3::Z * depth).is_some();
    piece.medium() != Area::HAZARD && is_wet == piece.medium().is_empty()
        || others.any(|other| other.medium() != piece.medium() && gain.meets(&other.planes))
}
