//! Routes that the agent survives: falls that add up, dives, and hazards.

use std::task::Poll;

use wayless_nav::{Area, CheckOptions, Crowd, Filter, Progress, RouteError, Trip, World};
use wayless_scenes::*;
use wayless_world::{LiquidKind, Trigger, TriggerKind};

/// The damage of a route, which the agent must follow to its end with no more than that.
#[track_caller]
fn damage(built: &Built, [from, to]: [Point; 2], filter: &Filter) -> f64 {
    let Trip { damage, predicted_damage, .. } = built.travel(from, to, filter);
    assert!(damage <= predicted_damage + 2.0, "{damage} is over {predicted_damage}");
    assert!(predicted_damage > 0.0 || damage == 0.0);
    predicted_damage
}

const SUMMIT: Point = [64.0, 64.0, 1040.0];
const FOOT: Point = [1100.0, 64.0, 0.0];

/// Four drops of 260, which do about 30 damage each. A long ramp may lead round the last.
fn terraces(has_ramp: bool) -> Scene {
    let ground = Scene::new(PLAIN).game("counter-strike").slab([0.0, 1200.0], [0.0, 1500.0], 0.0);
    let scene = ground.each(1..5, |scene, storey| {
        scene.block([0.0, 0.0, 0.0], [256.0 * (5.0 - storey), 256.0, 260.0 * storey])
    });
    let scene = scene.spawn_of(None, SUMMIT);
    let side = |x| [[x, 256.0, 260.0], [x, 256.0, 0.0], [x, 1400.0, 0.0]];
    if has_ramp { scene.hull_of(&[side(800.0), side(900.0)].concat()) } else { scene }
}

#[test]
fn falls_that_add_up_to_a_death_are_not_taken() {
    let built = terraces(true).build();
    assert!((80.0..100.0).contains(&damage(&built, [SUMMIT, FOOT], &Filter::default())));
    assert!(
        built.route_with(SUMMIT, FOOT, &filter(|it| it.health = 150.0)).unwrap().damage > 100.0
    );
    for limit in [filter(|it| it.max_damage = 70.0), filter(|it| it.health = 70.0)] {
        assert_eq!(built.route_with(SUMMIT, FOOT, &limit), Err(RouteError::Unreachable));
    }
}

#[test]
fn every_method_finds_the_same_route_that_is_survived() {
    let (scene, default) = (terraces(true), Filter::default());

    let built = scene.build();
    let (from, to) = (built.origin(SUMMIT), built.origin(FOOT));
    let (quickest, world) = (built.nav.route(from, to).unwrap(), World::new(built.nav.clone()));
    for nav in [&built.nav, world.nav()] {
        let mut query = nav.query();
        for filter in [default.clone(), filter(|it| it.exact = true)] {
            let route = query.route(from, to, &filter).unwrap();
            assert!(route.damage < 100.0);
            assert_near(route.seconds, quickest.seconds, 0.05);
        }
        for seconds in query.travel_times(from, [to; 9], &default).unwrap() {
            assert_near(seconds.unwrap(), quickest.seconds, 0.05);
        }
        query.begin(from, to, &default).unwrap();
        let mut frames = std::iter::repeat_with(|| query.advance(2).map_ok(|route| route.seconds));
        let Some(Poll::Ready(seconds)) = frames.find(Poll::is_ready) else { unreachable!() };
        assert_near(seconds.unwrap(), quickest.seconds, 0.05);
    }
}

#[test]
fn a_partial_route_stops_short_of_a_death() {
    let built = terraces(false).build();
    assert_eq!(built.route(SUMMIT, FOOT), Err(RouteError::Unreachable));
    let route = built.route_with(SUMMIT, FOOT, &filter(|it| it.partial = true)).unwrap();
    assert!(route.is_partial && route.damage < 100.0);
    assert_near(built.feet(route.legs.last().unwrap().to).z, 260.0, 1.0);
}

#[test]
fn an_agent_that_is_told_of_a_wound_takes_the_ramp() {
    let (built, start) = (terraces(true).build(), [800.0, 64.0, 260.0]);
    for (health, is_hurt) in [(100.0, true), (20.0, false)] {
        let mut runner = built.send(start, FOOT);
        assert!(runner.agent.route().unwrap().damage > 20.0);
        runner.agent.set_health(&built.nav, health);
        assert_eq!(runner.run(&built.nav, 30.0), Progress::Arrived);
        assert_eq!(runner.pawn.damage() >= 20.0, is_hurt);
    }
}

#[test]
fn a_fall_does_the_damage_of_the_mode() {
    let damage = |deathmatch| {
        let mut scene = terraces(false).game("half-life");
        scene.level.deathmatch = deathmatch;
        let scene = scene.block([1024.0, 1200.0, 0.0], [1100.0, 1300.0, 500.0]);
        let built = scene.build();
        let joined = wayless_nav::Nav::join(&built.nav.chunks(512.0).unwrap()).unwrap();
        assert_eq!(joined.physics().scene().deathmatch, deathmatch, "chunks keep the mode");
        damage(&built, [[1060.0, 1250.0, 500.0], FOOT], &Filter::default())
    };
    assert_eq!(damage(true), 10.0);
    // The landing is at 894 units a second, and each beyond 580 does 100 / 444.
    assert_near(damage(false), 70.7, 2.0);
}

const BANKS: [Point; 2] = [[-64.0, 64.0, 0.0], [4064.0, 64.0, 0.0]];

