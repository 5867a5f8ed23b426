//! The corners that walks turn at, and the sightlines between them.

use glam::{DVec2, Vec2, Vec3Swizzles};
use smallvec::SmallVec;

use super::sight;
use crate::Area;
use crate::data::{Areas, CLEARANCE, Data, Floor, Link, NONE, Node, Role, Sightline, Site};
use crate::floor::Spot;

/// A corner stands this far from its vertex. An engine's skin is mitred, so it reaches well beyond
/// the clearance at a sharp one.
const STANDOFF: f32 = CLEARANCE * 4.0;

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
    let floor = &data.floor;
    let mut corners = Vec::new();
    for (index, link) in floor.links.iter().enumerate() {
        let here = floor.sectors[link.left as usize].area;
        let beyond = floor.sectors.get(link.right as usize).map(|sector| sector.area);
        if beyond.is_some() && (is_tight(floor, link.left) || link.from.distance(link.to) < TIGHT) {
            let spot = floor.nearest_spot(link.left, link.from.midpoint(link.to).as_dvec2());
            corners.push(Node::new(data.footing_at(spot).site(), Role::CORNER, NONE));
        }
        if beyond == Some(here) {
            continue;
        }
        let mut lasts: SmallVec<[u32; 4]> = SmallVec::new();
        if beyond.is_some_and(|beyond| (beyond ^ here).intersects(Area::USER)) {
            corners.extend(along_border(data, link));
        }
        let around = fan(floor, index as u32, Area::empty())
            .into_iter()
            .map(|link| floor.sectors[floor.links[link as usize].left as usize].area);
        let avoidable =
            (around.fold(beyond.unwrap_or_default(), |all, area| all | area) - here).bits();
        let subsets =
            std::iter::successors(Some(avoidable), |&bits| Some(bits.checked_sub(1)? & avoidable));
        for avoided in subsets.map(Area::from_bits_retain) {
            if beyond.is_none_or(|beyond| beyond.intersects(avoided)) {
                let fan = fan(floor, index as u32, avoided);
                let last = floor.previous(fan[fan.len() - 1]);
                if !lasts.contains(&last) {
                    lasts.push(last);
                    corners.extend(at_vertex(data, &fan, &floor.links[last as usize], avoided));
                }
            }
        }
    }

    corners
}

fn is_tight(floor: &Floor, sector: u32) -> bool {
    let links = floor.links_of(sector);
    let is_close = |link: &Link| {
        links.iter().all(|other| {
            link.leftness(other.from.as_dvec2()) < f64::from(TIGHT) * link.span().length()
        })
    };
    links.iter().any(|link| link.right == NONE && is_close(link))
}

/// The node of a corner that a straight walk passes too closely.
pub(super) fn shaved(data: &Data, from: Site, to: Site, barred: Area) -> Option<Site> {
    let (floor, start, origin) = (&data.floor, data.footing_of(from), from.position.xy());
    let (way, length) = (to.position.xy() - origin).normalize_and_length();
    let at_vertex = |link: u32| {
        let vertex = floor.links[link as usize].from;
        let is_close = way.perp_dot(vertex - origin).abs() < 2.0 * CLEARANCE
            && (0.0..length).contains(&way.dot(vertex - origin));
        let side = -way.perp_dot(vertex - origin).signum();
        let beside = |site: &Site| way.perp_dot(site.position.xy() - origin) * side;
        let is_way_round = |site: &Site| {
            site.position.xy().distance(vertex) < 1.1 * STANDOFF
                && beside(site) > CLEARANCE / 2.0
                && data.sees(start, *site, barred)
                && data.sees(data.footing_of(*site), to, barred)
        };
        let nodes = sectors_around(floor, is_close.then_some(link)?)
            .flat_map(|sector| &data.graph.nodes[data.graph.nodes_in[sector as usize].range()]);
        nodes
            .filter(|node| node.sides[0] != Vec2::ZERO)
            .map(|node| node.site)
            .filter(is_way_round)
            .max_by(|a, b| beside(a).total_cmp(&beside(b)))
    };
    let in_sector = |sector: u32| {
        floor.sectors[sector as usize].links.range().find_map(|link| at_vertex(link as u32))
    };
    let mut found = in_sector(from.sector);
    floor.walk(start.spot, to.position.xy().as_dvec2(), |link, _| {
        found = found.or_else(|| in_sector(link.right));
        found.is_none()
    });
    found
}

/// The sectors that meet at the start of `link`. Some may come twice.
fn sectors_around(floor: &Floor, link: u32) -> impl Iterator<Item = u32> {
    let twin = |link: u32| Some(floor.links[link as usize].twin).filter(|&twin| twin != NONE);
    let left = std::iter::successors(Some(link), move |&at| twin(floor.previous(at)));
    let right = std::iter::successors(Some(link), move |&at| twin(at).map(|twin| floor.next(twin)));
    left.take(8).chain(right.skip(1).take(8)).map(|link| floor.links[link as usize].left)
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
    turns
        .iter()
        .filter_map(node)
        .map(|node| Node { sides: [out.as_vec2(), back.as_vec2()], ..node })
        .collect()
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
    let height = data.real_height(point, plane.plane_at(point), plane.bumps);
    Some(Node::new(Site { position: point.extend(height + CLEARANCE), sector }, Role::CORNER, NONE))
}

/// The straight moves from a node that a shortest route could make next.
pub fn sightlines_from(data: &Data, index: usize) -> Vec<Sightline> {
    let (nodes, mut lines) = (&data.graph.nodes, Vec::new());
    let from = &nodes[index];
    let mut add = |to: u32, areas| {
        let way = nodes[to as usize].site.position - from.site.position;
        if to as usize != index
            && nodes[to as usize].role != Role::ARRIVAL
            && from.is_grazed_by(way.xy())
        {
            lines.push(Sightline { to, length: way.length(), areas });
        }
    };
    if from.role != Role::CORNER && from.role != Role::ARRIVAL {
    } else if from.site.is_afloat() {
        let afloat = data.graph.nodes_in.last().map_or(0, |run| run.end)..nodes.len() as u32;
        afloat
            .filter(|&to| nodes[to as usize].site == from.site)
            .for_each(|to| add(to, Areas::only(Area::WATER)));
    } else {
        sight::nodes_seen(data, data.footing_of(from.site).spot, Area::empty(), add);
    }
    lines.sort_by_key(|line| line.to);
    lines.dedup_by_key(|line| line.to);
    lines
}
