//! What only the readers' own structures show. The other tests of exports are in `wayless-export`.

use std::sync::LazyLock;

use glam::DVec3;
use wayless_export::{Export, Format, Options};
use wayless_nav::Nav;

use super::{csnav, podbot, try_out};

static COUNTER_STRIKE: LazyLock<Nav> =
    LazyLock::new(|| wayless_scenes::compound("counter-strike").build().nav);

fn export(format: Format) -> Export {
    wayless_export::export(&COUNTER_STRIKE, format, &Options::default()).unwrap()
}

#[test]
fn waypoints_have_their_flags() {
    let file = podbot::read_graph(&export(Format::Yapb).bytes).unwrap();
    let flagged = |flag: u32| {
        Vec::from_iter(file.waypoints.iter().filter(|it| it.flags & flag != 0).map(|it| it.origin))
    };
    let all_near = |flag: u32, point: [f64; 3], within: f64| {
        !flagged(flag).is_empty()
            && flagged(flag).iter().all(|it| it.distance(point.into()) < within)
    };
    assert!(all_near(podbot::GOAL, [1440.0, 544.0, 196.0], 16.0));
    assert!(all_near(podbot::RESCUE, [1024.0, 96.0, 36.0], 160.0));
    assert!(all_near(1 << 2, [768.0, 320.0, 18.0], 96.0), "crouching");
    assert!(all_near(1 << 5, [1262.0, 496.0, 116.0], 96.0), "the ladder");
    assert!(!flagged(podbot::CAMP).is_empty());
    assert!(file.waypoints.iter().any(|it| it.radius >= 32.0));
    assert!(file.waypoints.iter().any(|it| it.links.iter().any(|link| link.1.is_some())), "a jump");
}

#[test]
fn the_official_bot_crouches_in_the_duct_and_hides_in_corners() {
    let areas = csnav::read(&export(Format::Csnav).bytes).unwrap().areas;
    let is_low =
        |x, y| areas[csnav::area_under(&areas, DVec3::new(x, y, 1.0), 4.0).unwrap()].is_low;
    assert!(is_low(768.0, 320.0) && !is_low(600.0, 320.0));
    assert!(areas.iter().flat_map(|it| &it.hiding_spots).any(|it| it.distance(DVec3::ZERO) < 40.0));
}

#[test]
fn the_readers_notice_a_waypoint_in_a_wall_and_one_that_leads_nowhere() {
    const FIRST: usize = 80;
    let spoilt = |at: usize, bytes: &[u8]| {
        let mut file = export(Format::Pwf);
        file.bytes[at..at + bytes.len()].copy_from_slice(bytes);
        try_out(&COUNTER_STRIKE, Format::Pwf, &file)
    };
    assert!(!spoilt(FIRST + 8, &(-200.0_f32).to_le_bytes()).unwrap().links.meets(1.0));
    assert!(
        spoilt(FIRST + 40, &[0xFF; 16]).unwrap_err().to_string().contains("leads to every other")
    );
}
