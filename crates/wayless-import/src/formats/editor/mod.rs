//! Level editors' `.map` files: standard, Valve 220, and Quake 3's with patches and primitives.

mod contents;
mod game;
mod interior;
mod models;
mod shaders;
mod syntax;
mod tokens;

use glam::DVec3;
use wayless_world::{Level, PlaceKind};

use crate::Cause;
use crate::bytes::budget::Budget;
use crate::disk::files::Neighbours;
use crate::formats::quake::{self, Engine};
use crate::formats::{quake2, quake3};
use game::Game;
use interior::Seal;
use models::Compiled;
use shaders::Shaders;

/// `game` is the name of a profile, if the caller knows which game the map is for.
pub(crate) fn read(
    bytes: &[u8],
    game: Option<&str>,
    neighbours: &Neighbours,
) -> Result<Level, Cause> {
    let text = crate::bytes::text::decode(bytes)?;
    let (drafts, budget) = (syntax::parse(&text)?, Budget::default());
    let known = game.and_then(Game::named).or_else(|| Game::declared(&text));
    let game = known.unwrap_or_else(|| Game::guessed(&drafts));
    let shaders = if game == Game::Quake3 {
        Shaders::beside(neighbours, &budget)?
    } else {
        Shaders::default()
    };
    let Compiled { models, entities, walls, unsound, .. } =
        models::compile(drafts, game, &shaders, &budget)?;
    let mut level = match game {
        Game::Quake => quake::level(&models, entities, Engine::Quake, &budget)?,
        Game::HalfLife => quake::level(&models, entities, Engine::HalfLife, &budget)?,
        Game::Quake2 => quake2::level(&models, entities)?,
        Game::Quake3 => quake3::level(&models, entities, &budget)?,
    };
    if level.solids.is_empty() {
        return Err(Cause::NoBrushes);
    }
    let warnings = &mut level.warnings;
    warnings.extend(known.is_none().then(|| {
        format!(
            "the file names no game, and looks like one for {}\n  --game names another",
            game.profile()
        )
    }));
    warnings.extend((game == Game::Quake3 && shaders.is_empty()).then(|| {
        "with no `scripts` folder beside the map's own, liquids and clips are told by name".into()
    }));
    warnings.extend(unsound.first().map(|line| {
        format!(
            "{} brushes enclose nothing and are left out; the first is at line {line}",
            unsound.len()
        )
    }));
    seal(&mut level, &walls);
    Ok(level)
}

/// Floods from where players and teleporters put someone, since no other floor can matter.
fn seal(level: &mut Level, walls: &[wayless_world::Shape]) {
    let arrivals = level.triggers.iter().flat_map(|trigger| match &trigger.kind {
        wayless_world::TriggerKind::Teleport(arrivals) => &arrivals[..],
        _ => &[],
    });
    let spawns = level.places.iter().filter(|place| place.kind == PlaceKind::Spawn);
    let points = spawns.map(|spawn| spawn.origin).chain(arrivals.map(|arrival| arrival.position));
    match interior::find(walls, &points.collect::<Vec<_>>()) {
        Seal::Sealed(tree) => level.interior = Some(tree),
        Seal::Leaks(DVec3 { x, y, z }) => level.warnings.push(format!(
            "the map leaks from {x},{y},{z}, so the outsides of its walls are built too\n  \
             `wayless check` shows a leak that a player fits through"
        )),
        Seal::Unknown => {}
    }
}
