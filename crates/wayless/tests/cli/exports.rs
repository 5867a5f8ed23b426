//! `wayless export`. The bots' own formats are read back in `wayless-export`.

use serde_json::Value;
use wayless::DVec3;
use wayless::export::halo2::Block;
use wayless::world::{Place, PlaceKind};

use crate::desk::Desk;

#[test]
fn each_format_gets_its_own_extension_and_companions() {
    let desk = Desk::new();
    for (format, files) in [
        ("yapb", &["demo.graph"][..]),
        ("pwf", &["demo.pwf"]),
        ("csnav", &["demo.nav"]),
        ("xonotic", &["demo.waypoints", "demo.waypoints.cache", "demo.waypoints.hardwired"]),
        ("halo2", &["demo.halo2", "demo.halo2.json"]),
    ] {
        let result = desk.json(&format!("export demo.wnav --to {format}"));
        assert_eq!(result["files"], Value::from(files));
        assert!(files.iter().all(|name| !desk.read(name).is_empty()));
    }
}

#[test]
fn obj_gltf_and_json_hold_every_sector() {
    let desk = Desk::new();
    let sectors = desk.run("info demo.wnav --json").json()["sectors"].as_u64().unwrap() as usize;
    for line in ["obj", "gltf", "gltf -o demo.glb", "json"] {
        desk.run(&format!("export demo.wnav --to {line}")).exits(0);
    }
    let (obj, json) = (desk.read_text("demo.obj"), desk.read_json("demo.json"));
    assert_eq!(obj.lines().filter(|it| it.starts_with("f ")).count(), sectors);
    let listed = json["sectors"].as_array().unwrap();
    assert_eq!(listed.len(), sectors);
    let triangles: usize =
        listed.iter().map(|it| it["corners"].as_array().unwrap().len() - 2).sum();
    let scene = desk.read_json("demo.gltf");
    let meshes =
        scene["meshes"].as_array().unwrap().iter().zip(scene["accessors"].as_array().unwrap());
    let floors = meshes.filter(|(mesh, _)| mesh["primitives"][0]["mode"] == 4);
    let corners: u64 = floors.map(|(_, it)| it["count"].as_u64().unwrap()).sum();
    assert_eq!(corners as usize, 3 * triangles);
    let binary = desk.read("demo.glb");
    assert!(binary.starts_with(b"glTF") && binary[8..12] == (binary.len() as u32).to_le_bytes());
}

#[test]
fn a_mesh_is_placed_in_halo2s_block() {
    let desk = Desk::new();
    let corners = "v 0 0 0\nv 0 0 2\nv 2 1 2\nv 2 1 0\nv 2 0 0\nv 2 0 2\n";
    desk.write("ramp.obj", format!("{corners}f 1 2 3 4\nf 4 3 6 5\n"));
    desk.run("export yard.obj --to halo2 -o block.json --mobile ramp.obj@1,0,-3,90").exits(0);
    let block = Block::from_json(&desk.read_text("block.json")).unwrap();
    block.validate().unwrap();
    let object = &block.object_refs[0];
    let sectors = &block.sectors[object.first_sector as usize..=object.last_sector as usize];
    assert_eq!(Vec::from_iter(sectors.iter().map(|it| it.flags & 1)).iter().sum::<u16>(), 1);
    assert_eq!(sectors.len(), 2, "a slope and a wall");
    assert!(block.vertices.iter().any(|it| (it[2] - 1.0 / 3.048).abs() < 1e-3));
}

#[test]
fn text_from_a_map_stays_text() {
    let (desk, mut level, name) = (Desk::new(), wayless::demo_level(), "a\"\nf 1 2 3\n\u{1b}[2J\\");
    level.name = name.into();
    level.places.push(Place::new(PlaceKind::Item, name, DVec3::new(96.0, 96.0, 24.0)));
    desk.compile("odd.wnav", level);
    for format in ["obj", "gltf", "json", "pwf"] {
        let outcome = desk.run(&format!("export odd.wnav --to {format}")).exits(0);
        assert!(!outcome.messages.contains('\u{1b}'));
    }
    let obj = desk.read_text("odd.obj");
    assert!(obj.lines().nth(1).unwrap().starts_with("o ") && !obj.contains('\u{1b}'));
    assert_eq!(desk.read_json("odd.json")["map"], name);
    let scene = desk.read_json("odd.gltf");
    assert_eq!(scene["nodes"].as_array().unwrap().last().unwrap()["name"], name);
    assert!(desk.read("odd.pwf")[16..48].starts_with(b"a\"_f 1 2 3__[2J\\\0"));
}

#[test]
fn what_cannot_be_exported_is_refused_and_the_old_file_stays() {
    let desk = Desk::new();
    desk.write("demo.aas", "old");
    desk.run("export demo.wnav --to aas --overwrite")
        .refuses_with("demo.wnav: an area file is for a Quake 3 map");
    assert_eq!(desk.read("demo.aas"), b"old");
    desk.run("export yard.obj --to obj").refuses_with("would overwrite the input");
    desk.run("export demo.wnav --to tiff").refuses_with("xonotic");
    desk.run("export demo.wnav --to pwf --world-unit 1").refuses_with("are for --to halo2");
    desk.run("export demo.wnav --to halo2 --world-unit 0").refuses_with("a world unit must be");
    desk.run("export yard.obj --to halo2 --mobile yard.obj@1e300,0,0").refuses_with("too far");
    desk.run("export demo.wnav --to halo2 --instance yard.obj").refuses_with("MESH@X,Y,Z");
    desk.run("build yard.obj").exits(0);
    desk.run("export yard.wnav --to yapb").refuses_with("--game counter-strike");
}
