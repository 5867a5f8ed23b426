//! Builds the level again when one of its files changes.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::Subject;
use crate::cli::terminal;

const PAUSE: Duration = Duration::from_millis(150);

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
    files: Vec<PathBuf>,
    built: Stamps,
}

/// Each file's time and length, if it is there.
type Stamps = Vec<Option<(SystemTime, u64)>>;

impl State {
    pub(super) fn new(subject: Subject) -> Self {
        let (subject, revision) = (Arc::new(subject), fastrand::u32(..));
        Self { subject, revision, is_building: false, fault: None }
    }
}

pub(super) fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watcher {
    pub(super) fn new(files: Vec<PathBuf>) -> Self {
        Self { built: stamps(&files), files }
    }

    pub(super) fn follow(mut self, state: &Mutex<State>, open: impl Fn() -> Result<Subject>) -> ! {
        let mut last = self.built.clone();
        loop {
            std::thread::sleep(PAUSE);
            let now = stamps(&self.files);
            // A file that is still being written is left alone.
            if now == last && now != self.built {
                self.built.clone_from(&now);
                lock(state).is_building = true;
                let outcome = open().map_err(|error| format!("{error:#}"));
                let mut state = lock(state);
                match outcome {
                    Ok(subject) => *state = State::new(subject),
                    Err(fault) => (state.is_building, state.fault) = (false, Some(fault)),
                }
                terminal::note(
                    &state.fault.as_ref().map_or("reloaded".into(), |it| format!("error: {it}")),
                );
            }
            last = now;
        }
    }
}

fn stamps(files: &[PathBuf]) -> Stamps {
    let stamp = |file: &PathBuf| file.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
    files.iter().map(stamp).collect()
}
