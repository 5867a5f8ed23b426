//! `wayless render`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};

use super::Answer;
use crate::cli::agent::StanceName;
use crate::cli::destination::Overwrite;
use crate::cli::extras::{Extras, NO_JUMPS};
use crate::cli::position::{Position, finite, numbers};
use crate::cli::source::Source;
use crate::cli::{no_route, record, terminal};
use crate::export::Seal;
use crate::picture::{self, Layer, Options, PictureError, SIDES, View};
use crate::{Filter, Nav, VolumeId};

/// Draws a map's sectors, volumes and places, and a route
///
/// The floor is drawn where the hull's origin can stand, so it keeps a radius away from each wall.
/// Islands of floor with no spawn or item on them are grey.
#[derive(Args)]
#[command(after_help = "\
Examples:
  wayless render arena.wnav -o arena.png --from spawn:0 --to weapon_railgun
  wayless render arena.wnav -o cellar.png --view top --below 64 --region -512,0,512,768
  wayless render arena.wnav -o ground.png --layers sectors,ground")]
pub(crate) struct Arguments {
    /// The picture to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Draws the route from here: X,Y,Z or a place such as spawn:0
    #[arg(long, value_name = "P", requires = "to", allow_hyphen_values = true)]
    from: Option<Position>,
    /// Draws the route to here
    #[arg(long, value_name = "P", requires = "from", allow_hyphen_values = true)]
    to: Option<Position>,
    /// Draws that route's corridor: its volumes, and the overlaps between them
    #[arg(long, requires = "from")]
    corridor: bool,
    /// Also draws so many varied routes, with the seeds from 0 up
    #[arg(long, value_name = "COUNT", requires = "from", value_parser = clap::value_parser!(u64).range(..=1000))]
    varied: Option<u64>,
    /// Draws the trips that `simulate --record` kept
    #[arg(long, value_name = "FILE.json")]
    trips: Option<PathBuf>,
    /// Where the eye is
    #[arg(long, default_value = "oblique")]
    view: ViewName,
    /// Moves the eye round the map [default: an angle that suits it]
    #[arg(long, value_name = "DEGREES", value_parser = finite, allow_negative_numbers = true)]
    turn: Option<f64>,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1600x1000", value_parser = size)]
    size: [u32; 2],
    /// Leaves out all that is higher
    #[arg(long, value_name = "HEIGHT", value_parser = finite, allow_negative_numbers = true)]
    below: Option<f64>,
    /// Zooms on the rectangle between two corners (x and z, where y is up)
    #[arg(long, value_name = "X,Y,X,Y", value_parser = region, allow_hyphen_values = true)]
    region: Option<[[f64; 2]; 2]>,
    /// What to draw; `volumes` is ground, air and water
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "sectors,links,places"
    )]
    layers: Vec<LayerName>,
    /// Draws these volumes whole; `wayless locate` gives their ids
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    volume: Vec<u32>,
    /// The hull whose volumes the layers draw
    #[arg(long, default_value = "standing")]
    stance: StanceName,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    source: Source,
}

#[derive(Clone, Copy, ValueEnum)]
enum ViewName {
    Oblique,
    Top,
}

#[derive(Clone, Copy, ValueEnum)]
enum LayerName {
    Sectors,
    Links,
    Volumes,
    Ground,
    Air,
    Water,
    Gravity,
    Overlaps,
    Portals,
    Leaves,
    Level,
    Places,
    Traversals,
    Waypoints,
    Tactics,
    Exposure,
    Traffic,
    Light,
}

pub(super) fn run(arguments: &Arguments) -> Result<Answer> {
    let source = &arguments.source;
    let mut outputs = source.outputs(arguments.overwrite).sparing(&arguments.trips);
    let destination = outputs.claim_repeatable(&arguments.output)?;
    let layers = || arguments.layers.iter().flat_map(|name| name.layers());
    let jumps = layers().any(|&layer| layer == Layer::Traversals);
    let volumes = arguments.corridor
        || !arguments.volume.is_empty()
        || layers().any(|layer| layer.needs_volumes());
    let nav = source.open_with(Extras { jumps, volumes })?;
    if jumps && !nav.has_jumps() {
        terminal::note(&format!("warning: {}: {NO_JUMPS}, which --jumps adds", source.name()));
    }
    let (png, answer) = draw(arguments, &nav).with_context(|| source.name())?;
    destination.write(Seal::Png, png)?;
    terminal::note(&format!("wrote {}", destination.name()));
    Ok(answer)
}

