//! Which files a command replaces, and that several change together.

use std::fs;
use std::io::ErrorKind;

use wayless::export::{Format, Options, export};
use wayless::{FileError, Nav};

use crate::desk::{Desk, YARD};

/// Each command, with options that give another output, and a file that it writes.
const WRITERS: &[(&str, &str, &str)] = &[
    ("build yard.obj -o out", "--box", "out"),
    ("build . --force", "--box", "yard.wnav"),
    ("demo --save out", "", "out"),
    ("demo", "", "demo.png"),
    ("export demo.wnav --to yapb", "", "demo.graph"),
    ("export demo.wnav --to pwf", "", "demo.pwf"),
    ("export demo.wnav --to csnav", "", "demo.nav"),
    ("export demo.wnav --to xonotic", "", "demo.waypoints"),
    ("export demo.wnav --to xonotic", "", "demo.waypoints.hardwired"),
    ("export yard.obj --to halo2", "--box", "yard.halo2"),
    ("export yard.obj --to halo2", "--box", "yard.halo2.json"),
    ("export yard.obj --to obj -o out", "--box", "out"),
    ("export yard.obj --to gltf", "--box", "yard.gltf"),
    ("export yard.obj --to gltf -o out.glb", "--box", "out.glb"),
    ("export yard.obj --to json", "--box", "yard.json"),
    ("render yard.obj --size 99x99 -o out", "--view top", "out"),
    ("check yard.obj --picture out", "--box", "out"),
    ("check lost.obj --points out", "--height 2", "out"),
    ("simulate yard.obj --trips 2 --record out", "--seed 1", "out"),
    #[cfg(feature = "view")]
    ("view yard.obj -o out", "--box", "out"),
    #[cfg(feature = "arena")]
    ("tune demo.wnav --rounds 0 -o out", "", "out"),
    #[cfg(feature = "arena")]
    ("tune demo.wnav --rounds 0 -o keen.toml --plot out", "", "out"),
];

#[test]
fn every_output_replaces_its_own_kind_and_another_only_when_told_to() {
    let first = Desk::new();
    let spawn = "place = [{ kind = 'spawn', class = 'a', origin = [99, 0, 0] }]";
    for (line, other, name) in WRITERS {
        let desk = first.copy();
        desk.write("lost.obj", YARD);
        desk.write("lost.nav.toml", spawn);
        let status = i32::from(line.contains("lost"));
        desk.write(name, "made by hand");
        desk.run(line).refuses_with(&format!("{name}: Wayless does not know this file"));
        assert_eq!(desk.read(name), b"made by hand");

        desk.run(&format!("{line} --overwrite")).exits(status);
        let written = desk.read(name);
        desk.run(&format!("{line} {other}")).exits(status);
        assert_eq!(desk.read(name) == written, other.is_empty(), "{line}");

        if !written.starts_with(b"WNAV") {
            let edited = [&written[..], b"1 2 3\n"].concat();
            desk.write(name, &edited);
            desk.run(line).refuses_with("--overwrite");
            assert!(desk.read(name) == edited);
        }
    }
}

#[test]
fn the_mesh_and_the_annotations_are_safe() {
    let desk = Desk::new();
    desk.run("build yard.obj -o yard.nav.toml").refuses_with("overwrite the input");
    desk.write("yard.nav.toml", "# mine");
    desk.run("build yard.obj").exits(0);
    desk.run("export yard.wnav --to obj").refuses_with("yard.obj: Wayless does not know");
    for line in ["build yard.obj", "render yard.obj", "export yard.obj --to json"] {
        for input in ["yard.obj", "yard.nav.toml"] {
            desk.run(&format!("{line} -o {input} --overwrite")).refuses_with("overwrite the input");
        }
    }
    assert_eq!([desk.read("yard.obj"), desk.read("yard.nav.toml")], [YARD.as_bytes(), b"# mine"]);
}

#[test]
fn an_export_is_known_in_another_folder_with_other_line_endings_or_with_no_checksum() {
    let (first, desk) = (Desk::new(), Desk::new());
    first.run("export demo.wnav --to obj").exits(0);
    let text = first.read_text("demo.obj");
    let bare = &text[..text.rfind('#').unwrap()];
    for old in [&text.replace('\n', "\r\n"), bare] {
        desk.write("demo.obj", old);
        desk.run("export demo.wnav --to obj").exits(0);
        assert_eq!(desk.read("demo.obj"), text.as_bytes());
    }
    desk.write("demo.obj", format!("{bare}v 1 2 3\n"));
    desk.run("export demo.wnav --to obj").refuses_with("has no checksum");
}

