//! Files that other tools have compressed, beside their original. `files/README.md` says how.

use glam::DVec3;
use wayless_import::{Label, ReadOptions, from_bytes_with};
use wayless_world::{Level, Shape};

use crate::{meets, normal};

const ORIGINAL: &[u8] = include_bytes!("../files/hill.glb");
pub const DRACO: &[u8] = include_bytes!("../files/draco.glb");
pub const GLTFPACK_KHR: &[u8] = include_bytes!("../files/gltfpack-khr.glb");
const ALL: [(&str, &[u8]); 5] = [
    ("draco.glb", DRACO),
    ("draco-sequential.glb", include_bytes!("../files/draco-sequential.glb")),
    ("meshopt.glb", include_bytes!("../files/meshopt.glb")),
    ("gltfpack.glb", include_bytes!("../files/gltfpack.glb")),
    ("gltfpack-khr.glb", GLTFPACK_KHR),
];
/// The tools keep 14 bits of a scene that is 16 m across.
const ROUNDING: f64 = 0.005;

fn read(name: &str, bytes: &[u8]) -> Level {
    let mut options = ReadOptions::default();
    options.labels.push(Label::new("material:Grass", "grass", 2.0));
    from_bytes_with(name, bytes, &options).unwrap()
}

fn triangles(level: &Level) -> Vec<[DVec3; 3]> {
    let corners = |shape: &Shape| if let Shape::Triangle(it) = shape { Some(*it) } else { None };
    level.solids.iter().filter_map(|solid| corners(&solid.shape)).collect()
}

/// Whether they have the same corners, in the same winding.
fn is_same(one: [DVec3; 3], other: [DVec3; 3]) -> bool {
    (0..3).any(|turn| (0..3).all(|at| one[at].distance(other[(at + turn) % 3]) < ROUNDING))
}

#[test]
fn a_compressed_scene_has_the_triangles_of_its_original() {
    let original = triangles(&read("hill.glb", ORIGINAL));
    assert_eq!(original.len(), 128 + 2 * 12);
    for (name, bytes) in ALL {
        let found = triangles(&read(name, bytes));
        assert_eq!(found.len(), original.len(), "{name}");
        for &triangle in &original {
            assert!(found.iter().any(|&it| is_same(it, triangle)), "{name} lacks {triangle:?}");
        }
    }
}

#[test]
fn it_keeps_its_proxy_and_its_materials() {
    for (name, bytes) in ALL {
        let level = read(name, bytes);
        let proxy = level.solids.iter().find(|it| matches!(it.shape, Shape::Brush(_))).unwrap();
        let corner = DVec3::new(4.5, 2.0, 10.5);
        assert!(meets(&proxy.shape, corner - ROUNDING, 0.0), "{name}");
        assert!(!meets(&proxy.shape, corner + ROUNDING, 0.0), "{name}");
        assert_eq!(level.annotations.areas[0].shapes.len(), 128, "{name}");
    }
}

#[test]
fn a_mirrored_crate_still_faces_out() {
    let middle = DVec3::new(8.0, 0.5, 3.5);
    let sides = &triangles(&read("hill.glb", ORIGINAL))[128 + 12..];
    assert!(sides.iter().all(|&side| normal(side).dot(side[0] - middle) > 0.0));
}
