//! Static props: models that the map only names, and whose shapes lie in other files.

use std::borrow::Cow;
use std::collections::btree_map::{BTreeMap, Entry};
use std::io::Cursor;

use glam::DVec3;
use wayless_world::{Level, Shape, Solid};
use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromBytes, Immutable, Unaligned};

use super::file::{self, File};
use super::phy::{self, record};
use crate::Cause;
use crate::bytes::budget::Budget;
use crate::bytes::lump::{Extent, Lump, Vector};
use crate::disk::archive::Archive;
use crate::disk::files::Neighbours;
use crate::entity::{self, Angles};
use crate::shapes::convex;

const AS_BOX: u8 = 2;
const AS_MODEL: u8 = 6;
/// Where an `.mdl` file has the corners of its box.
const MODEL_BOX: i64 = 104;

/// An entry in the directory of the lump that belongs to the game.
#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
struct GameLump {
    name: [u8; 4],
    flags: U16,
    _version: U16,
    extent: Extent,
}

/// What every version's record starts with.
#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
struct Prop {
    origin: Vector,
    angles: Vector,
    model: U16,
    _leaves: [U16; 2],
    solidity: u8,
}

/// A shape as the corners of its convex pieces, or `None` if its file is not at hand.
type Pieces = Option<Vec<Vec<DVec3>>>;

/// Adds the solid props, numbered from `surface`, and a warning that counts those with no shape.
pub(super) fn add(
    file: &File,
    neighbours: &Neighbours,
    surface: u32,
    budget: &Budget,
    level: &mut Level,
) -> Result<(), Cause> {
    let Some(bytes) = props_lump(file, budget)? else { return Ok(()) };
    let (names, rest) = counted::<[u8; 128]>(&bytes, "props' models")?;
    let (_, rest) = counted::<U16>(rest, "props' leaves")?;
    let (count, records) = (record::<U32>(rest, 0)?.get() as usize, &rest[4..]);
    let Some(stride) = records.len().checked_div(count) else { return Ok(()) };
    budget.spend_records(count)?;
    let props = Lump::new(records, "props")?.strided::<Prop>(stride)?;
    let packed = Archive::zip(Cursor::new(file.lump::<u8>(40, "packed files")?.records)).ok();
    let mut library = Library { packed, neighbours, budget };
    let (mut known, mut missing) = (BTreeMap::new(), 0);
    for number in 0..count as u32 {
        let prop = props.get(number)?;
        let key = (prop.model.get(), prop.solidity);
        if let Entry::Vacant(entry) = known.entry(key) {
            entry.insert(library.pieces(names.get(key.0)?, prop.solidity)?);
        }
        missing += usize::from(known[&key].is_none());
        for piece in known[&key].iter().flatten() {
            let shape = placed(piece, &prop, budget)?;
            level.solids.extend(shape.map(|shape| Solid::new(shape, surface + number)));
        }
    }
    level.warnings.extend((missing > 0).then(|| {
        format!(
            "{missing} solid static props are left out, since their models are not at hand\n  \
             unpack the game's `models` folder beside the map's own folder"
        )
    }));
    Ok(())
}

fn props_lump<'a>(file: &File<'a>, budget: &Budget) -> Result<Option<Cow<'a, [u8]>>, Cause> {
    const COMPRESSED: u16 = 1;
    let directory = file.lump::<u8>(35, "game lump")?.records;
    if directory.is_empty() {
        return Ok(None);
    }
    let (entries, _) = counted::<GameLump>(directory, "game lump")?;
    let Some(entry) = entries.records.iter().find(|entry| entry.name == *b"prps") else {
        return Ok(None);
    };
    if entry.flags.get() & COMPRESSED == 0 {
        return Ok(Some(entry.extent.lump(file.bytes, "props lump")?.records.into()));
    }
    // Its length is that once unpacked.
    let stored = file.bytes.get(entry.extent.offset.get() as usize..).unwrap_or_default();
    Ok(Some(file::unpack(stored, "props lump", budget)?.into()))
}

/// A count, that many records, and what follows them.
fn counted<'a, T>(bytes: &'a [u8], name: &'static str) -> Result<(Lump<'a, T>, &'a [u8]), Cause>
where
    T: FromBytes + Immutable + Unaligned,
{
    let count = record::<U32>(bytes, 0)?.get() as usize;
    let (records, rest) = bytes[4..]
        .split_at_checked(count.saturating_mul(size_of::<T>()))
        .ok_or_else(|| Cause::Malformed(format!("there is no room for {count} of the {name}")))?;
    Ok((Lump::new(records, name)?, rest))
}

fn placed(piece: &[DVec3], prop: &Prop, budget: &Budget) -> Result<Option<Shape>, Cause> {
    let DVec3 { x: pitch, y: yaw, z: roll } = prop.angles.get("a prop's angles")?;
    let (rotation, origin) = (Angles { pitch, yaw, roll }.rotation(), prop.origin.get("a prop")?);
    let corners: Vec<DVec3> = piece.iter().map(|&corner| rotation * corner + origin).collect();
    budget.spend_records(1)?;
    if prop.solidity == AS_BOX {
        let [min, max] = entity::union(corners.iter().map(|&corner| [corner; 2]));
        return Ok(Some(Shape::cuboid(min, max)));
    }
    Ok(convex::around(&corners, budget)?.map(|brush| Shape::Brush(brush.planes)))
}

/// Where models are looked for: in the map itself, and then in the game's folder.
struct Library<'a> {
    packed: Option<Archive<Cursor<&'a [u8]>>>,
    neighbours: &'a Neighbours<'a>,
    budget: &'a Budget,
}

impl Library<'_> {
    fn pieces(&mut self, name: &[u8; 128], solidity: u8) -> Result<Pieces, Cause> {
        let name = String::from_utf8_lossy(name.split(|&byte| byte == 0).next().unwrap_or(name));
        let name = name.to_lowercase().replace('\\', "/");
        let phy_name = format!("{}.phy", name.strip_suffix(".mdl").unwrap_or(&name));
        let within = |file: &str, cause| Cause::Malformed(format!("{file}: {cause}"));
        match solidity {
            AS_MODEL => match self.read(&phy_name)? {
                Some(bytes) => {
                    phy::pieces(&bytes, self.budget).map(Some).map_err(|why| within(&phy_name, why))
                }
                // A model that has no collision shape blocks nothing.
                None => Ok(self.read(&name)?.map(|_| Vec::new())),
            },
            AS_BOX => {
                let corners = self.read(&name)?.map(|bytes| box_corners(&bytes)).transpose();
                Ok(corners.map_err(|why| within(&name, why))?.map(|corners| vec![corners]))
            }
            _ => Ok(Some(Vec::new())),
        }
    }

    fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>, Cause> {
        self.budget.spend_records(64)?;
        let packed = self.packed.as_mut().map(|packed| packed.read(name)).transpose()?.flatten();
        let bytes = match packed {
            None => self.neighbours.read(&format!("../{name}"))?,
            found => found,
        };
        self.budget.spend_unpacked(bytes.as_ref().map_or(0, Vec::len))?;
        Ok(bytes)
    }
}

fn box_corners(model: &[u8]) -> Result<Vec<DVec3>, Cause> {
    let [min, max] = record::<[Vector; 2]>(model, MODEL_BOX)?.map(|at| at.get("a model's box"));
    Ok(entity::corners([min?, max?]).collect())
}
