//! The file that a command works on: a `.wnav`, or a map to build.

use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, value_parser};

use crate::cli::agent::Agent;
use crate::cli::destination::{Outputs, Overwrite};
use crate::cli::extras::Extras;
use crate::cli::hulls::Hulls;
use crate::cli::parts::Parts;
use crate::cli::progress::{Progress, Seconds};
use crate::cli::terminal;
use crate::import::ReadOptions;
use crate::{BuildOptions, Level, Nav, Profile};

#[derive(Args, Clone)]
pub(crate) struct Source {
    /// A .wnav file, or a map (.bsp, .map, .glb, .gltf, .obj, .stl, ARCHIVE.pk3/NAME), which is built first
    #[arg(value_name = "NAV")]
    pub(crate) path: PathBuf,
    /// Uses a .wnav even if the map or the annotations beside it have changed
    #[arg(long, help_heading = None::<&str>)]
    allow_stale: bool,
    #[command(flatten)]
    agent: Agent,
    #[command(flatten)]
    pub(crate) extras: Extras,
    #[command(flatten)]
    pub(crate) hulls: Hulls,
    /// How many threads work; the result is the same [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    parts: Parts,
}

impl Source {
    pub(crate) fn open(&self) -> Result<Nav> {
        self.open_with(Extras::default())
    }

    /// A map is also built with `wanted`. A `.wnav` is as it is, and may lack them.
    pub(crate) fn open_with(&self, wanted: Extras) -> Result<Nav> {
        let nav = if self.is_built() {
            self.load()?
        } else {
            Self { extras: self.extras.and(wanted), ..self.clone() }.build(false)?.0
        };
        self.hulls.choose(nav).with_context(|| self.name())
    }

    /// Like [`Source::open`], with the warnings that it prints.
    #[cfg(feature = "view")]
    pub(crate) fn open_warily(&self) -> Result<(Nav, Vec<String>)> {
        if self.is_built() {
            return Ok((self.open()?, Vec::new()));
        }
        let (progress, map) = (Progress::new(&self.name()), self.read()?);
        let nav = self.hulls.choose(self.compile(&map, false, progress)?.0);
        Ok((nav.with_context(|| self.name())?, warnings(&map.0, &map.1)))
    }

    /// The mode of play that was asked for.
    #[cfg(feature = "view")]
    pub(crate) fn mode(&self) -> Option<crate::cli::agent::Play> {
        self.agent.mode
    }

    fn load(&self) -> Result<Nav> {
        ensure!(
            self.agent == Agent::default() && self.hulls.more.is_empty(),
            "{}: this is built already, so its agent and its mode cannot change\n  give the map instead",
            self.name()
        );
        ensure!(
            self.parts == Parts::default(),
            "{}: this is built already, so its parts cannot be chosen\n  give the map instead",
            self.name()
        );
        let nav = Nav::load(&self.path)?;
        if !self.allow_stale {
            crate::check_fresh(&nav, &self.path).map_err(|stale| {
                anyhow!("{stale}, or give --allow-stale to ask about the old level")
            })?;
        }
        self.extras.require(&nav).with_context(|| self.name())?;
        Ok(nav)
    }

    /// `turns` is as in [`crate::BuildOptions`].
    pub(crate) fn build(&self, turns: bool) -> Result<(Nav, Seconds)> {
        let progress = Progress::new(&self.name());
        self.compile(&self.read()?, turns, progress)
    }

    /// The map, and the agent to build it for.
    pub(crate) fn read(&self) -> Result<(Level, Profile)> {
        let level = crate::import::read_with(&self.path, &self.read_options())?;
        let profile = self.agent.profile_for(&level)?;
        Ok((level, profile))
    }

    pub(crate) fn compile(
        &self,
        (level, profile): &(Level, Profile),
        turns: bool,
        mut progress: Progress,
    ) -> Result<(Nav, Seconds)> {
        let options = self.announce(level, profile, turns, &progress);
        let nav = crate::build_with(level, profile, &options, |stage| progress.begin(stage));
        let nav = nav.map_err(Into::into).and_then(|nav| self.hulls.add_to(nav, level, &options));
        Ok((nav.with_context(|| self.name())?, progress.finish()))
    }

    /// Prints the level's warnings, and gives the options to build it with.
    pub(crate) fn announce(
        &self,
        level: &Level,
        profile: &Profile,
        turns: bool,
        progress: &Progress,
    ) -> BuildOptions {
        for warning in warnings(level, profile) {
            progress.aside(|| terminal::note(&format!("warning: {}: {warning}", self.name())));
        }
        let mut options = self.extras.options();
        (options.turns, options.defers_tables) = (turns, true);
        options.threads = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        options
    }

    /// The same options for one map of a collection, which works on its caller's threads.
    pub(crate) fn for_map(&self, path: PathBuf) -> Self {
        Self { path, threads: None, ..self.clone() }
    }

    /// Does `work` on as many threads as were asked for.
    pub(crate) fn on_threads<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T> {
        let threads = self.threads.map_or(0, usize::from);
        Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(work))
    }

    /// Builds a map for `game`, unless the user has named a game or a profile.
    pub(crate) fn prefer(&mut self, game: Option<&str>) {
        if !self.is_built() && self.agent.profile.is_none() && self.agent.game.is_none() {
            self.agent.game = game.map(str::to_owned);
        }
    }

    pub(crate) fn is_built(&self) -> bool {
        self.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wnav"))
            || begins_as_wnav(&self.path)
    }

    /// Outputs that leave alone every file that is read.
    pub(crate) fn outputs(&self, overwrite: Overwrite) -> Outputs {
        let outputs = Outputs::new(overwrite).sparing(&self.agent.profile);
        outputs.sparing_map(&self.path, &self.read_options())
    }

    fn read_options(&self) -> ReadOptions {
        let mut options = self.parts.options(self.agent.game.as_deref());
        options.mode = self.agent.mode.map(Into::into);
        options
    }

    /// The files on which [`Source::open`] depends, but for those that a map draws on.
    #[cfg(feature = "view")]
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        use crate::import::{annotations_path, holder, provenance};
        let mut maps = vec![self.path.clone()];
        if let Some(Ok(nav)) = self.is_built().then(|| Nav::load(&self.path)) {
            let record = nav.data().header.provenance.as_ref();
            maps.extend(provenance::maps_beside(&self.path, nav.name(), record));
        }
        let files = maps.iter().flat_map(|map| [holder(map).into(), annotations_path(map)]);
        files.chain(self.agent.profile.clone()).collect()
    }

    pub(crate) fn name(&self) -> String {
        self.path.display().to_string()
    }
}

fn warnings(level: &Level, profile: &Profile) -> Vec<String> {
    [level.warnings.clone(), crate::doubts(level, profile)].concat()
}

/// `build -o` takes any name. A pipe is left alone, since a look would use up its first bytes.
fn begins_as_wnav(path: &Path) -> bool {
    let mut start = [0; 8];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && wayless_core::file::begins_as_wnav(&start)
}
