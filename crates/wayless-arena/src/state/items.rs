//! Which of the map's items are there.

use glam::Vec3Swizzles;
use wayless_nav::Nav;
use wayless_world::{Game, PlaceKind};

use crate::{EntityKind, Snapshot};

/// An item that is further than this from its place, in plan, was dropped by someone.
const NEAR: f64 = 2.0;
/// So many places are looked at in each snapshot, in turn, to see if they are empty.
const GLANCES: usize = 4;

/// What was last seen at an item's place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ItemSighting {
    /// Whether the item was there.
    pub is_there: bool,
    /// When, by [`Snapshot::seconds`].
    pub seconds: f64,
}

pub(crate) struct Items {
    /// For each place.
    pub seen: Vec<Option<ItemSighting>>,
    next: usize,
}

impl Items {
    pub fn new(nav: &Nav) -> Self {
        Self { seen: vec![None; nav.places().len()], next: 0 }
    }

    pub fn look(&mut self, snapshot: &Snapshot, nav: &Nav, game: &Game) {
        let (places, seconds) = (nav.places(), snapshot.seconds);
        let (frame, boxes) = (&nav.data().header.frame, &nav.data().place_boxes);
        for entity in &snapshot.entities {
            let EntityKind::Item(class) = entity.kind else { continue };
            let local = frame.to_local(entity.position).as_vec3();
            let is_it = |&index: &usize| {
                places[index].origin.xy().distance_squared(entity.position.xy()) < NEAR * NEAR
                    && boxes[index].distance_squared(local) < 32.0 * 32.0
                    && places[index].class == class
            };
            for index in (0..places.len()).filter(is_it) {
                self.seen[index] = Some(ItemSighting { is_there: true, seconds });
            }
        }
        // The server leaves out both what is gone and what is out of sight.
        let me = frame.to_local(snapshot.me.position).as_vec3();
        let eyes = game.physics().eyes_at(me, wayless_world::Stance::Crouched);
        for _ in 0..GLANCES.min(places.len()) {
            self.next = (self.next + 1) % places.len();
            let seen = &mut self.seen[self.next];
            if places[self.next].kind != PlaceKind::Spawn
                && seen.is_none_or(|seen| seen.seconds < seconds)
                && game.is_clear(eyes, boxes[self.next].centre())
            {
                *seen = Some(ItemSighting { is_there: false, seconds });
            }
        }
    }
}
