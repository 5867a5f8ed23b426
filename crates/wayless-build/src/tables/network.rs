//! The nodes and what joins them, with the costs worked out, for many searches.

use wayless_core::data::{Data, Role, Run, Sightline};
use wayless_core::search::Paths;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) from: u32,
    pub(super) to: u32,
    cost: f32,
    /// Which of a node's sightlines it is.
    pub(super) slot: u16,
}

pub(super) struct Network {
    edges: Vec<Edge>,
    /// For each node.
    runs: Vec<Run>,
}

/// The cheapest ways from one node.
#[derive(Default)]
pub(super) struct Tree {
    pub(super) paths: Paths,
    /// The slot of the edge by which each node is reached.
    pub(super) slots: Vec<u16>,
}

impl Network {
    /// `along` and `across` give the costs of the sightlines and the traversals that may be used.
    pub(super) fn new(
        data: &Data,
        along: impl Fn(u32, &Sightline) -> Option<f32>,
        across: impl Fn(u32) -> Option<f32>,
    ) -> Self {
        let mut edges = Vec::new();
        for (node, from) in data.graph.nodes.iter().zip(0..) {
            if node.role == Role::DEPARTURE {
                let to = data.arrival_of(node.index).0;
                edges.extend(across(node.index).map(|cost| Edge { from, to, cost, slot: 0 }));
            }
            let lines = data.graph.lines_from(from).iter().zip(0..u16::MAX);
            edges.extend(lines.filter_map(|(line, slot)| {
                Some(Edge { from, to: line.to, cost: along(from, line)?, slot })
            }));
        }
        Self::of_edges(edges, data.graph.nodes.len())
    }

    fn of_edges(mut edges: Vec<Edge>, nodes: usize) -> Self {
        edges.sort_by_key(|edge| edge.from);
        let first_of = |node: u32| edges.partition_point(|edge| edge.from < node) as u32;
        let runs = (0..nodes as u32)
            .map(|node| Run { start: first_of(node), end: first_of(node + 1) })
            .collect();
        Self { edges, runs }
    }

    /// The edges that are `kept`, each turned round.
    pub(super) fn reversed(&self, kept: impl Fn(&Edge) -> bool) -> Self {
        let turned = |edge: &Edge| Edge { from: edge.to, to: edge.from, ..*edge };
        Self::of_edges(
            self.edges.iter().filter(|edge| kept(edge)).map(turned).collect(),
            self.runs.len(),
        )
    }

    pub(super) fn edges_from(&self, node: u32) -> &[Edge] {
        &self.edges[self.runs[node as usize].range()]
    }

    /// Dijkstra's search.
    pub(super) fn spread<'t>(&self, root: u32, tree: &'t mut Tree) -> &'t Tree {
        tree.paths.reset(self.runs.len());
        tree.slots.clear();
        tree.slots.resize(self.runs.len(), 0);
        tree.paths.offer([root as usize; 2], 0.0, 0.0);
        while let Some(node) = tree.paths.settle() {
            let cost = tree.paths.costs[node];
            for edge in self.edges_from(node as u32) {
                if tree.paths.offer([node, edge.to as usize], cost + edge.cost, 0.0) {
                    tree.slots[edge.to as usize] = edge.slot;
                }
            }
        }
        tree
    }
}
