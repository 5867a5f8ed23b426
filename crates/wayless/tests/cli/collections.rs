//! Folders and archives.

use crate::desk::Desk;

/// A `.pak` that holds these files.
fn pak(files: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut contents, mut directory) = (Vec::new(), Vec::new());
    let pair = |a: usize, b: usize| [a, b].map(|it| (it as u32).to_le_bytes()).concat();
    for (name, bytes) in files {
        directory
            .extend(format!("{name:\0<56}").bytes().chain(pair(12 + contents.len(), bytes.len())));
        contents.extend(*bytes);
    }
    [b"PACK".to_vec(), pair(12 + contents.len(), directory.len()), contents, directory].concat()
}

/// A Quake map whose world is solid below `height`.
fn plain(height: f32) -> Vec<u8> {
    let floats = |all: &[f32]| all.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<u8>>();
    let ints = |all: &[i32]| all.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<u8>>();
    let mut lumps = vec![Vec::new(); 15];
    lumps[1] = floats(&[0.0, 0.0, 1.0, height, 0.0]);
    lumps[5] = ints(&[0, -2, 0, 0, 0, 0]);
    lumps[10] = ints(&[-2, 0, 0, 0, 0, 0, 0, -1, 0, 0, 0, 0, 0, 0]);
    lumps[14] = floats(&[-99.0, -99.0, -99.0, 99.0, 99.0, 99.0]);
    lumps[14].extend(ints(&[0, 0, 0, 0, -1, -1, -1, 0, 0, 0]));
    let mut offset = 124;
    let extent = |lump: &Vec<u8>| {
        offset += lump.len() as i32;
        ints(&[offset - lump.len() as i32, lump.len() as i32])
    };
    [ints(&[29]), lumps.iter().flat_map(extent).collect(), lumps.concat()].concat()
}

fn statuses(desk: &Desk, line: &str, exit: i32) -> String {
    let mut lines = desk.run(&format!("{line} --json")).exits(exit).json_lines();
    lines.sort_by_key(|line| line["map"].to_string());
    lines.iter().map(|line| line["status"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_failure_stops_no_other_map_and_only_what_changed_is_built_again() {
    let desk = Desk::new();
    desk.write("broken.bsp", &plain(0.0)[..150]);
    desk.write("pak0.pak", pak(&[("maps/hall.bsp", &plain(0.0)), ("../../yard.bsp", &plain(8.0))]));
    let first = desk.run("build . -o nav").exits(2);
    assert!(first.output.contains("3 built, 0 unchanged, 1 failed"));
    assert!(first.messages.contains("cut short"));
    assert_eq!(desk.run("info nav/yard.wnav --json").json()["game"], "quake");
    assert_eq!(desk.run("info nav/yard.obj.wnav --json").json()["game"], "person");

    std::fs::remove_file(desk.path("broken.bsp")).unwrap();
    assert_eq!(statuses(&desk, "build . -o nav", 0), "unchanged unchanged unchanged");
    desk.write("nav/hall.wnav", desk.read("demo.wnav"));
    assert_eq!(statuses(&desk, "build . -o nav", 0), "built unchanged unchanged");
    desk.write("hall.nav.toml", "place = [{ kind = 'item', class = 'key', origin = [0, 0, 30] }]");
    assert_eq!(statuses(&desk, "build . -o nav", 0), "built unchanged unchanged");
    assert_eq!(statuses(&desk, "build . -o nav --force", 0), "built built built");
    assert_eq!(statuses(&desk, "build . -o nav --slope 30", 0), "built built built");
}

#[test]
fn a_later_archive_overrides_an_earlier_and_any_command_takes_a_map_in_one() {
    let desk = Desk::new();
    desk.write("pak0.pak", pak(&[("maps/hall.bsp", &plain(0.0)), ("maps/well.bsp", &plain(0.0))]));
    desk.write("pak1.pak", pak(&[("maps/hall.bsp", &plain(40.0))]));
    assert_eq!(statuses(&desk, "build .", 0), "built built built");
    let is_floor = |nav: &str| {
        !desk.feed(&format!("locate {nav} --batch - --json"), "0 0 24").json()["sector"].is_null()
    };
    assert_eq!(["pak0.pak/hall", "pak1.pak", "hall.wnav"].map(is_floor), [true, false, false]);
    desk.run("info pak0.pak").refuses_with("pak0.pak/hall");
    desk.run("build pak0.pak/hall -o pak0.pak").refuses_with("overwrite the input");
    desk.run("build pak0.pak/hall").exits(0);
    assert!(is_floor("hall.wnav"));
    desk.write("pak0.pak", pak(&[("maps/hall.bsp", &plain(8.0))]));
    desk.run("info hall.wnav").refuses_with("maps/hall.bsp has changed");
}

#[cfg(unix)]
#[test]
fn a_write_that_is_cut_off_leaves_the_old_file_whole() {
    let desk = Desk::new();
    let old = desk.read("demo.wnav");
    // Beyond its limit on a file's size, a program is killed, or else finds the disk full.
    for (start, status) in [("", None), ("trap '' XFSZ;", Some(2))] {
        let script = format!("{start} ulimit -f 1; exec \"$0\" build yard.obj -o demo.wnav");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_wayless")]).current_dir(desk.path(""));
        assert_eq!(shell.output().unwrap().status.code(), status);
        assert!(desk.read("demo.wnav") == old);
    }
}

#[test]
fn the_agent_may_be_round_keep_a_margin_or_fly() {
    let desk = Desk::new();
    let is_floor = |agent: &str| {
        !desk.feed(&format!("locate yard.obj {agent} --batch - --json"), "5.2 0 0").json()["sector"]
            .is_null()
    };
    assert_eq!(["--box", "", "--round"].map(is_floor), [true, false, false]);
    let route =
        |how: &str| desk.json(&format!("route demo.wnav --from 768,300,24 --to 1280,300,24 {how}"));
    let [flight, tight, wide] = ["--fly", "", "--margin 16"].map(route);
    let length = |route: &serde_json::Value| route["length"].as_f64().unwrap();
    assert_eq!(flight["legs"][0]["kind"], "fly");
    assert!(length(&flight) < length(&tight) && length(&tight) < length(&wide));
    desk.run("route demo.wnav --from spawn --to item --fly --walk-only")
        .refuses_with("cannot be used");
    assert!(desk.run("build yard.obj --up z").messages.contains("give --up y"));
}
