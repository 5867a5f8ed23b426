//! Tells the length of an iterator that leaves things out.

/// Unless their number is known, the items are counted each time that it is asked for.
#[derive(Clone)]
pub(crate) struct Counted<I> {
    items: I,
    left: Option<usize>,
}

impl<I> Counted<I> {
    pub(crate) fn new(items: I, count: Option<usize>) -> Self {
        Self { items, left: count }
    }
}

impl<I: Iterator + Clone> Iterator for Counted<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.left = self.left.map(|left| left.saturating_sub(1));
        self.items.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.left.unwrap_or_else(|| self.items.clone().count());
        (count, Some(count))
    }
}

impl<I: Iterator + Clone> ExactSizeIterator for Counted<I> {}
