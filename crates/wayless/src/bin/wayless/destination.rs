//! The file that a command writes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use wayless_nav::Nav;
use wayless_nav::data::replace;

pub(crate) struct Destination {
    path: PathBuf,
}

impl Destination {
    /// Checks `path` before any long work, and that it is none of the `inputs` by another name.
    pub(crate) fn new<'a>(
        path: PathBuf,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self> {
        let name = path.display();
        if let Ok(real) = path.canonicalize() {
            let is_same = |input: &Path| input.canonicalize().is_ok_and(|input| input == real);
            let is_input = inputs.into_iter().any(is_same);
            ensure!(
                !is_input,
                "{name}: the output would overwrite the input\n  name another with -o"
            );
        }
        ensure!(!path.is_dir(), "{name}: this is a folder\n  name a file with -o");
        ensure!(folder(&path).is_dir(), "{name}: its folder does not exist");
        Ok(Self { path })
    }

    /// Whatever happens, the file holds either its old contents or the new.
    pub(crate) fn write(&self, bytes: &[u8]) -> Result<()> {
        replace(&self.path, bytes).with_context(|| self.name())
    }

    /// Like [`Destination::write`], without a copy of the file in memory.
    pub(crate) fn save(&self, nav: &Nav) -> Result<()> {
        Ok(nav.save(&self.path)?)
    }

    pub(crate) fn name(&self) -> String {
        self.path.display().to_string()
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}
