//! A `.wnav` whose map has changed.

use std::fs;

use wayless::{Error, Nav, Profile};

use crate::desk::{Desk, YARD};

const KEY: &str = "place = [{ kind = 'item', class = 'key', origin = [0, 0, 0] }]\n";

fn built() -> Desk {
    let desk = Desk::new();
    desk.run("build yard.obj").exits(0);
    desk
}

fn wider() -> String {
    YARD.replace('5', "6")
}

#[test]
fn a_changed_map_is_refused_by_every_command_until_it_is_built_again() {
    let desk = built();
    fs::copy(desk.path("yard.wnav"), desk.path("before.wnav")).unwrap();
    desk.write("yard.obj", wider());
    for line in [
        "info yard.wnav",
        "info before.wnav",
        "route yard.wnav --from 0,0,0 --to 1,0,0",
        "locate yard.wnav --batch -",
        "probe yard.wnav --batch -",
        "check yard.wnav",
        "simulate yard.wnav",
        "render yard.wnav -o a.png",
        "export yard.wnav --to json",
        #[cfg(feature = "view")]
        "view yard.wnav -o a.html",
        #[cfg(feature = "arena")]
        "tune yard.wnav -o a.toml",
    ] {
        desk.run(line)
            .refuses_with("yard.obj has changed since it was built\n  build the map again");
    }
    assert!(matches!(wayless::open(desk.path("yard.wnav")), Err(Error::Stale(_))));
    desk.run("info yard.wnav --allow-stale").exits(0);
    desk.run("check yard.obj --since before.wnav").exits(0);
    desk.run("build yard.obj").exits(0);
    desk.run("info yard.wnav").exits(0);
}

#[test]
fn annotations_that_are_added_changed_or_removed_count() {
    let desk = built();
    for (text, words) in [
        (Some(KEY), "been added"),
        (Some("# none\n"), "changed"),
        (Some("#\n"), "changed"),
        (None, "been removed"),
    ] {
        match text {
            Some(text) => desk.write("yard.nav.toml", text),
            None => fs::remove_file(desk.path("yard.nav.toml")).unwrap(),
        }
        desk.run("info yard.wnav").refuses_with(&format!("yard.nav.toml has {words}"));
        desk.run("build .").exits(0);
        desk.run("info yard.wnav").exits(0);
    }
}

#[test]
fn a_copy_a_checkout_or_a_file_alone_still_answers() {
    let desk = Desk::new();
    desk.write("yard.nav.toml", KEY);
    desk.run("build yard.obj").exits(0);
    desk.write("yard.obj", YARD.replace('\n', "\r\n"));
    desk.write("yard.nav.toml", KEY.replace('\n', "\r\n"));
    desk.write("yard.stl", "another level");
    desk.run("info yard.wnav").exits(0);
    ["yard.obj", "yard.nav.toml"].iter().for_each(|it| fs::remove_file(desk.path(it)).unwrap());
    desk.run("export yard.wnav --to obj").exits(0);
    desk.run("info yard.wnav").exits(0);
}

#[test]
fn a_pair_that_was_renamed_is_still_compared() {
    let desk = built();
    fs::rename(desk.path("yard.wnav"), desk.path("hall.wnav")).unwrap();
    fs::rename(desk.path("yard.obj"), desk.path("hall.obj")).unwrap();
    desk.run("info hall.wnav").exits(0);
    desk.write("hall.obj", wider());
    desk.run("info hall.wnav").refuses_with("hall.obj has changed");
}

#[test]
fn a_buffer_beside_a_scene_is_an_input_too() {
    let desk = Desk::new();
    let buffer =
        |side: f32| [0.0, 0.0, 0.0, 0.0, 0.0, side, side, 0.0, 0.0].map(f32::to_le_bytes).concat();
    desk.write("floor.bin", buffer(9.0));
    let scene = serde_json::json!({
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "floor.bin", "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"mesh": 0}],
    });
    desk.write("hall.gltf", scene.to_string());
    desk.run("build hall.gltf -o floor.bin --overwrite").refuses_with("overwrite the input");
    desk.run("build hall.gltf").exits(0);
    desk.run("info hall.wnav").exits(0);
    desk.write("floor.bin", buffer(8.0));
    desk.run("info hall.wnav").refuses_with("floor.bin has changed");
}

#[test]
fn a_file_with_no_record_as_the_first_release_wrote_it_is_compared_too() {
    let desk = Desk::new();
    desk.write("yard.nav.toml", KEY);
    let mut level = wayless::read_map(desk.path("yard.obj")).unwrap();
    level.provenance = None;
    let nav: Nav = wayless::build(&level, &Profile::built_in("person").unwrap()).unwrap();
    nav.save(desk.path("yard.wnav")).unwrap();
    desk.write("yard.nav.toml", KEY);
    desk.run("info yard.wnav").exits(0);
    desk.write("yard.nav.toml", KEY.replace("key", "gem"));
    desk.run("info yard.wnav").refuses_with("yard.nav.toml has changed");
    let door = "door = [{ name = 'gate', corners = [[0, 0, 0], [1, 2, 1]] }]";
    desk.write("yard.nav.toml", format!("{door}\n{KEY}"));
    desk.run("info yard.wnav").refuses_with("yard.nav.toml has changed");
    fs::remove_file(desk.path("yard.nav.toml")).unwrap();
    desk.run("info yard.wnav").refuses_with("yard.nav.toml has been removed");
    desk.write("yard.obj", wider());
    desk.run("info yard.wnav").refuses_with("yard.obj has changed");
}

#[test]
fn the_bytes_do_not_depend_on_where_the_map_is() {
    let desk = built();
    fs::create_dir(desk.path("other")).unwrap();
    desk.write("other/yard.obj", YARD);
    desk.run("build other/yard.obj").exits(0);
    assert!(desk.read("other/yard.wnav") == desk.read("yard.wnav"));
}
