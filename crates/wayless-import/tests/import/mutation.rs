//! Every parser, given a sound file with a few bytes changed. `scripts/fuzz` starts from the same.

use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use wayless_import::{ImportError, from_bytes, maps_in, read};
use wayless_scenes::for_all;
use wayless_world::Level;

use crate::compiler::{SLAB, quake, quake3};
use crate::editor::{PATCH, PRIMITIVES, SHADER, VALVE, brush, entity, room};
use crate::quake3::arch;
use crate::{archives, brushes, compressed, gltf, obj, proxies, source, stl, write};

const ROUNDS: u32 = 2000;
const ENTITIES: &str = "info_player_deathmatch, origin 1 2 3; item_health, target gate;
    func_door *, targetname gate, angle 90, lip 4; func_button *, target gate; func_plat *;
    func_train *, target a; path_corner, targetname a, target a; func_pendulum *, distance 20;
    trigger_push *, target a; trigger_teleport *, target a; func_water *, skin -3";

pub fn bsp_samples() -> [(&'static str, Vec<u8>); 6] {
    let brushes = [(1, SLAB), (0x2000_0020, SLAB)];
    [
        ("quake3.bsp", quake3(&brushes, &[(1, arch(200))])),
        ("quake.bsp", quake(29)),
        ("wide.bsp", quake(29).widened(b"BSP2")),
        ("half-life.bsp", quake(30).lit(&[(0.0, &[|column| column])])),
        ("quake2.bsp", brushes::quake2(&brushes)),
        ("source.bsp", source::with_props().displaced(0)),
    ]
    .map(|(name, bsp)| (name, bsp.entities(ENTITIES).bytes()))
}

fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let parts = [&brush(SLAB, VALVE, "a"), &brush(SLAB, PRIMITIVES, "common/origin"), PATCH];
    let door = entity("func_door", &parts.concat());
    let mut packed = brushes::source(21, &[]);
    packed.lumps[0] = source::PACKED_ENTITIES.into();
    let files: [(&str, &[u8]); 2] = [("maps/a.bsp", &[29, 0, 0, 0]), ("a.txt", b"notes")];
    let others = [
        ("packed.bsp", packed.bytes()),
        ("yard.map", (room(6) + &door).into()),
        ("yard.obj", format!("o yard\ng a b\nusemtl c\n{}", obj::ELL).into()),
        ("yard.glb", gltf::glb(&gltf::rich_scene())),
        ("proxies.glb", proxies::sample()),
        ("draco.glb", compressed::DRACO.into()),
        ("meshopt.glb", compressed::GLTFPACK_KHR.into()),
        ("text.stl", stl::TEXT.into()),
        ("binary.stl", stl::binary()),
        ("yard.pak", archives::pak(&[("a.bsp", &quake(29).bytes()), files[1]])),
        ("yard.pk3", archives::zip(&[("a.bsp", &quake(29).bytes()), files[0]])),
        ("props/models/crate.phy", brushes::phy(SLAB)),
        ("shaders/scripts/my.shader", SHADER.into()),
    ];
    bsp_samples().into_iter().chain(others).collect()
}

/// The maps that draw on the last two samples.
fn write_maps(folder: &Path) {
    write(folder, "props/maps/a.bsp", source::with_props().bytes());
    let brushes = brush(SLAB, PRIMITIVES, "my/goo").repeat(2).replacen("goo", "wall", 6);
    write(folder, "shaders/maps/a.map", entity("worldspawn", &brushes));
}

/// Reads a sample from memory if it can be, and else from `folder`.
fn import(folder: &Path, name: &str, bytes: &[u8]) -> Result<Level, ImportError> {
    let path = folder.join(name);
    let maps = match path.extension().unwrap().to_str().unwrap() {
        "pak" | "pk3" => path.clone(),
        "phy" | "shader" => path.with_file_name("../maps"),
        _ => return from_bytes(name, bytes),
    };
    write(folder, name, bytes);
    read(maps_in(maps).into_iter().next().unwrap_or(Ok(path))?)
}

#[test]
fn every_sample_is_a_level() {
    let scratch = tempfile::tempdir().unwrap();
    let folder =
        std::env::var_os("WAYLESS_SAMPLES").map_or(scratch.path().into(), std::path::PathBuf::from);
    write_maps(&folder);
    for (name, bytes) in samples() {
        write(&folder, name, &bytes);
        assert!(import(&folder, name, &bytes).unwrap().game.is_some(), "{name}");
    }
}

#[test]
fn a_mutated_file_gives_an_error_or_a_level_with_no_nan() {
    let folder = tempfile::tempdir().unwrap();
    write_maps(folder.path());
    for (name, sample) in samples() {
        let (mut noticed, sound) = (0, import(folder.path(), name, &sample).unwrap());
        let length = prop_oneof![7 => Just(sample.len()), 1 => 0..sample.len()];
        for_all(ROUNDS, (vec(patches(&sample), 1..5), length), |(patches, length)| {
            let mut bytes = sample.clone();
            patches.iter().for_each(|(at, new)| bytes[*at..][..new.len()].copy_from_slice(new));
            let level = import(folder.path(), name, &bytes[..length]);
            level.iter().for_each(|level| assert!(*level == level.clone(), "NaN in {level:?}"));
            noticed += u32::from(!level.is_ok_and(|level| level.solids == sound.solids));
        });
        assert!((1..ROUNDS).contains(&noticed), "{name}: {noticed} changes were noticed");
    }
}

/// A place in `sample`, and the bytes to write there.
fn patches(sample: &[u8]) -> impl Strategy<Value = (usize, Vec<u8>)> {
    const WORDS: &[i32] = &[0, 1, -1, i32::MAX, i32::MIN, 0x4b00_0000];
    let place = || 0..sample.len() - 4;
    prop_oneof![
        (place(), vec(any::<u8>(), 1)),
        (place(), 0..8).prop_map(|(at, bit)| (at, vec![sample[at] ^ (1_u8 << bit)])),
        (place(), (0..sample.len()).prop_map(|from| vec![sample[from]])),
        (place(), select(WORDS).prop_map(|word| word.to_le_bytes().to_vec())),
    ]
}
