//! A level from geometry that a game has in memory.

use glam::DVec3;
use wayless_world::{Level, NamedArea, Shape, Solid, Vector};

use crate::shapes::convex;
use crate::shapes::mesh::{self, Mesh};
use crate::{Cause, ImportError, entity};

/// Gathers triangles, convex shapes and height fields into a [`Level`].
///
/// ```
/// let mut geometry = wayless_import::Geometry::new("farm");
/// geometry.height_field([0.0; 3], [[4.0, 0.0, 0.0], [0.0, 0.0, 4.0]], 3, &[0.0_f32; 9])?;
/// geometry.label(Some(("mud", 3.0)));
/// geometry.triangles(&[[8.0_f32, 0.0, 0.0], [8.0, 0.0, 8.0], [16.0, 0.0, 4.0]], &[[0, 1, 2]])?;
/// let level = geometry.level()?;
/// assert_eq!((level.solids.len(), level.annotations.area_costs()), (9, vec![("mud", 3.0)]));
/// # Ok::<(), wayless_import::ImportError>(())
/// ```
///
/// Surfaces are numbered in the order given: one for each triangle, and one for a convex shape.
/// A call that fails adds nothing.
pub struct Geometry {
    name: String,
    mesh: Mesh,
    label: Option<(String, f64)>,
    areas: Vec<NamedArea>,
}

impl Geometry {
    /// No geometry yet, for a level called `name`.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), mesh: Mesh::default(), label: None, areas: Vec::new() }
    }

    /// From now on, the floor on what is added is this [named area](NamedArea), with this cost.
    pub fn label(&mut self, area: Option<(&str, f64)>) {
        self.label = area.map(|(name, cost)| (name.to_owned(), cost));
    }

    /// Adds triangles, each three indices into `vertices`. They block from both sides.
    pub fn triangles<S>(
        &mut self,
        vertices: &[impl Copy + Vector<S>],
        triangles: &[[u32; 3]],
    ) -> Result<(), ImportError> {
        self.add(|mesh| {
            mesh.reserve(triangles.len())?;
            let corner = |index: u32| {
                let count = vertices.len();
                let missing =
                    || Cause::Misused(format!("vertex {index} is used, but there are {count}"));
                vertices.get(index as usize).map(point).ok_or_else(missing)
            };
            let corners = triangles.iter().map(|triangle| triangle.map(corner));
            corners.into_iter().try_for_each(|[a, b, c]| mesh.add_face(&[a?, b?, c?]))
        })
    }

    /// Adds the convex hull of `points`, which is solid throughout.
    pub fn convex<S>(&mut self, points: &[impl Copy + Vector<S>]) -> Result<(), ImportError> {
        self.add(|mesh| {
            let points: Vec<DVec3> = points.iter().map(point).collect();
            points.iter().try_for_each(|&point| mesh::check(point))?;
            let flat = || Cause::Misused("a convex shape's points lie in one plane".into());
            let brush = convex::around(&points, &Default::default())?.ok_or_else(flat)?;
            mesh.solids.push(Solid::new(Shape::Brush(brush.planes), mesh.faces));
            mesh.faces += 1;
            Ok(())
        })
    }

    /// Adds a grid of `heights`, row after row with `columns` in each. NaN makes a hole.
    ///
    /// The first is over `corner`, and `steps` lead to the next column and the next row. Heights
    /// run square to both, along the axis that is nearest to that: y for steps along x and z.
    pub fn height_field<T: Copy + Into<f64>, A, B>(
        &mut self,
        corner: impl Vector<A>,
        steps: [impl Vector<B>; 2],
        columns: usize,
        heights: &[T],
    ) -> Result<(), ImportError> {
        let (corner, [across, down]) = (corner.to_dvec3(), steps.map(Vector::to_dvec3));
        self.add(|mesh| {
            if columns < 2 || !heights.len().is_multiple_of(columns) || heights.len() / columns < 2
            {
                let count = heights.len();
                return Err(Cause::Misused(format!(
                    "{count} heights make no grid of {columns} columns"
                )));
            }
            let up = DVec3::AXES[across.cross(down).abs().max_position()];
            let point = |at: usize| {
                let (column, row, height) =
                    ((at % columns) as f64, (at / columns) as f64, heights[at].into());
                (!height.is_nan()).then(|| corner + across * column + down * row + up * height)
            };
            for at in (0..heights.len() - columns).filter(|at| (at + 1) % columns != 0) {
                let [a, b, c, d] = [at, at + 1, at + columns + 1, at + columns].map(point);
                for half in [[a, b, c], [a, c, d]] {
                    if let [Some(a), Some(b), Some(c)] = half {
                        mesh.add_face(&[a, b, c])?;
                    }
                }
            }
            Ok(())
        })
    }

    /// The level, for the profile `person` unless another is chosen.
    pub fn level(self) -> Result<Level, ImportError> {
        let failed = |cause| ImportError { file: self.name.clone(), cause };
        let mut level = self.mesh.level().map_err(failed)?;
        level.annotations.areas = self.areas;
        level.name = self.name;
        Ok(level)
    }

    fn add(&mut self, add: impl FnOnce(&mut Mesh) -> Result<(), Cause>) -> Result<(), ImportError> {
        let (solids, faces) = (self.mesh.solids.len(), self.mesh.faces);
        if let Err(cause) = add(&mut self.mesh) {
            self.mesh.solids.truncate(solids);
            self.mesh.faces = faces;
            return Err(ImportError { file: self.name.clone(), cause });
        }
        let added = &self.mesh.solids[solids..];
        if let Some((name, cost)) = self.label.as_ref().filter(|_| !added.is_empty()) {
            let mut area = NamedArea::new(name, entity::union(added.iter().map(bounds)), *cost);
            area.shapes = added.iter().map(|solid| solid.shape.clone()).collect();
            self.areas.push(area);
        }
        Ok(())
    }
}

fn point<S>(vector: &(impl Copy + Vector<S>)) -> DVec3 {
    vector.to_dvec3()
}

fn bounds(solid: &Solid) -> [DVec3; 2] {
    match &solid.shape {
        Shape::Triangle(corners) => entity::union(corners.map(|corner| [corner; 2])),
        brush => convex::axial_box(brush).unwrap_or_default(),
    }
}
