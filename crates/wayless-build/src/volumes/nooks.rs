//! Nooks: the scraps of a mesh's floor, along its outline, that are not worth a volume.

use glam::{DVec2, DVec3, DVec4, Vec3, Vec3Swizzles};
use smallvec::SmallVec;
use wayless_core::data::{Link, NONE, Sector};
use wayless_geom::{Aabb, Groups};

use super::covers::{Covers, height};
use super::gaps::Gap;
use super::obstacles::Shared;
use crate::patch::{Patch, farthest_apart};

/// Whether all of a gap is within the leeway of one volume and of the floor's outline, and is not the
/// way from one volume to another. On an island that does not matter, it need only be near the outline.
pub(super) fn is_nook(gap: &Gap, covers: &Covers, shared: &Shared) -> bool {
    let Some(sector) = gap.sector.filter(|_| shared.brief.is_mesh) else { return false };
    let (floor, leeway) = (&shared.sectors.floor, shared.brief.leeway);
    let own = &floor.sectors[sector as usize];
    let around = Aabb::around(gap.patch.corners()).grown(Vec3::splat(leeway as f32));
    // Such as the top of a wall or of a picture.
    if own.reachable == 0 && is_along(&gap.patch, &outline(shared, own, &around), 2.0 * leeway) {
        return true;
    }
    let mut near = covers.on_island(own.island, &around);
    let holds_all = |shape: &&[DVec4]| {
        gap.patch.corners().all(|corner| shape.iter().all(|it| height(it, corner) <= leeway))
    };
    if !near.iter().any(holds_all) {
        return false;
    }
    if !is_along(&gap.patch, &outline(shared, own, &around), leeway) {
        return false;
    }
    near.retain(|shape| part_in(&gap.patch, shape, leeway).is_some());
    // A step up, it is over the floors of all.
    let (centre, slope) = (gap.patch.measure().1 + DVec3::Z * shared.step, own.slope.as_dvec2());
    let Aabb { min, max } = around.grown(Vec3::splat(2.0 * leeway as f32));
    let corners = [(min.x, min.y), (max.x, min.y), (max.x, max.y), (min.x, max.y)];
    let lifted = |at: DVec2| at.extend(centre.z + slope.dot(at - centre.xy()));
    are_joined(
        &near,
        &corners.map(|(x, y)| lifted(DVec2::new(x.into(), y.into()))).into_iter().collect(),
    )
}

/// The closed links of a sector's island that may lie in `bounds`.
fn outline<'a>(shared: &Shared<'a>, sector: &Sector, bounds: &Aabb) -> SmallVec<[&'a Link; 32]> {
    let (floor, mut links) = (&shared.sectors.floor, SmallVec::new());
    floor.bvh.touching(&bounds.grown(Vec3::Z * shared.step as f32), |index| {
        if floor.sectors[index].island == sector.island {
            links.extend(floor.links_of(index as u32).iter().filter(|link| link.right == NONE));
        }
    });
    links
}

/// The part of `patch` that is within `margin` of a shape.
fn part_in(patch: &Patch, shape: &[DVec4], margin: f64) -> Option<Patch> {
    shape.iter().try_fold(patch.clone(), |part, it| part.clipped(|at| height(it, at) - margin))
}

/// Whether each point of `patch` is surely within `reach` of one of `links`.
fn is_along(patch: &Patch, links: &[&Link], reach: f64) -> bool {
    let is_near =
        |link: &Link, at: DVec3| link.nearest(at.xy()).distance_squared(at.xy()) <= reach * reach;
    if links.iter().any(|link| patch.corners().all(|at| is_near(link, at))) {
        return true;
    }
    let [from, to] = farthest_apart(patch.corners());
    let half = |side: f64| patch.clipped(|at| side * (at - from.midpoint(to)).dot(to - from));
    from.distance(to) > reach / 2.0
        && patch.corners().all(|at| links.iter().any(|link| is_near(link, at)))
        && [1.0, -1.0].into_iter().filter_map(half).all(|half| is_along(&half, links, reach))
}

/// Whether the shapes are all one group, by their overlaps within `patch`.
fn are_joined(shapes: &[&[DVec4]], patch: &Patch) -> bool {
    /// An overlap that is narrower than twice this may be only rounding.
    const SURE: f64 = -1.0 / 64.0;
    let mut groups = Groups::new(shapes.len());
    for (shape, first) in shapes.iter().zip(0..) {
        let Some(part) = part_in(patch, shape, SURE) else { continue };
        for (other, second) in shapes.iter().zip(0..first) {
            if groups.of(first) != groups.of(second) && part_in(&part, other, SURE).is_some() {
                groups.join([first, second]);
            }
        }
    }
    groups.into_lowest().iter().all(|&lowest| lowest == 0)
}
