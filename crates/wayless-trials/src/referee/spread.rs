//! Chooses positions evenly over space, however unevenly they were found.

use fastrand::Rng;
use glam::{DVec3, IVec3};
use rustc_hash::FxHashMap;

/// About two hulls wide, and less than a storey high.
const CELL: f64 = 64.0;

/// How many positions have been chosen from each cell of a grid.
#[derive(Default)]
pub(super) struct Spread {
    chosen: FxHashMap<IVec3, usize>,
}

impl Spread {
    /// Moves up to `count` items out of `pool`, those of the least chosen cells first.
    pub(super) fn take<T>(
        &mut self,
        pool: &mut Vec<T>,
        count: usize,
        position: impl Fn(&T) -> DVec3,
        rng: &mut Rng,
    ) -> Vec<T> {
        let cell = |item: &T| (position(item) / CELL).floor().as_ivec3();
        rng.shuffle(pool);
        let mut queues = self.chosen.clone();
        let mut turn = |item: &T| *queues.entry(cell(item)).and_modify(|n| *n += 1).or_insert(1);
        let mut turns: Vec<_> = pool.drain(..).map(|item| (turn(&item), item)).collect();
        turns.sort_by_key(|&(turn, _)| turn);
        let mut items = turns.into_iter().map(|(_, item)| item);
        let taken: Vec<T> = items.by_ref().take(count).collect();
        pool.extend(items);
        for item in &taken {
            *self.chosen.entry(cell(item)).or_default() += 1;
        }
        taken
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_position_is_taken_before_a_second_from_a_crowd() {
        let lone = DVec3::splat(1000.0);
        let mut pool = [vec![DVec3::ZERO; 500], vec![lone]].concat();
        let taken = Spread::default().take(&mut pool, 2, |&at| at, &mut Rng::with_seed(1));
        assert!(taken.contains(&lone) && taken.contains(&DVec3::ZERO));
        assert_eq!(pool.len(), 499);
    }
}
