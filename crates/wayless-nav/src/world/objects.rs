//! Objects that carry sectors of their own.

use std::sync::Arc;

use glam::{DAffine3, DQuat, DVec3, Vec3};
use wayless_world::Stance;

use super::cutter::Effect;
use super::docks::Timetable;
use super::{Change, ChangeError, Convex, ObstacleId, Pose, World};
use crate::footing::Footing;
use crate::{Area, Nav};

/// A small level of its own, that a [`World`] can hold any number of times. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Object {
    nav: Arc<Nav>,
    pub(super) shape: Convex,
}

/// Names a mobile object of one [`World`]. It never comes to name another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub(super) u64);

#[derive(Clone)]
pub(super) struct Mobile {
    pub(super) object: Object,
    pub(super) timetable: Timetable,
}

impl Object {
    /// `nav` must be built with the world's profile and, if the object is to turn, as one that turns.
    pub fn new(nav: impl Into<Arc<Nav>>) -> Self {
        let nav = super::built(nav.into());
        Self { shape: Convex::of_solids(&nav.data.scene.points, &nav.data.header.frame), nav }
    }

    /// Its sectors, volumes and routes, in its own frame.
    pub fn nav(&self) -> &Nav {
        &self.nav
    }

    pub(super) fn check(&self, pose: Pose) -> Result<(), ChangeError> {
        let may_turn = self.nav.data.header.turns || pose.degrees % 90.0 == 0.0;
        (may_turn && pose.tilt == DQuat::IDENTITY).then_some(()).ok_or(ChangeError::CannotTurn)
    }

    /// From its own local coordinates to those of `level`.
    pub(super) fn place(&self, pose: Pose, level: &Nav) -> DAffine3 {
        let frame = &self.nav.data.header.frame;
        let [x, y, z] = DVec3::AXES.map(|axis| frame.turn_to_map(axis) / frame.scale());
        pose.to_local(&level.data.header.frame) * DAffine3::from_cols(x, y, z, frame.centre())
    }
}

impl World {
    /// Puts in an object that stays where it is, or seldom moves, as one obstacle.
    ///
    /// Its floor becomes sectors of the world, and is walked on to like any other.
    pub fn add_scenery(&mut self, object: &Object, pose: Pose) -> Result<ObstacleId, ChangeError> {
        self.add_obstacle(&object.shape, pose)
    }

    /// Puts in an object that moves, such as a lift, a train or a vehicle.
    ///
    /// It is cut out of the world like an obstacle. Its own floor stays in its own frame, and is
    /// reached at its [docks](World::set_docks).
    pub fn add_object(&mut self, object: &Object, pose: Pose) -> Result<ObjectId, ChangeError> {
        if object.nav.profile() != self.nav().profile() {
            return Err(ChangeError::Mismatch);
        }
        object.check(pose)?;
        let key = self
            .add_body(&object.shape, pose, Effect::Mobile, |key| Change::Object(ObjectId(key)))?;
        self.mobiles
            .insert(key, Mobile { object: object.clone(), timetable: Timetable::default() });
        Ok(ObjectId(key))
    }

    /// Moves and turns an object.
    pub fn move_object(&mut self, id: ObjectId, pose: Pose) -> Result<(), ChangeError> {
        self.object(id).ok_or(ChangeError::Unknown)?.0.check(pose)?;
        self.move_body((id.0, Change::Object(id)), pose)
    }

    /// Takes an object away, with its docks.
    pub fn remove_object(&mut self, id: ObjectId) -> Result<(), ChangeError> {
        self.set_docks(id, &[])?;
        self.mobiles.remove(&id.0);
        self.remove_body((id.0, Change::Object(id)))
    }

    /// An object, and where it is now.
    pub fn object(&self, id: ObjectId) -> Option<(&Object, Pose)> {
        Some((&self.mobiles.get(&id.0)?.object, self.bodies.get(&id.0)?.pose))
    }

    /// The object that the standing hull at `position` is on, and the position in its frame.
    pub fn aboard(&self, position: impl Into<DVec3>) -> Option<(ObjectId, DVec3)> {
        let position = self.nav().to_local(position.into(), Stance::Standing);
        let id = self
            .mobiles
            .keys()
            .map(|&key| ObjectId(key))
            .find(|&id| self.deck_under(id, position).is_some())?;
        let own = self.place_of(id)?.inverse().transform_point3(position.into());
        Some((id, self.object(id)?.0.nav.to_map(own, Stance::Standing)))
    }

    /// Where a position in an object's frame is now.
    pub fn position_on(&self, id: ObjectId, position: impl Into<DVec3>) -> Option<DVec3> {
        let place = self.object(id)?.1.to_local(&self.nav().data.header.frame);
        Some(self.nav().to_map(place.transform_point3(position.into()), Stance::Standing))
    }

    /// From an object's local coordinates to the world's.
    pub(crate) fn place_of(&self, id: ObjectId) -> Option<DAffine3> {
        self.object(id).map(|(object, pose)| object.place(pose, self.nav()))
    }

    /// The floor of an object that a local position is over, by no more than a step.
    pub(crate) fn deck_under(&self, id: ObjectId, position: Vec3) -> Option<Footing> {
        let own = self.place_of(id)?.inverse().transform_point3(position.into()).as_vec3();
        let data = &self.object(id)?.0.nav.data;
        // Beside a wall of an object that turns, the real hull may stand where its sectors end.
        let beside = || {
            data.footing_touching(own, Area::empty()).filter(|it| {
                (it.height - own.z).abs() < 1.0 && data.scene.solids[0].is_solid(own, 0.0)
            })
        };
        data.footing_under(own, Area::empty()).or_else(beside)
    }
}
