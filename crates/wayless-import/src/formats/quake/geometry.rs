//! The trees of a map's models.

use glam::DVec3;
use wayless_world::{Branch, ClipHulls, Hull, Liquid, LiquidKind, Shape, Solid, Tree};

use super::Engine;
use super::file::{File, Model, Splits};
use crate::Cause;
use crate::bytes::budget::Budget;
use crate::entity::Models;
use crate::shapes::tree::{self, Child};

const EMPTY: i32 = -1;
const SOLID: i32 = -2;
const SKY: i32 = -6;

const QUAKE_HULLS: [Hull; 2] = [Hull::new(16.0, 56.0, 24.0), Hull::new(32.0, 88.0, 24.0)];
const HALF_LIFE_HULLS: [Hull; 3] =
    [Hull::new(16.0, 72.0, 36.0), Hull::new(32.0, 64.0, 32.0), Hull::new(16.0, 36.0, 18.0)];

/// The liquid that a leaf's contents, or a Half-Life entity's skin, stands for.
pub(super) fn liquid(contents: i32) -> Option<LiquidKind> {
    match contents {
        // The six from -9 are water with a current.
        -3 | -14..=-9 => Some(LiquidKind::Water),
        -4 => Some(LiquidKind::Slime),
        -5 => Some(LiquidKind::Lava),
        _ => None,
    }
}

pub(super) struct Geometry<'a> {
    file: &'a File<'a>,
    budget: &'a Budget,
    /// The hulls that the map was compiled for, each with its number.
    hulls: Vec<(usize, Hull)>,
}

impl<'a> Geometry<'a> {
    pub fn new(file: &'a File, engine: Engine, budget: &'a Budget) -> Result<Self, Cause> {
        let hulls: &[Hull] = match engine {
            Engine::Quake => &QUAKE_HULLS,
            Engine::HalfLife => &HALF_LIFE_HULLS,
        };
        let roots = file.models.get(0)?.roots.map(|root| root.get());
        // A hull that was left out has a leaf for a root, or 0, or the next clipnode to be written.
        let compiled = |&(number, _): &(usize, Hull)| {
            let root = roots[number];
            let unwritten = root < 0 || root as usize == file.clipnodes.len();
            let borrowed =
                if root == 0 { number > 1 } else { roots.get(number + 1) == Some(&root) };
            !unwritten && !borrowed
        };
        let hulls = (1..).zip(hulls.iter().copied()).filter(compiled).collect();
        Ok(Self { file, budget, hulls })
    }

    /// The leaves of hull 0 whose contents are `wanted`.
    fn points(&self, model: &Model, wanted: impl Fn(i32) -> bool) -> Result<ClipHulls, Cause> {
        let File { nodes, leaves, .. } = self.file;
        let tree = tree::copy(model.roots[0].get(), self.budget, |number| match number {
            0.. => self.node(nodes, number),
            _ => Ok(Child::Leaf { inside: wanted(leaves.get(!number)?.get()) }),
        })?;
        Ok(ClipHulls::new(tree, model.bounds.get()?))
    }

    fn grown(&self, root: i32) -> Result<Tree, Cause> {
        let clipnodes = &self.file.clipnodes;
        // Old compilers give a last model that blocks nothing a root just past the end.
        if root as usize == clipnodes.len() {
            return Ok(Tree { root: Branch::Outside, nodes: Vec::new() });
        }
        tree::copy(root, self.budget, |number| match number {
            0.. => self.node(clipnodes, number),
            contents => Ok(Child::Leaf { inside: contents == SOLID }),
        })
    }

    fn node(&self, splits: &Splits, number: i32) -> Result<Child, Cause> {
        let (plane, [front, back]) = splits.get(number)?;
        Ok(Child::Node { plane: self.file.planes.get(plane)?.plane.get()?, front, back })
    }
}

impl Models for Geometry<'_> {
    fn bounds(&self, number: u32) -> Result<[DVec3; 2], Cause> {
        self.file.models.get(number)?.bounds.get()
    }

    /// The sky stops players, though it lets shots through.
    fn blocking(&self, number: u32) -> Result<Vec<Solid>, Cause> {
        let model = self.file.models.get(number)?;
        let mut shape = self.points(model, |contents| matches!(contents, SOLID | SKY))?;
        for &(number, hull) in &self.hulls {
            shape.grown.push((hull, self.grown(model.roots[number].get())?));
        }
        Ok(vec![Solid::new(Shape::ClipHulls(Box::new(shape)), number)])
    }

    fn filled(&self, number: u32) -> Result<Vec<Solid>, Cause> {
        let shape = self.points(self.file.models.get(number)?, |contents| contents != EMPTY)?;
        Ok(vec![Solid::new(Shape::ClipHulls(Box::new(shape)), number)])
    }

    /// One of each kind that the model has.
    fn liquids(&self, number: u32) -> Result<Vec<Liquid>, Cause> {
        let model = self.file.models.get(number)?;
        let mut liquids = Vec::new();
        for kind in [LiquidKind::Water, LiquidKind::Slime, LiquidKind::Lava] {
            let shape = self.points(model, |contents| liquid(contents) == Some(kind))?;
            if shape.point.root != Branch::Outside {
                liquids.push(Liquid::new(kind, Shape::ClipHulls(Box::new(shape))));
            }
        }
        Ok(liquids)
    }
}