/// A flooded trench that takes 25 s to swim, with a ramp at each end.
fn trench() -> Scene {
    Scene::new(PLAIN)
        .slab([-128.0, 0.0], [0.0, 128.0], 0.0)
        .ramp([0.0, 300.0], [0.0, 128.0], [0.0, -200.0])
        .slab([300.0, 3700.0], [0.0, 128.0], -200.0)
        .ramp([3700.0, 4000.0], [0.0, 128.0], [-200.0, 0.0])
        .slab([4000.0, 4128.0], [0.0, 128.0], 0.0)
        .walls([-128.0, 4128.0], [0.0, 128.0], [-216.0, 300.0])
        .water([0.0, 0.0, -200.0], [4000.0, 128.0, -8.0])
        .spawn_of(None, BANKS[0])
}

fn roofed(spans: &[[f64; 2]]) -> Built {
    let roof =
        |scene: Scene, &[from, to]: &[f64; 2]| scene.block([from, 0.0, -100.0], [to, 128.0, 300.0]);
    spans.iter().fold(trench(), roof).build()
}

#[test]
fn a_dive_that_drowns_is_no_route() {
    let built = roofed(&[[400.0, 3600.0]]);
    assert_eq!(built.route(BANKS[0], BANKS[1]), Err(RouteError::Unreachable));
}

#[test]
fn a_swimmer_comes_up_for_air() {
    let harmless = filter(|it| it.max_damage = 0.0);
    let gaps = [[500.0, 1300.0], [1600.0, 2400.0], [2700.0, 3500.0]];
    for built in [roofed(&[]), roofed(&gaps)] {
        assert_eq!(damage(&built, BANKS, &harmless), 0.0);
        assert!(damage(&built, BANKS, &Filter::default()) < 100.0);
    }
}

#[test]
fn air_that_is_spent_counts() {
    let (built, diver) = (roofed(&[[400.0, 3600.0]]), [3000.0, 64.0, -200.0]);
    assert_eq!(damage(&built, [diver, BANKS[1]], &Filter::default()), 0.0);
    assert!(damage(&built, [diver, BANKS[1]], &filter(|it| it.air = 3.0)) > 0.0);
    let drowning = filter(|it| (it.air, it.health) = (0.0, 50.0));
    assert_eq!(built.route_with(diver, BANKS[1], &drowning), Err(RouteError::Unreachable));
}

const SIDES: [Point; 2] = [[-300.0, 64.0, 0.0], [300.0, 64.0, 0.0]];

/// A room too low to jump in, with a hurt trigger across it as far as `reach`.
fn strip(pose: Pose, damage: f64, width: f64, reach: f64) -> Built {
    let mut scene = Scene::new(pose).room([-400.0, 400.0], [0.0, 2000.0], 64.0);
    let shape = scene.cuboid([-width / 2.0, 0.0, 0.0], [width / 2.0, reach, 64.0]);
    let mut trigger = Trigger::new(TriggerKind::Hurt, vec![shape]);
    (trigger.damage, trigger.interval) = (damage, 0.1);
    scene.level.triggers.push(trigger);
    let scene = scene.stocked("beyond", SIDES[1]).stocked("within", [0.0, 64.0, 0.0]);
    scene.spawn_of(None, SIDES[0]).build()
}

#[test]
fn a_mild_hazard_is_crossed_for_its_damage() {
    for pose in POSES {
        let built = strip(pose, 10.0, 64.0, 2000.0);
        assert!((3.0..8.0).contains(&damage(&built, SIDES, &Filter::default())));
        assert!(built.nav.check(&CheckOptions::default()).unreachable.is_empty());
        let within = built.nav.place("within").unwrap();
        assert!(built.nav.route(built.origin(SIDES[0]), within).is_ok());
        let forbidding = filter(|it| it.costs.push((Area::HAZARD, f64::INFINITY)));
        for careful in [filter(|it| it.max_damage = 0.0), forbidding] {
            let route = built.route_with(SIDES[0], SIDES[1], &careful);
            assert_eq!(route, Err(RouteError::Unreachable));
        }
    }
}

#[test]
fn a_mild_hazard_is_weighed_against_the_way_round() {
    let damage = |reach| damage(&strip(PLAIN, 10.0, 64.0, reach), SIDES, &Filter::default());
    assert_eq!(damage(128.0), 0.0);
    assert!(damage(1800.0) > 0.0);
}

#[test]
fn a_hazard_that_is_too_wide_or_too_strong_is_a_wall() {
    for (damage, width) in [(80.0, 500.0), (f64::INFINITY, 8.0)] {
        let built = strip(PLAIN, damage, width, 2000.0);
        assert_eq!(built.route(SIDES[0], SIDES[1]), Err(RouteError::Unreachable));
        let report = built.nav.check(&CheckOptions::default());
        assert!(report.unreachable.iter().any(|item| item.place.class == "beyond"));
    }
}

#[test]
fn shallow_slime_is_waded_and_lava_is_not() {
    let pool = |kind| {
        let room = Scene::new(PLAIN).room([-400.0, 400.0], [0.0, 128.0], 64.0);
        room.liquid(kind, [-100.0, 0.0, 0.0], [100.0, 128.0, 8.0]).build()
    };
    assert!((10.0..30.0).contains(&damage(&pool(LiquidKind::Slime), SIDES, &Filter::default())));
    assert_eq!(pool(LiquidKind::Lava).route(SIDES[0], SIDES[1]), Err(RouteError::Unreachable));
}

#[test]
fn a_crowd_crosses_a_mild_hazard() {
    let built = strip(PLAIN, 10.0, 64.0, 2000.0);
    let [from, to] = SIDES.map(|feet| built.origin(feet));
    let world = World::new(built.nav);
    let mut crowd = Crowd::new(&world);
    let member = crowd.add(&world, from).unwrap();
    crowd.go_to(member, to).unwrap();
    (0..200).for_each(|_| crowd.update(&world, 0.02));
    assert_eq!(crowd.member(member).unwrap().progress, Progress::Arrived);
}
