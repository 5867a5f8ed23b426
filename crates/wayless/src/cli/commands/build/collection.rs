//! Builds every map of a folder or an archive, one to a job.

use std::collections::btree_map::{BTreeMap, Entry};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;
use wayless_core::file::Replacement;

use super::ledger::{self, Ledger};
use super::{Answer, Arguments, Report, Summary};
use crate::cli::destination::probe_folder;
use crate::cli::progress::{Progress, Seconds};
use crate::cli::source::Source;
use crate::cli::terminal;
use crate::{Nav, import};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Built,
    Unchanged,
    Failed,
}

#[derive(Serialize)]
struct Line<'a> {
    map: &'a str,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(flatten)]
    report: Option<Report<'a>>,
}

struct Run<'a> {
    arguments: &'a Arguments,
    folder: &'a Path,
    ledger: Ledger,
    ended: Mutex<Vec<(String, Status)>>,
}

pub(super) fn run(arguments: &Arguments) -> Result<Answer> {
    let (began, source) = (Instant::now(), &arguments.source);
    let home = if source.path.is_dir() {
        &source.path
    } else {
        source.path.parent().unwrap_or(&source.path)
    };
    let folder = arguments.output.as_deref().unwrap_or(home);
    let found = import::maps_in(&source.path);
    ensure!(
        !found.is_empty(),
        "{}: there is no map in it\n  maps end in .bsp, .map, .glb, .gltf, .obj or .stl",
        source.name()
    );
    probe_folder(folder)?;
    let run = Run { arguments, folder, ledger: Ledger::open(folder), ended: Mutex::default() };
    let mut maps = Vec::new();
    for map in found {
        match map {
            Ok(map) => maps.push(map),
            Err(error) => run.fail(&error.file.clone(), &error.into())?,
        }
    }
    let queue = Mutex::new(jobs(maps, home).into_iter());
    let next = || queue.lock().expect("no panic holds the lock").next();
    // One map in hand for each thread, so that memory does not grow with the number of maps.
    let work = |_: rayon::BroadcastContext| {
        std::iter::from_fn(next)
            .try_for_each(|(output, map)| run.job(&source.for_map(map), &output))
    };
    source.on_threads(|| rayon::broadcast(work))?.into_iter().collect::<Result<()>>()?;
    run.conclude(began.elapsed().as_secs_f64())
}

/// Each output, from the output folder, with the map that it is built from.
///
/// As in a game, a map in a later archive takes the place of one of its name in an earlier one.
/// Other maps that would share an output get longer names, and a compiled map keeps the short one.
fn jobs(mut maps: Vec<PathBuf>, home: &Path) -> BTreeMap<PathBuf, PathBuf> {
    maps.sort_by_key(|map| !map.extension().is_some_and(|it| it.eq_ignore_ascii_case("bsp")));
    let inner = |map: &Path| map.strip_prefix(import::holder(map)).map(Path::to_owned).ok();
    let mut jobs = BTreeMap::<PathBuf, PathBuf>::new();
    for map in maps {
        let unpacked = import::unpacked_path(&map);
        let name = unpacked.strip_prefix(home).unwrap_or(&unpacked);
        let longer = |mark: String| {
            name.with_file_name(format!(
                "{}{mark}.wnav",
                name.file_name().unwrap_or_default().display()
            ))
        };
        let marks = std::iter::once(String::new()).chain((2..).map(|number| format!(".{number}")));
        for output in std::iter::once(name.with_extension("wnav")).chain(marks.map(longer)) {
            match jobs.entry(output) {
                Entry::Vacant(free) => drop(free.insert(map)),
                Entry::Occupied(mut taken)
                    if unpacked != map && inner(taken.get()) == inner(&map) =>
                {
                    drop(taken.insert(map));
                }
                Entry::Occupied(_) => continue,
            }
            break;
        }
    }
    jobs
}

impl Run<'_> {
    /// Fails only if the outcome cannot be printed.
    fn job(&self, source: &Source, output: &Path) -> Result<()> {
        let map = source.name();
        let outcome = catch_unwind(AssertUnwindSafe(|| self.build(source, output)));
        let (nav, seconds) = match outcome
            .unwrap_or_else(|_| Err(anyhow!("{map}: a fault in Wayless stopped the build")))
        {
            Ok(built) => built,
            Err(error) => return self.fail(&map, &error),
        };
        let status = if seconds.is_some() { Status::Built } else { Status::Unchanged };
        let (name, bytes) = (self.folder.join(output).display().to_string(), nav.file_size());
        let summary = Summary::new(&nav, bytes);
        if self.arguments.json {
            let report = Some(Report { summary, seconds: seconds.unwrap_or_default() });
            let line = Line { map: &map, status, output: Some(&name), error: None, report };
            terminal::print_json(&line)?;
        } else {
            let built = seconds.map(|seconds| super::in_words(&name, &summary, bytes, seconds));
            terminal::print(&built.unwrap_or_else(|| format!("{name}: unchanged")))?;
        }
        self.ended.lock().expect("no panic holds the lock").push((map, status));
        Ok(())
    }

    /// A map that is unchanged takes no seconds.
    fn build(&self, source: &Source, output: &Path) -> Result<(Nav, Option<Seconds>)> {
        let (progress, map) = (Progress::hidden(), source.read()?);
        let recipe = ledger::recipe(&map, self.arguments.turns, source);
        if let Some(nav) = self.ledger.unchanged(output, recipe).filter(|_| !self.arguments.force) {
            return Ok((nav, None));
        }
        let path = self.folder.join(output);
        let folder = path.parent().unwrap_or(self.folder);
        std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        let destination = source.outputs(self.arguments.overwrite).claim(&path)?;
        let (nav, seconds) = source.compile(&map, self.arguments.turns, progress)?;
        let (mut file, bytes) = (Replacement::default(), nav.to_bytes());
        destination.draft(&mut file, &bytes)?;
        file.commit()?;
        self.ledger.record(output, recipe, &bytes)?;
        Ok((nav, Some(seconds)))
    }

    fn fail(&self, map: &str, error: &anyhow::Error) -> Result<()> {
        let (error, status) = (format!("{error:#}"), Status::Failed);
        terminal::note(&format!("error: {error}"));
        self.ended.lock().expect("no panic holds the lock").push((map.to_owned(), status));
        if self.arguments.json {
            let line = Line { map, status, output: None, error: Some(&error), report: None };
            terminal::print_json(&line)?;
        }
        Ok(())
    }

    fn conclude(self, seconds: f64) -> Result<Answer> {
        let mut ended = self.ended.into_inner().expect("no panic holds the lock");
        ended.sort_by(|a, b| a.0.cmp(&b.0));
        let all = |status| ended.iter().filter(move |it| it.1 == status).map(|it| it.0.as_str());
        let [built, unchanged, failed] =
            [Status::Built, Status::Unchanged, Status::Failed].map(|it| all(it).count());
        let summary =
            format!("{built} built, {unchanged} unchanged, {failed} failed, in {seconds:.1} s");
        if self.arguments.json {
            terminal::note(&summary)
        } else {
            terminal::print(&summary)?
        }
        ensure!(
            failed == 0,
            "these failed:\n  {}",
            all(Status::Failed).collect::<Vec<_>>().join("\n  ")
        );
        Ok(Answer::Yes)
    }
}
