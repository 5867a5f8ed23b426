//! Makes a scenario's changes to a world, as their times come.

use anyhow::{Context, Result};
use wayless::{ObstacleId, Pose, World};

use super::scenario::{Body, Scenario};

pub(super) struct Playback<'a> {
    scenario: &'a Scenario,
    /// For each obstacle, while it is there.
    present: Vec<Option<(ObstacleId, Pose)>>,
    doors_changed: usize,
}

impl<'a> Playback<'a> {
    /// Tries every change on a spare world, so that a fault shows even if the trips end before it.
    pub fn new(scenario: &'a Scenario, world: &World) -> Result<Self> {
        let mut spare = world.clone();
        for (number, body) in (1..).zip(&scenario.obstacles) {
            let mut present = None;
            let mut poses = body.stops().map(Some).chain([None]);
            (poses.try_for_each(|pose| put(&mut spare, body, &mut present, pose)))
                .with_context(|| format!("obstacle {number}"))?;
        }
        let playback =
            || Self { scenario, present: vec![None; scenario.obstacles.len()], doors_changed: 0 };
        playback().change_doors(&mut spare, f64::INFINITY)?;
        Ok(playback())
    }

    pub fn advance(&mut self, world: &mut World, seconds: f64) -> Result<()> {
        for ((number, body), present) in (1..).zip(&self.scenario.obstacles).zip(&mut self.present)
        {
            put(world, body, present, body.pose_at(seconds))
                .with_context(|| format!("obstacle {number}, at {seconds:.2} s"))?;
        }
        self.change_doors(world, seconds)
    }

    fn change_doors(&mut self, world: &mut World, seconds: f64) -> Result<()> {
        let to_come = &self.scenario.doors[self.doors_changed..];
        for door in to_come.iter().take_while(|door| door.time.0 <= seconds) {
            (world.set_door(door.mover, door.state()))
                .with_context(|| format!("the door with `mover = {}`", door.mover))?;
            self.doors_changed += 1;
        }
        Ok(())
    }
}

fn put(
    world: &mut World,
    body: &Body,
    present: &mut Option<(ObstacleId, Pose)>,
    pose: Option<Pose>,
) -> Result<()> {
    match (*present, pose) {
        (None, Some(pose)) => *present = Some((world.add_obstacle(&body.shape()?, pose)?, pose)),
        (Some((id, old)), Some(pose)) if pose != old => {
            world.move_obstacle(id, pose)?;
            *present = Some((id, pose));
        }
        (Some((id, _)), None) => {
            world.remove_obstacle(id)?;
            *present = None;
        }
        _ => {}
    }
    Ok(())
}
