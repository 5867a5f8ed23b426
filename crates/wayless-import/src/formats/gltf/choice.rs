//! Which primitives of each node are read, by the nodes' roles and the user's patterns.

use gltf::json::mesh::Primitive;

use super::document::Root;
use super::naming::Role;
use super::nodes::Placed;
use crate::Cause;
use crate::bytes::budget::Budget;
use crate::shapes::mesh::{Matches, Selection};

pub(super) struct Choice<'a> {
    placed: &'a [Placed<'a>],
    roles: &'a [Role],
    /// For each node, with those of the nodes above it.
    by_name: Vec<Matches>,
    by_material: Vec<Matches>,
    /// For each node, whether a proxy that is read stands in for it.
    is_replaced: Vec<bool>,
}

pub(super) struct Chosen<'a> {
    pub primitive: &'a Primitive,
    pub matches: Matches,
}

impl<'a> Choice<'a> {
    pub fn new(
        root: &Root,
        placed: &'a [Placed<'a>],
        roles: &'a [Role],
        selection: &mut Selection,
        budget: &Budget,
    ) -> Result<Self, Cause> {
        let mut by_name: Vec<Matches> = Vec::with_capacity(placed.len());
        for (node, role) in placed.iter().zip(roles) {
            let replaced = role.replaces.map_or(0, |it| primitives(&placed[it]).len());
            let letters = node.name.len() + node.mesh_name().len();
            budget.spend_steps(letters + 64 * primitives(node).len() + replaced)?;
            let own = selection.by_names([node.name, node.mesh_name()]);
            by_name.push(node.parent.map_or(own.clone(), |parent| own.and(&by_name[parent])));
        }
        let materials = root.materials.as_array().into_iter().flatten();
        let names = materials.map(|material| material["name"].as_str().unwrap_or_default());
        let by_material = names.map(|name| selection.by_material(name)).collect();

        let is_replaced = vec![false; placed.len()];
        let mut choice = Self { placed, roles, by_name, by_material, is_replaced };
        for (number, role) in roles.iter().enumerate() {
            if let Some(replaced) = role.replaces {
                choice.is_replaced[replaced] |= !choice.primitives(number, selection).is_empty();
            }
        }
        Ok(choice)
    }

    pub fn primitives(&self, node: usize, selection: &Selection) -> Vec<Chosen<'a>> {
        let role = &self.roles[node];
        if !role.blocks || self.is_replaced[node] {
            return Vec::new();
        }
        let mut by_name = self.by_name[node].clone();
        if let Some(replaced) = role.replaces {
            by_name = by_name.and(&self.as_a_whole(replaced));
        }
        let chosen =
            |primitive| Chosen { primitive, matches: self.with_material(&by_name, primitive) };
        let all = primitives(&self.placed[node]).iter().map(chosen);
        all.filter(|chosen| selection.keeps(&chosen.matches)).collect()
    }

    /// What every face of a node matches, and so its proxy does too.
    fn as_a_whole(&self, node: usize) -> Matches {
        match primitives(&self.placed[node]) {
            [first, rest @ ..] if rest.iter().all(|other| other.material == first.material) => {
                self.with_material(&self.by_name[node], first)
            }
            _ => self.by_name[node].clone(),
        }
    }

    fn with_material(&self, matches: &Matches, primitive: &Primitive) -> Matches {
        let material = primitive.material.and_then(|index| self.by_material.get(index.value()));
        material.map_or_else(|| matches.clone(), |material| matches.and(material))
    }
}

fn primitives<'a>(node: &Placed<'a>) -> &'a [Primitive] {
    node.mesh.map_or(&[], |mesh| &mesh.primitives)
}
