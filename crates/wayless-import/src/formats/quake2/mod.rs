//! Quake 2 maps: BSP 38.

mod movers;
mod places;
mod triggers;

use wayless_world::{Level, LiquidKind};
use zerocopy::FromBytes;

use crate::Cause;
use crate::bytes::budget::Budget;
use crate::bytes::lump::{self, Extent};
use crate::entity::{self, Actor, Entity, Map};
use crate::formats::quake::{self, Engine};
use crate::shapes::brush_bsp::{Lumps, SOLID};
use crate::shapes::catalogue::{Catalogue, Matter};

#[derive(FromBytes)]
#[repr(C)]
struct Header {
    _magic_and_version: [u8; 8],
    lumps: [Extent; 19],
}

pub(crate) fn read(bytes: &[u8]) -> Result<Level, Cause> {
    let Header { lumps, .. } = lump::header(bytes)?;
    let file = Lumps {
        planes: lumps[1].lump(bytes, "planes lump")?,
        nodes: lumps[4].lump(bytes, "nodes lump")?.strided(28)?,
        leaves: lumps[8].lump(bytes, "leaves lump")?.strided(28)?,
        leaf_brushes: lumps[10].lump(bytes, "leaf brushes lump")?,
        models: lumps[13].lump(bytes, "models lump")?,
        brushes: lumps[14].lump(bytes, "brushes lump")?,
        sides: lumps[15].lump(bytes, "brush sides lump")?.strided(4)?,
    };
    let entities = entity::parse(lumps[0].lump(bytes, "entities lump")?.records)?;
    lump::check_whole(&lumps, bytes)?;
    let budget = Budget::default();
    let mut level = level(&file.catalogue(matter, &budget)?, entities)?;
    level.interior = file.interior(&budget)?;
    Ok(level)
}

/// What the game makes of a map's models and entities.
pub(crate) fn level(models: &Catalogue, entities: Vec<Entity>) -> Result<Level, Cause> {
    let entities = quake::in_play(entities, Engine::Quake);
    let map = Map::new(models, &entities, models.budget);
    let mut level = map.world("quake2")?;
    level.gravity = entity::gravity(&entities);
    level.triggers = models.ladders()?;
    let deathmatch = entities.iter().any(|entity| entity.class() == "info_player_deathmatch");
    let mut actors = Vec::new();
    for entity in &entities {
        let role = match entity.model() {
            Some(model) if entity.class().starts_with("trigger_") => {
                triggers::region(entity, map.models.bounds(model)?, model)
            }
            Some(model) => movers::role(entity, model, deathmatch, &map)?,
            None => places::role(entity).unwrap_or_else(|| triggers::point(entity, &map)),
        };
        level.solids.extend(places::pad(entity));
        actors.push(Actor::new(entity, role, entity.number("delay").unwrap_or(0.0)));
    }
    movers::join_doors(&map, &mut actors)?;
    entity::populate(&mut level, actors, &map.directory, map.budget)?;
    Ok(level)
}

/// What a brush with these contents is to a player.
pub(crate) fn matter(contents: u32) -> Matter {
    const KINDS: [(u32, Matter); 5] = [
        (SOLID, Matter::Solid),
        // A window, or a player clip.
        (0x2 | 0x1_0000, Matter::Clip),
        (0x8, Matter::Liquid(LiquidKind::Lava)),
        (0x10, Matter::Liquid(LiquidKind::Slime)),
        (0x20, Matter::Liquid(LiquidKind::Water)),
    ];
    KINDS.iter().find(|(bits, _)| contents & bits != 0).map_or(Matter::Empty, |&(_, kind)| kind)
}
