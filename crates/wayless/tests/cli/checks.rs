use serde_json::json;
use wayless::DVec3;

use crate::desk::{Desk, point};

#[test]
fn a_sound_map_passes_both_checks() {
    let desk = Desk::new();
    let report = desk.json("check demo.wnav");
    assert_eq!((&report["pairs"], &report["connected"]), (&json!(12), &json!(12)));
    assert_eq!(desk.json("check demo.wnav --volumes")["holds"], true);
}

#[test]
fn an_unreachable_item_is_told_drawn_and_pointed_at() {
    let (desk, mut level) = (Desk::new(), wayless::demo_level());
    level.places[4].origin.z = -64.0;
    desk.compile("broken.wnav", level);
    assert!(desk.run("check broken.wnav").exits(1).output.contains("it is in a wall"));
    let line = "check broken.wnav --json --since demo.wnav --points a.pts --picture a.png";
    let report = desk.run(line).exits(1).json();
    assert_eq!(report["connected"], 9);
    assert_eq!(point(&report["unreachable"][0]["origin"]), DVec3::new(768.0, 128.0, -64.0));
    assert_eq!(report["since"]["unreachable"][0]["class"], "weapon_shotgun");
    let points = desk.read_text("a.pts");
    let last = points.lines().nth(1).unwrap().split(' ').map(|it| it.parse::<f32>().unwrap());
    assert_eq!(Vec::from_iter(last), [768.0, 128.0, -64.0]);
    desk.run("render broken.wnav -o plain.png").exits(0);
    assert!(desk.read("a.png") != desk.read("plain.png"));
}

#[test]
fn an_open_sky_leaks_only_if_the_map_should_be_sealed() {
    let report = Desk::new().run("check demo.wnav --sealed yes --json").exits(1).json();
    assert!(point(&report["leaks"][0]["path"][0]).distance(DVec3::new(96.0, 96.0, 24.0)) < 1.0);
}

#[test]
fn damaged_volumes_are_status_1_with_an_example() {
    let desk = Desk::new();
    let mut nav = wayless::Nav::load(desk.path("demo.wnav")).unwrap();
    let extent = &mut nav.data_mut().volumes.volumes[0].extent;
    extent.max = extent.min;
    desk.write("damaged.wnav", nav.to_bytes());
    let words = desk.run("check damaged.wnav --volumes").exits(1).output;
    assert!(words.contains("two that meet have no overlap: "), "{words}");
}
