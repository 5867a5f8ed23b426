//! The options that choose a mesh's parts and label its floor.

use serde_json::Value;
use wayless_import::{Label, ReadOptions, from_bytes_with};
use wayless_world::Level;

use crate::stage::{blocking, cube, group, read, row, stage, with};
use crate::stl;

fn nodes() -> [Value; 5] {
    let heap = with(cube("Heap", 3), "mesh", 1);
    [cube("Floor", 0), cube("Tree.001", 1), cube("Tree [old]", 2), heap, group("Props", &[2, 3])]
}

/// The same in OBJ, with a triangle for each cube.
fn obj() -> String {
    let headings = [
        "usemtl Stone\no Floor",
        "o Tree.001",
        "o Props\ng Tree [old]",
        "g Heap Soft\nusemtl Mud.001",
    ];
    let part = |(heading, slot)| {
        format!("{heading}\nv {slot}0 0 0\nv {slot}0 0 1\nv {slot}1 0 0\nf -3 -2 -1\n")
    };
    headings.into_iter().zip(0..).map(part).collect()
}

fn both(options: &ReadOptions) -> [Level; 2] {
    [read(&nodes(), options), from_bytes_with("a.obj", obj().as_bytes(), options).unwrap()]
}

fn choosing(only: &[&str], skip: &[&str]) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.only = only.iter().map(|&it| it.into()).collect();
    options.skip = skip.iter().map(|&it| it.into()).collect();
    options
}

fn labelling(pattern: &str, cost: f64) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.labels.push(Label::new(pattern, "slow", cost));
    options
}

#[test]
fn patterns_choose_by_name_by_parent_and_by_material() {
    for (options, expected) in [
        (choosing(&[], &["Tree*"]), "t..t"),
        (choosing(&[], &["Tree [old]"]), "tt.t"),
        (choosing(&["Props"], &[]), "..tt"),
        (choosing(&["Props", "Fl??r"], &["Heap"]), "t.t"),
        (choosing(&["material:Mud*"], &[]), "...t"),
        (choosing(&["Props"], &["material:Stone"]), "...t"),
    ] {
        for level in both(&options) {
            assert_eq!((&*blocking(&level), level.warnings.len()), (expected, 0), "{options:?}");
        }
    }
    assert_eq!(blocking(&read(&nodes(), &choosing(&[], &["Block"]))), "...t", "a mesh's name");
}

#[test]
fn a_label_covers_what_it_matches() {
    for (pattern, expected) in [("material:Mud*", "...t"), ("Tree*", ".tt"), ("Props", "..tt")] {
        for level in both(&labelling(pattern, 3.0)) {
            assert_eq!(level.annotations.area_costs(), [("slow", 3.0)]);
            assert_eq!(row(level.annotations.areas[0].shapes.iter()), expected, "{pattern}");
        }
    }
}

#[test]
fn a_proxy_shares_the_fate_of_its_mesh() {
    let nodes = [cube("Floor", 0), with(cube("Heap", 1), "mesh", 2), cube("UCX_Heap", 2)];
    assert_eq!(blocking(&read(&nodes, &choosing(&[], &["Heap"]))), "t");
    assert_eq!(blocking(&read(&nodes, &choosing(&["Heap"], &[]))), "..B");
    assert_eq!(blocking(&read(&nodes, &choosing(&[], &["UCX_*"]))), "tt");
    let level = read(&nodes, &labelling("Heap", 2.0));
    assert_eq!(row(level.annotations.areas[0].shapes.iter()), "..B");
}

#[test]
fn an_option_that_does_nothing_gives_a_warning() {
    for level in both(&choosing(&[], &["tree*"])) {
        let said = level.warnings.concat();
        assert!(said.contains("no name matches \"tree*\"") && said.contains("Tree.001"), "{said}");
    }
    let mut options = labelling("Heap", 2.0);
    options.skip.push("Props".into());
    for level in both(&options) {
        assert!(level.warnings[0].contains("labels nothing") && level.annotations.areas.is_empty());
    }
    let level = from_bytes_with("a.stl", stl::TEXT.as_bytes(), &options).unwrap();
    assert!(level.warnings[0].contains("only glTF and OBJ"));
}

#[test]
fn a_wrong_option_is_refused() {
    for (options, said) in [
        (choosing(&["[a"], &[]), "is no pattern"),
        (choosing(&["Roof"], &[]), "every face is left out; no name matches \"Roof\""),
        (labelling("Heap", f64::NAN), "`cost` must be between"),
    ] {
        let error = from_bytes_with("a.glb", &stage(&nodes()), &options).unwrap_err().to_string();
        assert!(error.starts_with("a.glb") && error.contains(said), "{error}");
    }
}
