//! The options that choose a mesh's parts and label its floor.

use std::fs;

use crate::desk::Desk;

/// Three squares of floor in a row, with a hedge across the middle one, which is mud.
const GARDEN: &str = "v 0 0 0\nv 0 0 4\nv 4 0 0\nv 4 0 4\nv 8 0 0\nv 8 0 4\nv 12 0 0\nv 12 0 4
    v 6 0 -1\nv 6 0 5\nv 6 3 5\nv 6 3 -1
    o Ground\nusemtl Lawn\nf 1 2 4 3\nf 5 6 8 7\nusemtl Mud\nf 3 4 6 5
    o Hedge.001\nusemtl Leaves\nf 9 10 11 12\n";
const ACROSS: &str = "route garden.obj --from 1,0,2 --to 11,0,2 --walk-only";

fn garden() -> Desk {
    let desk = Desk::new();
    desk.write("garden.obj", GARDEN);
    desk
}

#[test]
fn what_is_left_out_blocks_nothing() {
    let desk = garden();
    desk.run(ACROSS).exits(1);
    for options in ["--skip Hedge*", "--only Ground", "--skip material:Leaves"] {
        assert_eq!(desk.json(&format!("{ACROSS} {options}"))["status"], "ok", "{options}");
    }
    let misspelt = desk.run(&format!("{ACROSS} --skip hedge")).exits(1).messages;
    assert!(misspelt.contains("no name matches \"hedge\""), "{misspelt}");
}

#[test]
fn a_material_becomes_an_area() {
    let (desk, across) = (garden(), format!("{ACROSS} --skip Hedge*"));
    desk.run(&format!("{across} --area material:Mud=mud,inf")).exits(1);
    desk.run("build garden.obj --area material:Mud=mud,3").exits(0);
    let nav = wayless::open(desk.path("garden.wnav")).unwrap();
    let is_mud = |x: f64| {
        let sector = nav.sector(nav.locate([x, 0.0, 2.0]).sector().unwrap()).unwrap();
        sector.area().contains(nav.area("mud").unwrap())
    };
    assert_eq!([2.0, 5.0, 10.0].map(is_mud), [false, true, false]);
}

#[test]
fn a_wrong_use_is_refused() {
    let desk = garden();
    desk.run("build garden.obj --area Mud").refuses_with("PATTERN=NAME");
    desk.run("build garden.obj --area Ground=lawn,dear").refuses_with("`dear` is not a cost");
    desk.run("build garden.obj --only Roof").refuses_with("garden.obj: every face is left out");
    desk.run("info demo.wnav --skip Hedge*").refuses_with("its parts cannot be chosen");
}

#[test]
fn a_file_built_with_options_is_fresh_until_its_map_changes() {
    let desk = garden();
    desk.run("build garden.obj --skip Hedge*").exits(0);
    desk.run(&ACROSS.replace(".obj", ".wnav")).exits(0);
    desk.write("garden.obj", GARDEN.replace("12 0", "13 0"));
    desk.run("info garden.wnav").refuses_with("garden.obj has changed");
}

#[test]
fn a_folder_is_built_again_when_the_options_change() {
    let desk = garden();
    fs::remove_file(desk.path("yard.obj")).unwrap();
    for (options, status) in [
        ("", "built"),
        ("--skip Hedge*", "built"),
        ("--skip Hedge*", "unchanged"),
        ("--only Hedge* --only Ground", "built"),
        ("--area Ground=lawn,2", "built"),
        ("--area Ground=lawn,3", "built"),
        ("", "built"),
    ] {
        let outcome = desk.run(&format!("build . -o nav --json {options}")).exits(0);
        assert_eq!(outcome.column("status"), [status], "{options}");
    }
}
