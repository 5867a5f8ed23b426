//! What the names and the visibility of glTF nodes do.

use glam::DVec3;
use serde_json::{Value, json};
use wayless_import::{Cause, Proxies, ReadOptions, from_bytes};

use crate::compiler::floats;
use crate::gltf::{glb_with, scene};
use crate::meets;
use crate::stage::{blocking, cube, group, read, stage, with};

pub fn sample() -> Vec<u8> {
    stage(&[cube("Rock", 0), cube("UCX_Rock_01", 1), hidden(cube("Wall-colonly", 2))])
}

fn hidden(node: Value) -> Value {
    with(node, "extensions", json!({ "KHR_node_visibility": { "visible": false } }))
}

fn blocks(nodes: &[Value]) -> String {
    blocking(&read(nodes, &ReadOptions::default()))
}

fn in_a_row(names: &[&str]) -> Vec<Value> {
    names.iter().zip(0..).map(|(name, slot)| cube(name, slot)).collect()
}

#[test]
fn each_name_has_its_effect_on_a_wall_beside_it() {
    for (name, expected) in [
        ("Wall-colonly", ".t"),
        ("Wall_ColOnly", ".t"),
        ("Wall$colonly", ".t"),
        ("Wall-convcolonly", ".B"),
        ("Fence-colonly.001", "tt"),
        ("Wall-col", "tt"),
        ("Wall-convcol_2", "tB"),
        ("Wall-noimp", "t"),
        ("Wall-navmesh", "t"),
        ("Wall-occonly", "t"),
        ("Wall-occ", "tt"),
        ("Wall-rigid", "t"),
        ("Wall-noimportance", "tt"),
        ("Protocol", "tt"),
        ("UCX_Wall", ".B"),
        ("UBX_Wall_00", ".B"),
        ("USP_Wall_1", ".B"),
        ("ucp_Wall", ".B"),
        ("UCX_Wallpaper", "tB"),
        ("Großeß-convcol", "tB"),
    ] {
        assert_eq!(blocks(&in_a_row(&["Wall", name])), expected, "{name}");
    }
}

#[test]
fn a_proxy_stands_in_for_one_mesh_only() {
    assert_eq!(blocks(&in_a_row(&["Rock", "Rock_01", "UCX_Rock_01"])), "t.B");
    assert_eq!(blocks(&in_a_row(&["Rock", "Rock.002", "UCX_Rock_01.002"])), "t.B");
    assert_eq!(blocks(&in_a_row(&["Rock", "UCX_Rock_00", "UCX_Rock_01"])), ".BB");

    let mut twins = in_a_row(&["Rock", "Rock", "UCX_Rock"]);
    assert_eq!(blocks(&twins), "ttB", "which of the two is meant is not known");
    twins.push(group("Cairn", &[1, 2]));
    assert_eq!(blocks(&twins), "t.B");
    twins.pop();
    twins[0]["children"] = json!([2]);
    assert_eq!(blocks(&twins), ".tB");
}

#[test]
fn what_is_left_out_takes_its_children_with_it() {
    let below = |parent| blocks(&[cube("Floor", 0), cube("Child", 1), parent]);
    assert_eq!(below(group("Set", &[1])), "tt");
    assert_eq!(below(group("Set-noimp", &[1])), "t");
    assert_eq!(below(hidden(group("Set", &[1]))), "t");
    assert_eq!(below(with(cube("Guide-navmesh", 0), "children", [1])), "tt");
}

#[test]
fn a_hidden_proxy_still_blocks() {
    assert_eq!(blocks(&[cube("Rock", 0), hidden(cube("UCX_Rock", 1))]), ".B");
    assert_eq!(blocks(&[cube("A", 0), cube("B-colonly", 1), hidden(group("Set", &[0, 1]))]), ".t");
}

#[test]
fn a_body_that_moves_is_left_out_with_a_warning() {
    let level = read(&in_a_row(&["Road", "parked_vehicle"]), &ReadOptions::default());
    assert_eq!(blocking(&level), "t");
    assert!(level.warnings[0].contains("\"parked_vehicle\""), "{:?}", level.warnings);
}

#[test]
fn names_can_count_for_everything_or_for_nothing() {
    let mut nodes = in_a_row(&["Bush", "Rock", "UCX_Rock", "Floor-col", "Sketch-noimp"]);
    nodes.push(with(cube("Marked by its mesh", 5), "mesh", 1));
    nodes.push(hidden(cube("Hidden", 6)));
    for (proxies, expected) in
        [(Proxies::Auto, "t.Bt.t"), (Proxies::Only, "..Bt.t"), (Proxies::Off, "tttttt")]
    {
        let mut options = ReadOptions::default();
        options.proxies = proxies;
        assert_eq!(blocking(&read(&nodes, &options)), expected, "{proxies:?}");
    }
}

#[test]
fn a_flat_proxy_blocks_as_its_triangles() {
    assert_eq!(blocks(&[cube("Pane", 0), with(cube("UCX_Pane", 1), "mesh", 2)]), ".t");
}

#[test]
fn a_proxy_of_many_points_holds_them_all_and_little_more() {
    let on_sphere = |at: u32| {
        let (height, turn) = (f64::from(at) / 1499.5 - 1.0, f64::from(at) * 2.399_963);
        let ring = (1.0 - height * height).sqrt();
        DVec3::new(ring * turn.cos(), height, ring * turn.sin())
    };
    let points = Vec::from_iter((0..3000).map(|at| on_sphere(at).to_array()));
    let mut scene = scene();
    scene["nodes"][0]["name"] = "USP_Ball".into();
    scene["meshes"][0]["primitives"] = json!([{ "attributes": { "POSITION": 0 } }]);
    scene["accessors"][0]["count"] = 3000.into();
    scene["bufferViews"][0]["byteLength"] = 36000.into();
    let level = from_bytes("a.glb", &glb_with(&scene, &floats(points.as_flattened()))).unwrap();
    let [ball] = &level.solids[..] else { panic!("one solid") };
    for point in (0..3000).map(on_sphere) {
        assert!(meets(&ball.shape, point, 1e-4) && !meets(&ball.shape, point * 1.06, 0.0));
    }
}

#[test]
fn a_scene_with_nothing_left_says_so() {
    let error = from_bytes("a.glb", &stage(&[hidden(cube("Floor", 0))])).unwrap_err();
    assert!(matches!(error.cause, Cause::NothingChosen(_)), "{error}");
}
