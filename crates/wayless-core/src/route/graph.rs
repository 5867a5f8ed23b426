//! The nodes: the floor's corners, the traversals' ends and the touches of places.

use crate::data::{Data, Graph, NONE, Networks, Node, Role, Run};

/// Makes the graph afresh, with `touches`.
pub fn make_graph(data: &mut Data, touches: &[Node]) {
    // The floor has not changed since any corners were found.
    let mut nodes = std::mem::take(&mut data.graph.nodes);
    nodes.retain(|node| node.role == Role::CORNER);
    if nodes.is_empty() {
        nodes = super::corners(data);
    }
    nodes.extend(touches);
    for (orders, id) in data.traversals.iter().zip(0..) {
        nodes.extend((!orders.is_gated()).then(|| Node::new(orders.from, Role::DEPARTURE, id)));
        nodes.extend(orders.then().is_none().then(|| Node::new(orders.to, Role::ARRIVAL, id)));
    }
    nodes.sort_by_key(Node::order);
    for (node, index) in nodes.iter().zip(0..).filter(|(node, _)| node.role == Role::ARRIVAL) {
        data.traversals[node.index as usize].arrival = index;
    }
    for id in 0..data.traversals.len() {
        if let Some(opened) = data.opened_by(&data.traversals[id]) {
            data.traversals[id].arrival = opened.arrival;
        }
    }
    let first_of = |sector: u32| nodes.partition_point(|node| node.site.sector < sector) as u32;
    let run = |sector| Run { start: first_of(sector), end: first_of(sector + 1) };
    let nodes_in = (0..data.floor.sectors.len() as u32).map(run).collect();
    data.graph = Graph { nodes, nodes_in, ..Graph::default() };
    data.index.networks = Networks::default();
    find_shortcuts(data);
    find_touches(data);
}

fn find_touches(data: &mut Data) {
    let mut touches = vec![Vec::new(); data.header.places.len()];
    for (node, index) in data.graph.nodes.iter().zip(0..) {
        let place = match node.role {
            Role::TOUCH => node.index,
            Role::DEPARTURE => data.traversals[node.index as usize].place(),
            _ => NONE,
        };
        touches.get_mut(place as usize).into_iter().for_each(|nodes| nodes.push(index));
    }
    let graph = &mut data.graph;
    graph.touches_of =
        touches.into_iter().map(|nodes| Run::append(&mut graph.touches, nodes)).collect();
}

impl Data {
    /// Whether a traversal is quicker than running, which a search's lower bound must allow for.
    pub fn is_shortcut(&self, id: u32) -> bool {
        let (orders, header) = (&self.traversals[id as usize], &self.header);
        let end = self.opened_by(orders).unwrap_or(orders).to.position;
        orders.outruns(end, orders.seconds, header)
            || orders.touch.is_some_and(|touch| orders.outruns(touch.point, touch.seconds, header))
    }
}

fn find_shortcuts(data: &mut Data) {
    data.graph.shortcuts =
        (0..data.traversals.len() as u32).filter(|&id| data.is_shortcut(id)).collect();
}
