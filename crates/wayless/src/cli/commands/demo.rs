//! `wayless demo`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use wayless_core::file::Replacement;

use super::{Answer, info, route};
use crate::Profile;
use crate::cli::agent::Shape;
use crate::cli::destination::{Outputs, Overwrite};
use crate::cli::extras::Extras;
use crate::cli::terminal;
use crate::export::Seal;
use crate::picture::{self, Options};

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
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    shape: Shape,
    #[command(flatten)]
    extras: Extras,
}

pub(super) fn run(arguments: &Arguments) -> Result<Answer> {
    let mut outputs = Outputs::new(arguments.overwrite);
    let destination = outputs.claim_repeatable(&arguments.output)?;
    let save = arguments.save.as_ref().map(|path| outputs.claim(path)).transpose()?;
    let mut profile = Profile::built_in("quake3")?;
    arguments.shape.adjust(&mut profile);
    let (began, level) = (Instant::now(), crate::demo_level());
    let nav = crate::build_with(&level, &profile, &arguments.extras.options(), |_| ())?;
    let milliseconds = 1e3 * began.elapsed().as_secs_f64();
    let route = nav.route(nav.place("spawn:0")?, nav.place("spawn:1")?)?;
    let itinerary = route::itinerary(&route, &nav);

    let mut options = Options::default();
    options.routes.push(route);
    let mut files = Replacement::default();
    destination.draft(&mut files, &Seal::Png.put_on(picture::render(&nav, &options)?))?;
    if let Some(destination) = save {
        destination.draft_nav(&mut files, &nav)?;
    }
    files.commit()?;
    terminal::print(&format!(
        "Built the demo level in {milliseconds:.0} ms: {}.\n\n\
         From spawn:0 to spawn:1, up the stairs, over the bridge and down into the yard:\n\
         {itinerary}\n\nDrew it in {}.\n\n{NEXT}",
        info::Summary::new(&nav, 0).counts(),
        destination.name(),
    ))?;
    Ok(Answer::Yes)
}
