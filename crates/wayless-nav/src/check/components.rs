//! The strongly connected parts of a directed graph.

/// For each node, the nodes that its edges lead to.
pub(super) type Edges = Vec<Vec<usize>>;

pub(super) fn reversed(edges: &Edges) -> Edges {
    let mut reversed = vec![Vec::new(); edges.len()];
    for (from, ends) in edges.iter().enumerate() {
        ends.iter().for_each(|&to| reversed[to].push(from));
    }
    reversed
}

/// Marks and gives the nodes that `first` leads to without passing one that is marked already.
pub(super) fn spread(edges: &Edges, first: usize, marked: &mut [bool]) -> Vec<usize> {
    let (mut found, mut stack) = (Vec::new(), vec![first]);
    while let Some(node) = stack.pop() {
        if !std::mem::replace(&mut marked[node], true) {
            found.push(node);
            stack.extend(&edges[node]);
        }
    }
    found
}

/// Kosaraju's method. `back` is `edges` reversed.
pub(super) fn strongly_connected(edges: &Edges, back: &Edges) -> Vec<Vec<usize>> {
    let mut marked = vec![false; edges.len()];
    let parts =
        finishing_order(edges).into_iter().rev().map(|node| spread(back, node, &mut marked));
    parts.filter(|part| !part.is_empty()).collect()
}

fn finishing_order(edges: &Edges) -> Vec<usize> {
    let (mut order, mut seen) = (Vec::new(), vec![false; edges.len()]);
    let mut stack: Vec<_> = (0..edges.len()).map(|node| (node, false)).collect();
    while let Some((node, is_finished)) = stack.pop() {
        if is_finished {
            order.push(node);
        } else if !std::mem::replace(&mut seen[node], true) {
            stack.push((node, true));
            stack.extend(edges[node].iter().map(|&next| (next, false)));
        }
    }
    order
}
