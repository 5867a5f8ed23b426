use glam::DVec3;
use wayless_import::{Cause, from_bytes};

pub const ELL: &str =
    "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6\nf 1 2 3\n";

fn triangles(bytes: &[u8]) -> Vec<(u32, [DVec3; 3])> {
    crate::triangles("MESH.OBJ", bytes)
}

#[test]
fn a_concave_face_keeps_its_area_its_winding_and_its_number() {
    let triangles = triangles(ELL.as_bytes());
    let (last, face) = triangles.split_last().unwrap();
    let areas = || face.iter().map(|&(_, [a, b, c])| (b - a).cross(c - a).z / 2.0);
    assert!(areas().all(|area| area > 0.0) && face.iter().all(|&(surface, _)| surface == 0));
    assert_eq!((areas().sum::<f64>(), last.0), (3.0, 1));
}

#[test]
fn a_mesh_far_from_the_origin_keeps_its_precision() {
    let [(_, corners)] = triangles(b"v 5000000.001 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3")[..] else {
        panic!("one face")
    };
    assert_eq!(corners[0].x, 5_000_000.001);
}

#[test]
fn every_way_to_write_a_mesh_gives_the_same_triangles() {
    let variants: [Vec<u8>; 8] = [
        ELL.replace('\n', "\r\n").into(),
        ELL.replace('\n', "\r").into(),
        format!("\u{feff}{ELL}").into(),
        format!("\u{feff}{ELL}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [b"# caf\xe9 in C:\\\no yard\nvt 0 0\n", ELL.as_bytes()].concat(),
        ELL.replace("3 4 5", "3 \\\r\n\t4 5").into(),
        ELL.replace("f 1 2 3", "f -6/1 -5//2 3/1/1").into(),
        ELL.replace("0\n", "0 0.5 0.5 0.5 # coloured\n").into(),
    ];
    for variant in variants {
        assert_eq!(triangles(&variant), triangles(ELL.as_bytes()), "{}", variant.escape_ascii());
    }
}

#[test]
fn an_error_gives_its_line() {
    for bad in ["v 1 2", "v 1,5 0 0", "f 0 1 2", "f 1 2 7", "f -7 1 2"] {
        let error = from_bytes("a.obj", format!("{ELL}\r\n{bad}\n").as_bytes()).unwrap_err();
        assert!(matches!(error.cause, Cause::Syntax { line: 10, .. }), "{bad}: {error}");
    }
}

#[test]
fn a_wild_vertex_does_harm_only_in_a_face() {
    for wild in ["nan", "-nan(ind)", "inf", "1e30"] {
        let text = format!("{ELL}v {wild} 0 0\n");
        assert_eq!(triangles(text.as_bytes()), triangles(ELL.as_bytes()));
        let error = from_bytes("a.obj", format!("{text}f 1 2 7").as_bytes()).unwrap_err();
        assert!(matches!(error.cause, Cause::Syntax { line: 10, .. }), "{wild}: {error}");
    }
}

#[test]
fn a_face_of_two_corners_is_skipped_with_a_warning_and_keeps_its_number() {
    let level = from_bytes("a.obj", format!("{ELL}f 1 2\nf 1 2 3").as_bytes()).unwrap();
    assert_eq!((level.solids.len(), level.solids[5].surface), (6, 3));
    assert_eq!(level.warnings, ["faces of under three corners are skipped: 1"]);
}
