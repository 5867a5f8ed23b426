//! The files that a command writes, and those that it must leave alone.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use wayless_core::file::Replacement;

use crate::export::{Author, Seal};
use crate::{Nav, import};

#[derive(Args, Clone, Copy)]
pub(crate) struct Overwrite {
    /// Also replaces a file that Wayless did not write, or that has been changed since; never an input
    #[arg(long)]
    overwrite: bool,
}

/// Checks a command's outputs before any long work.
pub(crate) struct Outputs {
    overwrite: bool,
    /// These, and the next, have their links followed.
    inputs: Vec<PathBuf>,
    claimed: BTreeSet<PathBuf>,
}

pub(crate) struct Destination {
    path: PathBuf,
    overwrite: bool,
}

impl Outputs {
    pub(crate) fn new(Overwrite { overwrite }: Overwrite) -> Self {
        Self { overwrite, inputs: Vec::new(), claimed: BTreeSet::new() }
    }

    /// Keeps these inputs from being written, under any name.
    pub(crate) fn sparing(mut self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.inputs.extend(inputs.into_iter().map(|path| Replacement::target(path.as_ref())));
        self
    }

    /// The same for a map or a `.wnav`, with all that is read with it.
    pub(crate) fn sparing_map(self, map: &Path, options: &import::ReadOptions) -> Self {
        let holder = import::holder(map);
        // Finding these takes a reading of the map. Without the flag they are safe as another's files.
        let level =
            (self.overwrite && holder.is_file()).then(|| import::read_with(map, options).ok());
        let neighbours =
            level.flatten().and_then(|it| it.provenance).unwrap_or_default().neighbours;
        self.sparing([holder, &import::annotations_path(map)])
            .sparing(neighbours.keys().map(|name| map.with_file_name(name)))
    }

    pub(crate) fn claim(&mut self, path: &Path) -> Result<Destination> {
        let destination = self.claim_repeatable(path)?;
        destination.require_ours(destination.author(None)?)?;
        Ok(destination)
    }

    /// For an output that may come out just as a file with no checksum is, which proves that ours.
    pub(crate) fn claim_repeatable(&mut self, path: &Path) -> Result<Destination> {
        let (name, target) = (path.display(), Replacement::target(path));
        let is_folder = path.is_dir() || name.to_string().ends_with(std::path::is_separator);
        ensure!(
            !self.is_input(path),
            "{name}: the output would overwrite the input\n  name another file"
        );
        ensure!(!is_folder, "{name}: this is a folder\n  name a file");
        ensure!(target.parent().is_some_and(Path::is_dir), "{name}: its folder does not exist");
        let is_device = path.exists() && !path.is_file();
        ensure!(is_device || self.claimed.insert(target), "{name}: two outputs have this name");
        let destination = Destination { path: path.into(), overwrite: self.overwrite };
        match destination.author(None)? {
            // Its turn comes when there are new contents to compare it with.
            Author::Unproven => {}
            author => destination.require_ours(author)?,
        }
        Replacement::probe(path)?;
        Ok(destination)
    }

    pub(crate) fn is_input(&self, path: &Path) -> bool {
        self.inputs.contains(&Replacement::target(path))
    }
}

/// Tries whether files can be written in `folder`, which need not exist yet.
pub(crate) fn probe_folder(folder: &Path) -> Result<()> {
    let (name, whole) = (folder.display(), std::path::absolute(Path::new(".").join(folder))?);
    let nearest = whole.ancestors().find(|it| it.symlink_metadata().is_ok()).unwrap_or(&whole);
    ensure!(
        nearest.is_dir(),
        "{name}: a file is in the way of this folder\n  name another with -o"
    );
    let trial = tempfile::Builder::new().make_in(nearest, |it| std::fs::File::create_new(it));
    trial.map(drop).with_context(|| name.to_string())
}

impl Destination {
    /// Whatever happens, the file holds either its old contents or the new.
    pub(crate) fn write(&self, seal: Seal, bytes: impl Into<Vec<u8>>) -> Result<()> {
        let mut file = Replacement::default();
        self.draft(&mut file, &seal.put_on(bytes.into()))?;
        Ok(file.commit()?)
    }

    /// Like [`Destination::write`], without a copy of the file in memory.
    pub(crate) fn save(&self, nav: &Nav) -> Result<()> {
        let mut file = Replacement::default();
        self.draft_nav(&mut file, nav)?;
        Ok(file.commit()?)
    }

    /// Makes it one of several `files` that change together. The bytes have their checksum.
    pub(crate) fn draft(&self, files: &mut Replacement, bytes: &[u8]) -> Result<()> {
        // Asked again, since the work may have taken long.
        self.require_ours(self.author(Some(bytes))?)?;
        Ok(files.write(&self.path, bytes)?)
    }

    pub(crate) fn draft_nav(&self, files: &mut Replacement, nav: &Nav) -> Result<()> {
        self.require_ours(self.author(None)?)?;
        Ok(nav.draft(files, &self.path)?)
    }

    pub(crate) fn name(&self) -> String {
        self.path.display().to_string()
    }

    fn author(&self, new: Option<&[u8]>) -> Result<Author> {
        if self.overwrite {
            return Ok(Author::Nobody);
        }
        Author::of(&self.path, new).with_context(|| self.name())
    }

    fn require_ours(&self, author: Author) -> Result<()> {
        let Some(why) = author.objection() else { return Ok(()) };
        bail!(
            "{}: {why}\n  name another file, or give --overwrite to replace this one",
            self.name()
        )
    }
}
