//! Parts sectors into clusters whose borders are short.

use wayless_geom::Groups;

use super::PORT_GAP;
use crate::data::{Area, Data, Role};

/// The share of the limit up to which groups grow in each round. Growing by stages keeps them round.
const ROUNDS: [f32; 5] = [0.125, 0.25, 0.5, 1.0, 1.0];
/// A group under this share of the limit may join one that is full.
const TINY: f32 = 0.125;

/// Groups of `sectors`, which are in order. Each is of one area, and joined by links that can be walked.
pub(super) fn groups(
    data: &Data,
    sectors: &[u32],
    has_traversals: bool,
    limit: f32,
) -> Vec<Vec<u32>> {
    let floor = &data.floor;
    let mut weights = Vec::from_iter(sectors.iter().map(|&it| weight(data, it, has_traversals)));
    // About how many ports each would have.
    let mut borders: Vec<([u32; 2], f32)> = Vec::new();
    for (index, &sector) in (0..).zip(sectors) {
        let area = floor.sectors[sector as usize].area;
        for link in floor.links_of(sector) {
            if sector < link.right
                && floor.is_open(link, Area::NARROW)
                && floor.area_beyond(link) == area
                && let Ok(other) = sectors.binary_search(&link.right)
            {
                borders.push(([index, other as u32], 1.0 + link.from.distance(link.to) / PORT_GAP));
            }
        }
    }
    let mut groups = Groups::new(sectors.len());
    if weights.iter().sum::<f32>() <= limit {
        borders.drain(..).for_each(|(pair, _)| groups.join(pair));
    }
    for (round, share) in ROUNDS.into_iter().enumerate() {
        gather(&mut borders, &mut groups);
        let pull = |(pair, ports): &([u32; 2], f32)| {
            ports / pair.map(|it| weights[it as usize]).into_iter().fold(limit, f32::min).sqrt()
        };
        borders.sort_by_cached_key(|border| std::cmp::Reverse(pull(border).to_bits()));
        for (pair, _) in &borders {
            let [a, b] = pair.map(|it| groups.of(it));
            let [own, other] = [a, b].map(|it| weights[it as usize]);
            let is_tiny = round + 1 == ROUNDS.len() && own.min(other) < TINY * limit;
            if a != b && own + other <= limit * if is_tiny { 1.0 + 2.0 * TINY } else { share } {
                groups.join([a, b]);
                weights[a.min(b) as usize] = own + other;
            }
        }
    }
    let mut members = vec![Vec::new(); sectors.len()];
    for (&sector, lowest) in sectors.iter().zip(groups.into_lowest()) {
        members[lowest as usize].push(sector);
    }
    members.retain(|group| !group.is_empty());
    members
}

/// Makes one border of all those between the same two groups.
fn gather(borders: &mut Vec<([u32; 2], f32)>, groups: &mut Groups) {
    borders.retain_mut(|(pair, _)| {
        let [a, b] = pair.map(|it| groups.of(it));
        *pair = [a.min(b), a.max(b)];
        a != b
    });
    borders.sort_by_key(|(pair, _)| *pair);
    borders.dedup_by(|next, kept| {
        kept.1 += if next.0 == kept.0 { next.1 } else { 0.0 };
        next.0 == kept.0
    });
}

/// What a sector adds to the work and the size of a table.
fn weight(data: &Data, sector: u32, has_traversals: bool) -> f32 {
    let nodes = data.graph.nodes_in.get(sector as usize).map_or(0..0, |run| run.range());
    let of_node = |role: Role| match role {
        Role::CORNER => 1.0,
        _ if has_traversals && role.is_of_traversal() => 0.5,
        _ => 0.0,
    };
    let links = data.floor.links_of(sector).len() as f32;
    links / 8.0 + data.graph.nodes[nodes].iter().map(|node| of_node(node.role)).sum::<f32>()
}
