//! Which nodes one straight move joins to a site.

use glam::{DVec2, Vec2, Vec3Swizzles};

use super::pace::Pace;
use super::{Goal, straight};
use crate::data::{Area, Areas, Data, Link, Node, Role, Sightline, Site};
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
            if self.holds(way) && node.is_grazed_by(way.as_vec2()) {
                visit(index, node);
            }
        }
    }
}

/// [`Cone::light`], for all the cones from `eye`.
fn nodes_seen(
    data: &Data,
    eye: Site,
    (barred, walk_only): (Area, bool),
    mut visit: impl FnMut(u32, Areas),
) {
    let eye = data.footing_of(eye).spot;
    let in_sector =
        |cone: &Cone| cone.light(data, eye.point, walk_only, |index, _| visit(index, cone.areas));
    data.floor.sweep(eye, in_sector, |link, _| data.floor.leads_on(link, barred));
}

/// Visits the nodes that one straight move joins to `end`, with its cost, but for those of one role.
pub(super) fn seen_from(pace: &Pace, end: Site, skipped: Role, mut visit: impl FnMut(u32, f32)) {
    let data = pace.data;
    let nodes = &data.graph.nodes;
    if end.is_afloat() {
        let mut last = (None, false);
        for (index, node) in
            nodes.iter().enumerate().filter(|(_, node)| node.role != skipped && pace.swims())
        {
            let (to, distance) = (node.site.position, node.site.position.distance(end.position));
            if distance < SWIM
                && node.role != Role::CORNER
                && data.area_of(node.site).contains(Area::WATER)
            {
                if last.0 != Some(to) {
                    last = (Some(to), data.swims_to(end.position, to));
                }
                if last.1 {
                    visit(index as u32, distance * pace.swimming);
                }
            }
        }
        return;
    }
    nodes_seen(data, end, (pace.barred, pace.filter.walk_only), |index, areas| {
        let node = &nodes[index as usize];
        if node.role != skipped {
            let each = pace.cost_along(areas, || [end, node.site]);
            visit(index, each * end.position.xy().distance(node.site.position.xy()));
        }
    });
}

/// Visits the nodes from which a route to `goal` can end, with what that costs.
pub(super) fn lasts(pace: &Pace, goal: Goal, mut visit: impl FnMut(u32, f32)) {
    let data = pace.data;
    match goal {
        Goal::Site(site) => seen_from(pace, site, Role::DEPARTURE, |node, cost| {
            if data.graph.nodes[node as usize].role != Role::TOUCH {
                visit(node, cost);
            }
        }),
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

/// The straight moves from a node that a shortest route could make next.
pub fn sightlines_from(data: &Data, index: usize) -> Vec<Sightline> {
    let (nodes, mut lines) = (&data.graph.nodes, Vec::new());
    let from = &nodes[index];
    let mut add = |to: u32, areas| {
        let way = (nodes[to as usize].site.position - from.site.position).xy();
        if to as usize != index
            && nodes[to as usize].role != Role::ARRIVAL
            && from.is_grazed_by(way)
        {
            let departs = (nodes[to as usize].role == Role::DEPARTURE).into();
            lines.push(Sightline { to, length: way.length(), areas, is_clear: 0, departs });
        }
    };
    if from.role != Role::CORNER && from.role != Role::ARRIVAL {
    } else if from.site.is_afloat() {
        data.graph.nodes_at(from.site).for_each(|to| add(to as u32, Areas::only(Area::WATER)));
    } else {
        nodes_seen(data, from.site, (Area::empty(), false), add);
    }
    lines.sort_by_key(|line| (line.departs, line.to));
    lines.dedup_by_key(|line| line.to);
    // Walks from corner to corner are most of any route, and the others too many to try.
    for line in lines
        .iter_mut()
        .filter(|line| from.role == Role::CORNER && nodes[line.to as usize].role == Role::CORNER)
    {
        let to = nodes[line.to as usize].site;
        line.is_clear =
            u16::from(straight::way_round(data, Area::empty(), from.site, to).is_none());
    }
    lines
}

/// The sectors from which a safe, shortest walk may go first to a corner, each with the right and
/// left edges of the directions from the corner in which that is so.
pub fn views_from(data: &Data, corner: u32) -> Vec<(u32, [Vec2; 2])> {
    let (node, mut cones) = (&data.graph.nodes[corner as usize], Vec::<Cone>::new());
    // A walk may start or end in a trigger, and crosses none.
    let is_in_trigger =
        |sector: u32| data.floor.sectors[sector as usize].area.contains(Area::TRIGGER);
    let is_open = |link: &Link, _| {
        data.floor.is_open(link, Area::UNSAFE - Area::TRIGGER)
            && (is_in_trigger(link.right) || !is_in_trigger(link.left))
    };
    data.floor.sweep(data.footing_of(node.site).spot, |cone| cones.push(*cone), is_open);
    cones.sort_by_key(|cone| cone.sector);
    // No walk turns at a corner that it comes to from where both of the obstacle's sides show.
    let [out, back] = node.sides.map(|side| -side.as_dvec2());
    let head_on = if out.perp_dot(back) > 0.0 { [out, back] } else { [back, out] };
    let mut views = Vec::new();
    for cones in cones.chunk_by(|a, b| a.sector == b.sector) {
        for edges in joined(cones).into_iter().flat_map(|edges| without(edges, head_on)).flatten() {
            views.push((cones[0].sector, edges.map(|edge| edge.as_vec2())));
        }
    }
    views
}

/// The edges of cones into one sector, with those that lie side by side made one.
fn joined(cones: &[Cone]) -> Vec<[DVec2; 2]> {
    let mut edges: Vec<[DVec2; 2]> = Vec::new();
    for cone in cones {
        let mut whole = [cone.right, cone.left];
        let join = |[a, b]: [DVec2; 2], [c, d]: [DVec2; 2]| {
            (b == c && a.perp_dot(d) > 0.0).then_some([a, d])
        };
        while let Some((at, wider)) = edges
            .iter()
            .enumerate()
            .find_map(|(at, &other)| Some((at, join(whole, other).or(join(other, whole))?)))
        {
            edges.swap_remove(at);
            whole = wider;
        }
        edges.push(whole);
    }
    edges
}

/// What is left of one wedge of directions without another.
fn without([right, left]: [DVec2; 2], [from, to]: [DVec2; 2]) -> [Option<[DVec2; 2]>; 2] {
    let within = |[right, left]: [DVec2; 2], way: DVec2| {
        right.perp_dot(way) > 0.0 && way.perp_dot(left) > 0.0
    };
    let parts = [
        within([right, left], from).then_some([right, from]),
        within([right, left], to).then_some([to, left]),
    ];
    if parts != [None; 2]
        || within([from, to], right.normalize_or_zero() + left.normalize_or_zero())
    {
        parts
    } else {
        [Some([right, left]), None]
    }
}
