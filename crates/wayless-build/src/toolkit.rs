//! From a level to the meshes and trees of [`wayless_geom`].

use glam::{DVec3, IVec3};
use wayless_geom::bsp::{Form, Heuristic, Tree};
use wayless_geom::mesh::{FaceKind, Mesh};
use wayless_geom::{Polygon, faces, grid};
use wayless_world::{ClipHulls, Frame, Hull, Level, Profile, Shape, Stance, Vector};

use crate::agent::{Agent, speck};
use crate::free_space::{self, Solids, clip_hulls};
use crate::{BuildError, boundary};

/// The positions that one hull, or a point, can take in a level.
///
/// Its meshes and trees are in local coordinates: see [`FreeSpace::to_local`].
///
/// ```
/// use wayless_build::toolkit::FreeSpace;
/// use wayless_geom::bsp::Heuristic;
/// use wayless_world::{Level, Profile, Shape, Solid, Stance};
///
/// let mut level = Level::default();
/// level.solids.push(Solid::new(Shape::cuboid([0.0; 3].into(), [64.0; 3].into()), 0));
/// let space = FreeSpace::new(&level, &Profile::built_in("quake3")?, Some(Stance::Standing))?;
///
/// assert!(space.mesh().report().is_well_behaved());
/// let tree = space.tree(Heuristic::default());
/// assert!(tree.is_solid(space.to_local([32.0, 32.0, 87.0])));
/// assert!(!tree.is_solid(space.to_local([32.0, 32.0, 89.0])));
/// # Ok::<(), wayless_build::BuildError>(())
/// ```
pub struct FreeSpace<'a> {
    level: &'a Level,
    agent: Agent,
    hull: Option<Hull>,
    solids: Solids,
    /// From the hull's own origin to the standing hull's, which all hulls are measured by.
    shift: IVec3,
}

impl<'a> FreeSpace<'a> {
    /// Grows the level's solids by the hull of `stance`, or with `None` leaves them for a point.
    /// An agent that cannot crouch stands.
    pub fn new(
        level: &'a Level,
        profile: &Profile,
        stance: Option<Stance>,
    ) -> Result<Self, BuildError> {
        profile.validate()?;
        let agent = Agent::new(profile, free_space::frame(level, profile)?, false);
        let shapes = level.solids.iter().map(|solid| &solid.shape);
        let has_triangles = shapes.clone().any(|shape| matches!(shape, Shape::Triangle(_)));
        let speck = has_triangles.then(|| speck(&agent.frame));
        let hull = stance.map(|stance| profile.hull(stance).unwrap_or(profile.standing));
        let shift =
            hull.or(speck).map_or(IVec3::ZERO, |hull| agent.origin_from(hull.origin_height));
        let solids = free_space::grown(shapes, hull.or(speck), &agent);
        Ok(Self { level, agent, hull, solids, shift })
    }

    /// The frame, for directions and lengths. Positions need [`FreeSpace::to_local`].
    pub fn frame(&self) -> &Frame {
        &self.agent.frame
    }

    /// The local coordinates of the hull's origin, from the map's.
    pub fn to_local<A>(&self, position: impl Vector<A>) -> DVec3 {
        self.frame().to_local(position.to_dvec3()) + grid::position(self.shift)
    }

    /// The map's coordinates of the hull's origin, from local ones.
    pub fn to_map(&self, position: DVec3) -> DVec3 {
        self.frame().to_map(position - grid::position(self.shift))
    }

    /// The boundary's faces, unmerged. They look into free space.
    pub fn faces(&self) -> Vec<Polygon> {
        boundary::faces(&self.solids, |_| true).into_iter().map(|face| face.polygon).collect()
    }

    /// The boundary, merged. A face is walkable if it is flat enough for the profile.
    pub fn mesh(&self) -> Mesh {
        Mesh::new(faces::merge(self.faces()).into_iter().map(|face| {
            let is_floor = self.agent.stands_on(face.support());
            (face, if is_floor { FaceKind::Walkable } else { FaceKind::Blocking })
        }))
    }

