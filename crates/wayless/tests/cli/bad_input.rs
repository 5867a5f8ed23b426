use wayless::Profile;

use crate::desk::Desk;

#[test]
fn a_bad_file_is_named_with_its_cause() {
    let desk = Desk::new();
    desk.write("empty.bsp", "");
    desk.write("letter.bsp", "Dear reader, this is no map at all.");
    desk.write("cut.wnav", &desk.read("demo.wnav")[..100]);
    desk.run("info empty.bsp").refuses_with("empty.bsp: the file is empty");
    desk.run("build letter.bsp").refuses_with("letter.bsp: this is not a map");
    desk.run("info cut.wnav").refuses_with("cut.wnav: the file should have");
    desk.run("build lost/map.bsp").refuses_with("lost/map.bsp: there is no such file");
    desk.run("locate demo.wnav --batch lost.tsv").refuses_with("lost.tsv: ");
    desk.run("build yard.obj --profile letter.bsp").refuses_with("letter.bsp: ");
    desk.run("build yard.obj -o lost/yard.wnav").refuses_with("lost/yard.wnav: its folder");
}

#[test]
fn a_file_of_settings_is_not_read_without_end() {
    let desk = Desk::new();
    desk.write("huge.toml", vec![b'#'; 5 << 20]);
    for line in [
        "build yard.obj --profile",
        "simulate demo.wnav --scenario",
        #[cfg(feature = "arena")]
        "tune demo.wnav -o keen.toml --character",
        #[cfg(feature = "arena")]
        "tune demo.wnav -o keen.toml --arsenal",
    ] {
        desk.run(&format!("{line} huge.toml")).refuses_with("huge.toml: the file may have 4 MB");
    }
}

#[test]
fn a_failed_build_leaves_the_old_output() {
    let desk = Desk::new();
    let old = desk.read("demo.wnav");
    desk.write("empty.bsp", "");
    desk.run("build empty.bsp -o demo.wnav").exits(2);
    assert_eq!(desk.read("demo.wnav"), old);
}

#[test]
fn the_input_is_never_overwritten() {
    let desk = Desk::new();
    let map = desk.read("yard.obj");
    desk.run("build yard.obj -o ./yard.obj").refuses_with("would overwrite the input");
    desk.run("render yard.obj -o yard.obj").refuses_with("would overwrite the input");
    assert_eq!(desk.read("yard.obj"), map);
}

#[test]
fn options_that_make_no_sense_are_refused() {
    let desk = Desk::new();
    desk.run("build yard.obj --radius -1").refuses_with("`radius` must be");
    desk.run("build yard.obj --height nan").refuses_with("not a finite number");
    desk.run("build yard.obj --game pong").refuses_with("quake3");
    desk.run("info demo.wnav --radius 3").refuses_with("demo.wnav: this is built already");
    desk.run("locate yard.obj --batch - --stance crouched").refuses_with("no crouched hull");
    desk.run("route demo.wnav --from 1,2 --to spawn").refuses_with("expected 3 numbers");
    desk.run("route demo.wnav --from spawn:9 --to spawn").refuses_with("numbered 0 to 2");
    desk.run("render demo.wnav -o a.png --size 9x9").refuses_with("64 to 8192 pixels");
    desk.run("render demo.wnav -o a.png --below -999").refuses_with("no floor lies");
}

#[test]
fn control_characters_from_a_map_are_spelt_out() {
    let (desk, mut level) = (Desk::new(), wayless::demo_level());
    let class = "item\u{1b}[2J\u{9b}\n";
    level.places[3].class = class.into();
    let nav = wayless::build(&level, &Profile::built_in("quake3").unwrap()).unwrap();
    desk.write("odd.wnav", nav.to_bytes());
    assert!(desk.run("info odd.wnav").output.contains(r"item\u001b[2J\u009b\u000a"));
    let json = desk.run("info odd.wnav --json");
    assert!(!json.output.trim_end().contains(char::is_control));
    assert_eq!(json.json()["places"][3]["class"], class);
}
