//! Hands out runs at the end of an array, and takes them back, so that its length stays level.

use wayless_core::data::Run;

#[derive(Clone)]
pub(super) struct Shelves {
    /// What lies before this is the level's own.
    first: u32,
    /// The starts of the free runs, for each power of two.
    free: [Vec<u32>; 32],
}

impl Shelves {
    pub(super) fn after(length: usize) -> Self {
        Self { first: length as u32, free: Default::default() }
    }

    fn size_for(length: usize) -> usize {
        length.max(8).next_power_of_two()
    }

    /// Copies `items` into a free run of `array`.
    pub(super) fn put<T: Copy>(&mut self, array: &mut Vec<T>, items: &[T], filler: T) -> Run {
        if items.is_empty() {
            return Run::default();
        }
        let size = Self::size_for(items.len());
        let start = self.free[size.ilog2() as usize].pop().unwrap_or_else(|| {
            array.resize(array.len() + size, filler);
            (array.len() - size) as u32
        });
        let run = Run { start, end: start + items.len() as u32 };
        array[run.range()].copy_from_slice(items);
        run
    }

    pub(super) fn give_back(&mut self, run: Run) {
        if run.start >= self.first && run.end > run.start {
            self.free[Self::size_for(run.range().len()).ilog2() as usize].push(run.start);
        }
    }
}
