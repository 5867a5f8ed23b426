use wayless_import::limits::{MAX_ANNOTATION_BYTES, MAX_CONVERTED_BYTES, MAX_LINES};
use wayless_import::{Cause, from_bytes, read};

use crate::compiler::{Bsp, ints, quake, quake3};
use crate::mutation::bsp_samples;
use crate::obj::ELL;
use crate::quake3::arch;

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
        ("a.bsp", &b"RBSP"[..], "Raven"),
        ("a.bsp", b"IBSP\x3b\0\0\0", "version 59"),
        ("a.bsp", b"VBSP\x19\0\0\0", "Source map of version 25"),
        ("a.pk3", b"PK\x03\x04", "unpack"),
        ("a.bsp", b"version https://git-lfs", "git lfs pull"),
        ("a.vmf", b"{", "compile"),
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
    let found = cause(quake3(&[], &[]).patched(3, 0, &ints([99])));
    assert!(matches!(found, Cause::BadIndex { index: 99, .. }));
    assert!(matches!(cause(quake(29).patched(14, 36, &ints([99]))), Cause::BadIndex { .. }));
    assert!(matches!(cause(quake(30).patched(1, 12, &nan)), Cause::BadNumber { .. }));
    let found = cause(quake3(&[], &[(1, arch(9))]).patched(13, 96, &ints([4])));
    assert!(matches!(found, Cause::Malformed(_)));
}

#[test]
fn shared_nodes_cannot_multiply_without_limit() {
    let mut bsp = quake3(&[], &[]);
    let doubling = |node: i32| ints([0, node + 1, node + 1, 0, 0, 0, 0, 0, 0]);
    bsp.lumps[3] = (0..60).flat_map(doubling).chain(ints([0, -1, -1, 0, 0, 0, 0, 0, 0])).collect();
    assert!(matches!(cause(bsp), Cause::TooLarge { .. }));
}

#[test]
fn text_that_would_take_too_much_memory_or_time_is_refused_unread() {
    let too_large = |error: wayless_import::ImportError| match error.cause {
        Cause::TooLarge { limit, .. } => limit,
        cause => panic!("{cause}"),
    };
    for (byte, limit) in [(0xff, MAX_CONVERTED_BYTES), (b'\n', MAX_LINES)] {
        let bytes = vec![byte; limit + 1];
        for name in ["a.obj", "a.stl", "a.map"] {
            assert_eq!(too_large(from_bytes(name, &bytes).unwrap_err()), limit);
        }
    }
    let folder = tempfile::tempdir().unwrap();
    crate::write(&folder, "a.obj", crate::obj::ELL);
    crate::write(&folder, "a.nav.toml", vec![b' '; MAX_ANNOTATION_BYTES + 1]);
    assert_eq!(too_large(read(folder.path().join("a.obj")).unwrap_err()), MAX_ANNOTATION_BYTES);
}

#[test]
fn a_bsp_file_cut_anywhere_is_refused() {
    for (name, bytes) in bsp_samples() {
        for length in 4..bytes.len() {
            let error = from_bytes(name, &bytes[..length]).unwrap_err();
            assert!(matches!(error.cause, Cause::Truncated { .. }), "{error}");
        }
    }
}
