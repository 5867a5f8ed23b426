//! Quake 3 maps: BSP 46.

mod file;
mod geometry;
mod interior;
mod light;
mod mode;
mod movers;
mod patch;
mod places;
mod triggers;

use std::collections::BTreeMap;

use glam::DVec3;
use wayless_world::Level;

use crate::Cause;
use crate::budget::Budget;
use crate::entity::{self, Actor, Body, Directory, Entity, Role};
use file::File;
use geometry::{ANY, BLOCKING, Geometry};

const USUAL_GRAVITY: f64 = 800.0;

pub(crate) fn read(bytes: &[u8]) -> Result<Level, Cause> {
    let budget = Budget::default();
    let file = File::new(bytes)?;
    let geometry = Geometry { file: &file, budget: &budget };
    let world = geometry.world()?;
    let entities = mode::in_play(entity::parse(file.entities.records)?);
    let mut level = Level::default();
    level.game = Some("quake3".to_owned());
    level.solids = geometry.solids(&world, BLOCKING)?;
    level.liquids = geometry.liquids(&world)?;
    let settings = entities.iter().find(|e| e.class() == "worldspawn");
    level.gravity = settings.and_then(|e| e.positive("gravity"));
    level.light = light::read(&file, settings);
    let gravity = level.gravity.unwrap_or(USUAL_GRAVITY);
    let map = Map { geometry, directory: Directory::new(&entities), gravity };
    entity::populate(&mut level, map.actors()?, &map.directory, &budget)?;
    level.interior = interior::find(&file, &level.places, &budget)?;
    Ok(level)
}

/// What the game's rules look at.
struct Map<'a> {
    geometry: Geometry<'a>,
    directory: Directory<'a>,
    gravity: f64,
}

impl<'a> Map<'a> {
    fn actors(&self) -> Result<Vec<Actor<'a>>, Cause> {
        let mut actors = Vec::new();
        let mut teams = BTreeMap::<_, Vec<_>>::new();
        for (index, entity) in self.directory.all.iter().enumerate() {
            actors.push(Actor::new(entity, self.role(entity)?, triggers::delay(entity)));
            if entity.class() == "func_door" && entity.model().is_some() {
                // A door of no team is a team by itself.
                teams.entry(entity.text("team").ok_or(index)).or_default().push(index);
            }
        }
        for team in teams.values() {
            movers::join_doors(self, team, &mut actors)?;
        }
        Ok(actors)
    }

    fn role(&self, entity: &Entity) -> Result<Role, Cause> {
        let Some(model) = entity.model() else {
            return Ok(places::role(entity).unwrap_or_else(|| triggers::point(entity, self)));
        };
        let (parts, bounds) = (self.geometry.model(model)?, self.bounds(model)?);
        let body =
            |contents| Ok(Body::new(entity, self.geometry.solids(&parts, contents)?, bounds));
        match entity.class() {
            "func_static" => Ok(body(BLOCKING)?.fixed(self.geometry.liquids(&parts)?)),
            class if class.starts_with("trigger_") => Ok(triggers::region(body(ANY)?, self)),
            _ => movers::role(body(BLOCKING)?, self),
        }
    }

    fn bounds(&self, model: u32) -> Result<[DVec3; 2], Cause> {
        self.geometry.file.models.get(model)?.bounds.get()
    }
}
