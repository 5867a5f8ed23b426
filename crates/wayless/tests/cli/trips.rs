use wayless::DVec3;
use wayless::world::{Activator, MoverKind, Reset, Slide};
use wayless_scenes::{PLAIN, Scene};

use crate::desk::{Desk, point};

#[test]
fn trips_depend_on_the_seed_and_not_on_the_threads() {
    let desk = Desk::new();
    let [one, three, other] = ["1 --threads 1", "1 --threads 3", "2"].map(|seed| {
        let line = format!("simulate demo.wnav --trips 12 --json --record t.json --seed {seed}");
        let summary = desk.run(&line).exits(0).json();
        assert!(summary["trips"] == 12 && summary["arrived"] == 12, "{summary}");
        desk.read("t.json")
    });
    assert!(one == three && one != other);
}

#[test]
fn recorded_trips_are_drawn() {
    let desk = Desk::new();
    desk.run("simulate yard.obj --trips 3 --record t.json").exits(0);
    desk.run("render yard.obj --size 320x200 -o bare.png").exits(0);
    desk.run("render yard.obj --size 320x200 -o trips.png --trips t.json").exits(0);
    assert!(desk.read("bare.png") != desk.read("trips.png"));
    desk.run("render yard.obj -o trips.png --trips yard.obj").refuses_with("no record");
}

#[test]
fn a_crowd_makes_its_trips_together() {
    let desk = Desk::new();
    let [first, again, other] = [1, 1, 2].map(|seed| {
        let line = "simulate demo.wnav --agents 20 --trips 30 --record t.json --seed";
        let summary = desk.json(&format!("{line} {seed}"));
        assert_eq!(["agents", "trips", "arrived"].map(|it| summary[it].clone()), [20, 30, 30]);
        desk.read("t.json")
    });
    assert!(first == again && first != other);
    desk.run("simulate demo.wnav --agents 0").refuses_with("--agents");
}

/// Across the whole yard, with Y up.
const WALL: &str = "[[obstacle]]\nsize = [12, 6, 1]\n";

#[test]
fn a_scenario_holds_agents_up_for_as_long_as_its_obstacle_is_in_the_way() {
    let desk = Desk::new();
    let longest = |rest: &str| {
        desk.write("s.toml", format!("\u{feff}{WALL}appears = 0.1\n{rest}").replace('\n', "\r\n"));
        let line =
            "simulate yard.obj --agents 8 --trips 8 --scenario s.toml --record t.json --json";
        let stuck = desk.run(line).exits(0).json()["stuck"].as_u64().unwrap();
        let record = desk.read_json("t.json");
        let trips = record["trips"].as_array().unwrap();
        let times = trips.iter().map(|trip| trip["seconds"].as_f64().unwrap());
        (stuck, times.fold(0.0, f64::max))
    };
    assert!(longest("poses = [{ at = [0, 0, 0] }]").0 > 0);
    assert!(matches!(longest("poses = [{ at = [0, 0, 40] }]"), (0, ..15.0)));
    assert!(matches!(longest("vanishes = 15\nposes = [{ at = [0, 0, 0] }]"), (0, 15.0..30.0)));
    let rises = "poses = [{ time = 15, at = [0, 0, 0] }, { time = 16, at = [0, 9, 0], turn = 30 }]";
    assert!(matches!(longest(rises), (0, 15.0..30.0)));
}

#[test]
fn a_bad_scenario_is_refused_with_its_name_and_the_cause() {
    let (desk, pose) = (Desk::new(), "poses = [{ at = [0, 0, 0] }]\n");
    for (text, cause) in [
        (format!("{WALL}{pose}colour = 1"), "unknown field `colour`"),
        (format!("{WALL}poses = [{{ at = [0, nan, 0] }}]"), "finite"),
        (format!("{WALL}poses = []"), "obstacle 1: `poses` is empty"),
        (format!("{WALL}poses = [{{ at = [0, 0, 0] }}, {{ at = [1, 0, 0] }}]"), "later `time`"),
        (format!("{WALL}appears = 900\nposes = [{{ at = [1e8, 0, 0] }}]"), "too far"),
        (format!("{WALL}{pose}appears = 2\nvanishes = 1"), "vanishes before"),
        (format!("[[obstacle]]\n{pose}"), "`size` or `points`"),
        (format!("{WALL}{pose}").repeat(5000), "5000"),
        ("[[door]]\nmover = 7\ntime = 900\nstate = \"locked\"".into(), "mover 7 is not a door"),
        ("[[door]]\nmover = 0\nstate = \"ajar\"".into(), "`locked`"),
    ] {
        desk.write("s.toml", text);
        let messages = desk.run("simulate demo.wnav --scenario s.toml").exits(2).messages;
        assert!(messages.contains("s.toml") && messages.contains(cause), "{messages}");
    }
    desk.run("simulate demo.wnav --scenario none.toml").refuses_with("none.toml");
    desk.run("simulate demo.wnav --scenario s.toml --record s.toml").refuses_with("s.toml");
}

#[test]
fn agents_ride_a_scenarios_platform_between_two_yards() {
    let desk = Desk::new();
    let yard =
        |x: i32| format!("v {x} 0 -3\nv {x} 0 3\nv {0} 0 3\nv {0} 0 -3\nf -4 -3 -2 -1\n", x + 6);
    desk.write("yards.obj", yard(-6) + &yard(12));
    let ferry = "[[platform]]\nsize = [3, 0.5, 3]\nrepeats = true\nposes = [
        { at = [1.5, -0.25, 0], wait = 2 },
        { time = 4, at = [10.5, -0.25, 0], turn = 180, wait = 2 },
        { time = 8, at = [1.5, -0.25, 0], turn = 360 }]";
    desk.write("s.toml", ferry);
    let line = "simulate yards.obj --agents 2 --trips 10 --scenario s.toml --record t.json --json";
    assert_eq!(desk.run(line).exits(0).json()["arrived"], 10);
    let record = desk.read_json("t.json");
    let crosses =
        |trip: &serde_json::Value| (point(&trip["from"]).x - point(&trip["to"]).x).abs() > 12.0;
    assert!(record["trips"].as_array().unwrap().iter().any(crosses));
    desk.write("s.toml", ferry.replace("10.5", "6"));
    desk.run(line).refuses_with("platform 1");
}

#[test]
fn a_scenarios_door_holds_agents_up_until_it_is_unlocked() {
    let slide = Slide::new(DVec3::ZERO, DVec3::Z * 200.0, 400.0, Reset::After(2.0));
    let floor = Scene::new(PLAIN).slab([-400.0, 400.0], [-100.0, 100.0], 0.0);
    let (desk, leaf) = (Desk::new(), [[-4.0, -200.0, 0.0], [4.0, 200.0, 200.0]]);
    desk.compile("door.wnav", floor.mover(MoverKind::Door(slide), leaf, &[Activator::Touch]).level);
    let door = |time: f64, state: &str| {
        format!("[[door]]\nmover = 0\ntime = {time}\nstate = \"{state}\"\n")
    };
    let stuck = [door(0.1, "locked"), door(9.0, "free") + &door(0.1, "locked")].map(|text| {
        desk.write("s.toml", text);
        let line = "simulate door.wnav --agents 8 --trips 8 --scenario s.toml --json";
        desk.run(line).exits(0).json()["stuck"].as_u64().unwrap()
    });
    assert!(stuck[0] > 0 && stuck[1] == 0, "{stuck:?}");
}
