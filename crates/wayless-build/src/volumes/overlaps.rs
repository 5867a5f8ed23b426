//! The pairs of volumes that share space, or part of a face.

use glam::{DVec2, Vec3Swizzles};
use rayon::prelude::*;
use wayless_geom::{Bvh, Placement, Plane, Polygon, grid};
use wayless_nav::VolumeKind;
use wayless_nav::data::{Floor, Link, Overlap};

use super::Volume;
use crate::agent::SLACK;
use crate::patch::Patch;

pub(super) fn overlaps(volumes: &[Volume], bvh: &Bvh, floor: &Floor) -> Vec<Overlap> {
    let of_volume = |(first, a): (usize, &Volume)| {
        let mut found = Vec::new();
        bvh.touching(&a.extent, |second| {
            if let Some(walk) =
                (second > first).then(|| overlap(a, &volumes[second], floor)).flatten()
            {
                found.push(Overlap { volumes: [first as u32, second as u32], walk: walk.into() });
            }
        });
        found.sort_unstable_by_key(|overlap| overlap.volumes);
        found
    };
    volumes.par_iter().enumerate().flat_map_iter(of_volume).collect()
}

/// `Some` if the two overlap, and `Some(true)` if their floors join there.
fn overlap(a: &Volume, b: &Volume, floor: &Floor) -> Option<bool> {
    if a.planes().any(|plane| plane.clears(&b.extent))
        || b.planes().any(|plane| plane.clears(&a.extent))
    {
        return None;
    }
    let on_ground = a.kind == VolumeKind::Ground && b.kind == VolumeKind::Ground;
    // A ground volume has no solid between it and its floor, so two that share space share a floor.
    if plainly_meet(a, b) {
        return Some(on_ground);
    }
    if let Some(between) = a.planes().find(|plane| b.polytope.placement(plane) == Placement::Front)
    {
        let contact = contact(between, a, b)?;
        return Some(on_ground && floors_join(a, b, &contact, floor));
    }
    if b.planes().any(|plane| a.polytope.placement(plane) == Placement::Front) {
        return None;
    }
    let mut shared = a.polytope.clone();
    b.planes().for_each(|plane| shared.clip(*plane));
    (!shared.is_empty()).then_some(on_ground)
}

/// Whether the line between two volumes' centres passes through both at once, far beyond rounding.
fn plainly_meet(a: &Volume, b: &Volume) -> bool {
    let reach = |own: &Volume, other: &Volume| {
        let heights = |plane: &Plane| {
            [own.centre, other.centre].map(|point| {
                plane.normal().as_dvec3().dot(point * grid::TICKS) - plane.offset() as f64
            })
        };
        own.planes()
            .map(heights)
            .filter(|[_, end]| *end > 0.0)
            .map(|[start, end]| start / (start - end))
            .fold(1.0, f64::min)
    };
    reach(a, b) + reach(b, a) > 1.001
}

/// Where a face of `a` lies against one of `b`. Volumes of two media meet only so.
fn contact(between: &Plane, a: &Volume, b: &Volume) -> Option<Polygon> {
    let opposite = b.planes().any(|plane| *plane == between.reversed());
    let mut face = opposite.then(|| a.polytope.face_in(between)).flatten()?;
    b.planes().all(|plane| face.clip(plane)).then_some(face)
}

/// Whether one sector of both, or a link between a sector of each, lies under the contact.
fn floors_join(a: &Volume, b: &Volume, contact: &Polygon, floor: &Floor) -> bool {
    let (plane, centre) = (contact.support(), contact.centre());
    let along = plane.equation().0.xy().perp();
    let range = |points: &mut dyn Iterator<Item = DVec2>| {
        points
            .map(|point| along.dot(point))
            .fold([f64::MAX, f64::MIN], |[low, high], at| [low.min(at), high.max(at)])
    };
    let [low, high] = range(&mut contact.corners().map(|corner| corner.xy()));
    let is_under_b = |sector: &u32| b.sectors.binary_search(sector).is_ok();
    let is_at_contact = |link: &Link| {
        let ends = [link.from, link.to].map(|end| end.as_dvec2());
        let [from, to] = range(&mut ends.into_iter());
        let [start, end] = ends.map(|end| plane.distance_to(end.extend(centre.z)));
        let crossing = along.dot(ends[0].lerp(ends[1], start / (start - end)));
        if start.abs().max(end.abs()) < SLACK {
            to.min(high) - from.max(low) > SLACK / 4.0
        } else {
            start * end < 0.0 && (low..high).contains(&crossing)
        }
    };
    a.sectors.iter().any(|sector| {
        let is_under_contact = || {
            let mut links = floor.links_of(*sector).iter();
            let inside = |part: Patch, link: &Link| {
                part.clipped(|corner| {
                    SLACK / 4.0 * link.span().length() - link.leftness(corner.xy())
                })
            };
            links.try_fold(contact.corners().collect(), inside).is_some()
        };
        is_under_b(sector) && is_under_contact()
            || floor
                .links_of(*sector)
                .iter()
                .any(|link| is_under_b(&link.right) && is_at_contact(link))
    })
}
