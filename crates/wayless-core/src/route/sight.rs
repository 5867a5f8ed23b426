//! Which nodes one straight move joins to a site.

use glam::{DVec2, Vec3Swizzles};

use super::Goal;
use super::corners::is_grazed;
use super::pace::Pace;
use crate::data::{Area, Data, Node, Role, Site};
use crate::floor::Cone;

/// How far a swimmer looks for a node.
const SWIM: f32 = 512.0;

impl Cone {
    /// Calls `visit` with each node of its sector that a walk from `eye` can go to and turn at.
    #[inline]
    pub(super) fn light(
        &self,
        data: &Data,
        eye: DVec2,
        walk_only: bool,
        mut visit: impl FnMut(u32, &Node),
    ) {
        let run = data.graph.nodes_in[self.sector as usize];
        let nodes = data.graph.nodes[run.range()].iter().zip(run.start..);
        for (node, index) in
            nodes.take_while(|(node, _)| !walk_only || !node.role.is_of_traversal())
        {
            let way = node.site.position.xy().as_dvec2() - eye;
            if self.holds(way) && is_grazed(node.sides, way.as_vec2()) {
                visit(index, node);
            }
        }
    }
}

/// Whether a swimmer at `from` should try a straight swim to `to`.
#[inline]
pub(super) fn may_swim(pace: &Pace, from: Site, to: Site) -> bool {
    from.position.distance_squared(to.position) < SWIM * SWIM
        && pace.data.area_of(to).contains(Area::WATER)
        && pace.swims()
}

/// The nodes of a role that [`may_swim`] allows, with their indices.
pub(super) fn within_a_swim<'a>(
    pace: &'a Pace,
    from: Site,
    role: Role,
) -> impl Iterator<Item = (u32, &'a Node)> {
    let nodes = (0..).zip(&pace.data.graph.nodes);
    nodes.filter(move |(_, node)| node.role == role && may_swim(pace, from, node.site))
}

/// Visits the nodes of a role that one straight swim joins to `end`, with its cost.
pub(super) fn swims(pace: &Pace, end: Site, role: Role, mut visit: impl FnMut(u32, f32)) {
    let mut last = (None, false);
    for (index, node) in within_a_swim(pace, end, role) {
        let to = node.site.position;
        if last.0 != Some(to) {
            last = (Some(to), pace.data.swims_to(end.position, to));
        }
        if last.1 {
            visit(index, to.distance(end.position) * pace.swimming);
        }
    }
}

/// Visits the nodes from which a route to `goal` can end, with what that costs. A goal on the
/// floor has none, since walks come upon it.
pub(super) fn lasts(pace: &Pace, goal: Goal, mut visit: impl FnMut(u32, f32)) {
    let data = pace.data;
    match goal {
        Goal::Site(site) if site.is_afloat() => swims(pace, site, Role::ARRIVAL, visit),
        Goal::Site(_) => {}
        Goal::Place(place) => {
            for (index, node) in data.graph.touching(place) {
                if node.role == Role::TOUCH {
                    visit(index, 0.0);
                } else if let Some(toll) = pace.toll(node.index)
                    && let Some(touch) = data.traversals[node.index as usize].touch
                {
                    visit(index, toll + touch.seconds);
                }
            }
        }
    }
}
