//! The `.nav` of Counter-Strike's official bot, version 5: a mesh of rectangles along the axes.
//!
//! ```text
//! plots on a grid ▶ cells ▶ rectangles ▶ connections, leaps and hiding spots ▶ file
//! ```
//!
//! The file holds no ladders. The game finds those in the map, and joins them to the nearest areas.

mod cells;
mod crossing;
mod hiding;
mod leaps;
mod perches;
mod rectangles;
mod trimming;

use glam::{IVec2, Vec3};
use wayless_nav::Nav;

use crate::bytes::Bytes;
use crate::{Export, ExportError};
use rectangles::Rectangle;

const MAGIC: u32 = 0xFEED_FACE;
const CROUCH: u8 = 1;
/// Elsewhere the bot jumps whenever the ground ahead falls away.
const NO_JUMP: u8 = 8;
/// North, east, south and west, as the game has them.
const DIRECTIONS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];

pub(crate) fn export(nav: &Nav) -> Result<Export, ExportError> {
    let cells = cells::Cells::new(nav.data());
    let (mut areas, area_of) = rectangles::rectangles(&cells);
    crossing::drop_awkward_walks(nav.data(), &mut areas);
    let leaps = leaps::connect(nav.data(), &cells, &area_of, &mut areas);
    hiding::place(nav, &cells, &area_of, &mut areas);
    perches::drop_needless(&cells, &area_of, &mut areas);
    if areas.is_empty() {
        return Err(ExportError::NoFloor);
    }
    let counts = [
        ("areas", areas.len()),
        ("connections", areas.iter().flat_map(|it| &it.connections).map(Vec::len).sum()),
        ("drops and jumps", leaps),
        ("hiding spots", areas.iter().map(|it| it.hiding_spots.len()).sum()),
    ];
    Ok(Export::new(write(nav, &areas), &counts))
}

fn write(nav: &Nav, areas: &[Rectangle]) -> Vec<u8> {
    let header = &nav.data().header;
    let feet = |origin: Vec3| {
        header.frame.to_map(origin.into()).as_vec3()
            - Vec3::Z * header.profile.standing.origin_height as f32
    };
    let (mut file, mut spots) = (Bytes::default(), 0_u32);
    // No places have names.
    file.put([MAGIC, 5, header.map_bytes as u32]).put(0_u16).put(areas.len() as u32);
    for (id, area) in (1_u32..).zip(areas) {
        let [north_west, north_east, south_west, south_east] = area.corners.map(feet);
        file.put(id).put((CROUCH * u8::from(area.is_low)) | (NO_JUMP * u8::from(area.bars_jumps)));
        file.put([north_west, south_east]).put([north_east.z, south_west.z]);
        for others in &area.connections {
            file.put(others.len() as u32).put_all(others.iter().map(|&other| other as u32 + 1));
        }
        file.put(area.hiding_spots.len() as u8);
        for &(position, flags) in &area.hiding_spots {
            spots += 1;
            file.put(spots).put(feet(position)).put(flags);
        }
        // No approaches, no encounters, and no place.
        file.put(0_u8).put(0_u32).put(0_u16);
    }
    file.0
}
