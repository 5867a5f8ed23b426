//! `wayless demo`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use wayless::Profile;
use wayless::picture::{self, Options};

use super::{Answer, info, route};
use crate::destination::Destination;
use crate::terminal;

const NEXT: &str = "\
Next, with a map (.bsp, .map) or a mesh (.glb, .obj, .stl) of your own:
  wayless build arena.bsp
  wayless route arena.wnav --from spawn:0 --to spawn:1
  wayless view arena.wnav
With no map at hand, `wayless demo --save demo.wnav` gives you this one to try them on.";

/// Builds a small embedded level, routes across it and draws it
#[derive(Args)]
pub(crate) struct Arguments {
    /// The picture to write
    #[arg(short, long, value_name = "OUT.png", default_value = "demo.png")]
    output: PathBuf,
    /// Also keeps the built level, for the other commands
    #[arg(long, value_name = "OUT.wnav")]
    save: Option<PathBuf>,
}

pub(super) fn run(arguments: &Arguments) -> Result<Answer> {
    let destination = Destination::new(arguments.output.clone(), [])?;
    let began = Instant::now();
    let nav = wayless::build(&wayless::demo_level(), &Profile::built_in("quake3")?)?;
    let milliseconds = 1e3 * began.elapsed().as_secs_f64();
    let route = nav.route(nav.place("spawn:0")?, nav.place("spawn:1")?)?;
    let itinerary = route::itinerary(&route, &nav);

    let mut options = Options::default();
    options.routes.push(route);
    destination.write(&picture::render(&nav, &options)?)?;
    if let Some(path) = &arguments.save {
        Destination::new(path.clone(), [])?.save(&nav)?;
    }
    terminal::print(&format!(
        "Built the demo level in {milliseconds:.0} ms: {}.\n\n\
         From spawn:0 to spawn:1, up the stairs, over the bridge and down into the yard:\n\
         {itinerary}\n\nDrew it in {}.\n\n{NEXT}",
        info::Summary::new(&nav, 0).counts(),
        destination.name(),
    ))?;
    Ok(Answer::Yes)
}
