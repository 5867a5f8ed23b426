//! Builds the level again when one of its files changes, or the page asks for another agent.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::agent::{CommandLine, Field};
use super::{Subject, open};
use crate::cli::terminal;

const PAUSE: Duration = Duration::from_millis(150);

pub(super) struct Session {
    state: Mutex<State>,
    /// It is held during a build, so that there is one at a time.
    line: Mutex<CommandLine>,
}

#[derive(Clone)]
pub(super) struct State {
    /// The last that could be built.
    pub(super) subject: Arc<Subject>,
    /// Differs from build to build, also between two runs of the program.
    pub(super) revision: u32,
    pub(super) is_building: bool,
    /// Why the files as they are now do not build.
    pub(super) fault: Option<String>,
}

/// It polls: editors save by renaming as often as by writing, and onto shared drives.
pub(super) struct Watcher {
    /// As each file was for the last build.
    built: BTreeMap<PathBuf, Stamp>,
}

/// A file's time and length, if it is there.
type Stamp = Option<(SystemTime, u64)>;

impl State {
    fn new(subject: Subject) -> Self {
        let (subject, revision) = (Arc::new(subject), fastrand::u32(..));
        Self { subject, revision, is_building: false, fault: None }
    }
}

impl Session {
    pub(super) fn new(subject: Subject, line: CommandLine) -> Self {
        Self { state: State::new(subject).into(), line: line.into() }
    }

    pub(super) fn state(&self) -> State {
        lock(&self.state).clone()
    }

    /// If the level does not build so, all stays as it was.
    pub(super) fn set(&self, field: Field, value: &str) -> Result<()> {
        self.build(|line| line.with(field, value))
    }

    fn build(&self, edit: impl FnOnce(&CommandLine) -> CommandLine) -> Result<()> {
        let mut line = lock(&self.line);
        let edited = edit(&line);
        lock(&self.state).is_building = true;
        let outcome = edited.parse().and_then(|arguments| open(&arguments, &edited));
        let mut state = lock(&self.state);
        state.is_building = false;
        (*state, *line) = (State::new(outcome?), edited);
        Ok(())
    }
}

impl Watcher {
    pub(super) fn new(files: Vec<PathBuf>) -> Self {
        Self { built: files.into_iter().map(|file| (file.clone(), stamp(&file))).collect() }
    }

    pub(super) fn follow(mut self, session: &Session) -> ! {
        let mut last = self.built.clone();
        loop {
            for file in &session.state().subject.neighbours {
                self.built.entry(file.clone()).or_insert_with(|| stamp(file));
            }
            std::thread::sleep(PAUSE);
            let now =
                BTreeMap::from_iter(self.built.keys().map(|file| (file.clone(), stamp(file))));
            // A file that is still being written is left alone.
            if now == last && now != self.built {
                self.built.clone_from(&now);
                let fault =
                    session.build(CommandLine::clone).err().map(|error| format!("{error:#}"));
                terminal::note(
                    &fault.as_ref().map_or("reloaded".into(), |it| format!("error: {it}")),
                );
                lock(&session.state).fault = fault;
            }
            last = now;
        }
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn stamp(file: &Path) -> Stamp {
    file.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok()
}
