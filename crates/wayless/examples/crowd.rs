//! Builds a yard from triangles, and has two rows of agents swap sides through each other.

use wayless::{Crowd, Geometry, Profile, Progress};

const FRAME: f64 = 1.0 / 60.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // In metres, with Y up.
    let corners = [[0.0, 0.0, 0.0], [20.0, 0.0, 0.0], [20.0, 0.0, 10.0], [0.0, 0.0, 10.0]];
    let mut yard = Geometry::new("yard");
    yard.triangles(&corners, &[[0, 1, 2], [0, 2, 3]])?;
    let nav = wayless::build(&yard.level()?, &Profile::built_in("person")?)?;

    let mut crowd = Crowd::new(&nav);
    for z in (1..10).map(f64::from) {
        for (from, to) in [(2.0, 18.0), (18.0, 2.0)] {
            let id = crowd.add(&nav, [from, 0.0, z])?;
            crowd.go_to(id, [to, 0.0, z])?;
        }
    }

    for frame in 1..=3600 {
        // A game would now copy each member's position to its character.
        crowd.update(&nav, FRAME);
        if crowd.members().all(|member| member.progress == Progress::Arrived) {
            let (count, seconds) = (crowd.members().count(), f64::from(frame) * FRAME);
            println!("All {count} agents arrived after {seconds:.1} s");
            return Ok(());
        }
    }
    Err("some agents have not arrived after a minute".into())
}
