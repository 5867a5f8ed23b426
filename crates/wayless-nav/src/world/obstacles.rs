//! Shapes that come, move and go.

use super::cutter::{Cutter, Effect};
use super::patchwork::Slots;
use super::{Change, ChangeError, Convex, MOST_SHAPES, Pose, World};

/// Names an obstacle of one [`World`]. It never comes to name another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObstacleId(pub(super) u64);

impl ObstacleId {
    /// The id as a number, for another language.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// Takes back [`ObstacleId::to_bits`].
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

/// A shape in its place.
#[derive(Clone)]
pub(super) struct Body {
    pub(super) shape: Convex,
    pub(super) pose: Pose,
    pub(super) effect: Effect,
    pub(super) change: Change,
    pub(super) cutters: Slots,
}

impl World {
    /// Puts a solid shape in the world.
    ///
    /// It is grown by the hull and cut out of the sectors and the volumes. Its top becomes floor,
    /// with [`Area::OBSTACLE`](crate::Area::OBSTACLE), and is linked to all floor within a step.
    /// The traversals that it is in the way of are closed.
    pub fn add_obstacle(&mut self, shape: &Convex, pose: Pose) -> Result<ObstacleId, ChangeError> {
        let change = |key| Change::Obstacle(ObstacleId(key));
        self.add_body(shape, pose, Effect::Obstacle, change).map(ObstacleId)
    }

    /// Moves an obstacle.
    pub fn move_obstacle(&mut self, id: ObstacleId, pose: Pose) -> Result<(), ChangeError> {
        self.move_body((id.0, Change::Obstacle(id)), pose)
    }

    /// Takes an obstacle away, and gives back what was there.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<(), ChangeError> {
        self.remove_body((id.0, Change::Obstacle(id)))
    }

    pub(super) fn add_body(
        &mut self,
        shape: &Convex,
        pose: Pose,
        effect: Effect,
        change: impl FnOnce(u64) -> Change,
    ) -> Result<u64, ChangeError> {
        if self.patchwork.overlay().cutters.len() + shape.0.len() > MOST_SHAPES {
            return Err(ChangeError::TooManyShapes);
        }
        let cutters = self.cutters_of(shape, pose, effect)?;
        let key = self.next_key();
        let body =
            Body { shape: shape.clone(), pose, effect, change: change(key), cutters: Slots::new() };
        self.bodies.insert(key, body);
        self.swap_cutters(key, cutters)?;
        Ok(key)
    }

    /// An id of another world may have the key of another kind of body.
    fn body(&self, (key, kind): (u64, Change)) -> Result<&Body, ChangeError> {
        self.bodies.get(&key).filter(|body| body.change == kind).ok_or(ChangeError::Unknown)
    }

    pub(super) fn move_body(
        &mut self,
        id @ (key, _): (u64, Change),
        pose: Pose,
    ) -> Result<(), ChangeError> {
        let body = self.body(id)?;
        if body.pose == pose {
            return Ok(());
        }
        let cutters = self.cutters_of(&body.shape, pose, body.effect)?;
        self.bodies.entry(key).and_modify(|body| body.pose = pose);
        self.swap_cutters(key, cutters)
    }

    pub(super) fn remove_body(&mut self, id @ (key, _): (u64, Change)) -> Result<(), ChangeError> {
        self.body(id)?;
        self.swap_cutters(key, Vec::new())?;
        self.bodies.remove(&key);
        Ok(())
    }

    pub(super) fn cutters_of(
        &self,
        shape: &Convex,
        pose: Pose,
        effect: Effect,
    ) -> Result<Vec<Cutter>, ChangeError> {
        let header = &self.nav().data.header;
        let place = pose.to_local(&header.frame);
        let cutters =
            shape.0.iter().map(|part| Some(Cutter::grown(&part.put(&place)?, effect, header)));
        cutters.collect::<Option<_>>().ok_or(ChangeError::OutOfRange)
    }

    fn swap_cutters(&mut self, key: u64, cutters: Vec<Cutter>) -> Result<(), ChangeError> {
        let body = self.bodies.get_mut(&key).ok_or(ChangeError::Unknown)?;
        self.patchwork.begin();
        let (change, boxes) = (body.change, self.patchwork.swap(&mut body.cutters, cutters));
        self.record(change, boxes);
        Ok(())
    }
}
