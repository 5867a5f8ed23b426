//! The nearest position that an agent can get to.

use glam::{DVec3, Vec3, Vec3Swizzles};
use wayless_core::data::{CLEARANCE, Data};
use wayless_core::floor::Footing;
use wayless_geom::Aabb;
use wayless_world::Stance;

use crate::{Area, Nav, Vector};

/// The line from a hull to a buried point is tested for open space this often, in local units.
const STRIDE: f32 = 2.0;

impl Nav {
    /// The reachable, safe standing position that is nearest to `point`, within `radius` of it.
    ///
    /// The point may be in a wall or up on a shelf. The answer is never behind a wall from it,
    /// however thin, nor on the storey below.
    ///
    /// A mesh has no inside. A point up to a step under its floor counts as in that floor, but one
    /// between the two faces of a wall is behind them both.
    pub fn nearest<A>(&self, point: impl Vector<A>, radius: f64) -> Option<DVec3> {
        let (data, point) = (&self.data, self.to_local(point.to_dvec3(), Stance::Standing));
        let surfaced = out_of_the_ground(data, point.is_finite().then_some(point)?);
        let barred = Area::UNSAFE | Area::CROUCH;
        let (mut best, mut least) = (None, data.header.local(radius));
        let mut offer = |index: u32, least: &mut f32| {
            if !data.standing_of(index).1
                || data.floor.sectors[index as usize].area.intersects(barred)
            {
                return;
            }
            let spot = data.floor.nearest_spot(index, point.xy().as_dvec2());
            let footing = data.footing_at(data.clear_of_edges(spot, barred));
            let distance = footing.position().distance(point);
            if distance <= *least && is_on_the_side_of(data, footing, surfaced) {
                (best, *least) = (Some(footing), distance);
            }
        };
        let mut sectors = data.floor.bvh.nearest(point);
        if data.overlay.is_some() {
            let near = Aabb::from(point).grown(Vec3::splat(least));
            data.sectors_touching(&near, |index| offer(index, &mut least));
        } else {
            while let Some(index) =
                sectors.next(|bounds| bounds.distance_squared(point) <= least * least, |_| 0.0)
            {
                offer(index as u32, &mut least);
            }
        }
        best.map(|footing| self.to_map(footing.position(), Stance::Standing))
    }
}

/// `point` or, if it has sunk into a mesh's floor, the point just over that.
fn out_of_the_ground(data: &Data, point: Vec3) -> Vec3 {
    let (solids, step) = (&data.scene.points, data.index.step);
    // From a little below, since a point on a slope may be on either side of it.
    let up = solids.trace_sheets(point - Vec3::Z * CLEARANCE, point + Vec3::Z * step);
    let is_floor = f64::from(-up.normal.z) >= data.header.profile.min_floor_normal();
    // One that lies under a low shelf belongs to the floor that it is nearer to.
    let depth = up.end.z - point.z;
    let has_sunk =
        is_floor && (depth <= CLEARANCE || !solids.blocks(point, point - Vec3::Z * depth));
    if has_sunk { up.end + Vec3::Z * CLEARANCE } else { point }
}

/// Whether nothing stands between a footing and `point`, but a solid that the point is in.
fn is_on_the_side_of(data: &Data, footing: Footing, point: Vec3) -> bool {
    let (hull, solids, origin) =
        (data.header.profile.standing, &data.scene.points, footing.position());
    let feet = origin.z - data.header.local(hull.origin_height);
    let head = feet + data.header.local(hull.height);
    // Up first and then across, so that the lip of a shelf does not hide what lies on it.
    let middle = origin.with_z(feet.midpoint(head));
    let eye = origin.with_z(point.z.max(feet + CLEARANCE));
    let buried = solids.is_solid(point, 0.0);
    if point.z > head && (buried || solids.trace(middle, eye, 0.0).fraction < 1.0) {
        return false;
    }
    let look = solids.trace(eye, point, 0.0);
    let depth = look.end.distance(point);
    let strides = (depth / STRIDE).ceil().min(4096.0) as u32;
    let is_solid = |stride: u32| {
        solids.is_solid(look.end.lerp(point, stride as f32 / strides as f32), -CLEARANCE)
    };
    depth <= CLEARANCE || buried && (1..strides).all(is_solid)
}
