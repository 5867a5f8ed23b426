//! The cost and the first hop from every stop to every other.
//!
//! It is the table that Floyd's algorithm makes. One search for each row gives it sooner, since the
//! graph is sparse.

use rayon::prelude::*;
use wayless_core::data::{
    AllPairs, Case, Data, Entry, LANES, NONE, Outlook, Role, Run, Square, Stop, ViewBlock, Views,
};
use wayless_core::route::{Pace, views_from};
use wayless_core::search::Flood;
use wayless_nav::Area;

use super::network::{Network, Tree};
use super::reach;

/// The most bytes that the table of each case may take.
const BUDGET: usize = 4 << 20;
const MOST_PAIRS: usize = BUDGET / size_of::<Entry>();

const NO_STOP: Stop = Stop { column: NONE, lead: 0.0 };

/// A square for each zone that there is room for, over its corners.
pub(super) fn for_walks(data: &Data, zones: &[u32]) -> (AllPairs, Views) {
    let (nodes, pace) = (&data.graph.nodes, Pace::of(Case::Walks, data));
    let is_corner = |node: u32| nodes[node as usize].role == Role::CORNER;
    let network = Network::new(
        data,
        |from, line| (is_corner(from) && is_corner(line.to)).then(|| pace.along(from, line))?,
        |_| None,
    );
    let backwards = network.reversed(|_| true);
    let mut corners_in = vec![Vec::new(); zones.len()];
    for corner in (0..nodes.len() as u32).filter(|&node| is_corner(node)) {
        let zone = zones[nodes[corner as usize].site.sector as usize];
        corners_in.get_mut(zone as usize).into_iter().for_each(|corners| corners.push(corner));
    }
    let mut table = AllPairs { stops: vec![NO_STOP; nodes.len()], ..AllPairs::default() };
    let mut squares = vec![None; zones.len()];
    for (zone, _) in reach::by_size(zones) {
        let corners = &corners_in[zone as usize];
        if has_room(&table, &network, corners) {
            squares[zone as usize] = Some(add_square(&mut table, &backwards, corners));
        }
    }
    let views = views(data, &table, |sector| *squares.get(zones[sector as usize] as usize)?);
    (table, views)
}

/// One square over all that a player can get to, if there is room for it.
pub(super) fn for_default(data: &Data) -> AllPairs {
    let (nodes, pace) = (&data.graph.nodes, Pace::of(Case::Default, data));
    let network = Network::new(data, |from, line| pace.along(from, line), |id| pace.across(id));
    let is_played = |&node: &u32| {
        let sector = data.floor.sectors.get(nodes[node as usize].site.sector as usize);
        sector.is_some_and(|sector| sector.reachable != 0 && !sector.area.intersects(Area::UNSAFE))
            && nodes[node as usize].role != Role::ARRIVAL
    };
    let played = (0..nodes.len() as u32).filter(is_played).map(|node| node as usize);
    let flood =
        Flood::of(played, |node| network.edges_from(node as u32).iter().map(|it| it.to as usize));
    // A departure leads only to its arrival, and needs no column unless a route can end in its flight.
    let is_passed = |node: u32| {
        let node = &nodes[node as usize];
        node.role == Role::DEPARTURE && data.traversals[node.index as usize].touch.is_none()
    };
    let reached = || (0..nodes.len() as u32).filter(|&node| flood.has(node as usize));
    let stops: Vec<u32> = reached().filter(|&node| !is_passed(node)).collect();
    if !has_room(&AllPairs::default(), &network, &stops) {
        return AllPairs::default();
    }
    let mut table = AllPairs { stops: vec![NO_STOP; nodes.len()], ..AllPairs::default() };
    add_square(&mut table, &network.reversed(|edge| flood.has(edge.from as usize)), &stops);
    for departure in reached().filter(|&node| is_passed(node)) {
        let id = nodes[departure as usize].index;
        let lead = pace.across(id).unwrap_or(f32::INFINITY);
        table.stops[departure as usize] =
            Stop { lead, ..table.stops[data.arrival_of(id).0 as usize] };
    }
    table
}

fn has_room(table: &AllPairs, network: &Network, stops: &[u32]) -> bool {
    let fits = |&stop: &u32| {
        network.edges_from(stop).iter().all(|edge| usize::from(edge.slot) < Entry::HOPS)
    };
    table.entries.len() + stops.len().saturating_pow(2) <= MOST_PAIRS && stops.iter().all(fits)
}

fn add_square(table: &mut AllPairs, backwards: &Network, stops: &[u32]) -> Square {
    let (start, width) = (table.entries.len(), stops.len());
    for (&node, column) in stops.iter().zip(0..) {
        table.stops[node as usize].column = column;
    }
    table.entries.resize(start + width * width, Entry::new(0.0, 0));
    let rows = table.entries[start..].par_chunks_mut(width.max(1)).zip(stops);
    rows.with_min_len(4).with_max_len(16).for_each_init(Tree::default, |tree, (row, &goal)| {
        let tree = backwards.spread(goal, tree);
        for (entry, &node) in row.iter_mut().zip(stops) {
            *entry = Entry::new(tree.paths.costs[node as usize], tree.slots[node as usize]);
        }
    });
    Square { start: start as u32, width: width as u32 }
}

fn views(data: &Data, table: &AllPairs, square_of: impl Fn(u32) -> Option<Square>) -> Views {
    let corners = (0..table.stops.len() as u32)
        .into_par_iter()
        .with_max_len(16)
        .filter(|&node| table.stops[node as usize].column != NONE);
    let from = |corner| {
        views_from(data, corner).into_iter().map(move |(sector, edges)| (sector, corner, edges))
    };
    let mut all: Vec<_> = corners.flat_map_iter(from).collect();
    all.par_sort_by_key(|&(sector, ..)| sector);
    let (mut views, mut rest) = (Views::default(), all.as_slice());
    for sector in 0..data.floor.sectors.len() as u32 {
        let own;
        (own, rest) = rest.split_at(rest.partition_point(|view| view.0 == sector));
        // A trigger is in no zone, and takes the square of the corners that see it.
        let mut seen_from =
            own.iter().map(|view| square_of(data.graph.nodes[view.1 as usize].site.sector));
        let square = seen_from.next().unwrap_or(square_of(sector));
        let square = square.filter(|_| seen_from.all(|other| other == square));
        let blocks = own.chunks(LANES).map(|views| {
            let mut block = ViewBlock::BLIND;
            for (lane, &(_, node, [right, left])) in views.iter().enumerate() {
                for axis in 0..2 {
                    block.corner[axis][lane] = data.graph.nodes[node as usize].site.position[axis];
                    (block.right[axis][lane], block.left[axis][lane]) = (right[axis], left[axis]);
                }
                (block.node[lane], block.column[lane]) =
                    (node, table.stops[node as usize].column as u16);
            }
            block
        });
        let blocks = Run::append(&mut views.blocks, blocks);
        let is_known = square.is_some().into();
        views.outlooks.push(Outlook { blocks, square: square.unwrap_or_default(), is_known });
    }
    views
}
