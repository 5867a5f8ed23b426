//! Changing files together, and whole, or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile, TempPath};

use super::FileError;
use super::container::Writer;

/// So many links in a row are followed, as on Linux.
const MOST_LINKS: usize = 40;

/// New contents, which wait in drafts beside their files until [`Replacement::commit`].
///
/// It does not ask whose the files are.
#[derive(Default)]
pub struct Replacement {
    steps: Vec<Step>,
}

struct Step {
    /// As the caller gave it.
    name: PathBuf,
    target: PathBuf,
    /// With none, the file is removed.
    draft: Option<TempPath>,
}

impl Replacement {
    /// Tries whether `path` could be written, and leaves nothing behind.
    pub fn probe(path: &Path) -> Result<(), FileError> {
        if !is_device(path) {
            draft_for(&Self::target(path)).map_err(named(path))?;
        }
        Ok(())
    }

    /// The file that a write to `path` changes, whether it exists or not: a link's, and not the link.
    pub fn target(path: &Path) -> PathBuf {
        let mut path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        for _ in 0..MOST_LINKS {
            let Ok(next) = path.read_link() else { break };
            path.pop();
            path.push(next);
        }
        let in_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(in_folder).unwrap_or(path)
    }

    /// Gives `path` these contents.
    pub fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.draft(path, |file| file.write_all(bytes))
    }

    /// Removes the file at `path`.
    pub fn remove(&mut self, path: &Path) {
        self.steps.push(Step { name: path.into(), target: path.into(), draft: None });
    }

    /// If one file cannot take its place, those before it get their old contents back.
    pub fn commit(self) -> Result<(), FileError> {
        let (mut done, count) = (Vec::new(), self.steps.len());
        for Step { name, target, draft } in self.steps {
            let take = || {
                // Nothing can fail after the last.
                let old = (done.len() + 1 < count && target.exists()).then(|| backup(&target));
                let old = old.transpose()?;
                match draft {
                    Some(draft) => put(draft, &target).map_err(|(_, cause)| cause)?,
                    None => fs::remove_file(&target)?,
                }
                Ok(old)
            };
            match take() {
                Ok(old) => done.push((target, old)),
                Err(cause) => {
                    done.into_iter().rev().for_each(|(target, old)| restore(&target, old));
                    return Err(named(&name)(cause));
                }
            }
        }
        Ok(())
    }

    /// Like [`Replacement::write`], without a copy of the file in memory.
    pub fn write_sections(
        &mut self,
        path: &Path,
        fill: impl Fn(&mut Writer),
    ) -> Result<(), FileError> {
        self.draft(path, |file| {
            let mut sink = BufWriter::new(file);
            Writer::write(&mut sink, fill)?;
            sink.flush()
        })
    }

    fn draft(
        &mut self,
        path: &Path,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<(), FileError> {
        let write = || {
            if is_device(path) {
                return fill(&mut File::create(path)?);
            }
            let target = Self::target(path);
            let mut draft = draft_for(&target)?;
            fill(draft.as_file_mut())?;
            draft.as_file().sync_all()?;
            // Closed, since a level may have more chunks than a program may have open files.
            let draft = Some(draft.into_temp_path());
            self.steps.push(Step { name: path.into(), target, draft });
            Ok(())
        };
        write().map_err(named(path))
    }
}

/// A rename would replace a device or a pipe, so it is written at once.
fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

fn draft_for(target: &Path) -> io::Result<NamedTempFile> {
    match target.metadata() {
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"))
        }
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        // Made as any other file is, so that the game's user can read it too.
        _ => Builder::new().make_in(target.parent().unwrap_or(target), |it| File::create_new(it)),
    }
}

/// A second name takes no room on the disk. Some file systems have none, and need a copy.
fn backup(target: &Path) -> io::Result<TempPath> {
    let keep = |path: &Path| match fs::hard_link(target, path) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => {
            fs::copy(target, path).map(drop).inspect_err(|_| _ = fs::remove_file(path))
        }
        outcome => outcome,
    };
    Ok(Builder::new().make_in(target.parent().unwrap_or(target), keep)?.into_temp_path())
}

/// On Windows `persist` fails while another program reads the file, and `rename` does not.
fn put(mut draft: TempPath, target: &Path) -> Result<(), (TempPath, io::Error)> {
    match fs::rename(&draft, target) {
        Ok(()) => {
            draft.disable_cleanup(true);
            Ok(())
        }
        Err(cause) => Err((draft, cause)),
    }
}

fn restore(target: &Path, old: Option<TempPath>) {
    match old.map(|old| put(old, target)) {
        None => _ = fs::remove_file(target),
        // Under any name, the old contents are better than none.
        Some(Err((old, _))) => _ = old.keep(),
        Some(Ok(())) => {}
    }
}

pub(super) fn named(path: &Path) -> impl Fn(io::Error) -> FileError {
    |cause| FileError::Io { path: path.into(), cause }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_while_it_is_being_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        fs::write(&path, "old").unwrap();
        let (reader, mut files) = (File::open(&path).unwrap(), Replacement::default());
        files.write(&path, b"new").unwrap();
        files.commit().unwrap();
        assert_eq!(
            [io::read_to_string(reader).unwrap(), fs::read_to_string(path).unwrap()],
            ["old", "new"]
        );
    }

    #[test]
    fn a_file_that_cannot_take_its_place_undoes_those_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let [kept, gone, new, last] = ["a", "b", "c", "d"].map(|it| folder.path().join(it));
        [&kept, &gone].into_iter().for_each(|path| fs::write(path, "old").unwrap());
        let mut files = Replacement::default();
        files.remove(&gone);
        [&kept, &new, &last].into_iter().for_each(|path| files.write(path, b"new").unwrap());
        fs::create_dir(&last).unwrap();
        assert!(matches!(files.commit(), Err(FileError::Io { path, .. }) if path == last));
        assert_eq!([&kept, &gone].map(|path| fs::read(path).unwrap()), [b"old"; 2]);
        assert_eq!(folder.path().read_dir().unwrap().count(), 3, "no draft, and no new file");
    }
}
