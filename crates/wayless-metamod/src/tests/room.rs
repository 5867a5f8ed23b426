//! A Half-Life map of one empty room.

use glam::Vec3;

/// From the middle of its floor to a top corner.
pub(super) const ROOM: Vec3 = Vec3::new(1024.0, 512.0, 256.0);
/// Half the size of each of the engine's hulls.
const HULLS: [[f32; 3]; 4] = [[0.0; 3], [16.0, 16.0, 36.0], [32.0; 3], [16.0, 16.0, 18.0]];

/// Each entity is a class and an origin.
pub(super) fn map(entities: &[(&str, &str)]) -> Vec<u8> {
    let mut lumps = vec![Vec::<u8>::new(); 15];
    let entity = |(class, origin): &(&str, &str)| {
        format!("{{\n\"classname\" \"{class}\"\n\"origin\" \"{origin}\"\n}}\n")
    };
    lumps[0] =
        [("worldspawn", "0 0 0")].iter().chain(entities).map(entity).collect::<String>().into();
    let corners = [(-ROOM).with_z(0.0), ROOM];
    for nth in 0..24_i16 {
        let (hull, axis, is_top) = (nth as usize / 6, nth as usize % 3, nth % 6 >= 3);
        let distance = if is_top {
            corners[1][axis] - HULLS[hull][axis]
        } else {
            corners[0][axis] + HULLS[hull][axis]
        };
        lumps[1]
            .extend(Vec3::AXES[axis].extend(distance).to_array().map(f32::to_le_bytes).concat());
        lumps[1].extend((axis as i32).to_le_bytes());
        // Hull 0 has nodes, whose children are leaves. The others' children are contents.
        let (lump, first, [solid, empty]) =
            if hull == 0 { (5, 0, [-1, -2]) } else { (9, 6, [-2, -1]) };
        let inner = if nth % 6 == 5 { empty } else { nth + 1 - first };
        lumps[lump].extend(i32::from(nth).to_le_bytes());
        lumps[lump].extend(
            if is_top { [solid, inner] } else { [inner, solid] }.map(i16::to_le_bytes).concat(),
        );
        lumps[lump].extend(vec![0; if hull == 0 { 16 } else { 0 }]);
    }
    for contents in [-2, -1] {
        lumps[10].extend([contents, -1, 0, 0, 0, 0, 0].map(i32::to_le_bytes).concat());
    }
    lumps[14].extend(
        [corners[0], corners[1], Vec3::ZERO]
            .iter()
            .flat_map(|it| it.to_array())
            .flat_map(f32::to_le_bytes),
    );
    lumps[14].extend([0, 0, 6, 12, 1, 0, 0].map(i32::to_le_bytes).concat());
    let (mut bytes, mut offset) = (30_i32.to_le_bytes().to_vec(), 124);
    for lump in &lumps {
        bytes.extend([offset, lump.len() as i32].map(i32::to_le_bytes).concat());
        offset += lump.len() as i32;
    }
    [bytes, lumps.concat()].concat()
}
