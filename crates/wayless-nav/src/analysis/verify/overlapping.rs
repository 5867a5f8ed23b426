//! Overlapping: the overlaps are the pairs that meet, and the walks those whose floors join.

use wayless_geom::{Polygon, Polytope};

use super::Outcome;
use super::footprint::{self, Footprint};
use super::subject::{Piece, Subject};
use crate::Volume;

/// Volumes this near to each other touch.
const TOUCH: f64 = 1.0 / 512.0;

/// Tests the pairs of `piece` with each later volume.
pub(super) fn test(subject: &Subject, piece: &Piece) -> Vec<Outcome> {
    let own = Volume { nav: subject.nav, id: piece.id };
    let listed = own.overlaps_with(|other| other.id > own.id).into_iter();
    let listed: Vec<_> = listed.map(|it| (it.other(own.id()).id, it.is_walk())).collect();
    let near = subject.near(&piece.polytope.bounds()).map(|other| other.id);
    let mut others: Vec<_> = near.chain(listed.iter().map(|&(id, _)| id)).collect();
    others.retain(|&id| id > piece.id);
    others.sort_unstable();
    others.dedup();
    let test = |id: u32| {
        let (walk, at) =
            (listed.iter().find(|it| it.0 == id).map(|it| it.1), piece.polytope.centre());
        let Some(other) = subject.piece(id) else {
            return Some(subject.breach("an overlap joins two stances", &[piece], at));
        };
        let what = fault(subject, piece, other, walk)?;
        let shared = Polytope::new(&[piece.grown(TOUCH), other.grown(TOUCH)].concat());
        let at = if shared.is_empty() { at } else { shared.centre() };
        Some(subject.breach(what, &[piece, other], at))
    };
    others.into_iter().map(test).collect()
}

/// `walk` is `None` for a pair that is not listed.
fn fault(subject: &Subject, a: &Piece, b: &Piece, walk: Option<bool>) -> Option<&'static str> {
    let shares = a.polytope.meets(&b.planes);
    let meets = shares || contact(a, b, 0.0).is_some();
    let Some(walk) = walk else { return meets.then_some("two that meet have no overlap") };
    if !meets && !a.polytope.meets(&b.grown(TOUCH)) {
        return Some("an overlap joins two that do not touch");
    }
    // A join narrower than rounding may count or not.
    let join =
        |inset| a.is_ground() && b.is_ground() && floors_join(subject, [a, b], shares, inset);
    if walk {
        (!join(TOUCH) && !join(0.0)).then_some("a walk joins floors that no link does")
    } else {
        join(TOUCH).then_some("floors join in an overlap that is no walk")
    }
}

/// Where a face of one lies against a face of the other, less a rim `inset` wide.
fn contact(a: &Piece, b: &Piece, inset: f64) -> Option<Polygon> {
    let between = a.planes.iter().find(|plane| b.planes.contains(&plane.reversed()))?;
    let all = a.planes.iter().chain(&b.planes);
    let rim = all.filter(|&plane| plane != between && *plane != between.reversed());
    Polygon::new(*between, &rim.map(|plane| plane.advanced(-inset)).collect::<Vec<_>>())
}

/// Whether they stand on one sector, or on two with a link, where they meet. A link that only ends
/// there joins nothing, so the volumes are drawn in by `inset`.
fn floors_join(subject: &Subject, [a, b]: [&Piece; 2], shares: bool, inset: f64) -> bool {
    let (floor, contact) = (&subject.data.floor, contact(a, b, inset));
    let [under_a, under_b] = [a, b].map(|piece| {
        let base = footprint::base(piece, &piece.grown(-inset));
        base.and_then(|base| Footprint::new(subject, piece, &base)).unwrap_or_default().sectors
    });
    let joins = |sector: &u32| {
        let is_common = under_b.contains(sector);
        let mut links = floor.links_of(*sector).iter().filter(|it| under_b.contains(&it.right));
        match &contact {
            Some(face) if is_common && footprint::over(floor, *sector, face).is_some() => true,
            Some(face) => links.any(|link| footprint::along(link, face).is_some()),
            None => shares && (is_common || links.next().is_some()),
        }
    };
    under_a.iter().any(joins)
}
