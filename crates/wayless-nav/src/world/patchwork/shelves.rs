//! Hands out runs at the end of an array, and takes them back, so that its length stays level.

use wayless_core::data::Run;

#[derive(Clone, Default)]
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

    /// A free run of `count`, and the length that an array of `length` must grow to for it.
    pub(super) fn take(&mut self, length: usize, count: usize) -> (Run, usize) {
        if count == 0 {
            return (Run::default(), length);
        }
        let size = Self::size_for(count);
        let free = self.free[size.ilog2() as usize].pop();
        let (start, length) = free.map_or((length as u32, length + size), |start| (start, length));
        (Run { start, end: start + count as u32 }, length)
    }

    /// Copies `items` into a free run of `array`.
    pub(super) fn put<T: Copy>(&mut self, array: &mut Vec<T>, items: &[T], filler: T) -> Run {
        let (run, length) = self.take(array.len(), items.len());
        array.resize(length, filler);
        array[run.range()].copy_from_slice(items);
        run
    }

    pub(super) fn give_back(&mut self, run: Run) {
        if run.start >= self.first && run.end > run.start {
            self.free[Self::size_for(run.range().len()).ilog2() as usize].push(run.start);
        }
    }
}
