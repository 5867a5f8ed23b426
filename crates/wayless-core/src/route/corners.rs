//! The corners that walks turn at.

use glam::{DVec2, Vec2};
use smallvec::SmallVec;

use crate::data::{Area, CLEARANCE, Data, Floor, Link, NONE, Node, Role, Site};
use crate::floor::Spot;

/// A corner stands this far from its vertex. An engine's skin is mitred, so it reaches well beyond
/// the clearance at a sharp one.
pub(super) const STANDOFF: f32 = CLEARANCE * 4.0;

/// In a place narrower than this, corners that stand off may lose sight of each other, so the
/// middles of its links are nodes too.
const TIGHT: f32 = 3.0 * STANDOFF;

/// Whether a line that comes along `way` passes the obstacle with these sides, or heads into it.
#[inline]
pub(super) fn is_grazed(sides: [Vec2; 2], way: Vec2) -> bool {
    let [a, b] = sides.map(|side| way.perp_dot(side));
    a.min(b) >= -2.0 * STANDOFF || a.max(b) <= 2.0 * STANDOFF
}

/// A corner at each vertex where the floor, or the floor without some areas, spans more than half
/// a turn.
pub fn corners(data: &Data) -> Vec<Node> {
    let mut corners = Vec::new();
    for (sector, own) in (0..).zip(&data.floor.sectors) {
        crossings_of(data, sector, &mut corners);
        own.links.range().for_each(|link| corners_at(data, link as u32, &mut corners));
    }
    corners
}

/// Adds the nodes that lie on the open links of a sector where it is tight.
pub fn crossings_of(data: &Data, sector: u32, nodes: &mut Vec<Node>) {
    let middles = middles_of(data, sector, |link| link.right != NONE, false);
    nodes.extend(middles.map(|site| Node::new(site, Role::CORNER, NONE)));
}

/// The middles of a sector's open links, where it is tight or else of `all`.
pub(super) fn middles_of(
    data: &Data,
    sector: u32,
    is_open: impl Fn(&Link) -> bool,
    all: bool,
) -> impl Iterator<Item = Site> {
    let links = data.floor.links_of(sector);
    let is_close = |link: &Link| {
        let limit = f64::from(TIGHT) * link.span().length();
        links.iter().all(|other| link.leftness(other.from.as_dvec2()) < limit)
    };
    let all = all || links.iter().any(|link| !is_open(link) && is_close(link));
    let is_short = |link: &Link| link.from.distance_squared(link.to) < TIGHT * TIGHT;
    links.iter().filter(move |link| (all || is_short(link)) && is_open(link)).map(move |link| {
        let spot = data.floor.nearest_spot(sector, link.from.midpoint(link.to).as_dvec2());
        data.footing_at(spot).site()
    })
}

/// The corners at the start of `first`, which is not open, and the link that is their other side.
pub(super) fn corners_from(
    data: &Data,
    first: u32,
    is_open: impl Fn(&Link) -> bool,
) -> (SmallVec<[Node; 2]>, &Link) {
    let fan = fan(&data.floor, first, &is_open);
    let last = &data.floor.links[data.floor.previous(fan[fan.len() - 1]) as usize];
    let (link, graph) = (&data.floor.links[first as usize], &data.graph);
    if link.right != NONE || last.right != NONE {
        return (at_vertex(data, &fan, last, &is_open), last);
    }
    // Those between two walls are nodes already.
    let sectors = fan.iter().map(|&link| data.floor.links[link as usize].left);
    let nodes = sectors.flat_map(|sector| &graph.nodes[graph.nodes_in[sector as usize].range()]);
    let is_there = |node: &&Node| {
        node.sides[0] != Vec2::ZERO
            && node.site.position.truncate().distance_squared(link.from) < 1.2 * STANDOFF * STANDOFF
            && node.sides == [link.span(), -last.span()].map(|side| side.normalize().as_vec2())
    };
    let mut known = SmallVec::new();
    nodes.filter(is_there).for_each(|node| known.push(*node));
    (if known.is_empty() { at_vertex(data, &fan, last, &is_open) } else { known }, last)
}

