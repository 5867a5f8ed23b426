//! Makes a scenario's changes to a world, as their times come.

use anyhow::{Context, Result};

use super::scenario::{Body, DoorChange, Scenario};
use crate::{Convex, Dock, Object, ObjectId, ObstacleId, Pose, World};

pub(super) struct Playback<'a> {
    props: Vec<(String, &'a Body, Prop)>,
    /// The changes that are still to come, soonest first.
    doors: &'a [DoorChange],
}

/// A body's shape, and its id while it is in the world.
enum Prop {
    Obstacle(Convex, Option<ObstacleId>),
    Platform(Object, Vec<Dock>, Option<ObjectId>),
}

impl<'a> Playback<'a> {
    /// Tries every change on a copy of `world`, so that a fault shows even if the trips end before it.
    pub fn new(scenario: &'a Scenario, world: &World) -> Result<Self> {
        let (mut spare, mut props) = (world.clone(), Vec::new());
        for (index, (name, body)) in scenario.bodies().enumerate() {
            let mut tried = || {
                let mut prop = match index < scenario.obstacles.len() {
                    true => Prop::Obstacle(body.shape()?, None),
                    false => {
                        Prop::Platform(body.object(world.nav().profile())?, body.docks(), None)
                    }
                };
                body.stops()
                    .map(Some)
                    .chain([None])
                    .try_for_each(|pose| prop.put(&mut spare, pose))?;
                anyhow::Ok(prop)
            };
            let prop = tried().with_context(|| name.clone())?;
            props.push((name, body, prop));
        }
        Self { props: Vec::new(), doors: &scenario.doors }.advance(&mut spare, f64::INFINITY)?;
        Ok(Self { props, doors: &scenario.doors })
    }

    pub fn advance(&mut self, world: &mut World, seconds: f64) -> Result<()> {
        for (name, body, prop) in &mut self.props {
            prop.put(world, body.pose_at(seconds))
                .with_context(|| format!("{name}, at {seconds:.2} s"))?;
        }
        while let [door, rest @ ..] = self.doors
            && door.time.0 <= seconds
        {
            world.set_door(door.mover, door.state())?;
            self.doors = rest;
        }
        Ok(())
    }
}

impl Prop {
    /// Adds it, moves it or, with no pose, removes it.
    fn put(&mut self, world: &mut World, pose: Option<Pose>) -> Result<()> {
        match (self, pose) {
            (Self::Obstacle(_, Some(id)), Some(pose)) => world.move_obstacle(*id, pose)?,
            (Self::Obstacle(shape, id), Some(pose)) => *id = Some(world.add_obstacle(shape, pose)?),
            (Self::Obstacle(_, id), None) => {
                id.take().map_or(Ok(()), |id| world.remove_obstacle(id))?
            }
            (Self::Platform(.., Some(id)), Some(pose)) => world.move_object(*id, pose)?,
            (Self::Platform(object, docks, id), Some(pose)) => {
                let id = *id.insert(world.add_object(object, pose)?);
                world.set_docks(id, docks)?;
            }
            (Self::Platform(.., id), None) => {
                id.take().map_or(Ok(()), |id| world.remove_object(id))?
            }
        }
        Ok(())
    }
}
