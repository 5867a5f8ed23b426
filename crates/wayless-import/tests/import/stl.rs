use wayless_import::{Cause, from_bytes};

use crate::compiler::{floats, ints};
use crate::{at, triangles};

pub const TEXT: &str = "solid yard\n facet normal 0 0 1\n  outer loop\n   vertex 0 0 0\n   \
    vertex 2.0e+0 0 0\n   vertex 0 3 0\n  endloop\n endfacet\nendsolid yard\n";

/// With a title that starts as the text form does.
pub fn binary() -> Vec<u8> {
    let corners = floats(&[0., 0., 1., 0., 0., 0., 2., 0., 0., 0., 3., 0.]);
    [format!("{:80}", "solid yard\n").into(), ints([1]), corners, vec![0; 2]].concat()
}

#[test]
fn text_and_binary_give_the_same_triangles() {
    let wide: Vec<u8> =
        format!("\u{feff}{TEXT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [TEXT.into(), TEXT.to_uppercase().replace('\n', "\r\n").into(), wide, binary()] {
        assert_eq!(triangles("a.STL", &bytes), [(0, [at(0, 0, 0), at(2, 0, 0), at(0, 3, 0)])]);
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let cause = |bytes: &[u8]| from_bytes("a.stl", bytes).unwrap_err().cause;
    assert!(matches!(cause(&binary()[..130]), Cause::Truncated { .. }));
    let found = cause(TEXT.split("endloop").next().unwrap().as_bytes());
    assert!(matches!(found, Cause::Syntax { line: 7, .. }));
}

#[test]
fn a_facet_of_two_corners_is_skipped() {
    let text = TEXT.replace("vertex 0 3 0", "") + TEXT;
    assert_eq!(triangles("a.stl", text.as_bytes()), [(1, [at(0, 0, 0), at(2, 0, 0), at(0, 3, 0)])]);
}
