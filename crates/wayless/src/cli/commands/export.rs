//! `wayless export`

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;
use wayless_core::file::Replacement;

use super::Answer;
use crate::cli::destination::{Destination, Overwrite};
use crate::cli::extras::Extras;
use crate::cli::position::{finite, numbers};
use crate::cli::source::Source;
use crate::cli::terminal;
use crate::export::{Format, Options};
use crate::{Nav, Object, Pose};

/// Writes the navigation file of another bot or tool
#[derive(Args)]
#[command(
    mut_arg("volumes", |flag| flag.help("Gives a mesh volumes, and for obj and gltf draws them")),
    after_help = "\
Examples:
  wayless export oa_dm4.bsp --to aas -o ~/.openarena/baseoa/maps/oa_dm4.aas
  wayless export de_yard.bsp --to yapb -o cstrike/addons/yapb/data/graph/de_yard.graph
  wayless export arena.wnav --to gltf -o arena.glb --volumes")]
pub(crate) struct Arguments {
    /// The format
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = formats())]
    to: Format,
    /// The file to write [default: the map's name with the format's extension]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// For halo2: a world unit's length in the map's units [default: 100, or 3.048 for metres]
    #[arg(long, value_name = "UNITS", value_parser = finite)]
    world_unit: Option<f64>,
    /// For halo2: a mesh to place as instanced geometry
    #[arg(long, value_name = "MESH@X,Y,Z[,DEGREES]")]
    instance: Vec<Placed>,
    /// For halo2: a mesh to place as a machine that moves
    #[arg(long, value_name = "MESH@X,Y,Z[,DEGREES]")]
    mobile: Vec<Placed>,
    /// Prints the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    source: Source,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::all().map(Format::name)).try_map(|name| {
        Format::all().find(|it| it.name().eq_ignore_ascii_case(&name)).context("no such format")
    })
}

#[derive(Clone)]
struct Placed {
    path: PathBuf,
    pose: Pose,
}

impl FromStr for Placed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (path, pose) = text.rsplit_once('@').context("expected MESH@X,Y,Z")?;
        let is_turned = pose.split(',').count() > 3;
        let [x, y, z, degrees] = numbers(pose.split(',').chain((!is_turned).then_some("0")))?;
        Ok(Self { path: path.into(), pose: Pose::at([x, y, z]).turned(degrees) })
    }
}

impl Placed {
    fn build(&self, level: &Nav) -> Result<(Object, Pose)> {
        // Only its faces are used. A box keeps quads whole, and finds floor on the smallest crate.
        let mut profile = level.profile().clone();
        profile.round = false;
        let nav = crate::build(&crate::read_map(&self.path)?, &profile);
        Ok((Object::new(nav.with_context(|| self.path.display().to_string())?), self.pose))
    }
}

pub(super) fn run(mut arguments: Arguments) -> Result<Answer> {
    arguments.source.prefer(arguments.to.game());
    let (source, format) = (&arguments.source, arguments.to);
    let placed = || arguments.instance.iter().chain(&arguments.mobile);
    let is_misplaced = |is_given: bool, formats: &[Format]| is_given && !formats.contains(&format);
    if is_misplaced(placed().count() > 0 || arguments.world_unit.is_some(), &[Format::Halo2]) {
        return Err(anyhow!("--instance, --mobile and --world-unit are for --to halo2"));
    }
    let usual = PathBuf::from(source.path.file_name().unwrap_or_default());
    let path = arguments.output.clone().unwrap_or(usual.with_extension(format.extension()));
    let outputs = source.outputs(arguments.overwrite);
    let mut outputs =
        placed().fold(outputs, |outputs, it| outputs.sparing_map(&it.path, &Default::default()));
    let destinations = format.paths(&path).into_iter().map(|it| outputs.claim_repeatable(&it));
    let destinations = destinations.collect::<Result<Vec<_>>>()?;
    let nav = source
        .open_with(Extras { jumps: format.wants_jumps(), volumes: format.wants_volumes() })?;

    let mut options = Options::default();
    options.volumes = source.extras.volumes;
    options.binary = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("glb"));
    options.halo2.world_unit = arguments.world_unit;
    let built = |all: &[Placed]| all.iter().map(|it| it.build(&nav)).collect::<Result<Vec<_>>>();
    options.halo2.instances = built(&arguments.instance)?;
    options.halo2.mobiles = built(&arguments.mobile)?;
    let export = source.on_threads(|| crate::export::export(&nav, format, &options))?;
    let mut export = export.with_context(|| source.name())?;
    if let Some(game) = format.game().filter(|&game| game != nav.profile().name) {
        let own = &nav.profile().name;
        export.warnings.push(format!("it was built for {own:?}; these bots play {game:?}"));
    }

    let mut files = Replacement::default();
    for (destination, (_, bytes)) in destinations.iter().zip(export.files(&path)) {
        destination.draft(&mut files, bytes)?;
    }
    files.commit()?;
    let names: Vec<String> = destinations.iter().map(Destination::name).collect();
    export.warnings.iter().for_each(|warning| terminal::note(&format!("warning: {warning}")));
    if arguments.json {
        let counts =
            export.counts.iter().map(|&(name, count)| (name.replace(' ', "_"), count.into()));
        let counts = serde_json::Map::from_iter(counts);
        let warnings = &export.warnings;
        let result = json!({"format": format.name(), "files": names, "counts": counts, "warnings": warnings});
        terminal::print_json(&result)?;
    } else {
        let counts =
            Vec::from_iter(export.counts.iter().map(|(name, count)| format!("{count} {name}")));
        terminal::note(&format!("Wrote {}: {}.", names.join(", "), counts.join(", ")));
    }
    Ok(Answer::Yes)
}