    /// A leafy tree whose empty leaves are the free space.
    pub fn tree(&self, heuristic: Heuristic) -> Tree {
        let mut tree = Tree::from_faces(self.faces(), heuristic);
        tree.convert(Form::Leafy);
        tree
    }

    /// A Quake or Half-Life file's own trees for this hull: the world's, then those of its fixed
    /// brush entities. There are none for another format, or for a hull that the file lacks.
    pub fn file_trees(&self) -> Vec<Tree> {
        let own = self.level.solids.iter().filter_map(|solid| match &solid.shape {
            Shape::ClipHulls(hulls) => self.compiled(hulls),
            _ => None,
        });
        own.map(|tree| clip_hulls::rounded(tree, self.frame(), self.shift)).collect()
    }

    fn compiled(&self, hulls: &'a ClipHulls) -> Option<&'a wayless_world::Tree> {
        let Some(wanted) = self.hull else { return Some(&hulls.point) };
        hulls.grown.iter().find(|(hull, _)| *hull == wanted).map(|(_, tree)| tree)
    }
}

#[cfg(test)]
mod tests {
    use wayless_world::{Branch, HalfSpace, Solid, TreeNode};

    use super::*;

    fn level(shapes: impl IntoIterator<Item = Shape>) -> Level {
        let mut level = Level::default();
        level.solids.extend(shapes.into_iter().map(|shape| Solid::new(shape, 0)));
        level
    }

    fn space(level: &Level, stance: Option<Stance>) -> FreeSpace<'_> {
        FreeSpace::new(level, &Profile::built_in("half-life").unwrap(), stance).unwrap()
    }

    fn ground_at(height: f64) -> wayless_world::Tree {
        let plane = HalfSpace::through(DVec3::Z, DVec3::Z * height);
        let node = TreeNode { plane, front: Branch::Outside, back: Branch::Inside };
        wayless_world::Tree { root: Branch::Node(0), nodes: vec![node] }
    }

    #[track_caller]
    fn assert_rests_at(space: &FreeSpace, tree: &Tree, height: f64) {
        let is_solid = |z: f64| tree.is_solid(space.to_local([8.0, 8.0, z]));
        assert!(is_solid(height - 0.01) && !is_solid(height + 0.1));
    }

    #[test]
    fn each_stance_rests_at_its_own_height_on_a_brush_and_on_a_triangle() {
        let brush = Shape::cuboid([0.0, 0.0, -8.0].into(), [900.0, 900.0, 0.0].into());
        let triangle = Shape::Triangle([DVec3::ZERO, DVec3::X * 900.0, DVec3::Y * 900.0]);
        for level in [brush, triangle].map(|shape| level([shape])) {
            let stances = [None, Some(Stance::Crouched), Some(Stance::Standing)];
            for (stance, height) in stances.into_iter().zip([0.0, 18.0, 36.0]) {
                let space = space(&level, stance);
                assert_rests_at(&space, &space.tree(Heuristic::default()), height);
                assert!(space.mesh().report().is_well_behaved() && space.file_trees().is_empty());
                assert_eq!(space.to_map(space.to_local(DVec3::ONE)), DVec3::ONE);
            }
        }
    }

    #[test]
    fn a_files_own_tree_is_given_for_the_hulls_that_it_has() {
        let mut hulls = ClipHulls::new(ground_at(0.0), [DVec3::splat(-64.0), DVec3::splat(64.0)]);
        hulls
            .grown
            .push((Profile::built_in("half-life").unwrap().crouched.unwrap(), ground_at(20.0)));
        let level = level([Shape::ClipHulls(Box::new(hulls))]);
        for (stance, height) in [(None, 0.0), (Some(Stance::Crouched), 20.0)] {
            let space = space(&level, stance);
            assert_rests_at(&space, &space.file_trees()[0], height);
            assert_rests_at(&space, &space.tree(Heuristic::default()), height);
        }
        assert!(space(&level, Some(Stance::Standing)).file_trees().is_empty());
    }
}
