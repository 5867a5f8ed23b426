//! Builds each map's navigation on a thread of its own, and keeps it for the next time.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread;

use anyhow::{Context, Result, anyhow};
use wayless_import::{Mode, ReadOptions};
use wayless_nav::{Nav, Profile, Tactics};
use xxhash_rust::xxh3::Xxh3;

use crate::interface::Engine;
use crate::rules::{Game, Rules};

/// All that the bots need of a map.
pub(crate) struct Prepared {
    pub tactics: Tactics,
    pub rules: Box<dyn Rules>,
    /// For the console.
    pub note: String,
}

struct Job {
    game: Game,
    map: String,
    bytes: Vec<u8>,
    annotations: Option<Vec<u8>>,
    profile: Profile,
    cache: PathBuf,
    answer: Sender<Result<Prepared>>,
}

/// One thread does the jobs in turn, so that quick changes of map do not pile builds up.
pub(crate) struct Builder(Sender<Job>);

pub(crate) struct Pending(Receiver<Result<Prepared>>);

impl Builder {
    pub fn new() -> Self {
        let (jobs, queue) = channel::<Job>();
        thread::spawn(move || {
            while let Ok(first) = queue.recv() {
                let job = queue.try_iter().last().unwrap_or(first);
                let outcome = catch_unwind(AssertUnwindSafe(|| job.run()));
                _ = job.answer.send(outcome.unwrap_or_else(|_| Err(anyhow!("a fault in Wayless"))));
            }
        });
        Self(jobs)
    }

    /// Begins on the map that the server has.
    pub fn begin(&self, engine: Engine, game: Game) -> Result<Pending> {
        let (map, (answer, pending)) = (engine.map(), channel());
        let bytes = engine.load(&format!("maps/{map}.bsp")).context("the engine cannot read it")?;
        let annotations = engine.load(&format!("maps/{map}.nav.toml"));
        let (profile, cache) = (game.profile(engine), engine.folder().join("addons/wayless/maps"));
        let job = Job { game, map, bytes, annotations, profile, cache, answer };
        self.0.send(job).ok().context("the builder has stopped")?;
        Ok(Pending(pending))
    }
}

impl Pending {
    pub fn poll(&self) -> Option<Result<Prepared>> {
        match self.0.try_recv() {
            Err(TryRecvError::Empty) => None,
            answer => Some(answer.context("the builder has stopped").and_then(|it| it)),
        }
    }
}

impl Job {
    fn run(&self) -> Result<Prepared> {
        // One core is left to the game.
        let threads = thread::available_parallelism().map_or(1, |cores| cores.get() - 1).max(1);
        rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| {
            let (nav, note) = self.navigation()?;
            let tactics = nav.tactics();
            tactics.prepare();
            Ok(Prepared { rules: self.game.rules(&tactics), tactics, note })
        })
    }

    fn navigation(&self) -> Result<(Nav, String)> {
        let stem =
            self.map.replace(|it: char| !it.is_ascii_alphanumeric() && !"_-".contains(it), "_");
        let file = self.cache.join(format!("{stem}.{:016x}.wnav", self.digest()));
        if let Ok(nav) = Nav::load(&file) {
            return Ok((nav, format!("loaded from {}", file.display())));
        }
        let mut options = ReadOptions::default();
        options.game = Some(self.profile.name.clone());
        options.mode = (self.game == Game::HalfLife).then_some(Mode::Deathmatch);
        let mut level =
            wayless_import::from_bytes_with(&format!("{}.bsp", self.map), &self.bytes, &options)?;
        if let Some(bytes) = &self.annotations {
            let name = || format!("{}.nav.toml", self.map);
            let text = wayless_import::text::decode(bytes).with_context(name)?;
            level.annotate(&text).map_err(|why| anyhow!("{}: {why}", name()))?;
        }
        let nav = wayless_build::build(&level, &self.profile)?;
        let note = match keep(&nav, &file, &stem) {
            Ok(()) => format!("built, and kept as {}", file.display()),
            Err(error) => format!("built, but cannot be kept as {}: {error:#}", file.display()),
        };
        Ok((nav, note))
    }

    /// Of all that the navigation follows from.
    fn digest(&self) -> u64 {
        let (mut hash, rules) =
            (Xxh3::new(), format!("{} {:?}", env!("CARGO_PKG_VERSION"), self.profile));
        [&self.bytes, self.annotations.as_deref().unwrap_or_default(), rules.as_bytes()]
            .iter()
            .for_each(|part| hash.update(part));
        hash.digest()
    }
}

/// In place of what was kept for an earlier version of the map.
fn keep(nav: &Nav, file: &Path, stem: &str) -> Result<()> {
    let folder = file.parent().context("it has no folder")?;
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(folder)?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if let [own, digest, "wnav"] = name.split('.').collect::<Vec<_>>()[..]
            && own == stem
            && digest.len() == 16
            && u64::from_str_radix(digest, 16).is_ok()
        {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(nav.save(file)?)
}
