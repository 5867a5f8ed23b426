//! The adaptive Huffman code (Faller, Gallager and Knuth's), which only the `connect` packet uses.

use super::bits::Writer;

/// The leaf that stands for every byte not yet seen.
const ESCAPE: usize = 0;

#[derive(Clone, Copy, Default)]
struct Node {
    weight: u32,
    /// Its parent, and the bit that leads from there to here.
    stem: Option<(usize, bool)>,
    rank: usize,
}

struct Tree {
    nodes: Vec<Node>,
    /// The nodes, lightest first.
    ranking: Vec<usize>,
    leaves: [Option<usize>; 256],
}

pub(crate) fn compress(text: &[u8]) -> Vec<u8> {
    let mut tree =
        Tree { nodes: vec![Node::default()], ranking: vec![ESCAPE], leaves: [None; 256] };
    let mut out = Writer::default();
    out.raw((text.len() as u16).swap_bytes().into(), 16);
    for &byte in text {
        let leaf = tree.leaves[usize::from(byte)];
        tree.write_path(leaf.unwrap_or(ESCAPE), &mut out);
        if leaf.is_none() {
            out.raw(byte.reverse_bits().into(), 8);
        }
        if let Some(node) = leaf.or_else(|| tree.sprout(byte)) {
            tree.count(node);
        }
    }
    out.finish()
}

impl Tree {
    fn write_path(&self, node: usize, out: &mut Writer) {
        if let Some((parent, bit)) = self.nodes[node].stem {
            self.write_path(parent, out);
            out.flag(bit);
        }
    }

    fn parent(&self, node: usize) -> Option<usize> {
        self.nodes[node].stem.map(|(parent, _)| parent)
    }

    /// Forks the escape for a new byte. Gives the fork's parent, which has yet to count it.
    fn sprout(&mut self, byte: u8) -> Option<usize> {
        let (leaf, fork) = (self.nodes.len(), self.nodes.len() + 1);
        let stems = [Some((fork, true)), self.nodes[ESCAPE].stem.replace((fork, false))];
        self.nodes.extend(stems.map(|stem| Node { weight: 1, stem, rank: 0 }));
        self.ranking.splice(1..1, [leaf, fork]);
        for (rank, &node) in self.ranking.iter().enumerate() {
            self.nodes[node].rank = rank;
        }
        self.leaves[usize::from(byte)] = Some(leaf);
        self.parent(fork)
    }

    fn count(&mut self, node: usize) {
        let Node { weight, rank, stem } = self.nodes[node];
        let peers = self.ranking[rank..].iter().take_while(|&&it| self.nodes[it].weight == weight);
        let leader = *peers.last().unwrap_or(&node);
        if Some(leader) != self.parent(node) {
            self.nodes[node].stem = std::mem::replace(&mut self.nodes[leader].stem, stem);
        }
        self.swap_ranks(node, leader);
        self.nodes[node].weight += 1;
        if let Some(parent) = self.parent(node) {
            self.count(parent);
            if self.nodes[parent].rank + 1 == self.nodes[node].rank {
                self.swap_ranks(node, parent);
            }
        }
    }

    fn swap_ranks(&mut self, a: usize, b: usize) {
        let ranks = (self.nodes[a].rank, self.nodes[b].rank);
        self.ranking.swap(ranks.0, ranks.1);
        (self.nodes[b].rank, self.nodes[a].rank) = ranks;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_gives_the_bytes_that_the_engine_gives() {
        let text = br#""\name\abracadabra\rate\25000\snaps\20\name\abracadabra\name\abracadabra""#;
        let hex: String = super::compress(text).iter().map(|byte| format!("{byte:02x}")).collect();
        let engine = "00494474b08b216cc79487d1716218674c4abf58b8881f2685d560606389\
                      739371b8576f24a7192d9719edd8c137a1cd74c806";
        assert_eq!(hex, engine);
    }
}
