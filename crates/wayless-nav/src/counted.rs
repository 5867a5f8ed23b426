//! Tells the length of an iterator that leaves things out.

/// The items are counted only if their number is asked for.
#[derive(Clone)]
pub(crate) struct Counted<I>(I);

impl<I> Counted<I> {
    pub(crate) fn new(items: I) -> Self {
        Self(items)
    }
}

impl<I: Iterator + Clone> Iterator for Counted<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.clone().count();
        (count, Some(count))
    }
}

impl<I: Iterator + Clone> ExactSizeIterator for Counted<I> {}
