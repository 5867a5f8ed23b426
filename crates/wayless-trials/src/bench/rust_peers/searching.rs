//! `landmass` and `polyanya`, on a mesh of `rerecast`'s. Making their meshes is not timed.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use glam::{DVec3, Vec3};
use landmass::{
    Archipelago, ArchipelagoOptions, FromAgentRadius, Island, NavigationMesh,
    PermittedAnimationLinks, PointSampleDistance3d, SampledPoint, Transform, XYZ,
};
use rerecast::{DetailNavmesh, PolygonNavmesh};
use wayless_trials::recast::y_up;
use wayless_world::Profile;

/// The feet under a hull's origin, with y up.
fn feet(origin: DVec3, profile: &Profile) -> Vec3 {
    (y_up(origin, profile.up) - DVec3::Y * profile.standing.origin_height).as_vec3()
}

fn z_up(point: Vec3) -> landmass::Vec3 {
    landmass::Vec3::new(point.x, -point.z, point.y)
}

pub(super) struct Landmass<'a> {
    archipelago: Archipelago<XYZ>,
    reach: PointSampleDistance3d,
    profile: &'a Profile,
}

impl<'a> Landmass<'a> {
    pub(super) fn new(mesh: &PolygonNavmesh, profile: &'a Profile) -> Result<Self> {
        let (origin, cell) = (
            Vec3::from(mesh.aabb.min.to_array()),
            Vec3::new(mesh.cell_size, mesh.cell_height, mesh.cell_size),
        );
        let vertices =
            mesh.vertices.iter().map(|at| origin + Vec3::from(at.as_vec3().to_array()) * cell);
        let polygons: Vec<Vec<usize>> =
            mesh.polygons().map(|corners| corners.map(usize::from).collect()).collect();
        let mesh = NavigationMesh::<XYZ> {
            vertices: vertices.map(z_up).collect(),
            polygon_type_indices: vec![0; polygons.len()],
            polygons,
            height_mesh: None,
        };
        let (radius, half) = (profile.standing.radius as f32, profile.standing.height as f32 / 2.0);
        let mut archipelago = Archipelago::new(ArchipelagoOptions::from_agent_radius(radius));
        archipelago.add_island(Island::new(Transform::default(), Arc::new(mesh.validate()?)));
        archipelago.update(0.0);
        // As far as Detour looks.
        let reach = PointSampleDistance3d {
            horizontal_distance: 2.0 * radius,
            distance_above: half,
            distance_below: half,
            ..PointSampleDistance3d::from_agent_radius(radius)
        };
        Ok(Self { archipelago, reach, profile })
    }

    pub(super) fn locate(&self, origin: DVec3) -> Option<SampledPoint<'_, XYZ>> {
        self.archipelago.sample_point(z_up(feet(origin, self.profile)), &self.reach).ok()
    }

    pub(super) fn route(&self, [from, to]: [DVec3; 2]) -> bool {
        self.locate(from).zip(self.locate(to)).is_some_and(|(from, to)| {
            self.archipelago
                .find_path(&from, &to, &HashMap::new(), PermittedAnimationLinks::All)
                .is_ok()
        })
    }
}

pub(super) struct Polyanya<'a> {
    mesh: polyanya::Mesh,
    profile: &'a Profile,
}

impl<'a> Polyanya<'a> {
    pub(super) fn new(detail: &DetailNavmesh, profile: &'a Profile) -> Self {
        // It takes the mesh of an earlier `rerecast`.
        let mut own = polyanya::RecastPolyMeshDetail {
            vertices: detail.vertices.iter().map(|vertex| vertex.to_array().into()).collect(),
            triangles: detail.triangles.clone(),
            triangle_flags: detail.triangle_flags.clone(),
            meshes: vec![Default::default(); detail.meshes.len()],
        };
        for (own, part) in own.meshes.iter_mut().zip(&detail.meshes) {
            (own.base_vertex_index, own.vertex_count) = (part.base_vertex_index, part.vertex_count);
            (own.base_triangle_index, own.triangle_count) =
                (part.base_triangle_index, part.triangle_count);
        }
        let mut mesh = polyanya::Mesh::from(own);
        mesh.set_search_delta(profile.standing.radius as f32);
        Self { mesh, profile }
    }

    pub(super) fn route(&self, ends: [DVec3; 2]) -> bool {
        let [from, to] = ends.map(|end| {
            let feet = feet(end, self.profile);
            self.mesh.get_closest_point_at_height(glam::Vec2::new(feet.x, feet.z), feet.y)
        });
        from.zip(to).is_some_and(|(from, to)| self.mesh.path(from, to).is_some())
    }
}
