//! Levels that are edited, or loaded a chunk at a time.

use wayless_build::BuildError;
use wayless_nav::{
    Change, ChangeError, Chunk, ChunkError, DVec3, Filter, FormatError, LinkFlags, Nav, Progress,
    RouteError, World,
};
use wayless_scenes::*;
use wayless_world::Solid;

/// Clears a box, puts `blocks` in it, and rebuilds that region of `built`.
fn edit(scene: &mut Scene, built: &Built, corners: [Point; 2], blocks: &[[Point; 2]]) -> Built {
    let corners = corners.map(|corner| scene.pose.put(corner));
    let solids: Vec<_> =
        blocks.iter().map(|&[min, max]| Solid::new(scene.cuboid(min, max), 0)).collect();
    wayless_build::replace_solids(&mut scene.level, &scene.profile, corners, solids).unwrap();
    let nav = wayless_build::rebuild(&built.nav, &scene.level, corners).unwrap();
    Built { nav, pose: scene.pose }.reloaded()
}

#[test]
fn an_edit_opens_a_door_in_a_wall_and_another_fills_it_in() {
    for pose in SQUARE_POSES {
        let mut scene = two_rooms(pose, 0.0, 0.0);
        let door = [[-40.0, 20.0, 0.0], [40.0, 60.0, 80.0]];
        let opened = edit(&mut scene, &two_rooms(pose, 0.0, 0.0).build(), door, &[]);
        assert_near(opened.length(WEST, EAST), 94.0 + 2.0 * 153f64.hypot(35.0) + 0.5, 0.5);
        assert!(!opened.locate([0.0, 40.0, 10.0]).volumes().is_empty());
        assert_eq!(opened.trip(WEST, EAST), Some(vec![]));
        let filled = edit(&mut scene, &opened, door, &[door]);
        assert!(!filled.joins(WEST, EAST) && filled.locate([0.0, 40.0, 10.0]).volumes().is_empty());
    }
}

#[test]
fn an_edit_finds_the_new_jumps_and_keeps_those_far_away() {
    for pose in SQUARE_POSES {
        let road = || Scene::new(pose).banks([-300.0, 1500.0], [1620.0, 1900.0], [-64.0, 64.0]);
        let (mut scene, far) = (road(), [1800.0, 0.0, 0.0]);
        let gap =
            edit(&mut scene, &road().build(), [[-60.0, -100.0, -50.0], [60.0, 100.0, 50.0]], &[]);
        assert!(!gap.joins(WEST, EAST));
        assert_eq!(gap.trip(WEST, far), Some(vec!["jump"; 2]));
        assert_eq!(gap.nav.traversals().len(), scene.build().nav.traversals().len());
    }
}

#[test]
fn an_edit_in_the_place_of_another_is_sewn_in_too() {
    let (mut scene, post) = (hall(PLAIN), [[0.0, 60.0, 0.0], [20.0, 80.0, 100.0]]);
    let first = edit(&mut scene, &hall(PLAIN).build(), post, &[post]);
    assert_near(edit(&mut scene, &first, post, &[]).walk(WEST, EAST).unwrap().length, 400.0, 0.01);
}

#[test]
fn an_edit_cuts_a_hole_in_a_mesh() {
    let field = || Scene::new(PLAIN).terrain(4, 200.0, |x, y| (x + y) / 20.0);
    let hole =
        edit(&mut field(), &field().build(), [[-50.0, -300.0, -99.0], [50.0, 300.0, 99.0]], &[]);
    let (west, east) = ([-200.0, 0.0, 0.0], [200.0, 0.0, 20.0]);
    assert_eq!(hole.locate([0.0, 0.0, 3.0]).sector(), None);
    assert_near(hole.length(west, east), 70.0 + 2.0 * 165f64.hypot(285.0) + 1.0, 2.0);
    let outcome = wayless_build::rebuild(&hole.nav, &field().level, [DVec3::NAN; 2]);
    assert!(matches!(outcome, Err(BuildError::EditOutOfRange)));
}

#[test]
fn a_world_keeps_its_obstacles_and_its_untouched_routes_through_an_edit() {
    let mut live = hall(MOVED).live();
    let block = live.block([-150.0, 60.0, 0.0], [-130.0, 128.0, 100.0]);
    let [north, south] =
        [100.0, -100.0].map(|y| live.walk([-250.0, y, 0.0], [250.0, y, 0.0]).unwrap());
    let kept = live.world.locate(live.origin(EAST)).sector().unwrap();
    let pillar = [[100.0, -128.0, 0.0], [120.0, -60.0, 320.0]];
    live.world.set_level(edit(&mut hall(MOVED), &live.built, pillar, &[pillar]).nav).unwrap();
    assert_eq!(live.world.spoiler_of(&north), None);
    assert_eq!(live.world.spoiler_of(&south), Some(Change::Level));
    assert_eq!(live.area_at([-140.0, 100.0, 0.0]), None);
    assert!(live.world.sector(kept).is_none());
    live.world.remove_obstacle(block).unwrap();
    assert!(live.area_at([-140.0, 100.0, 0.0]).is_some());
    assert_eq!(live.world.set_level(hall(PLAIN).build().nav), Err(ChangeError::Mismatch));
}

