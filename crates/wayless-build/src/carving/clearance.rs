//! Keeps floor a radius away from things.

use wayless_geom::plan::Polygon;
use wayless_geom::{Aabb, Bvh};

use super::plates::Deck;
use super::shadow::{Shadow, cut_along, is_behind};
use super::sift::{Cell, Cutters, Reach, Sieve};

/// Things in a tree that cast shadows on a deck.
pub(super) trait Obstacles {
    /// All of an item's shadow, if it has any.
    fn shadow(&self, item: usize) -> Option<Shadow>;

    /// Adds the parts of that which are in the way.
    fn add_parts(&mut self, _item: usize, shadow: Shadow, parts: &mut Vec<Shadow>) {
        parts.push(shadow);
    }
}

impl<F: Fn(usize) -> Option<Shadow>> Obstacles for F {
    #[inline]
    fn shadow(&self, item: usize) -> Option<Shadow> {
        self(item)
    }
}

/// Memory that one thread uses again and again.
#[derive(Default)]
pub(super) struct Clearance {
    pub(super) sieve: Sieve,
    /// The shadows whose round ends are still to be cut.
    later: Vec<Shadow>,
}

impl Clearance {
    /// Takes from `cells` all that is within reach of `obstacles`. `lost` gets what goes, unless no
    /// floor can be left beside it.
    pub(super) fn clear(
        &mut self,
        cells: &mut Vec<Polygon>,
        (deck, bvh, reach): (&Deck, &Bvh, Reach),
        obstacles: impl Obstacles,
        mut lost: impl FnMut(Polygon, &Shadow),
    ) {
        let Self { sieve, later } = self;
        later.clear();
        let mut first =
            Pass { obstacles, radius: reach.radius, later: Some(later), lost: &mut lost };
        sieve.sift(cells, (deck, bvh, reach), &mut first);
        if later.is_empty() || cells.is_empty() {
            return;
        }
        let boxes = later.iter().map(|shadow| Aabb::around(shadow.corners().iter().copied()));
        let (bvh, obstacles) =
            (Bvh::quick(&Vec::from_iter(boxes)), |item: usize| later.get(item).cloned());
        sieve.sift(
            cells,
            (deck, &bvh, reach),
            &mut Pass { obstacles, radius: reach.radius, later: None, lost },
        );
    }
}

struct Pass<'a, O, L> {
    obstacles: O,
    radius: f64,
    later: Option<&'a mut Vec<Shadow>>,
    lost: L,
}

impl<O: Obstacles, L: FnMut(Polygon, &Shadow)> Cutters for Pass<'_, O, L> {
    #[inline]
    fn rate(&mut self, item: usize, cell: &Cell) -> Option<f32> {
        self.obstacles.shadow(item)?.rate(self.radius, cell)
    }

    fn cut(&mut self, item: usize, cell: &Cell, pieces: &mut Vec<Polygon>) -> bool {
        let (radius, Some(whole)) = (self.radius, self.obstacles.shadow(item)) else {
            return false;
        };
        let swallows =
            |shadow: &Shadow| shadow.swallows(radius, cell.corners.iter().map(|it| it.0));
        let Some(later) = &mut self.later else {
            if !swallows(&whole) {
                whole.cut(radius, cell, pieces).into_iter().for_each(|it| (self.lost)(it, &whole));
            }
            return true;
        };
        let first = later.len();
        self.obstacles.add_parts(item, whole, later);
        let Some(shadow) = later[first..].last() else { return false };
        if swallows(shadow) {
            later.truncate(first);
            return true;
        }
        let flanks = shadow.flanks(radius);
        let inner = match flanks {
            Some(flanks) if is_behind(&flanks, cell) => cut_along(&flanks, cell, pieces),
            Some(_) => return false,
            None => shadow.cut(radius, cell, pieces),
        };
        inner.into_iter().for_each(|it| (self.lost)(it, shadow));
        later.truncate(later.len() - usize::from(flanks.is_none()));
        true
    }
}