/// Adds the corners at the start of a link, where that is the first side of their obstacle.
#[inline]
pub fn corners_at(data: &Data, index: u32, corners: &mut Vec<Node>) {
    let (floor, link) = (&data.floor, &data.floor.links[index as usize]);
    let here = floor.sectors[link.left as usize].area;
    let beyond = floor.sectors.get(link.right as usize).map(|sector| sector.area);
    if beyond == Some(here) {
        return;
    }
    let around: SmallVec<[Area; 8]> = (fan(floor, index, &|link| link.right != NONE).iter())
        .map(|&link| floor.sectors[floor.links[link as usize].left as usize].area)
        .collect();
    let mut avoided = around.iter().fold(beyond.unwrap_or_default(), |all, &area| all | area);
    let mut reached = 0;
    // Each turn lets one more area through, so the fan can only grow.
    for area in around {
        avoided -= area;
        if beyond.is_some_and(|beyond| !beyond.intersects(avoided)) {
            break;
        }
        let is_open = |link: &Link| floor.is_open(link, avoided);
        let fan = fan(floor, index, &is_open);
        if std::mem::replace(&mut reached, fan.len()) < fan.len() {
            let last = floor.previous(fan[fan.len() - 1]);
            corners.extend(at_vertex(data, &fan, &floor.links[last as usize], &is_open));
        }
    }
}

/// The links that leave the vertex at the start of `first`, anticlockwise until the floor ends.
fn fan(floor: &Floor, first: u32, is_open: &impl Fn(&Link) -> bool) -> SmallVec<[u32; 8]> {
    let next = |&link: &u32| {
        let back = &floor.links[floor.previous(link) as usize];
        (is_open(back) && back.twin != first).then_some(back.twin)
    };
    std::iter::successors(Some(first), next).collect()
}

fn at_vertex(
    data: &Data,
    fan: &[u32],
    last: &Link,
    is_open: &impl Fn(&Link) -> bool,
) -> SmallVec<[Node; 2]> {
    let (out, back) = (data.floor.links[fan[0] as usize].span(), -last.span());
    // Rounding can make the two sides of a slit cross, so that the floor spans a little over a full turn.
    let goes_behind = |&link: &u32| data.floor.links[link as usize].span().dot(out) < 0.0;
    let is_slit = out.dot(back) > 0.0 && fan.iter().any(goes_behind);
    if out.perp_dot(back) >= 0.0 && !is_slit {
        return SmallVec::new();
    }
    let (out, back) = (out.normalize(), back.normalize());
    let away = (out.perp() - back.perp() - out - back).normalize();
    // From the tip of a sharp corner, its two sides cannot both be passed with clearance.
    let turns: &[f64] = if out.dot(back) > 0.3 { &[-1.0, 1.0] } else { &[0.0] };
    let node =
        |turn: &f64| standing_off(data, fan, (away + away.perp() * *turn).normalize(), is_open);
    let sides = [out.as_vec2(), back.as_vec2()];
    turns.iter().filter_map(node).map(|node| Node { sides, ..node }).collect()
}

fn standing_off(
    data: &Data,
    fan: &[u32],
    away: DVec2,
    is_open: &impl Fn(&Link) -> bool,
) -> Option<Node> {
    let floor = &data.floor;
    let first = &floor.links[fan[0] as usize];
    let reach = |distance: f32| first.from.as_dvec2() + away * f64::from(distance);
    let within =
        |sector: u32, point: DVec2| floor.nearest_spot(sector, point).point.distance(point);
    let sectors = fan.iter().map(|&link| floor.links[link as usize].left);
    let hair = reach(STANDOFF / 256.0);
    let sector = sectors.min_by(|&a, &b| within(a, hair).total_cmp(&within(b, hair)))?;
    let start = floor.nearest_spot(sector, hair);
    let walk = |goal| floor.walk(start, goal, |link, _| is_open(link));
    // In a tight place, take only a share of the room.
    let point = reach(STANDOFF * walk(reach(3.0 * STANDOFF)).fraction as f32).as_vec2();
    let Spot { sector, .. } = floor.nearest_spot(walk(point.as_dvec2()).sector, point.as_dvec2());
    let position = point.extend(data.resting_height(sector, point));
    Some(Node::new(Site { position, sector }, Role::CORNER, NONE))
}
