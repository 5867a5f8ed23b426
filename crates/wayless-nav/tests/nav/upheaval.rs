//! Every kind of change at once, in any order, under agents and a crowd that are on their way.

use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use wayless_nav::{Area, Convex, Crowd, DVec3, Nav, Pose, Progress, World};
use wayless_scenes::{PLAIN, Runner, Scene, for_all, positions};

#[derive(Clone, Debug)]
enum Change {
    FindTraversals,
    AddObstacle,
    RemoveObstacle,
    AddWire,
    RemoveWire,
    AddFire,
    /// For each chunk, whether it is loaded.
    Load(Vec<bool>),
}

fn changes(chunks: usize) -> impl Strategy<Value = Change> {
    use Change::*;
    let loaded = select(&[0.3, 0.9, 1.0][..]).prop_flat_map(move |it| vec(weighted(it), chunks));
    prop_oneof![
        4 => select(&[FindTraversals, AddObstacle][..]),
        4 => select(&[RemoveObstacle, AddWire, RemoveWire, AddFire][..]),
        2 => loaded.prop_map(Load),
    ]
}

#[test]
fn agents_and_a_crowd_come_through_any_changes() {
    let level = Scene { level: wayless::demo_level(), ..Scene::new(PLAIN) }.build().nav;
    let (chunks, shape) = (level.chunks(400.0).unwrap(), Convex::cuboid([60.0; 3]).unwrap());
    let (spot, who) = (positions(&level), (0..16_usize, 0..3_usize));
    let step = (changes(chunks.len()), [&spot; 2], 0.0..40.0, 0.0..90.0, who);
    let mut cases = [false, true].into_iter().cycle();
    for_all(4, ([&spot; 16], [&spot; 3], vec(step, 150)), |(members, runners, steps)| {
        let streams = cases.next() == Some(true);
        let mut world =
            if streams { World::of_chunks(&chunks).unwrap() } else { World::new(&level) };
        let sliced = wayless_scenes::filter(|it| it.budget = if streams { 5 } else { usize::MAX });
        let mut crowd = Crowd::new(&world);
        let members = members.map(|at| crowd.add(&world, at).unwrap());
        let mut runners = runners.map(|at| Runner::new(&world, at));
        let (mut obstacles, mut wires, mut fires) = (Vec::new(), Vec::new(), Vec::new());
        for (change, [here, there], depth, degrees, (member, runner)) in steps {
            let pose = Pose::at(here - DVec3::Z * depth).turned(degrees);
            match change {
                Change::FindTraversals => _ = world.find_traversals(),
                Change::AddObstacle => obstacles.push(world.add_obstacle(&shape, pose).unwrap()),
                Change::RemoveObstacle => {
                    _ = obstacles.pop().map(|id| world.remove_obstacle(id).unwrap())
                }
                Change::AddWire => wires.extend(world.add_traversal(here, there, 0.3)),
                Change::RemoveWire => _ = wires.pop().map(|id| world.remove_traversal(id).unwrap()),
                Change::AddFire => fires.push(world.add_area(&shape, pose, Area::HAZARD).unwrap()),
                Change::Load(loaded) if streams => {
                    for (chunk, is_loaded) in chunks.iter().zip(loaded) {
                        _ = if is_loaded {
                            world.add_chunk(chunk)
                        } else {
                            world.remove_chunk(chunk.index())
                        };
                    }
                }
                Change::Load(loaded) => {
                    let loaded = chunks.iter().zip(loaded).filter_map(|(it, is)| is.then_some(it));
                    Nav::join(loaded).into_iter().for_each(|nav| world.set_level(nav).unwrap());
                }
            }
            crowd.go_to(members[member], there).unwrap();
            // It may well have no way there.
            _ = runners[runner].agent.go_to(&world, here, &sliced);
            for _ in 0..8 {
                crowd.update(&world, 0.04);
                runners.iter_mut().for_each(|runner| runner.tick(&world));
            }
        }

        world.set_level(level.clone()).unwrap();
        obstacles.into_iter().for_each(|id| world.remove_obstacle(id).unwrap());
        wires.into_iter().for_each(|id| world.remove_traversal(id).unwrap());
        fires.into_iter().for_each(|id| world.remove_area(id).unwrap());
        assert_eq!(world.links().len(), level.links().len());
        let goal = level.place("spawn:0").unwrap().origin;
        members.iter().for_each(|&id| crowd.go_to(id, goal).unwrap());
        (0..50).for_each(|_| crowd.update(&world, 0.04));
        for member in crowd.members() {
            let has_no_way =
                level.route(member.position, goal).is_err() && member.traversal.is_none();
            assert_eq!(matches!(member.progress, Progress::Lost(_)), has_no_way, "{member:?}");
        }
    });
}
