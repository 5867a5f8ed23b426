//! Where the floors of two ground volumes join. Mostly that is just where the volumes share space,
//! so only the exceptions are kept.

use std::cell::LazyCell;

use glam::{DVec2, Vec3Swizzles};
use rayon::prelude::*;
use wayless_core::data::{Floor, Link};
use wayless_geom::{Bvh, Polygon, Polytope};
use wayless_nav::VolumeKind;

use super::Volume;
use crate::agent::SLACK;
use crate::patch::Patch;

/// The pairs that join though they only meet face to face, and those that do not though rounding
/// lets them share a sliver, as at the top and the foot of a wall.
pub(super) fn exceptions(volumes: &[Volume], bvh: &Bvh, floor: &Floor) -> Vec<[u32; 2]> {
    let of_volume = |(first, a): (usize, &Volume)| {
        let (polytope, mut found) = (LazyCell::new(|| Polytope::new(&a.planes)), Vec::new());
        let links = a.sectors.iter().flat_map(|&sector| floor.links_of(sector));
        let mut near: Vec<u32> = links.flat_map(|link| [link.left, link.right]).collect();
        near.sort_unstable();
        let is_exception = |b: &Volume| {
            if b.sectors.iter().any(|sector| near.binary_search(sector).is_ok()) {
                contact(a, b).is_some_and(|contact| floors_join(a, b, &contact, floor))
            } else {
                !a.planes.iter().any(|plane| plane.clears(&b.extent)) && polytope.meets(&b.planes)
            }
        };
        bvh.touching(&a.extent, |second| {
            let b = &volumes[second];
            if second > first && b.kind == VolumeKind::Ground && is_exception(b) {
                found.push([first as u32, second as u32]);
            }
        });
        found.sort_unstable();
        found
    };
    let on_ground = volumes.par_iter().enumerate().filter(|(_, it)| it.kind == VolumeKind::Ground);
    on_ground.flat_map_iter(of_volume).collect()
}

/// Where a face of `a` lies against one of `b`. Volumes of two media meet only so.
pub(super) fn contact(a: &Volume, b: &Volume) -> Option<Polygon> {
    let between = a.planes.iter().find(|plane| b.planes.contains(&plane.reversed()))?;
    Polygon::new(*between, &[&a.planes[..], &b.planes].concat())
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
            to.min(high) - from.max(low) > SLACK / 32.0
        } else {
            start * end < 0.0 && (low..high).contains(&crossing)
        }
    };
    a.sectors.iter().any(|sector| {
        let is_under_contact = || {
            let mut links = floor.links_of(*sector).iter();
            let inside = |part: Patch, link: &Link| {
                part.clipped(|corner| {
                    SLACK / 128.0 * link.span().length() - link.leftness(corner.xy())
                })
            };
            links.try_fold(contact.corners().collect(), inside).is_some()
        };
        let mut links = floor.links_of(*sector).iter();
        is_under_b(sector) && is_under_contact()
            || links.any(|link| is_under_b(&link.right) && is_at_contact(link))
    })
}
