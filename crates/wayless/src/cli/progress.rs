//! Shows how far a build has come, and times its stages.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::Stage;
use crate::cli::terminal;

/// How long each part of a build took.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Seconds {
    pub(crate) read: f64,
    pub(crate) surface: f64,
    pub(crate) volumes: f64,
    pub(crate) traversals: f64,
    pub(crate) tables: f64,
    pub(crate) total: f64,
}

pub(crate) struct Progress {
    /// Hidden unless standard error is a terminal.
    bar: ProgressBar,
    began: Instant,
    /// `None` while the map is being read.
    stage: Option<Stage>,
    seconds: Seconds,
}

impl Progress {
    pub(crate) fn new(name: &str) -> Self {
        let style = ProgressStyle::with_template("{prefix} [{bar:20}] {msg} {elapsed}");
        let style = style.expect("the template is sound").progress_chars("=> ");
        let bar =
            ProgressBar::new(5).with_style(style).with_finish(indicatif::ProgressFinish::AndClear);
        let bar = bar.with_prefix(terminal::printable(name)).with_message("reading");
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        Self { bar, began: Instant::now(), stage: None, seconds: Seconds::default() }
    }

    /// Times a build, and shows nothing.
    pub(crate) fn hidden() -> Self {
        let bar = ProgressBar::hidden();
        Self { bar, began: Instant::now(), stage: None, seconds: Seconds::default() }
    }

    /// Takes the bar away while `print` writes.
    pub(crate) fn aside(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }

    pub(crate) fn begin(&mut self, stage: Stage) {
        self.end_stage();
        self.stage = Some(stage);
        self.bar.inc(1);
        self.bar.set_message(format!("{stage:?}").to_lowercase());
    }

    pub(crate) fn finish(mut self) -> Seconds {
        self.end_stage();
        self.seconds
    }

    fn end_stage(&mut self) {
        let (now, seconds) = (self.began.elapsed().as_secs_f64(), &mut self.seconds);
        let spent = now - std::mem::replace(&mut seconds.total, now);
        match self.stage {
            None => seconds.read += spent,
            Some(Stage::Surface) => seconds.surface += spent,
            Some(Stage::Volumes) => seconds.volumes += spent,
            Some(Stage::Traversals) => seconds.traversals += spent,
            Some(_) => seconds.tables += spent,
        }
    }
}
