use serde_json::json;

use crate::desk::{Desk, point};

#[test]
fn the_demo_walk_takes_the_stairs_the_bridge_and_the_ramp() {
    let route = Desk::new().json("route demo.wnav --from spawn:0 --to spawn:1 --walk-only");
    let legs = route["legs"].as_array().unwrap();
    assert_eq!(route["status"], "ok");
    assert!(legs.windows(2).all(|pair| pair[0]["to"] == pair[1]["from"]));
    assert!(legs.iter().all(|leg| leg["kind"] == "walk"));
    let ends: Vec<_> = legs.iter().map(|leg| [point(&leg["from"]), point(&leg["to"])]).collect();
    assert!(ends.iter().any(|[from, to]| to.x < 220.0 && to.z > from.z + 100.0), "stairs");
    assert!(ends.iter().any(|[from, to]| to.x > from.x + 900.0 && from.z > 180.0), "bridge");
    assert!(ends.iter().any(|[from, to]| to.x > 1540.0 && to.z < from.z - 100.0), "ramp");
}

#[test]
fn an_exact_search_finds_the_route_that_the_table_holds() {
    let desk = Desk::new();
    let [usual, exact] = ["", "--exact"]
        .map(|option| desk.json(&format!("route demo.wnav --from spawn:0 --to spawn:1 {option}")));
    assert_eq!(usual["legs"], exact["legs"]);
}

#[test]
fn a_map_is_built_first_and_coordinates_may_be_negative() {
    let route = Desk::new().json("route yard.obj --from -3,0,-4 --to 0,0,0");
    assert!((route["length"].as_f64().unwrap() - 5.0).abs() < 0.01);
}

#[test]
fn no_route_is_status_1_and_says_why() {
    let desk = Desk::new();
    let to =
        |goal| desk.run(&format!("route demo.wnav --from spawn --to {goal} --walk-only --json"));
    let on_a_crate = to("470,200,104").exits(1).json();
    assert_eq!((&on_a_crate["status"], &on_a_crate["legs"]), (&json!("unreachable"), &json!([])));
    assert!(on_a_crate["why"].as_str().unwrap().contains("jump"), "{on_a_crate}");
    assert_eq!(to("-900,0,0").exits(1).json()["status"], "off-map");
}

#[test]
fn crouching_all_the_way_is_slower() {
    let desk = Desk::new();
    let [standing, crouched] = ["standing", "crouched"].map(|stance| {
        let line = "route demo.wnav --from spawn --to weapon_railgun --walk-only --stance";
        desk.json(&format!("{line} {stance}"))["seconds"].as_f64().unwrap()
    });
    assert!((crouched / standing - 4.0).abs() < 0.1);
}

#[test]
fn a_route_to_a_place_ends_where_the_agent_touches_it() {
    let desk = Desk::new();
    let mut level = wayless::demo_level();
    level.places[4].origin.z += 70.0;
    desk.compile("high.wnav", level);
    let route = desk.json("route high.wnav --from spawn --to weapon_shotgun");
    assert_eq!(route["legs"].as_array().unwrap().last().unwrap()["kind"], "jump");
}

#[test]
fn kinds_can_be_left_out_and_a_partial_route_gets_near() {
    let desk = Desk::new();
    let line = "route demo.wnav --from spawn --to 470,200,104 --json";
    desk.run(line).exits(0);
    let route =
        desk.run(&format!("{line} --without jump,crouch-jump,drop --partial")).exits(1).json();
    assert_eq!((&route["status"], &route["partial"]), (&json!("unreachable"), &json!(true)));
    let end = point(&route["legs"].as_array().unwrap().last().unwrap()["to"]);
    assert!(end.distance([470.0, 200.0, 104.0].into()) < 128.0, "{end}");
}

#[test]
fn limits_that_make_no_sense_are_refused() {
    let desk = Desk::new();
    let with = |limit| desk.run(&format!("route demo.wnav --from spawn --to item {limit}"));
    with("--cost water=3,door=inf --team red --max-damage 0 --with rocket-jump").exits(0);
    with("--cost mud=2").refuses_with("no area \"mud\"");
    with("--cost water=0").refuses_with("above 0");
    with("--without flying").refuses_with("teleport");
}

#[test]
fn info_counts_traversals_by_kind() {
    let info = Desk::new().json("info demo.wnav");
    assert!(info["traversals"]["jump"].as_u64() > Some(0));
    assert!(info["traversals"]["teleport"].is_null());
}

#[test]
fn json_has_the_corridor_and_each_line_of_a_varied_batch_its_own_seed() {
    let desk = Desk::new();
    let walk = "route demo.wnav --from spawn:0 --to spawn:1 --walk-only";
    let (usual, varied) = (desk.json(walk), desk.json(&format!("{walk} --vary 8")));
    let corridor = usual["corridor"].as_array().unwrap();
    let (last, others) = corridor.split_last().unwrap();
    assert!(
        others.len() > 2 && others.iter().all(|it| it["overlap"].as_array().unwrap().len() > 2)
    );
    let legs = usual["legs"].as_array().unwrap();
    let [from, to] = [&legs[0]["from"], &legs[legs.len() - 1]["to"]].map(point);
    assert!(point(&last["to"]).distance(to) < 1.0 && usual["legs"] != varied["legs"]);

    let line = format!("{} {} {} {} {} {}\n", from.x, from.y, from.z, to.x, to.y, to.z);
    desk.write("pairs.txt", line.repeat(2));
    let batch = desk.run("route demo.wnav --batch pairs.txt --vary 7 --json --corridor").exits(0);
    let lines: Vec<_> = batch.output.lines().collect();
    assert!(lines[0] != lines[1] && lines.iter().all(|line| line.contains("corridor")));
}