#[test]
fn a_picture_with_its_checksum_is_a_sound_png() {
    let desk = Desk::new();
    desk.run("render yard.obj --size 99x77 -o a.png").exits(0);
    let png = desk.read("a.png");
    assert_eq!(tiny_skia::Pixmap::decode_png(&png).unwrap().height(), 77);
    assert!(png.ends_with(b"IEND\xae\x42\x60\x82"));
}

#[test]
fn the_library_leaves_anothers_file_alone() {
    let desk = Desk::new();
    let (nav, mesh) = (Nav::load(desk.path("demo.wnav")).unwrap(), desk.path("yard.obj"));
    let drawing = export(&nav, Format::Obj, &Options::default()).unwrap();
    assert!(matches!(nav.save(&mesh), Err(FileError::Foreign { .. })));
    assert!(matches!(nav.chunks(512.0).unwrap()[0].save(&mesh), Err(FileError::Foreign { .. })));
    assert_eq!(drawing.save(&mesh).unwrap_err().kind(), ErrorKind::AlreadyExists);
    assert_eq!(desk.read("yard.obj"), YARD.as_bytes());
    for _ in 0..2 {
        nav.save(desk.path("demo.wnav")).unwrap();
        drawing.save(desk.path("demo.obj")).unwrap();
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_map_is_read() {
    let desk = Desk::new();
    desk.write("empty.bsp", "");
    fs::create_dir(desk.path("empty.waypoints.cache")).unwrap();
    let mut permissions = desk.path("demo.wnav").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("demo.wnav"), permissions).unwrap();
    desk.write("empty.wnav", "made by hand");
    for (line, words) in [
        ("build empty.bsp", "empty.wnav: Wayless does not know"),
        ("build empty.bsp -o demo.wnav", "demo.wnav: the file is read-only"),
        ("build empty.bsp -o new/", "new/: this is a folder"),
        ("build empty.bsp --chunks 512 -o yard.obj/parts", "a file is in the way"),
        ("build . -o yard.obj", "a file is in the way"),
        ("export empty.bsp --to xonotic", "empty.waypoints.cache: this is a folder"),
        ("check empty.bsp --picture a --points ./a", "two outputs have this name"),
        ("demo --save lost/demo.wnav", "its folder does not exist"),
        #[cfg(target_os = "linux")]
        ("build empty.bsp -o /proc/yard.wnav", "/proc/yard.wnav: "),
    ] {
        desk.run(line).refuses_with(words);
    }
    assert!(!desk.path("demo.png").exists());
}

#[cfg(unix)]
#[test]
fn xonotics_files_all_stay_as_they_were_when_the_disk_fills() {
    let desk = Desk::new();
    desk.run("export demo.wnav --to xonotic").exits(0);
    let names = ["demo.waypoints", "demo.waypoints.cache", "demo.waypoints.hardwired"];
    // There is room for the first, and not for the second.
    let blocks = desk.read(names[0]).len().div_ceil(512);
    assert!(desk.read(names[1]).len() > 512 * blocks);
    names.iter().for_each(|name| desk.write(name, "old"));
    let before = desk.list("");
    let line = "export demo.wnav --to xonotic --overwrite";
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {line}");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_wayless")]).current_dir(desk.path(""));
    let ended = shell.output().unwrap();
    assert_eq!(ended.status.code(), Some(2));
    assert!(ended.stderr.starts_with(b"error: demo.waypoints.cache"));
    assert_eq!(names.map(|name| desk.read(name)), [b"old"; 3]);
    assert_eq!(desk.list(""), before);
}

#[test]
fn chunks_take_the_place_of_all_the_old_ones_and_of_nothing_else() {
    let desk = Desk::new();
    desk.write("flat.obj", "v 1 1 0\nv 29 1 0\nv 29 9 0\nv 1 9 0\nf 1 2 3 4\n");
    let build = |size: u32| desk.run(&format!("build flat.obj --up z --chunks {size}"));
    build(10).exits(0);
    desk.write("flat/kept.wnav", desk.read("flat/2_0.wnav"));
    desk.write("flat/7_7.wnav", desk.read("demo.wnav"));
    desk.write("flat/1_0.wnav", "made by hand");
    let before = (desk.list("flat"), desk.read("flat/0_0.wnav"));
    build(20).refuses_with("1_0.wnav: Wayless does not know");
    assert!((desk.list("flat"), desk.read("flat/0_0.wnav")) == before);
    build(40).exits(0);
    assert_eq!(desk.list("flat"), ["0_0.wnav", "1_0.wnav", "7_7.wnav", "kept.wnav"]);
}