/// A long road with a chicane, stairs and a gap to jump.
fn road(pose: Pose) -> Built {
    let stairs = Scene::new(pose).each(0..4, |scene, step| {
        scene.slab([440.0 + 40.0 * step, 1000.0], [-128.0, 128.0], 12.0 * (step + 1.0))
    });
    let scene = stairs.slab([-1500.0, 440.0], WIDE, 0.0).slab([1120.0, 1500.0], WIDE, 48.0);
    scene.block([-600.0, -128.0, 0.0], [-500.0, 40.0, 200.0]).item([1400.0, 0.0, 64.0]).build()
}

const ENDS: [Point; 2] = [[-1400.0, 0.0, 0.0], [1400.0, 0.0, 48.0]];

#[test]
fn chunks_that_are_saved_and_joined_route_as_the_whole_level_does() {
    let folder = tempfile::tempdir().unwrap();
    for pose in POSES {
        let (whole, path) = (road(pose), folder.path().join("chunk.wnav"));
        let again = |chunk: Chunk| chunk.save(&path).and_then(|()| Chunk::load(&path)).unwrap();
        let chunks: Vec<Chunk> = whole.nav.chunks(256.0).unwrap().into_iter().map(again).collect();
        let joined = Built { nav: Nav::join(&chunks).unwrap(), pose };
        let [a, b] = [&whole, &joined].map(|it| it.route(ENDS[0], ENDS[1]).unwrap());
        assert_near(a.seconds, b.seconds, 0.01);
        assert_eq!(joined.trip(ENDS[0], ENDS[1]), Some(vec!["jump"]));
        let item = joined.nav.place("item").unwrap();
        assert!(joined.nav.route(joined.origin(ENDS[0]), item).is_ok());
        assert!(joined.nav.links().all(|link| !link.flags().contains(LinkFlags::BORDER)));
        assert_eq!(Nav::from_bytes(&joined.nav.to_bytes()).as_ref(), Ok(&joined.nav));

        let middle = whole.origin([0.0; 3]);
        let rest = chunks.iter().filter(|chunk| chunk.distance_to(middle) > 200.0);
        let parted = Built { nav: Nav::join(rest).unwrap(), pose };
        assert_eq!(parted.route(ENDS[0], ENDS[1]), Err(RouteError::Unreachable));
        for chunk in &chunks {
            assert_eq!(chunk.distance_to(middle) == 0.0, chunk.index_at(middle) == chunk.index());
        }
    }
}

#[test]
fn an_agent_crosses_a_level_of_which_only_the_chunks_near_it_are_loaded() {
    let built = road(POSES[1]);
    let chunks = built.nav.chunks(256.0).unwrap();
    let near =
        |at: DVec3| Vec::from_iter(chunks.iter().filter(|chunk| chunk.distance_to(at) < 500.0));
    let mut loaded = near(built.origin(ENDS[0]));
    let mut live = Live { world: World::new(Nav::join(loaded.clone()).unwrap()), built };
    live.block([200.0, -128.0, 0.0], [240.0, 60.0, 100.0]);
    let (mut runner, mut loads) = (live.runner(ENDS[0]), 0);
    let stops = [-1050.0, -700.0, -350.0, 0.0, 350.0].map(|x| [x, 0.0, 0.0]);
    for stop in stops.into_iter().chain([700.0, 900.0, 1250.0].map(|x| [x, 0.0, 48.0])) {
        runner.go_to(&live.world, live.origin(stop));
        while runner.run(&live.world, 0.05) == Progress::Going && runner.pawn.seconds() < 20.0 {
            let wanted = near(runner.position(&live.world));
            if wanted.iter().map(|it| it.index()).ne(loaded.iter().map(|it| it.index())) {
                live.world.set_level(Nav::join(wanted.clone()).unwrap()).unwrap();
                (loaded, loads) = (wanted, loads + 1);
            }
        }
        assert_eq!(runner.agent.progress(), Progress::Arrived, "{stop:?}");
        assert_eq!(runner.agent.spoiler(), None, "{stop:?}");
    }
    assert!(loads > 10 && loaded.len() < chunks.len() / 2);
}

#[test]
fn chunks_that_do_not_belong_together_are_refused() {
    let nav = road(PLAIN).nav;
    let [small, large] = [256.0, 512.0].map(|size| nav.chunks(size).unwrap());
    assert_eq!(Nav::join([&small[0], &large[0]]), Err(ChunkError::Mismatch));
    assert_eq!(Nav::join([]), Err(ChunkError::Nothing));
    assert_eq!(nav.chunks(f64::NAN), Err(ChunkError::TooSmall(256.0)));
    assert_eq!(Chunk::from_bytes(&nav.to_bytes()), Err(FormatError::NotChunk));
}

#[test]
fn what_was_made_on_a_larger_level_does_no_harm_on_a_smaller() {
    let built = road(PLAIN);
    let (chunks, [west, east]) =
        (built.nav.chunks(256.0).unwrap(), ENDS.map(|end| built.origin(end)));
    let near = Nav::join(chunks.iter().filter(|chunk| chunk.distance_to(west) < 1200.0)).unwrap();
    let (goal, filter) = (built.origin([-400.0, -100.0, 0.0]), Filter::default());
    let mut route = built.nav.route(west, east).unwrap();
    assert_eq!(near.query().repair(&mut route, goal, &filter), Ok(false));

    let mut world = World::new(built.nav);
    world.add_traversal(west, east, 0.1).unwrap();
    world.set_level(near).unwrap();
    assert!(world.traversals().all(|it| it.kind().name() != "custom"));
    assert_eq!(world.route(west, goal).unwrap().legs, route.legs);
}
