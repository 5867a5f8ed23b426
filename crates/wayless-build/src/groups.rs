//! Connected components.

/// For each of `count` items, the lowest item that `pairs` join it to.
pub(crate) fn groups(count: usize, pairs: impl IntoIterator<Item = [u32; 2]>) -> Vec<u32> {
    let mut groups = Groups::new(count);
    pairs.into_iter().for_each(|pair| groups.join(pair));
    (0..count as u32).map(|item| groups.of(item)).collect()
}

pub(crate) struct Groups {
    leader: Vec<u32>,
}

impl Groups {
    pub(crate) fn new(count: usize) -> Self {
        Self { leader: (0..count as u32).collect() }
    }

    pub(crate) fn join(&mut self, pair: [u32; 2]) {
        let [a, b] = pair.map(|item| self.of(item));
        self.leader[a.max(b) as usize] = a.min(b);
    }

    /// The lowest item that is joined to `item` so far.
    pub(crate) fn of(&mut self, mut item: u32) -> u32 {
        while self.leader[item as usize] != item {
            self.leader[item as usize] = self.leader[self.leader[item as usize] as usize];
            item = self.leader[item as usize];
        }
        item
    }
}
