use serde_json::json;

use crate::desk::{Desk, point};

#[test]
fn the_demo_route_takes_the_stairs_the_bridge_and_the_ramp() {
    let route =
        Desk::new().run("route demo.wnav --from spawn:0 --to spawn:1 --json").exits(0).json();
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
fn a_map_is_built_first_and_coordinates_may_be_negative() {
    let route = Desk::new().run("route yard.obj --from -3,0,-4 --to 0,0,0 --json").exits(0).json();
    assert!((route["length"].as_f64().unwrap() - 5.0).abs() < 0.01);
}

#[test]
fn no_route_is_status_1_and_says_why() {
    let desk = Desk::new();
    let to =
        |goal| desk.run(&format!("route demo.wnav --from spawn --to {goal} --walk-only --json"));
    let on_a_crate = json!({"status": "unreachable", "length": 0.0, "seconds": 0.0, "legs": []});
    assert_eq!(to("470,200,104").exits(1).json(), on_a_crate);
    assert_eq!(to("-900,0,0").exits(1).json()["status"], "off-map");
}

#[test]
fn crouching_all_the_way_is_slower() {
    let desk = Desk::new();
    let [standing, crouched] = ["standing", "crouched"].map(|stance| {
        let line =
            format!("route demo.wnav --from spawn --to weapon_railgun --json --stance {stance}");
        desk.run(&line).exits(0).json()["seconds"].as_f64().unwrap()
    });
    assert!((crouched / standing - 4.0).abs() < 0.1);
}
