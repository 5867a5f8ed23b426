//! The pivots, the ports and the traversals' ends of one cluster.

use glam::{Vec3, Vec3Swizzles};
use wayless_geom::Aabb;

use crate::data::index::LANES;
use crate::data::{
    Area, CLEARANCE, Data, Gate, Link, NONE, Network, Role, Site, Stop, StopKind, Table,
};
use crate::route::corners::{STANDOFF, corners_from, middles_of};

/// The most that the ports along a link are apart, unless it is very long.
pub(in crate::route) const PORT_GAP: f32 = 64.0;
const MOST_PORTS: f32 = 16.0;
/// A link shorter than this has one port.
const SHORT_LINK: f32 = 8.0;
/// The distance from a port to the one that faces it.
pub(in crate::route) const HOP: f32 = 1.5 * STANDOFF;

const BLANK: Stop =
    Stop { site: Site { position: Vec3::INFINITY, sector: NONE }, kind: StopKind::Blank };

/// One cluster, while its table is made.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub(super) data: &'a Data,
    pub(super) network: &'a Network,
    pub(super) cluster: u32,
}

impl Ground<'_> {
    pub(super) fn sectors(&self) -> &[u32] {
        &self.network.clusters[self.cluster as usize].sectors
    }

    /// Whether a walk can cross `link` and stay in the cluster.
    #[inline]
    pub(super) fn keeps(&self, link: &Link) -> bool {
        self.data.floor.is_open(link, Area::NARROW)
            && self.network.seats[link.right as usize].cluster == self.cluster
    }

    fn links(&self) -> impl Iterator<Item = (u32, &Link)> {
        let floor = &self.data.floor;
        let runs = self.sectors().iter().map(|&it| floor.sectors[it as usize].links.range());
        runs.flatten().map(|index| (index as u32, &floor.links[index]))
    }

    /// A table with no lengths or views yet. If it is `thorough`, every inner link has a pivot.
    pub(super) fn stops(&self, thorough: bool) -> Table {
        let mut stops = if self.sectors().len() > 1 { self.pivots(thorough) } else { Vec::new() };
        fill(&mut stops);
        let (first_gate, mut gates, mut neighbours) = (stops.len() / LANES, Vec::new(), Vec::new());
        for ports in self.ports().chunk_by(|a, b| a.0 == b.0) {
            let (beyond, area) = (ports[0].0, self.network.clusters[ports[0].0 as usize].area);
            for (ordinal, ports) in (0..).zip(ports.chunks(LANES)) {
                let ends = lanes(ports.iter().map(|(_, port)| port.site.position));
                gates.push(Gate { ends, seconds: [0.0; LANES], area, ordinal });
                neighbours.push(beyond);
                stops.extend(ports.iter().map(|(_, port)| port));
                fill(&mut stops);
            }
        }
        for departures in self.ends(Role::DEPARTURE).chunks(LANES) {
            let ends = lanes(departures.iter().map(|&(id, _)| self.arrival_of(id)));
            let mut gate = Gate { ends, seconds: [0.0; LANES], area: Area::empty(), ordinal: NONE };
            for (&(id, site), seconds) in departures.iter().zip(&mut gate.seconds) {
                *seconds = self.data.traversals[id as usize].seconds;
                stops.push(Stop { site, kind: StopKind::Departure(id) });
            }
            gates.push(gate);
        }
        fill(&mut stops);
        let arrivals = self.ends(Role::ARRIVAL);
        stops.extend(arrivals.iter().map(|&(id, site)| Stop { site, kind: StopKind::Arrival(id) }));
        fill(&mut stops);
        let points = stops.chunks(LANES).map(|it| lanes(it.iter().map(|stop| stop.site.position)));
        let bounds = self.sectors().iter().map(|&sector| self.data.floor.bounds_of(sector));
        Table {
            points: points.collect(),
            stops,
            first_gate,
            gates,
            neighbours,
            arrivals: arrivals.into_iter().map(|(id, _)| id).collect(),
            lengths: Vec::new(),
            vias: Vec::new(),
            outlooks: Vec::new(),
            views: Vec::new(),
            bounds: bounds.collect::<Aabb>(),
        }
    }

    /// In a world, the node of an arrival may be gone for a while.
    fn arrival_of(&self, traversal: u32) -> Vec3 {
        let orders = &self.data.traversals[traversal as usize];
        self.data.opened_by(orders).unwrap_or(orders).to.position
    }

    fn pivots(&self, thorough: bool) -> Vec<Stop> {
        let (data, mut pivots) = (self.data, Vec::new());
        let flank = |link: &Link| match link.right {
            NONE => Area::NARROW,
            _ => data.floor.area_beyond(link),
        };
        for (index, link) in self.links().filter(|(_, link)| !self.keeps(link)) {
            let (corners, last) = corners_from(data, index, |link| self.keeps(link));
            pivots.extend(corners.iter().map(|corner| Stop {
                site: corner.site,
                kind: StopKind::Corner { sides: corner.sides, flanks: [link, last].map(flank) },
            }));
        }
        for &sector in self.sectors() {
            let middles = middles_of(data, sector, |link| self.keeps(link), thorough);
            pivots.extend(middles.map(|site| Stop { site, kind: StopKind::Middle }));
        }
        pivots
    }

    /// Each with the cluster that it leads to, in an order that both clusters agree on.
    fn ports(&self) -> Vec<(u32, Stop)> {
        let (data, seats, mut ports) = (self.data, &self.network.seats, Vec::new());
        let is_border = |link: &Link| data.floor.is_open(link, Area::NARROW) && !self.keeps(link);
        let mut borders: Vec<_> = self.links().filter(|(_, link)| is_border(link)).collect();
        borders.sort_by_key(|(_, link)| {
            let sectors = [link.left.min(link.right), link.left.max(link.right)];
            let start = if link.left < link.right { link.from } else { link.to };
            (seats[link.right as usize].cluster, sectors, start.to_array().map(f32::to_bits))
        });
        for (index, link) in borders {
            let length = link.from.distance(link.to);
            let gaps = (length / PORT_GAP).ceil().min(MOST_PORTS - 1.0);
            let gaps = if length < SHORT_LINK { 0 } else { gaps as u32 };
            for port in 0..=gaps {
                let port = if link.left < link.right { port } else { gaps - port };
                let share = if gaps == 0 { 0.5 } else { port as f32 / gaps as f32 };
                let site = port_site(data, link, share);
                let beyond = seats[link.right as usize].cluster;
                ports.push((beyond, Stop { site, kind: StopKind::Port(index) }));
            }
        }
        ports
    }

    /// The traversals that have a node of this role here, in order, each with its site.
    fn ends(&self, role: Role) -> Vec<(u32, Site)> {
        let (graph, cluster) = (&self.data.graph, &self.network.clusters[self.cluster as usize]);
        let sectors = cluster.sectors.iter().filter(|_| self.network.has_traversals);
        let runs = sectors.map(|&sector| graph.nodes_in[sector as usize].range());
        let nodes = runs.chain(cluster.hub.map(|hub| graph.nodes_at(hub))).flatten();
        let ends = nodes.map(|node| &graph.nodes[node]).filter(|node| node.role == role);
        let mut ends = Vec::from_iter(ends.map(|node| (node.index, node.site)));
        ends.sort_unstable_by_key(|&(id, _)| id);
        ends
    }
}

/// Just inside `link`, at a share of the way along it, and off its ends. Its height is that of the
/// plane, since few ports are ever part of a route.
pub(in crate::route) fn port_site(data: &Data, link: &Link, share: f32) -> Site {
    let (along, length) = link.span().normalize_and_length();
    let inset = f64::from(STANDOFF).min(length / 2.0);
    let on = link.from.as_dvec2() + along * (inset + (length - 2.0 * inset) * f64::from(share));
    let spot = data.floor.nearest_spot(link.left, on + along.perp() * f64::from(HOP / 2.0));
    let point = data.clear_of_walls(spot, Area::UNSAFE).point.as_vec2();
    let height = data.floor.sectors[link.left as usize].plane_at(point) + CLEARANCE;
    Site { position: point.extend(height), sector: link.left }
}

fn fill(stops: &mut Vec<Stop>) {
    stops.resize(stops.len().next_multiple_of(LANES), BLANK);
}

fn lanes(points: impl Iterator<Item = Vec3>) -> [[f32; LANES]; 2] {
    let mut lanes = [[f32::INFINITY; LANES]; 2];
    for (lane, point) in points.enumerate() {
        (lanes[0][lane], lanes[1][lane]) = point.xy().into();
    }
    lanes
}
