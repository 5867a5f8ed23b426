//! Halo 2's pathfinding block, as the modding tools lay it out.
//!
//! The game itself has never loaded one of these, and the meaning of some fields is unknown: see
//! `docs/export.md`.
//!
//! ```no_run
//! let block = wayless_export::halo2::Block::from_bytes(&std::fs::read("yard.halo2")?)?;
//! block.validate()?;
//! println!("{:?}", block.sector_at(12, [1.5, -0.25]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod binary;
mod block;
mod floor;
mod hints;
mod mesh;
mod objects;
mod refs;
mod validate;

use glam::DVec3;
use wayless_nav::{Nav, Object, Pose, World};

pub use block::{Block, Hint, Link, Node, ObjectBsp, ObjectNode, ObjectRef, Sector};
pub use validate::BlockError;

use crate::format::HALO2_SUFFIX;
use crate::{Export, ExportError};

/// A world unit is ten feet.
const METRES: f64 = 3.048;
/// It is also 100 of the units that Halo's own tools model in, which are about Quake's.
const MODELLING_UNITS: f64 = 100.0;

/// What goes into the block besides the level.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The length of a world unit in the map's units. By default it is 3.048 if the agent is less
    /// than 10 units tall, and else 100.
    pub world_unit: Option<f64>,
    /// Instanced geometry and scenery. Each is cut out of the level's floor.
    pub instances: Vec<(Object, Pose)>,
    /// Machines that move. The level's own movers are added by themselves.
    pub mobiles: Vec<(Object, Pose)>,
}

/// From a map's coordinates to Halo's: z up, in world units.
#[derive(Clone, Copy)]
struct Units<'a> {
    nav: &'a Nav,
    world_unit: f64,
}

impl Units<'_> {
    fn of(&self, point: DVec3) -> DVec3 {
        self.nav.data().header.frame.turn_to_local(point) / self.world_unit
    }

    /// The run-time tolerance.
    fn tolerance(&self) -> f64 {
        self.nav.tolerance() / self.world_unit
    }
}

pub(crate) fn export(nav: &Nav, options: &Options) -> Result<Export, ExportError> {
    let usual = if nav.profile().standing.height < 10.0 { METRES } else { MODELLING_UNITS };
    let units = Units { nav, world_unit: options.world_unit.unwrap_or(usual) };
    if !(1e-6..1e9).contains(&units.world_unit) {
        return Err(ExportError::WorldUnit);
    }
    options.mobiles.iter().try_for_each(|(_, pose)| objects::check(nav, pose))?;
    let mut world = (!options.instances.is_empty()).then(|| World::new(nav.clone()));
    for (object, pose) in &options.instances {
        let added = world.as_mut().map(|world| world.add_scenery(object, *pose)).transpose();
        added.map_err(|error| ExportError::Object(error.to_string()))?;
    }
    let level = world.as_ref().map_or(nav, World::nav);
    let mut mesh = mesh::Mesh::default();
    let sectors = floor::add(level, units, &mut mesh);
    let objects = objects::add(units, options, &mut mesh);
    let hints = hints::hints(level, units, &sectors, &mut mesh);
    let mut block = mesh.into_block()?;
    refs::add(level, units, &sectors, &mut block)?;
    objects::record(&objects, &mut block);
    hints::record(hints, &mut block)?;
    let counts = [
        ("sectors", block.sectors.len()),
        ("links", block.links.len()),
        ("refs", block.refs.len()),
        ("objects", block.object_refs.len()),
        ("hints", block.hints.len()),
    ];
    Ok(Export::new(block.to_bytes(), &counts).with(HALO2_SUFFIX, block.to_json()))
}
