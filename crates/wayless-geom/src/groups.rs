//! Connected components.

/// The numbers below some count, in groups that only ever merge.
///
/// ```
/// let groups = wayless_geom::Groups::joined(4, [[3, 1], [2, 3]]);
/// assert_eq!(groups.into_lowest(), [0, 1, 1, 1]);
/// ```
#[derive(Clone, Debug)]
pub struct Groups {
    leader: Vec<u32>,
}

impl Groups {
    /// Each number is alone.
    pub fn new(count: usize) -> Self {
        Self { leader: (0..count as u32).collect() }
    }

    /// The two numbers of each pair are in one group.
    pub fn joined(count: usize, pairs: impl IntoIterator<Item = [u32; 2]>) -> Self {
        let mut groups = Self::new(count);
        pairs.into_iter().for_each(|pair| groups.join(pair));
        groups
    }

    /// Merges the groups of two numbers.
    pub fn join(&mut self, pair: [u32; 2]) {
        let [a, b] = pair.map(|item| self.of(item));
        self.leader[a.max(b) as usize] = a.min(b);
    }

    /// The lowest number that is joined to `item` so far.
    pub fn of(&mut self, mut item: u32) -> u32 {
        while self.leader[item as usize] != item {
            self.leader[item as usize] = self.leader[self.leader[item as usize] as usize];
            item = self.leader[item as usize];
        }
        item
    }

    /// For each number, the lowest in its group.
    pub fn into_lowest(mut self) -> Vec<u32> {
        (0..self.leader.len() as u32).map(|item| self.of(item)).collect()
    }
}
