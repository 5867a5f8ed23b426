//! Instances and machines. Each brings its whole mesh: walls and undersides too.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{DQuat, DVec3};
use wayless_geom::{Plane, Polygon, Polytope, grid};
use wayless_nav::{ChangeError, Nav, Object, Pose};
use wayless_world::{Collision, MoverKind};

use super::mesh::{Edge, Mesh, facing};
use super::{Block, Link, ObjectBsp, ObjectNode, ObjectRef, Options, Sector, Units};
use crate::ExportError;

/// An object's sectors, and whether it is mobile.
pub(super) type Added = (Range<usize>, bool);

/// A world checks the pose of an instance, but a machine is put in none.
pub(super) fn check(nav: &Nav, pose: &Pose) -> Result<(), ExportError> {
    let local = nav.data().header.frame.to_local(pose.position);
    let is_sound = local.abs().cmple(DVec3::splat(grid::RANGE)).all()
        && pose.degrees.is_finite()
        && pose.tilt.normalize().is_finite();
    is_sound.then_some(()).ok_or_else(|| ExportError::Object(ChangeError::OutOfRange.to_string()))
}

pub(super) fn add(units: Units, options: &Options, mesh: &mut Mesh) -> Vec<Added> {
    let (data, mut added) = (units.nav.data(), Vec::new());
    let frame = &data.header.frame;
    let mut put = |solids: &Collision, flags: u16, to_map: &dyn Fn(DVec3) -> DVec3| {
        let faces = faces(solids).into_iter();
        let faces = faces.map(|face| face.corners().map(|it| units.of(to_map(it))).collect());
        added.push((add_faces(faces, flags, units, mesh), flags & Sector::MOBILE != 0));
    };
    let instances = options.instances.iter().map(|it| (it, 0));
    for ((object, pose), flags) in
        instances.chain(options.mobiles.iter().map(|it| (it, Sector::MOBILE)))
    {
        let (object, pose): (&Object, &Pose) = (object, pose);
        let own = object.nav().data();
        let turn = DQuat::from_axis_angle(frame.turn_to_map(DVec3::Z), pose.degrees.to_radians())
            * pose.tilt.normalize();
        put(&own.scene.points, flags, &|it| pose.position + turn * own.header.frame.to_map(it));
    }
    for mover in &data.scene.movers {
        let is_breakable = matches!(mover.kind, MoverKind::Breakable { .. });
        let flags = if is_breakable { Sector::BREAKABLE } else { Sector::MOBILE };
        put(mover.body.points(), flags, &|it| frame.to_map(it + mover.start_offset().as_dvec3()));
    }
    added.retain(|(sectors, _)| !sectors.is_empty());
    added
}

/// The faces that are in the open. A triangle has just one, on its upper side.
fn faces(solids: &Collision) -> Vec<Polygon> {
    let mut faces = Vec::new();
    solids.near(&solids.bounds(), |planes: &[Plane]| {
        let solid = Polytope::new(planes);
        let is_flat = planes.len() > 2
            && planes[0].equation().0.dot(planes[1].equation().0) < -0.999
            && solid.volume()
                < 0.01 * solid.bounds().max.distance_squared(solid.bounds().min) as f64;
        if solid.is_empty() || is_flat {
            if let [front, back, edges @ ..] = planes {
                let upper = if front.normal().z < 0 { back } else { front };
                faces.extend(Polygon::new(*upper, edges));
            }
            return;
        }
        let is_bare = |face: &Polygon| {
            !solids.is_solid((face.centre() + face.support().equation().0 / 4.0).as_vec3(), 0.0)
        };
        faces.extend(solid.faces().filter(is_bare));
    });
    faces
}

fn add_faces(
    faces: impl Iterator<Item = Vec<DVec3>>,
    flags: u16,
    units: Units,
    mesh: &mut Mesh,
) -> Range<usize> {
    let (first, mut vertices) = (mesh.faces.len(), BTreeMap::new());
    for corners in faces {
        let normal: DVec3 =
            corners.windows(2).map(|it| (it[0] - corners[0]).cross(it[1] - corners[0])).sum();
        let facing = facing(normal.normalize_or_zero(), units.nav.profile().min_floor_normal());
        let edge = |corner: &DVec3| {
            let cell = (*corner / units.tolerance()).round().as_i64vec3();
            // Rounding may have put the same corner of another face in the next cell.
            let mut around = (0..27)
                .map(|it| (cell + glam::I64Vec3::new(it % 3, it / 3 % 3, it / 9) - 1).to_array());
            let known = around.find_map(|it| vertices.get(&it).copied());
            let vertex = known.unwrap_or_else(|| {
                *vertices.entry(cell.to_array()).or_insert(mesh.vertex(*corner))
            });
            Edge { vertex, flags: Link::FROM_COLLISION_EDGE, is_open: true }
        };
        let edges: Vec<Edge> = corners.iter().map(edge).collect();
        mesh.face(
            flags | facing | if facing == Sector::FLOOR { Sector::WALKABLE } else { 0 },
            &edges,
        );
    }
    first..mesh.faces.len()
}

pub(super) fn record(objects: &[Added], block: &mut Block) {
    for (sectors, is_mobile) in objects {
        let (first_sector, last_sector) = (sectors.start as i32, sectors.end as i32 - 1);
        if block.sectors[sectors.start].flags & (Sector::MOBILE | Sector::BREAKABLE) == 0 {
            block.instanced_geometry_refs.push(block.object_refs.len() as i16);
        }
        block.object_refs.push(ObjectRef {
            flags: (*is_mobile).into(),
            first_sector,
            last_sector,
            bsps: vec![ObjectBsp { bsp_reference: -1, first_sector, last_sector, node: 0 }],
            nodes: vec![ObjectNode { reference_frame: -1, projection_axis: 2, projection_sign: 1 }],
        });
    }
}
