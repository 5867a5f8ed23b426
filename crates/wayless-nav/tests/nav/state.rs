//! What a game keeps from frame to frame borrows nothing, and keeps up with a world.

use std::task::Poll;

use wayless_nav::{
    Agent, Crowd, Filter, Nav, Pawn, Pose, Query, RouteError, Tactics, Vector, World,
};
use wayless_scenes::*;

const WALL: [[f64; 3]; 2] = [[-8.0, -128.0, 0.0], [8.0, 128.0, 320.0]];

const _: () = {
    const fn is_a_component<T: Send + Sync + 'static>() {}
    is_a_component::<(Nav, World, Query, Agent, Pawn, Crowd, Tactics)>();
};

#[test]
fn a_query_answers_for_its_world_as_it_is_now_and_a_clone_for_how_it_was() {
    let mut live = hall(PLAIN).live();
    let ([west, east], any) = ([WEST, EAST].map(|it| live.origin(it)), Filter::default());
    assert!(std::ptr::eq(live.world.data(), live.built.nav.data()), "unchanged, it is its level");
    let mut query = live.world.query();
    let wall = live.block(WALL[0], WALL[1]);
    assert_eq!(query.route(west, east, &any), Err(RouteError::Unreachable));

    let arrays = std::ptr::from_ref(live.world.data());
    live.world.move_obstacle(wall, Pose::at([1.0, 0.0, 0.0])).unwrap();
    assert!(std::ptr::eq(live.world.data(), arrays), "a kept query makes no change copy the level");

    let (earlier, twin) = (live.world.nav().clone(), live.world.clone());
    live.world.remove_obstacle(wall).unwrap();
    drop(live);
    assert!(query.route(west, east, &any).is_ok());
    assert!(earlier.query().route(west, east, &any).is_err());
    assert!(twin.query().route(west, east, &any).is_err());
}

#[test]
fn a_sliced_search_ends_in_a_world_that_changes_every_frame_and_misses_no_obstacle() {
    let mut live = hall(PLAIN).block([-100.0, -60.0, 0.0], [-80.0, 128.0, 320.0]).live();
    let (mut query, exact) = (live.world.query(), filter(|it| it.exact = true));
    let restless = live.block([280.0, 90.0, 0.0], [290.0, 100.0, 90.0]);
    query.begin(live.origin(WEST), live.origin(EAST), &exact).unwrap();
    assert!(query.advance(1).is_pending());
    live.block([60.0, -128.0, 0.0], [80.0, 60.0, 320.0]);
    let route = (1..500).find_map(|frame| {
        live.world.move_obstacle(restless, Pose::at([f64::from(frame % 2), 0.0, 0.0])).unwrap();
        if let Poll::Ready(route) = query.advance(1) { route.ok().cloned() } else { None }
    });
    let mut other = live.world.query();
    let afresh = other.route(live.origin(WEST), live.origin(EAST), &exact).unwrap();
    assert_eq!(route.unwrap().legs, afresh.legs);
}

#[test]
fn cover_is_found_behind_an_obstacle_that_came_after_the_analysis() {
    let mut live = hall(PLAIN).live();
    let (tactics, [threat, me]) = (live.world.tactics(), [WEST, EAST].map(|it| live.origin(it)));
    assert_eq!(tactics.cover(me, threat, 5.0), None);
    live.block([60.0, -128.0, 0.0], [180.0, -20.0, 320.0]);
    let cover = tactics.cover(me, threat, 5.0).unwrap();
    assert_eq!(live.world.share_seen(threat, cover), 0.0);
    assert!(live.world.route(me, cover).is_ok());
}

#[test]
fn positions_go_in_and_out_as_any_vector_type() {
    let nav = hall(PLAIN).build().nav;
    let route = nav.route([-200.0, 0.0, 24.0], [200.0, 0.0, 24.0]).unwrap();
    let (old, point) =
        (other_glam::Vec3::new(-200.0, 0.0, 24.0), mint::Point3::from([200.0, 0.0, 24.0]));
    assert_eq!(nav.route(old, point).unwrap(), route);
    assert_eq!(nav.route([-200.0_f32, 0.0, 24.0], (200.0, 0.0, 24.0)).unwrap(), route);
    let end = nav.probe(old, other_glam::DVec3::X).end;
    let (ours, theirs): (mint::Vector3<f32>, other_glam::Vec3) = (end.convert(), end.convert());
    assert_eq!((ours.x, theirs.x), (-199.0, -199.0));
}

#[test]
fn cover_that_a_change_has_cut_off_is_not_offered() {
    let mut live = hall(PLAIN).live();
    let (tactics, [threat, me]) = (live.world.tactics(), [WEST, EAST].map(|it| live.origin(it)));
    live.block([-160.0, -128.0, 0.0], [160.0, -40.0, 320.0]);
    live.block([-160.0, -40.0, 0.0], [400.0, -30.0, 320.0]);
    assert_eq!(tactics.cover(me, threat, 5.0), None);
}

#[test]
fn a_sliced_search_finds_a_way_that_opened_after_it_began() {
    let mut live = hall(PLAIN).live();
    let (wall, mut query) = (live.block(WALL[0], WALL[1]), live.world.query());
    query.begin(live.origin(WEST), live.origin(EAST), &Filter::default()).unwrap();
    live.world.remove_obstacle(wall).unwrap();
    let ends = (0..500).map(|_| query.advance(1).map(|it| it.is_ok())).find(Poll::is_ready);
    assert_eq!(ends, Some(Poll::Ready(true)));
}

#[test]
fn an_agent_whose_plan_failed_has_no_route() {
    let built = hall(PLAIN).block(WALL[0], WALL[1]).build();
    let (nav, pawn) = (&built.nav, Pawn::new(&built.nav, built.origin(WEST)));
    let mut agent = Agent::new(nav, &pawn.observe(nav));
    assert!(agent.go_to(nav, built.origin(EAST), &Filter::default()).is_err());
    assert_eq!(agent.route(), None);
}
