//! Compiles the demo level, and prints the quickest route across it and the quickest walk.

use wayless::{Filter, Profile, Route, Vector};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let nav = wayless::build(&wayless::demo_level(), &Profile::built_in("quake3")?)?;

    // An end of a route is a place of the level, or a position in any vector type.
    let (from, to) = (nav.place("spawn:0")?, [1280.0, 112.0, 24.0]);
    print("With jumps and drops", &nav.route(from, to)?);

    // A `Query` takes a filter, and keeps its memory from one route to the next.
    let (mut query, mut on_foot) = (nav.query(), Filter::default());
    on_foot.walk_only = true;
    print("On foot", query.route(from, to, &on_foot)?);
    Ok(())
}

fn print(title: &str, route: &Route) {
    println!("{title}: {:.1} s", route.seconds);
    for leg in &route.legs {
        let to: [f32; 3] = leg.to.convert();
        println!("  {} to {to:.0?}", leg.kind.name());
    }
}
