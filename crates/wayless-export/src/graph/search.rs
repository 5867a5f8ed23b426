//! Searches of directed graphs.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, VecDeque};

use wayless_nav::data::Site;

use super::Waypoint;

/// For each vertex that is reached in the fewest hops, the one before it. A start has itself.
pub(super) fn flood(
    next: &[Vec<usize>],
    starts: impl IntoIterator<Item = usize>,
) -> Vec<Option<usize>> {
    let (mut before, mut queue) = (vec![None; next.len()], VecDeque::from_iter(starts));
    queue.iter().for_each(|&start| before[start] = Some(start));
    while let Some(vertex) = queue.pop_front() {
        for &other in &next[vertex] {
            if before[other].is_none() {
                before[other] = Some(vertex);
                queue.push_back(other);
            }
        }
    }
    before
}

/// For each vertex, one vertex that stands for all that it leads to and back from.
pub(super) fn components(next: &[Vec<usize>]) -> Vec<usize> {
    let (mut finished, mut is_seen) = (Vec::new(), vec![false; next.len()]);
    let mut previous = vec![Vec::new(); next.len()];
    for root in 0..next.len() {
        next[root].iter().for_each(|&other| previous[other].push(root));
        let is_new = !std::mem::replace(&mut is_seen[root], true);
        let mut stack = Vec::from_iter(is_new.then(|| (root, next[root].iter())));
        while let Some((vertex, rest)) = stack.last_mut() {
            match rest.find(|&&other| !std::mem::replace(&mut is_seen[other], true)) {
                Some(&other) => stack.push((other, next[other].iter())),
                None => {
                    finished.push(*vertex);
                    stack.pop();
                }
            }
        }
    }
    let mut component = vec![usize::MAX; next.len()];
    for &root in finished.iter().rev() {
        let mut stack = vec![root];
        while let Some(vertex) = stack.pop() {
            if component[vertex] == usize::MAX {
                component[vertex] = root;
                stack.extend(&previous[vertex]);
            }
        }
    }
    component
}

/// Whether links lead from one waypoint to another at a cost of no more than `limit`.
pub(super) fn is_within(waypoints: &[Waypoint], [from, to]: [usize; 2], limit: f32) -> bool {
    // The bits of floats that are not negative sort as they do.
    let (mut queue, mut done) = (BinaryHeap::from([Reverse((0_u32, from))]), BTreeSet::new());
    while let Some(Reverse((cost, waypoint))) = queue.pop() {
        if waypoint == to {
            return true;
        }
        if done.insert(waypoint) {
            let onward =
                waypoints[waypoint].links.iter().map(|it| (f32::from_bits(cost) + it.cost, it.to));
            queue.extend(
                onward.filter(|it| it.0 <= limit).map(|(cost, to)| Reverse((cost.to_bits(), to))),
            );
        }
    }
    false
}

/// The largest part in which all lead to each other. Unless they `must_return`, also what that
/// leads to, and what the spawns lead to.
pub(super) fn pruned(
    waypoints: Vec<Waypoint>,
    must_return: bool,
    spawns: &[Site],
) -> Vec<Waypoint> {
    let next: Vec<Vec<usize>> =
        waypoints.iter().map(|it| it.links.iter().map(|link| link.to).collect()).collect();
    let (component, mut sizes) = (components(&next), vec![0; next.len()]);
    component.iter().for_each(|&root| sizes[root] += 1);
    let home = (0..next.len()).max_by_key(|&root| sizes[root]);
    let nearest = |spawn: &Site| {
        (0..next.len()).min_by_key(|&it| waypoints[it].position.distance(spawn.position) as u32)
    };
    let reached = flood(&next, spawns.iter().filter_map(nearest).chain(home));
    let is_kept =
        |it: usize| if must_return { Some(component[it]) == home } else { reached[it].is_some() };
    let kept: Vec<usize> = (0..next.len()).filter(|&it| is_kept(it)).collect();
    let renumbered = |&old: &usize| {
        let mut waypoint = waypoints[old].clone();
        waypoint
            .links
            .retain_mut(|link| kept.binary_search(&link.to).map(|new| link.to = new).is_ok());
        waypoint
    };
    kept.iter().map(renumbered).collect()
}
