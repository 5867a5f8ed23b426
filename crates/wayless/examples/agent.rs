//! Steers an agent across the demo level's hall, and drops a wall in its way.

use wayless::{Agent, Convex, Filter, Pawn, Pose, Profile, Progress, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let nav = wayless::build(&wayless::demo_level(), &Profile::built_in("quake3")?)?;
    let mut world = World::new(nav);

    // The pawn stands in for your game: it says where the player is, and obeys commands.
    let mut pawn = Pawn::new(&world, [96.0, 300.0, 24.0]);
    let mut agent = Agent::new(&world, &pawn.observe(&world));
    agent.go_to(&world, [800.0, 300.0, 24.0], &Filter::default())?;

    for tick in 0..1000 {
        if tick == 50 {
            let wall = Convex::cuboid([32.0, 160.0, 128.0])?;
            world.add_obstacle(&wall, Pose::at([600.0, 300.0, 64.0]))?;
        }
        let seen = pawn.observe(&world);
        if tick % 50 == 0 {
            println!("{:.1} s: at {:.0}, on plan {}", pawn.seconds(), seen.position, agent.plans());
        }
        pawn.tick(&world, &agent.steer(&world, &seen));
        if agent.progress() != Progress::Going {
            break;
        }
    }

    assert_eq!(agent.progress(), Progress::Arrived);
    assert!(agent.spoiler().is_some(), "the wall was in its way");
    println!("Arrived after {:.1} s", pawn.seconds());
    Ok(())
}
