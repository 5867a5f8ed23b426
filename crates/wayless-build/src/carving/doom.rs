//! Finds in a few steps that a narrow plate will keep nothing, as most plates in clutter do.

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;
use wayless_geom::{Aabb, Bvh};

use super::Carver;
use super::plates::{Plate, Plates};
use super::shadow::Shadow;

/// How many brinks are tried, and how many triangles.
const TRIES: usize = 16;

/// Whether all of a plate is well within the radius of one brink or one wall.
pub(super) fn is_doomed(plates: &Plates, plate: &Plate, carver: &Carver) -> bool {
    let (gauge, soup, deck) = (&carver.gauge, &carver.triangles.soup, plates.deck(plate));
    let corners: SmallVec<[DVec3; 8]> = plates.corners(plate).collect();
    if !is_narrow(&corners, gauge.radius) {
        return false;
    }
    // What is near all of the corners touches the boxes round all of them.
    let (min, max) =
        corners.iter().fold((DVec3::MAX, DVec3::MIN), |(min, max), &it| (min.min(it), max.max(it)));
    let wide = (DVec2::splat(0.8 * gauge.radius) - (max - min).xy() / 2.0)
        .max(DVec2::splat(gauge.radius / 4.0));
    let middle = corners.iter().sum::<DVec3>() / corners.len() as f64;
    let any = |bvh: &Bvh, heights @ [low, high]: [f64; 2], shadow: &dyn Fn(usize) -> Shadow| {
        let (mut tries, mut is_taken) = (0, false);
        bvh.any_touching(
            &Aabb::around([middle + (-wide).extend(low), middle + wide.extend(high)]),
            |item| {
                let mut shadow = shadow(item);
                is_taken = shadow.keep_between(deck, heights)
                    && shadow.swallows(gauge.radius, corners.iter().map(|it| it.xy()));
                tries += 1;
                is_taken || tries == TRIES
            },
        );
        is_taken
    };
    any(&carver.rims.bvh, [-gauge.reach, gauge.reach], &|brink| {
        Shadow::new(carver.rims.brinks[brink])
    }) || any(soup.bvh(), [gauge.reach, gauge.headroom], &|triangle| {
        Shadow::new(soup.corners(triangle))
    })
}

/// Whether a polygon's area is less than that of a strip of `width` along its longest side.
fn is_narrow(corners: &[DVec3], width: f64) -> bool {
    let (mut twice_area, mut longest, mut before) = (0.0, 0.0_f64, corners[corners.len() - 1].xy());
    for corner in corners.iter().map(|corner| corner.xy()) {
        twice_area += (before - corners[0].xy()).perp_dot(corner - corners[0].xy());
        (longest, before) = (longest.max(corner.distance_squared(before)), corner);
    }
    twice_area * twice_area < 4.0 * width * width * longest
}
