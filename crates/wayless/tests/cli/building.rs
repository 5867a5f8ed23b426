use serde_json::json;
use wayless::Nav;
use wayless::world::Up;

use crate::desk::Desk;

#[test]
fn build_reports_what_info_reads_back_and_the_seconds() {
    let desk = Desk::new();
    let mut built = desk.json("build yard.obj");
    let seconds = built.as_object_mut().unwrap().remove("seconds").unwrap();
    let stages = ["read", "surface", "volumes", "traversals", "tables"];
    let sum: f64 = stages.iter().map(|stage| seconds[stage].as_f64().unwrap()).sum();
    assert!((sum - seconds["total"].as_f64().unwrap()).abs() < 1e-9);
    assert_eq!(built, desk.json("info yard.wnav"));
    assert_eq!(built["bytes"], desk.read("yard.wnav").len());
    assert_eq!(built["overlaps"], Nav::load(desk.path("yard.wnav")).unwrap().overlaps().count());
    assert_eq!((&built["game"], &built["traversals"]), (&json!("person"), &json!({})));
}

#[test]
fn a_built_file_is_known_under_any_name() {
    let desk = Desk::new();
    desk.run("build yard.obj -o yard.bin --threads 1").exits(0);
    assert_eq!(desk.run("info yard.bin").exits(0).output, desk.run("info yard.obj").output);
}

#[test]
fn each_name_that_info_gives_finds_its_place() {
    let desk = Desk::new();
    let nav = Nav::load(desk.path("demo.wnav")).unwrap();
    let info = desk.json("info demo.wnav");
    assert!(!nav.places().is_empty());
    for (index, place) in nav.places().iter().enumerate() {
        assert_eq!(nav.place(info["places"][index]["name"].as_str().unwrap()), Ok(place));
    }
}

#[test]
fn a_new_height_scales_what_is_not_given() {
    let desk = Desk::new();
    desk.run("build yard.obj --height 3.6 --step 1 --slope 30").exits(0);
    let profile = Nav::load(desk.path("yard.wnav")).unwrap().profile().clone();
    assert_eq!((profile.standing.radius, profile.run_speed, profile.swim_depth), (0.6, 8.0, 2.4));
    assert_eq!((profile.step_height, profile.max_slope, profile.up), (1.0, 30.0, Up::Y));
}

#[test]
fn a_mesh_can_have_z_up() {
    let desk = Desk::new();
    desk.write("flat.obj", "v 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 9 0\nf 1 2 3 4\n");
    desk.run("route flat.obj --up z --from 1,1,0 --to 8,8,0").exits(0);
}

#[test]
fn a_level_is_written_as_chunks_that_are_named_by_where_they_lie() {
    let desk = Desk::new();
    desk.write("flat.obj", "v 1 1 0\nv 19 1 0\nv 19 9 0\nv 1 9 0\nf 1 2 3 4\n");
    desk.run("build flat.obj --up z --chunks 10").exits(0);
    let load = |name| wayless::Chunk::load(desk.path(name)).unwrap();
    let nav = Nav::join(&["flat/0_0.wnav", "flat/1_0.wnav"].map(load)).unwrap();
    assert_eq!(nav.route([2.0, 2.0, 0.0], [18.0, 8.0, 0.0]).unwrap().legs.len(), 1);
    desk.run("build flat.obj --up z --chunks 0.1").refuses_with("at least 8 units across");
}

#[test]
fn an_object_that_turns_has_no_floor_beyond_its_round_corners() {
    let desk = Desk::new();
    desk.write("deck.obj", "v 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 9 0\nf 1 2 3 4\n");
    for (option, has_corner) in [("", true), ("--turns", false)] {
        desk.run(&format!("build deck.obj --up z --box {option}")).exits(0);
        let nav = Nav::load(desk.path("deck.wnav")).unwrap();
        assert!(nav.locate([9.25, 4.0, 0.01]).sector().is_some());
        assert_eq!(nav.locate([9.25, 9.25, 0.01]).sector().is_some(), has_corner);
    }
}

#[test]
fn the_overlaps_of_a_large_level_are_estimated_unless_all_are_asked_for() {
    let (desk, mut text) =
        (Desk::new(), "v -40 0 -40\nv -40 0 40\nv 40 0 40\nv 40 0 -40\nf 1 2 3 4\n".to_owned());
    for (x, z) in (0..81).map(|it| (it % 9 * 7 - 30 + it % 4, it / 9 * 7 - 30 + it % 5)) {
        text += &format!("v {x} 0 {z}\nv {} 0 {z}\nv {x} 3 {z}\nf -3 -2 -1\n", x + 1);
    }
    desk.write("posts.obj", text);
    let built = desk.json("build posts.obj --volumes");
    let counted = desk.json("info posts.wnav --count-overlaps");
    assert_eq!(
        [&built, &counted].map(|it| it["overlaps_are_exact"].as_bool()),
        [Some(false), Some(true)]
    );
    assert_eq!(counted["overlaps"], Nav::load(desk.path("posts.wnav")).unwrap().overlaps().count());
    let [guess, count] = [built, counted].map(|it| it["overlaps"].as_f64().unwrap());
    assert!((0.7..1.4).contains(&(guess / count)), "{guess} for {count}");
}
