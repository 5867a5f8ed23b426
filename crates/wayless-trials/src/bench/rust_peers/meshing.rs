//! `rerecast`, with the steps and the settings that Recast gets.

use anyhow::{Context, Result};
use glam::DVec3;
use rerecast::{
    AreaType, BuildContoursFlags, DetailNavmesh, HeightfieldBuilder, PolygonNavmesh, TriMesh,
};
use wayless_trials::recast::{Cell, y_up};
use wayless_world::Profile;

pub(super) fn build(
    triangles: &[[DVec3; 3]],
    profile: &Profile,
    cell: Cell,
) -> Result<(PolygonNavmesh, DetailNavmesh)> {
    let corner = |&corner: &DVec3| y_up(corner, profile.up).as_vec3().to_array().into();
    let mut mesh = TriMesh {
        vertices: triangles.as_flattened().iter().map(corner).collect(),
        indices: (0..triangles.len() as u32)
            .map(|at| [3 * at, 3 * at + 1, 3 * at + 2].into())
            .collect(),
        area_types: vec![AreaType::NOT_WALKABLE; triangles.len()],
    };
    mesh.mark_walkable_triangles(profile.max_slope.to_radians() as f32);
    let (hull, cell_size, cell_height) = (profile.standing, cell.width as f32, cell.height as f32);
    let (height, climb) =
        ((hull.height / cell.height).ceil() as u16, (profile.step_height / cell.height) as u16);

    let aabb = mesh.compute_aabb().context("the level has no triangles")?;
    let mut field = HeightfieldBuilder { aabb, cell_size, cell_height }.build()?;
    field.populate_from_trimesh(mesh, height, climb)?;
    let mut open = field.into_compact(height, climb)?;
    open.erode_walkable_area((hull.radius / cell.width).ceil() as u16);
    open.build_distance_field();
    open.build_regions(0, 8 * 8, 20 * 20)?;
    let longest_edge = (20.0 * hull.radius / cell.width) as u16;
    let polygons = open
        .build_contours(1.3, longest_edge, BuildContoursFlags::default())
        .into_polygon_mesh(6)?;
    let detail = DetailNavmesh::new(&polygons, &open, 6.0 * cell_size, cell_height)?;
    Ok((polygons, detail))
}