/// Where there is no route, the picture is still drawn: it often shows why.
fn draw(arguments: &Arguments, nav: &Nav) -> Result<(Vec<u8>, Answer)> {
    let (mut options, mut answer) = (options(arguments, nav)?, Answer::Yes);
    if let (Some(from), Some(to)) = (&arguments.from, &arguments.to) {
        let [from, to] = [from.in_map(nav)?, to.in_map(nav)?];
        match nav.route(from, to) {
            Ok(route) => {
                options
                    .corridors
                    .extend(arguments.corridor.then(|| nav.corridor(&route)).transpose()?);
                options.routes.push(route);
                let (mut query, mut filter) = (nav.query(), Filter::default());
                for seed in 0..arguments.varied.unwrap_or(0) {
                    filter.variety = Some(seed);
                    options.varied.push(query.route(from, to, &filter)?.clone());
                }
            }
            Err(error) => {
                let why = no_route::why(nav, [from, to], &Filter::default(), error);
                terminal::note(&format!("no route: {why}"));
                (options.missed, answer) = (Some([from.position(), to.position()]), Answer::No);
            }
        }
    }
    Ok((picture::render(nav, &options)?, answer))
}

fn options(arguments: &Arguments, nav: &Nav) -> Result<Options> {
    let mut options = Options {
        size: arguments.size,
        view: match arguments.view {
            ViewName::Oblique => View::Oblique,
            ViewName::Top => View::Top,
        },
        turn: arguments.turn,
        below: arguments.below,
        region: arguments.region,
        layers: arguments.layers.iter().flat_map(|name| name.layers()).copied().collect(),
        stance: arguments.stance.of(nav.profile())?,
        ..Options::default()
    };
    let runs = arguments.trips.as_deref().map(record::read).transpose()?.unwrap_or_default();
    options.trips = runs.into_iter().map(|run| (run.ending, run.path)).collect();
    for &id in &arguments.volume {
        nav.require_volumes()?;
        let count = nav.volumes().len();
        ensure!((id as usize) < count, "there is no volume {id}: the map has {count}");
        options.volumes.push(VolumeId(id));
    }
    Ok(options)
}

impl LayerName {
    fn layers(self) -> &'static [Layer] {
        match self {
            Self::Sectors => &[Layer::Sectors],
            Self::Links => &[Layer::Links],
            Self::Volumes => &[Layer::Air, Layer::Water, Layer::Ground, Layer::Gravity],
            Self::Ground => &[Layer::Ground, Layer::Gravity],
            Self::Gravity => &[Layer::Gravity],
            Self::Portals => &[Layer::Portals],
            Self::Leaves => &[Layer::Leaves],
            Self::Level => &[Layer::Level],
            Self::Air => &[Layer::Air],
            Self::Water => &[Layer::Water],
            Self::Overlaps => &[Layer::Overlaps],
            Self::Places => &[Layer::Places],
            Self::Traversals => &[Layer::Traversals],
            Self::Waypoints => &[Layer::Waypoints],
            Self::Tactics => &[Layer::Tactics],
            Self::Exposure => &[Layer::Exposure],
            Self::Traffic => &[Layer::Traffic],
            Self::Light => &[Layer::Light],
        }
    }
}

fn size(text: &str) -> Result<[u32; 2]> {
    let (width, height) = text.split_once(['x', 'X']).context("expected a size such as 800x600")?;
    let size = [width.parse()?, height.parse()?];
    ensure!(size.iter().all(|side| SIDES.contains(side)), PictureError::Size);
    Ok(size)
}

fn region(text: &str) -> Result<[[f64; 2]; 2]> {
    let [a, b, c, d] = numbers(text.split(','))?;
    Ok([[a, b], [c, d]])
}
