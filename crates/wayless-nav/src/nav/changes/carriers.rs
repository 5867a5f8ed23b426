//! The mobile objects of a world, as those who ride them need them.

use glam::{DAffine3, Vec3};
use smallvec::SmallVec;
use wayless_core::data::Site;
use wayless_core::floor::Footing;
use wayless_world::Stance;

use super::ObjectId;
use crate::{Area, Nav};

#[derive(Clone, Debug)]
pub(crate) struct Carrier {
    /// Its own floor.
    pub(crate) deck: Nav,
    /// From its local coordinates to the world's.
    pub(crate) place: DAffine3,
    /// The slots of its cutters.
    pub(crate) cutters: SmallVec<[u32; 2]>,
    /// Its place at each dock.
    pub(crate) docks: Vec<DAffine3>,
    pub(crate) gangways: Vec<Gangway>,
    /// Each with its traversal.
    pub(crate) rides: Vec<(u32, Ride)>,
}

/// A straight walk on to an object, and off it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gangway {
    pub(crate) dock: usize,
    /// Where one waits, clear of the object.
    pub(crate) shore: Vec3,
    /// In the object's own local coordinates.
    pub(crate) deck: Site,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ride {
    pub(crate) object: ObjectId,
    pub(crate) gangways: [Gangway; 2],
}

impl Carrier {
    /// An object has docked if no point of a gangway is farther than this from its place, in local units.
    pub(crate) const BERTHED: f32 = 2.0;

    /// How far a gangway reaches from a deck's edge, both ways.
    pub(crate) const REACH: f32 = 48.0;

    /// Where a point of its own is in the world.
    pub(crate) fn carried(&self, own: Vec3) -> Vec3 {
        self.place.transform_point3(own.into()).as_vec3()
    }

    /// A point of the world, in its own local coordinates.
    pub(crate) fn own(&self, point: Vec3) -> glam::DVec3 {
        self.place.inverse().transform_point3(point.into())
    }

    pub(crate) fn is_docked(&self, dock: usize) -> bool {
        self.docks.get(dock).is_some_and(|there| {
            let is_there = |point: Vec3| {
                let [now, there] = [&self.place, there].map(|it| it.transform_point3(point.into()));
                now.distance(there) <= Self::BERTHED.into()
            };
            let decks = self.gangways.iter().map(|gangway| gangway.deck.position);
            decks.flat_map(|deck| [deck, deck + Vec3::X * Self::REACH]).all(is_there)
        })
    }

    /// Its floor that a position of the world is over, by no more than a step.
    pub(crate) fn deck_under(&self, position: Vec3) -> Option<Footing> {
        let (own, data) = (self.own(position).as_vec3(), &self.deck.data);
        // Beside a wall of an object that turns, the real hull may stand where its sectors end.
        let beside = || {
            data.footing_touching(own, Area::empty()).filter(|it| {
                (it.height - own.z).abs() < 1.0 && data.scene.solids[0].is_solid(own, 0.0)
            })
        };
        data.footing_under(own, Area::empty()).or_else(beside)
    }
}

impl Nav {
    pub(crate) fn carrier(&self, id: ObjectId) -> Option<&Carrier> {
        self.annex.changes.carriers.get(&id)
    }

    fn carriers(&self) -> impl Iterator<Item = (ObjectId, &Carrier)> {
        self.annex.changes.carriers.iter().map(|(&id, carrier)| (id, carrier))
    }

    /// The one whose floor a position is over.
    pub(crate) fn carrier_under(&self, position: Vec3) -> Option<(ObjectId, &Carrier)> {
        self.carriers().find(|(_, carrier)| carrier.deck_under(position).is_some())
    }

    /// The one whose solids a hull is in.
    pub(crate) fn carrier_around(
        &self,
        stance: Stance,
        position: Vec3,
    ) -> Option<(ObjectId, &Carrier)> {
        let mut near = self.data.overlay.as_ref()?.cutters.touching(position.into());
        let (slot, _) =
            near.find(|(_, it)| it.effect.is_solid() && it.holds(stance, position, 0.0))?;
        self.carriers().find(|(_, carrier)| carrier.cutters.contains(&slot))
    }

    /// The ride that a traversal is.
    pub(crate) fn ride(&self, traversal: u32) -> Option<Ride> {
        let mut rides = self.carriers().flat_map(|(_, carrier)| &carrier.rides);
        rides.find(|(id, _)| *id == traversal).map(|&(_, ride)| ride)
    }
}
