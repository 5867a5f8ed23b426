use wayless_import::{Cause, from_bytes, read};

use crate::compiler::{Bsp, SLAB, ints, quake, quake3};
use crate::obj::ELL;
use crate::quake3::arch;

const ROUNDS: usize = 3000;
const ENTITIES: &str = "info_player_deathmatch, origin 1 2 3; item_health, target gate;
    func_door *, targetname gate, angle 90, lip 4; func_button *, target gate; func_plat *;
    func_train *, target a; path_corner, targetname a, target a; func_pendulum *, distance 20;
    trigger_push *, target a; trigger_teleport *, target a; func_water *, skin -3";

fn samples() -> [(&'static str, Vec<u8>); 4] {
    let arena = quake3(&[(1, SLAB), (0x20, SLAB)], &[(1, arch(200))]);
    let [arena, quake, half_life] =
        [arena, quake(29), quake(30)].map(|bsp| bsp.entities(ENTITIES).bytes());
    [("a.bsp", arena), ("a.bsp", quake), ("a.bsp", half_life), ("a.obj", ELL.into())]
}

fn cause(bsp: Bsp) -> Cause {
    from_bytes("a.bsp", &bsp.bytes()).unwrap_err().cause
}

#[test]
fn a_message_names_the_file_the_cause_and_the_cure() {
    let error = from_bytes("yard.bsp", &quake(29).bytes()[..200]).unwrap_err();
    let expected = "yard.bsp: the planes lump ends at byte 964, but the file has 200 bytes\n  \
                    the file is cut short; download it again";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn a_path_may_be_a_map_a_folder_an_empty_file_or_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("yard.obj");
    assert!(matches!(read(folder.path()).unwrap_err().cause, Cause::Folder));
    assert!(matches!(read(&path).unwrap_err().cause, Cause::Missing));
    std::fs::write(&path, "").unwrap();
    assert!(matches!(read(&path).unwrap_err().cause, Cause::Empty));
    std::fs::write(&path, ELL).unwrap();
    assert_eq!(read(&path).unwrap().name, "yard");
}

#[test]
fn other_formats_are_named() {
    for (name, bytes, said) in [
        ("a.bsp", &b"BSP2"[..], "BSP2"),
        ("a.bsp", b"IBSP\x26\0\0\0", "Quake 2"),
        ("a.bsp", b"VBSP\x14\0\0\0", "Source"),
        ("a.pk3", b"PK\x03\x04", "unpack"),
        ("a.bsp", b"version https://git-lfs", "git lfs pull"),
        ("a.map", b"{", "compile"),
        ("a.bsp", b"<html>", "not a map"),
        ("a.obj", b"<html>", "no faces"),
    ] {
        let message = from_bytes(name, bytes).unwrap_err().to_string();
        assert!(message.contains(said), "{message}");
    }
}

#[test]
fn damage_is_named() {
    let nan = f32::NAN.to_le_bytes();
    assert!(matches!(cause(quake3(&[], &[]).patched(3, 36 + 4, &ints([0]))), Cause::Cycle { .. }));
    assert!(matches!(cause(quake(29).patched(9, 4, &[5, 0])), Cause::Cycle { .. }));
    assert!(matches!(
        cause(quake3(&[], &[]).patched(3, 0, &ints([99]))),
        Cause::BadIndex { index: 99, .. }
    ));
    assert!(matches!(cause(quake(29).patched(14, 36, &ints([99]))), Cause::BadIndex { .. }));
    assert!(matches!(cause(quake(30).patched(1, 12, &nan)), Cause::BadNumber { .. }));
    assert!(matches!(
        cause(quake3(&[], &[(1, arch(9))]).patched(13, 96, &ints([4]))),
        Cause::Malformed(_)
    ));
}

#[test]
fn shared_nodes_cannot_multiply_without_limit() {
    let mut bsp = quake3(&[], &[]);
    let doubling = |node: i32| ints([0, node + 1, node + 1, 0, 0, 0, 0, 0, 0]);
    bsp.lumps[3] = (0..60).flat_map(doubling).chain(ints([0, -1, -1, 0, 0, 0, 0, 0, 0])).collect();
    assert!(matches!(cause(bsp), Cause::TooLarge { .. }));
}

#[test]
fn a_bsp_file_cut_anywhere_is_refused() {
    for (name, bytes) in &samples()[..3] {
        for length in 4..bytes.len() {
            let error = from_bytes(name, &bytes[..length]).unwrap_err();
            assert!(matches!(error.cause, Cause::Truncated { .. }), "{error}");
        }
    }
}

#[test]
fn a_mutated_file_gives_an_error_or_a_level_with_no_nan() {
    let mut random = fastrand::Rng::with_seed(46);
    for (name, sample) in samples() {
        let mut refused = 0;
        for _ in 0..ROUNDS {
            match from_bytes(name, &mutated(&sample, &mut random)) {
                Ok(level) => assert!(level == level.clone(), "NaN in {level:?}"),
                Err(_) => refused += 1,
            }
        }
        assert!((1..ROUNDS).contains(&refused), "{name}: {refused} refused");
    }
}

fn mutated(sample: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    const WORDS: [i32; 6] = [0, 1, -1, i32::MAX, i32::MIN, 0x4b00_0000];
    let mut bytes = sample.to_vec();
    for _ in 0..random.usize(1..5) {
        let at = random.usize(..bytes.len() - 4);
        match random.u8(..4) {
            0 => bytes[at] = random.u8(..),
            1 => bytes[at] ^= 1 << random.u8(..8),
            2 => bytes[at] = sample[random.usize(..sample.len())],
            _ => bytes[at..at + 4].copy_from_slice(&WORDS[random.usize(..6)].to_le_bytes()),
        }
    }
    if random.u8(..8) == 0 {
        bytes.truncate(random.usize(..bytes.len()));
    }
    bytes
}
