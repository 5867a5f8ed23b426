//! A level from geometry that a game has in memory.

use glam::DVec3;
use wayless_world::{Doorway, Level, Mover, NamedArea, Shape, Vector};

use crate::shapes::convex::{self, Brush};
use crate::shapes::mesh::{self, Mesh};
use crate::{Cause, ImportError};

/// Gathers triangles, convex shapes, height fields and doors into a [`Level`].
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
    doors: Vec<Mover>,
}

impl Geometry {
    /// No geometry yet, for a level called `name`.
    pub fn new(name: impl Into<String>) -> Self {
        let (areas, doors) = (Vec::new(), Vec::new());
        Self { name: name.into(), mesh: Mesh::default(), label: None, areas, doors }
    }

    /// From now on, the floor on what is added is this [named area](NamedArea), with this cost.
    pub fn label(&mut self, area: Option<(&str, f64)>) {
        self.label = area.map(|(name, cost)| (name.to_owned(), cost));
    }

    /// Adds triangles, each three indices into `vertices`. They block from both sides.
    ///
    /// Their corners should run anticlockwise, seen from outside.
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
        self.add(|mesh| hull(points).map(|brush| mesh.add_brush(brush)))
    }

    /// Adds a door, which is the convex hull of `points` while it is shut.
    ///
    /// `door` is its name, or a [`Doorway`] that also says how it opens. The result is its index
    /// among the level's movers, by which a `World` opens and locks it: 0 for the first door.
    pub fn door<S>(
        &mut self,
        door: impl Into<Doorway>,
        points: &[impl Copy + Vector<S>],
    ) -> Result<usize, ImportError> {
        let failed = |cause| ImportError { file: self.name.clone(), cause };
        let (door, leaf) = (door.into(), Shape::Brush(hull(points).map_err(failed)?.planes));
        let mover = door.mover(vec![leaf], &self.doors);
        self.doors.push(mover.map_err(|error| failed(Cause::Misused(error.to_string())))?);
        Ok(self.doors.len() - 1)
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
            let faces_up = across.cross(down).dot(up) > 0.0;
            let point = |at: usize| {
                let (column, row, height) =
                    ((at % columns) as f64, (at / columns) as f64, heights[at].into());
                (!height.is_nan()).then(|| corner + across * column + down * row + up * height)
            };
            for at in (0..heights.len() - columns).filter(|at| (at + 1) % columns != 0) {
                let [a, b, c, d] = [at, at + 1, at + columns + 1, at + columns].map(point);
                for half in [[a, b, c], [a, c, d]] {
                    if let [Some(a), Some(b), Some(c)] = half {
                        mesh.add_face(&if faces_up { [a, b, c] } else { [a, c, b] })?;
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
        (level.annotations.areas, level.movers) = (self.areas, self.doors);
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
            let mut area = mesh::empty_area(name, *cost);
            mesh::cover(&mut area, added);
            self.areas.push(area);
        }
        Ok(())
    }
}

fn point<S>(vector: &(impl Copy + Vector<S>)) -> DVec3 {
    vector.to_dvec3()
}

fn hull<S>(points: &[impl Copy + Vector<S>]) -> Result<Brush, Cause> {
    let points: Vec<DVec3> = points.iter().map(point).collect();
    points.iter().try_for_each(|&point| mesh::check(point))?;
    let flat = || Cause::Misused("a convex shape's points lie in one plane".into());
    convex::around(&points, &Default::default())?.ok_or_else(flat)
}
