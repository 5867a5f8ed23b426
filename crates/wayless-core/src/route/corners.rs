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

impl Node {
    /// Whether a line that comes along `way` passes the obstacle rather than heads into it.
    #[inline]
    pub(super) fn is_grazed_by(&self, way: Vec2) -> bool {
        let [a, b] = self.sides.map(|side| way.perp_dot(side));
        a.min(b) >= -2.0 * STANDOFF || a.max(b) <= 2.0 * STANDOFF
    }
}

/// A corner at each vertex where the floor, or the floor without some areas, spans more than half
/// a turn. The borders of areas that have costs get nodes too.
pub fn corners(data: &Data) -> Vec<Node> {
    let mut corners = Vec::new();
    for (sector, own) in (0..).zip(&data.floor.sectors) {
        crossings_of(data, sector, &mut corners);
        own.links.range().for_each(|link| corners_at(data, link as u32, &mut corners));
    }
    corners
}

/// Adds the nodes that lie along a sector's open links.
pub fn crossings_of(data: &Data, sector: u32, nodes: &mut Vec<Node>) {
    let (floor, is_tight) = (&data.floor, is_tight(&data.floor, sector));
    for link in floor.links_of(sector) {
        let Some(beyond) = floor.sectors.get(link.right as usize) else { continue };
        if is_tight || link.from.distance_squared(link.to) < TIGHT * TIGHT {
            let spot = floor.nearest_spot(sector, link.from.midpoint(link.to).as_dvec2());
            nodes.push(Node::new(data.footing_at(spot).site(), Role::CORNER, NONE));
        }
        if (beyond.area ^ floor.sectors[sector as usize].area).intersects(Area::USER) {
            nodes.extend(along_border(data, link));
        }
    }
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
    let around: SmallVec<[Area; 8]> = (fan(floor, index, Area::empty()).iter())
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
        let fan = fan(floor, index, avoided);
        if std::mem::replace(&mut reached, fan.len()) < fan.len() {
            let last = floor.previous(fan[fan.len() - 1]);
            corners.extend(at_vertex(data, &fan, &floor.links[last as usize], avoided));
        }
    }
}

fn is_tight(floor: &Floor, sector: u32) -> bool {
    let links = floor.links_of(sector);
    let is_close = |link: &Link| {
        let limit = f64::from(TIGHT) * link.span().length();
        links.iter().all(|other| link.leftness(other.from.as_dvec2()) < limit)
    };
    links.iter().any(|link| link.right == NONE && is_close(link))
}

/// Nodes just inside a link, by which a walk can keep to a cheap area.
fn along_border(data: &Data, link: &Link) -> impl Iterator<Item = Node> {
    let (count, middle) = (
        (link.span().length() / 128.0).ceil().clamp(2.0, 8.0),
        link.from.midpoint(link.to).as_dvec2(),
    );
    (0..=count as u32).map(move |index| {
        let point = link.from.as_dvec2() + link.span() * f64::from(index) / count;
        let inward = link.span().perp().normalize_or_zero() + (middle - point).normalize_or_zero();
        let spot = data.floor.nearest_spot(link.left, point + inward * f64::from(STANDOFF));
        Node::new(data.footing_at(spot).site(), Role::CORNER, NONE)
    })
}

/// The links that leave the vertex at the start of `first`, anticlockwise until the floor ends.
fn fan(floor: &Floor, first: u32, avoided: Area) -> SmallVec<[u32; 8]> {
    let next = |&link: &u32| {
        let back = &floor.links[floor.previous(link) as usize];
        (floor.is_open(back, avoided) && back.twin != first).then_some(back.twin)
    };
    std::iter::successors(Some(first), next).collect()
}

fn at_vertex(data: &Data, fan: &[u32], last: &Link, avoided: Area) -> SmallVec<[Node; 2]> {
    let (out, back) = (data.floor.links[fan[0] as usize].span(), -last.span());
    let is_slit = fan.len() > 1 && out.perp_dot(back) == 0.0 && out.dot(back) > 0.0;
    if out.perp_dot(back) >= 0.0 && !is_slit {
        return SmallVec::new();
    }
    let (out, back) = (out.normalize(), back.normalize());
    let away = (out.perp() - back.perp() - out - back).normalize();
    // From the tip of a sharp corner, its two sides cannot both be passed with clearance.
    let turns: &[f64] = if out.dot(back) > 0.3 { &[-1.0, 1.0] } else { &[0.0] };
    let node =
        |turn: &f64| standing_off(data, fan, (away + away.perp() * *turn).normalize(), avoided);
    let sides = [out.as_vec2(), back.as_vec2()];
    turns.iter().filter_map(node).map(|node| Node { sides, ..node }).collect()
}

fn standing_off(data: &Data, fan: &[u32], away: DVec2, avoided: Area) -> Option<Node> {
    let floor = &data.floor;
    let first = &floor.links[fan[0] as usize];
    let reach = |distance: f32| first.from.as_dvec2() + away * f64::from(distance);
    let within =
        |sector: u32, point: DVec2| floor.nearest_spot(sector, point).point.distance(point);
    let sectors = fan.iter().map(|&link| floor.links[link as usize].left);
    let hair = reach(STANDOFF / 256.0);
    let sector = sectors.min_by(|&a, &b| within(a, hair).total_cmp(&within(b, hair)))?;
    let start = floor.nearest_spot(sector, hair);
    let walk = |goal| floor.walk(start, goal, |link, _| floor.is_open(link, avoided));
    // In a tight place, take only a share of the room.
    let point = reach(STANDOFF * walk(reach(3.0 * STANDOFF)).fraction as f32).as_vec2();
    let Spot { sector, .. } = floor.nearest_spot(walk(point.as_dvec2()).sector, point.as_dvec2());
    let plane = &floor.sectors[sector as usize];
    let mut height = plane.plane_at(point);
    if plane.bumps != 0.0 {
        height = data.real_height(point, height, plane.bumps);
    }
    Some(Node::new(Site { position: point.extend(height + CLEARANCE), sector }, Role::CORNER, NONE))
}
