//! Every kind of change at once, in a seeded order, under agents and a crowd that are on their way.

use fastrand::Rng;
use wayless_nav::{
    Agent, Area, Chunk, Convex, Crowd, DVec3, Filter, Nav, Pawn, Pose, Progress, World,
};
use wayless_scenes::{PLAIN, Scene};

fn somewhere(nav: &Nav, rng: &mut Rng) -> DVec3 {
    nav.random_position(|| rng.f64()).unwrap()
}

#[test]
fn agents_and_a_crowd_come_through_any_changes() {
    let level = Scene { level: wayless::demo_level(), ..Scene::new(PLAIN) }.build().nav;
    let (chunks, shape) = (level.chunks(400.0).unwrap(), Convex::cuboid([60.0; 3]).unwrap());
    for seed in [3, 4] {
        let (mut world, rng) = (World::new(level.clone()), &mut Rng::with_seed(seed));
        let mut crowd = Crowd::new(&world);
        let members: Vec<_> =
            (0..16).map(|_| crowd.add(&world, somewhere(&level, rng)).unwrap()).collect();
        let mut runners = [(); 3].map(|()| {
            let pawn = Pawn::new(&world, somewhere(&level, rng));
            (Agent::new(&world, &pawn.observe(&world)), pawn)
        });
        let (mut obstacles, mut wires, mut fires) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..150 {
            let [here, there] = [(); 2].map(|()| somewhere(&level, rng));
            let pose = Pose::at(here - DVec3::Z * rng.f64() * 40.0).turned(rng.f64() * 90.0);
            match rng.u32(..10) {
                0 | 1 => obstacles.push(world.add_obstacle(&shape, pose).unwrap()),
                2 => obstacles.pop().into_iter().for_each(|id| world.remove_obstacle(id).unwrap()),
                3 => wires.extend(world.add_traversal(here, there, 0.3)),
                4 => wires.pop().into_iter().for_each(|id| world.remove_traversal(id).unwrap()),
                5 => fires.push(world.add_area(&shape, pose, Area::HAZARD).unwrap()),
                6 | 7 => _ = world.find_traversals(),
                _ => {
                    let share = [3, 9, 10][rng.usize(..3)];
                    let loaded: Vec<&Chunk> =
                        chunks.iter().filter(|_| rng.u32(..10) < share).collect();
                    Nav::join(loaded).into_iter().for_each(|nav| world.set_level(nav).unwrap());
                }
            }
            crowd.go_to(members[rng.usize(..members.len())], there).unwrap();
            // It may well have no way there.
            _ = runners[rng.usize(..3)].0.go_to(&world, here, &Filter::default());
            for _ in 0..8 {
                crowd.update(&world, 0.04);
                for (agent, pawn) in &mut runners {
                    pawn.tick(&world, &agent.steer(&world, &pawn.observe(&world)));
                }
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
            let is_lost = matches!(member.progress, Progress::Lost(_));
            assert_eq!(
                is_lost,
                level.route(member.position, goal).is_err() && member.traversal.is_none(),
                "{member:?}"
            );
        }
    }
}
