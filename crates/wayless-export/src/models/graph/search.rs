//! What leads where among the waypoints.

use wayless_core::data::Site;
use wayless_core::search::{Flood, Paths, strong_components};

use super::Waypoint;

/// For each vertex, one vertex that stands for all that it leads to and back from.
pub(super) fn components(next: &[Vec<usize>]) -> Vec<usize> {
    let mut roots = vec![0; next.len()];
    for component in strong_components(next) {
        component.iter().for_each(|&it| roots[it] = component[0]);
    }
    roots
}

/// Whether links lead from one waypoint to another at a cost of no more than `limit`.
pub(super) fn is_within(waypoints: &[Waypoint], [from, to]: [usize; 2], limit: f32) -> bool {
    let mut paths = Paths::new(waypoints.len());
    paths.offer([from; 2], 0.0, 0.0);
    while let Some(at) = paths.settle().filter(|_| paths.costs[to].is_infinite()) {
        let cost = paths.costs[at];
        for link in waypoints[at].links.iter().filter(|link| cost + link.cost <= limit) {
            paths.offer([at, link.to], cost + link.cost, 0.0);
        }
    }
    paths.costs[to].is_finite()
}

/// For each waypoint, those that its links lead to.
pub(super) fn onward(waypoints: &[Waypoint]) -> Vec<Vec<usize>> {
    waypoints.iter().map(|it| it.links.iter().map(|link| link.to).collect()).collect()
}

/// For each vertex, whether it is in the largest part in which all lead to each other.
pub(super) fn main_part(next: &[Vec<usize>]) -> Vec<bool> {
    let (component, mut sizes) = (components(next), vec![0; next.len()]);
    component.iter().for_each(|&root| sizes[root] += 1);
    let home = (0..next.len()).max_by_key(|&root| sizes[root]);
    component.into_iter().map(|root| Some(root) == home).collect()
}

/// The nearest that has a link.
pub(super) fn nearest(waypoints: &[Waypoint], site: &Site) -> Option<usize> {
    let linked = (0..waypoints.len()).filter(|&it| !waypoints[it].links.is_empty());
    linked.min_by_key(|&it| waypoints[it].position.distance(site.position) as u32)
}

pub(super) fn fewest_hops(next: &[Vec<usize>], starts: impl IntoIterator<Item = usize>) -> Paths {
    let mut paths = Paths::new(next.len());
    starts.into_iter().for_each(|start| _ = paths.offer([start; 2], 0.0, 0.0));
    while let Some(at) = paths.settle() {
        next[at].iter().for_each(|&to| _ = paths.offer([at, to], paths.costs[at] + 1.0, 0.0));
    }
    paths
}

/// The largest part in which all lead to each other. Unless they `must_return`, also what that
/// leads to, and what the spawns lead to.
pub(super) fn pruned(
    waypoints: Vec<Waypoint>,
    must_return: bool,
    spawns: &[Site],
) -> Vec<Waypoint> {
    let next = onward(&waypoints);
    let is_main = main_part(&next);
    let starts = spawns.iter().filter_map(|it| nearest(&waypoints, it));
    let reached =
        Flood::of(starts.chain(is_main.iter().position(|&it| it)), |it| next[it].iter().copied());
    let is_kept = |it: usize| if must_return { is_main[it] } else { reached.has(it) };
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
