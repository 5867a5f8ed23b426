//! Source maps: BSP 19 to 21.

mod displacements;
mod file;
mod movers;
mod outputs;
mod phy;
mod places;
mod props;
mod triggers;

use wayless_world::{Level, LiquidKind};

use crate::Cause;
use crate::bytes::budget::Budget;
use crate::disk::files::Neighbours;
use crate::entity::{self, Actor, Entity, Map};
use crate::shapes::brush_bsp::{Lumps, SOLID};
use crate::shapes::catalogue::Matter;
use file::File;

/// Entities that block or carry a player, but whose shape the map does not hold.
const UNREAD: [(&str, &str); 2] =
    [("prop_door_rotating", "taken as open"), ("func_useableladder", "not climbed")];

pub(crate) fn read(bytes: &[u8], neighbours: &Neighbours) -> Result<Level, Cause> {
    let budget = Budget::default();
    let file = File::new(bytes, &budget)?;
    let lumps = Lumps {
        planes: file.lump(1, "planes lump")?,
        nodes: file.lump(5, "nodes lump")?.strided(32)?,
        // The first leaves had their light in them.
        leaves: file.lump(10, "leaves lump")?.strided(if file.version(10) == 0 {
            56
        } else {
            32
        })?,
        leaf_brushes: file.lump(17, "leaf brushes lump")?,
        models: file.lump(14, "models lump")?,
        brushes: file.lump(18, "brushes lump")?,
        sides: file.lump(19, "brush sides lump")?.strided(8)?,
    };
    let models = lumps.catalogue(matter, &budget)?;
    let entities = entity::parse(file.lump(0, "entities lump")?.records)?;
    let map = Map::new(&models, &entities, &budget);
    let mut level = map.world(places::game(&entities))?;
    level.triggers = models.ladders()?;
    level.interior = lumps.interior(&budget)?;
    let next_surface = displacements::add(&file, lumps.brushes.len() as u32, &budget, &mut level)?;
    props::add(&file, neighbours, next_surface, &budget, &mut level)?;
    let actors = entities.iter().map(|entity| actor(entity, &map)).collect::<Result<_, _>>()?;
    entity::populate(&mut level, actors, &map.directory, &budget)?;
    for (class, fate) in UNREAD {
        let count = entities.iter().filter(|entity| entity.class() == class).count();
        level.warnings.extend((count > 0).then(|| format!("{count} of {class} are {fate}")));
    }
    Ok(level)
}

fn actor<'a>(entity: &'a Entity, map: &Map) -> Result<Actor<'a>, Cause> {
    let role = match entity.model() {
        None => places::point(entity).unwrap_or_else(|| triggers::point(entity)),
        Some(model) => match places::zone(&map.region(entity, model)?) {
            Some(zone) => zone,
            None if entity.class().starts_with("trigger_") => {
                triggers::region(map.region(entity, model)?.turned(entity.angles()), map)
            }
            None => movers::role(entity, model, map)?,
        },
    };
    Ok(Actor { role, fires: outputs::fired(entity), partner: None })
}

fn matter(contents: u32) -> Matter {
    const KINDS: [(u32, Matter); 3] = [
        // The second is for what moves.
        (SOLID | 0x4000, Matter::Solid),
        // A window, a grate, or a player clip.
        (0x2 | 0x8 | 0x1_0000, Matter::Clip),
        // Slime is only murky here: a trigger does the harm.
        (0x10 | 0x20, Matter::Liquid(LiquidKind::Water)),
    ];
    KINDS.iter().find(|(bits, _)| contents & bits != 0).map_or(Matter::Empty, |&(_, kind)| kind)
}
