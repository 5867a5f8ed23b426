//! Levels that are built or loaded a chunk at a time.

use fastrand::Rng;
use wayless_build::{BuildOptions, ChunkBuilder};
use wayless_nav::{
    Change, ChangeError, Chunk, ChunkError, Convex, DVec3, Filter, FormatError, LinkFlags, Nav,
    Progress, RouteError, World,
};
use wayless_scenes::*;
use wayless_world::Solid;

/// A long road with a chicane, stairs and a gap to jump.
fn road(pose: Pose) -> Built {
    road_scene(pose).build()
}

fn road_scene(pose: Pose) -> Scene {
    let stairs = Scene::new(pose).each(0..4, |scene, step| {
        scene.slab([440.0 + 40.0 * step, 1000.0], [-128.0, 128.0], 12.0 * (step + 1.0))
    });
    let scene = stairs.slab([-1500.0, 440.0], WIDE, 0.0).slab([1120.0, 1500.0], WIDE, 48.0);
    scene.block([-600.0, -128.0, 0.0], [-500.0, 40.0, 200.0]).item([1400.0, 0.0, 64.0])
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

fn built_alone(scene: &Scene, size: f64) -> Vec<Chunk> {
    let builder =
        ChunkBuilder::new(&scene.level, &scene.profile, size, &BuildOptions::default()).unwrap();
    let chunks = builder.build_all().unwrap().into_iter();
    chunks.map(|chunk| Chunk::from_bytes(&chunk.to_bytes()).unwrap()).collect()
}

/// Both answer alike between random positions of `whole`.
#[track_caller]
fn assert_alike(world: &Nav, whole: &Nav, within: f64) {
    let mut rng = Rng::with_seed(1);
    for filter in
        std::iter::repeat_n([Filter::default(), Filter::default().on_foot()], 40).flatten()
    {
        let [from, to] = [(); 2].map(|()| whole.random_position(|| rng.f64()).unwrap());
        let answers =
            [world, whole].map(|nav| nav.query().route(from, to, &filter).map(|it| it.seconds));
        let [own, expected] = answers.map(|it| it.unwrap_or(-1.0));
        assert!(
            (own - expected).abs() <= within * expected.abs() + 0.01,
            "{from} {to} {answers:?}"
        );
        let [own, expected] = [world, whole].map(|nav| nav.cast_ray(from + 1e-3, to).is_some());
        assert_eq!(own, expected, "{from} {to}");
        assert_eq!(world.locate(from).volumes().is_empty(), !whole.has_volumes(), "{from}");
    }
}

#[test]
fn an_agent_crosses_a_level_of_which_only_the_chunks_near_it_are_loaded() {
    let scene = road_scene(POSES[1]);
    for chunks in [scene.build().nav.chunks(256.0).unwrap(), built_alone(&scene, 256.0)] {
        let (built, mut loads) = (scene.build(), 0);
        let near = |at: DVec3| chunks.iter().filter(move |chunk| chunk.distance_to(at) < 500.0);
        let mut live =
            Live { world: World::of_chunks(near(built.origin(ENDS[0]))).unwrap(), built };
        live.block([200.0, -128.0, 0.0], [240.0, 60.0, 100.0]);
        let mut runner = live.send(ENDS[0], ENDS[1]);
        assert!(runner.agent.route().unwrap().is_partial);
        while runner.run(&live.world, 0.05) == Progress::Going && runner.pawn.seconds() < 20.0 {
            let here = runner.position(&live.world);
            let loaded = Vec::from_iter(live.world.loaded_chunks().cloned());
            for chunk in
                near(here).filter(|it| loaded.iter().all(|other| other.index() != it.index()))
            {
                live.world.add_chunk(chunk).unwrap();
                loads += 1;
            }
            for chunk in loaded.iter().filter(|it| it.distance_to(here) > 600.0) {
                live.world.remove_chunk(chunk.index()).unwrap();
            }
        }
        assert!(live.feet_of(&runner).distance(ENDS[1].into()) < 8.0, "{}", live.feet_of(&runner));
        assert!(loads > 10 && live.world.loaded_chunks().len() < chunks.len() / 2);
    }
}

#[test]
fn a_world_of_chunks_is_as_the_whole_level_however_they_came_and_went() {
    let pool = |scene: Scene| scene.water([-1500.0, -128.0, 0.0], [-900.0, 128.0, 300.0]);
    for scene in [road_scene(TURNED), pool(road_scene(PLAIN))] {
        let (whole, mut rng) = (scene.build(), Rng::with_seed(2));
        let chunks = whole.nav.chunks(300.0).unwrap();
        let mut worlds = [World::of_chunks(&chunks[..1]).unwrap(), World::new(&whole.nav)];
        for at in [[-300.0, 0.0, 0.0], [0.0, 0.0, -10.0], [600.0, 10.0, 50.0]] {
            let (shape, pose) = (
                Convex::cuboid([90.0, 90.0, 50.0]).unwrap(),
                wayless_nav::Pose::at(scene.pose.put(at)),
            );
            worlds.iter_mut().for_each(|world| _ = world.add_obstacle(&shape, pose).unwrap());
        }
        let [mut world, expected] = worlds;
        for _ in 0..3 {
            for _ in 0..100 {
                let chunk = &chunks[rng.usize(..chunks.len())];
                _ = if rng.bool() {
                    world.add_chunk(chunk)
                } else {
                    world.remove_chunk(chunk.index())
                };
                _ = world.route(whole.origin(ENDS[0]), whole.origin(ENDS[1]));
            }
            chunks.iter().for_each(|chunk| world.add_chunk(chunk).unwrap());
            assert_alike(&world, &expected, 0.05);
            assert!(world.links().all(|link| !link.flags().contains(LinkFlags::BORDER)));
            assert_eq!(world.traversals().len(), expected.traversals().len());
            assert!(
                world
                    .route(whole.origin(ENDS[0]), world.place("item").unwrap())
                    .is_ok_and(|it| !it.is_partial)
            );
        }
        assert_eq!(world.level(), &Nav::join(&chunks).unwrap());
        chunks.iter().for_each(|chunk| world.remove_chunk(chunk.index()).unwrap());
        assert_eq!((world.volumes().len(), world.traversals().len()), (0, 0));
        assert!(world.sectors().all(|it| it.area().contains(wayless_nav::Area::OBSTACLE)));
    }
}

#[test]
fn chunks_that_are_built_alone_make_the_same_level() {
    let hills = Scene::new(PLAIN).game("person").each(0..400, |scene, cell| {
        let [x, z] = [cell % 20.0 * 2.0, (cell / 20.0).floor() * 2.0];
        let at = |[x, z]: [f64; 2]| [x, (x / 4.0).sin() + (z / 5.0).cos(), z];
        let scene = scene.quad([[x, z], [x, z + 2.0], [x + 2.0, z + 2.0], [x + 2.0, z]].map(at));
        if cell % 13.0 == 0.0 { scene.block([x, -3.0, z], [x + 1.5, 5.0, z + 3.0]) } else { scene }
    });
    for (scene, size) in [(road_scene(TURNED), 400.0), (hills, 9.0)] {
        let chunks = built_alone(&scene, size);
        assert!(chunks.len() > 8);
        assert_alike(&World::of_chunks(&chunks).unwrap(), &scene.build().nav, 0.05);
        assert_alike(&Nav::join(&chunks).unwrap(), &scene.build().nav, 0.05);
    }
}

#[test]
fn an_edit_builds_only_the_chunks_near_it() {
    let mut scene = road_scene(PLAIN);
    let chunks = built_alone(&scene, 256.0);
    let mut live = Live { world: World::of_chunks(&chunks).unwrap(), built: scene.build() };
    let [walk, far] = [[-1400.0, -1000.0], [1200.0, 1400.0]]
        .map(|[a, b]| live.route([a, 0.0, 60.0], [b, 0.0, 60.0]).unwrap());
    let (min, max) = ([-1210.0, -200.0, 0.0], [-1190.0, 200.0, 200.0]);
    scene.level.solids.push(Solid::new(scene.cuboid(min, max), 0));
    let builder =
        ChunkBuilder::new(&scene.level, &scene.profile, 256.0, &BuildOptions::default()).unwrap();
    let rebuilt = builder.indices_near([min.into(), max.into()]).unwrap().into_iter();
    let rebuilt = Vec::from_iter(rebuilt.filter_map(|index| builder.build(index).unwrap()));
    assert!(rebuilt.len() < chunks.len() / 2);
    rebuilt.iter().for_each(|chunk| live.world.add_chunk(chunk).unwrap());
    assert!(matches!(live.world.spoiler_of(&walk), Some(Change::Chunk(_))));
    assert_eq!(live.world.spoiler_of(&far), None);
    assert_eq!(live.route(ENDS[0], ENDS[1]), Err(RouteError::Unreachable));
}

#[test]
fn a_goal_in_a_chunk_that_is_not_loaded_gives_a_partial_route() {
    let built = road(PLAIN);
    let (chunks, [west, east]) =
        (built.nav.chunks(256.0).unwrap(), ENDS.map(|end| built.origin(end)));
    let near = || chunks.iter().filter(|chunk| chunk.index()[0] < 0);
    for nav in [&Nav::join(near()).unwrap(), World::of_chunks(near()).unwrap().nav()] {
        let on_foot = nav.query().route(west, east, &Filter::default().on_foot()).cloned();
        for route in [nav.route(west, east), nav.route(west, nav.place("item").unwrap()), on_foot] {
            assert!(route.as_ref().unwrap().is_partial);
            assert_near(route.unwrap().legs.last().unwrap().to.x, 0.0, 0.5);
        }
    }
}

#[test]
fn chunks_that_do_not_belong_together_are_refused() {
    let nav = road(PLAIN).nav;
    let [small, large] = [256.0, 512.0].map(|size| nav.chunks(size).unwrap());
    assert_eq!(Nav::join([&small[0], &large[0]]), Err(ChunkError::Mismatch));
    assert_eq!(Nav::join([]), Err(ChunkError::Nothing));
    assert_eq!(World::of_chunks(&small).unwrap().add_chunk(&large[0]), Err(ChangeError::Mismatch));
    assert_eq!(World::new(&nav).add_chunk(&small[0]), Err(ChangeError::NotOfChunks));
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
