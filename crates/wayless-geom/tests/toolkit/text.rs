use proptest::prelude::*;
use proptest::sample::select;
use wayless_geom::bsp::Heuristic;
use wayless_geom::glam::{DQuat, DVec3};
use wayless_geom::mesh::{EdgeKind, Fault, Mesh};
use wayless_scenes::for_all;

use crate::solids::{point, points};

/// Four faces meet at each of its corners.
fn octahedron(place: impl Fn(DVec3) -> DVec3, decimals: usize, inwards: bool) -> String {
    let face = |bits: usize| {
        let mut corners = [0, 1, 2].map(|axis| DVec3::AXES[axis] * [1.0, -1.0][bits >> axis & 1]);
        if (bits.count_ones() % 2 == 1) != inwards {
            corners.reverse();
        }
        let words = corners.map(&place).map(|at| format!("{at:.decimals$}"));
        format!("blocking {}\n", words.join(" ").replace(['[', ']'], ""))
    };
    (0..8).map(face).collect()
}

#[test]
fn a_turned_solid_with_decimal_corners_is_well_behaved_and_makes_a_sound_tree() {
    let inputs =
        (point().prop_map(DQuat::from_scaled_axis), any::<bool>(), 3..9_usize, points(300));
    for_all(60, inputs, |(turn, is_room, decimals, points)| {
        let text = octahedron(|corner| turn * corner * 6.3, decimals, is_room);
        let mesh = Mesh::from_text(&text).unwrap();
        assert!(mesh.report().is_well_behaved());
        let kind = if is_room { EdgeKind::Obtuse } else { EdgeKind::Acute };
        assert!(mesh.half_edges().iter().all(|edge| edge.kind == kind));
        let tree = mesh.to_tree(Heuristic::default());
        for point in points {
            let depth = 6.3 - (turn.inverse() * point).abs().element_sum();
            assert!(depth.abs() < 0.01 || tree.is_solid(point) == ((depth > 0.0) != is_room));
        }
    });
}

#[test]
fn short_decimals_give_planes_that_meet_exactly() {
    let text = octahedron(|corner| corner * DVec3::new(0.7, 1.3, 2.1) + 0.1, 1, false);
    let read = Mesh::from_text(&text).unwrap();
    let from_planes = Mesh::new(read.faces().iter().map(|face| (face.polygon.clone(), face.kind)));
    assert!(from_planes.report().is_well_behaved());
    assert!(from_planes.vertices().all(|a| read.vertices().any(|b| a == b)));
}

#[test]
fn a_decimal_t_junction_is_split_in_a_file_from_windows() {
    let text = "\u{feff}# a split side\r\n\r\n\
        blocking 0 0 0, 0 0.9 0, 0.3 0 0\r\n\
        blocking 0 0 0, 0.3 0 0, 0 0 1\r\n\
        blocking 0 0 0, 0 0 1, 0 0.9 0\r\n\
        walkable 0 0 1, 0.3 0 0, 0.2 0.3 0\r\n\
        walkable 0 0 1, 0.2 0.3 0, 0 0.9 0\r\n";
    let mesh = Mesh::from_text(text).unwrap();
    assert!(mesh.report().is_well_behaved());
    assert_eq!(mesh.faces()[0].half_edges.len(), 4);
    assert_eq!(mesh.half_edges().iter().filter(|edge| edge.kind == EdgeKind::Flat).count(), 2);
}

#[test]
fn an_error_names_its_line() {
    let endless = format!("blocking {}", "0 0 0 ".repeat(257));
    for (line, fault) in [
        ("wall 0 0 0 1 0 0 0 1 0", Fault::Kind("wall".into())),
        ("blocking 0 0 0 1 0 0 0 1 nan", Fault::Number("nan".into())),
        ("blocking 0 0 0 1 0 0 0 1 1e9", Fault::Number("1e9".into())),
        ("blocking 0 0 0 1 0 0", Fault::Corners),
        ("blocking 0 0 0 1 0 0 0 1 0 5", Fault::Corners),
        (&endless, Fault::Corners),
        ("blocking 0 0 0 1 0 0 2 0 0", Fault::NoArea),
        ("blocking 0 0 0 9 0 0 9 9 1 0 9 0", Fault::NotFlat),
        ("blocking 0 0 0 9 0 0 1 1 0 0 9 0", Fault::NotConvex),
        ("blocking 0 0 0 9 0 0 0 9 0 0 0 0", Fault::NotConvex),
    ] {
        let error = Mesh::from_text(&format!("# one\n\n{line}")).unwrap_err();
        assert_eq!((error.line, error.fault), (3, fault));
    }
}

#[test]
fn corners_across_the_whole_range_overflow_nothing() {
    for_all(40, point().prop_map(DQuat::from_scaled_axis), |turn| {
        let mesh = Mesh::from_text(&octahedron(|at| turn * at * 131_072.0, 6, false)).unwrap();
        assert!(mesh.report().is_well_behaved());
    });
}

#[test]
fn a_mutated_file_gives_a_mesh_or_an_error() {
    let (sound, mut refused) = (octahedron(|corner| corner * 6.3, 3, false), 0);
    let words = select(&["", "0", "9", "-", " ", "\n", "#", "e9", "e-9", "nan", "é"][..]);
    for_all(2000, (0..sound.len() - 2, 0..3_usize, words), |(at, length, word)| {
        let text = [&sound[..at], word, &sound[at + length..]].concat();
        refused += usize::from(Mesh::from_text(&text).map(|mesh| mesh.report()).is_err());
    });
    assert!((200..1900).contains(&refused), "{refused}");
}
