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
    desk.compile("odd.wnav", level);
    assert!(desk.run("info odd.wnav").output.contains(r"item\u001b[2J\u009b\u000a"));
    let json = desk.run("info odd.wnav --json");
    assert!(!json.output.trim_end().contains(char::is_control));
    assert_eq!(json.json()["places"][3]["class"], class);
}

#[test]
fn the_agents_option_that_is_at_fault_is_named() {
    let desk = Desk::new();
    for (options, words) in [
        ("--height 0", "--height 0: `height` must"),
        ("--height -2 --radius 1", "--height -2: `height` must"),
        ("--height 1e300", "--height 1e300: `height` must"),
        ("--height 0.000002", "--height 2e-6, which scales"),
        ("--height 2 --radius 0", "--radius 0: `radius` must"),
        ("--height 2 --step 2", "--step 2: `step_height` must"),
        ("--height 2 --slope 90", "--slope 90: `max_slope` must"),
    ] {
        desk.run(&format!("build yard.obj {options}")).refuses_with(words);
    }
}

#[test]
fn a_vector_with_decimal_commas_is_refused_in_every_file() {
    let desk = Desk::new();
    let refused = |name: &str, text: &str, line: &str, words: &str| {
        desk.write(name, text);
        let messages = desk.run(line).exits(2).messages;
        let holds = [name, words, "decimal comma"].iter().all(|it| messages.contains(it));
        assert!(holds, "{messages}");
        std::fs::remove_file(desk.path(name)).unwrap();
    };
    let place =
        |origin: &str| format!("[[place]]\nkind = 'item'\nclass = 'key'\norigin = {origin}\n");
    for (text, words) in [
        (place("[0, 0, 0]") + &place("[1,5, 0, 4,5]"), "line 8: `origin` has 5 values"),
        (place("[1,5]"), "line 4"),
        ("traversal = [{ from = [0, 0, 0], to = [1,5, 0, 0], seconds = 1 }]".into(), "`to` has 4"),
        ("traversal = [{ from = [0, 0, 0], to = [1, 0, 0], seconds = 1,5 }]".into(), "line 1"),
        ("ban = [{ corners = [[0, 0, 0], [1,5, 1, 1]] }]".into(), "`corners` has 4"),
        (
            "area = [{ name = 'a', corners = [[0, 0, 0], [1, 1, 1], [2, 2, 2]] }]".into(),
            "`corners`",
        ),
    ] {
        refused("yard.nav.toml", &text, "build yard.obj", words);
    }
    let profile = include_str!("../../../wayless-world/profiles/quake3.toml");
    assert!(profile.contains("wet = ["));
    let profile = profile.replace("wet = [", "wet = [0,");
    refused("own.toml", &profile, "build yard.obj --profile own.toml", "`wet` has 4");
    let scenario = "obstacle = [{ size = [1, 1, 1], poses = [{ at = [0,5, 0, 0] }] }]";
    refused("crates.toml", scenario, "simulate yard.obj --scenario crates.toml", "`at` has 4");
    let record = r#"{"trips": [{"from": [1,5, 0, 0]}]}"#;
    refused("trips.json", record, "render yard.obj -o a.png --trips trips.json", "column");
    let scene = r#"{"asset": {"version": "2.0"}, "nodes": [{"translation": [1,5, 0, 0]}]}"#;
    refused("yard.gltf", scene, "build yard.gltf", "line 1");
    desk.run("route yard.obj --from 1,5,0,4,5 --to 0,0,0").refuses_with("decimal comma");
}
