//! The file that a user named for a result.
//!
//! Invariant: unless it may be overwritten, a write replaces no file but the last that this wrote, unchanged.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use super::draft::{Scratch, followed, is_taken, numbered, parent, sync_names};
use super::files::{check_writable, write_text};
use crate::{Error, Result};

/// A file that is named before a job and written during it or after it, once or many times.
///
/// If another file takes its name in the meantime, both are kept: `best.json` then goes to `best-2.json`.
/// Clones stand for the same file.
///
/// ```
/// use tripbound::files::OutFile;
///
/// let folder = tempfile::tempdir()?;
/// let out = OutFile::reserve(folder.path().join("best.json"), false)?;
/// std::fs::write(folder.path().join("best.json"), "someone else's")?;
/// assert_eq!(out.write_text("ours")?.path, folder.path().join("best-2.json"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct OutFile {
    path: PathBuf,
    overwrite: bool,
    last: Arc<Mutex<Option<(PathBuf, Stamp)>>>,
}

/// Where a result was written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The file or folder that holds it.
    pub path: PathBuf,
    /// The name that was asked for, if something else took that name during the job.
    pub in_place_of: Option<PathBuf>,
}

impl Written {
    /// A result that is where it was `asked` for, unless it went `beside`.
    pub(crate) fn new(asked: &Path, beside: Option<PathBuf>) -> Self {
        match beside {
            Some(path) => Self { path, in_place_of: Some(asked.to_owned()) },
            None => Self { path: asked.to_owned(), in_place_of: None },
        }
    }
}

/// A file's length and the time of its last change, which tell it from a later one of the same name.
type Stamp = (u64, Option<SystemTime>);

fn stamp(path: &Path) -> io::Result<Stamp> {
    path.metadata().map(|about| (about.len(), about.modified().ok()))
}

impl OutFile {
    /// Names the file. Nothing is written yet.
    ///
    /// # Errors
    /// If the file could not be written, or exists and `overwrite` is false.
    pub fn reserve(path: impl Into<PathBuf>, overwrite: bool) -> Result<Self> {
        let path = path.into();
        check_writable(&path, overwrite)?;
        Ok(Self { path, overwrite, last: Arc::default() })
    }

    /// [`OutFile::reserve`], for a file that is optional.
    pub(crate) fn reserve_any(path: Option<&Path>, overwrite: bool) -> Result<Option<Self>> {
        path.map(|path| Self::reserve(path, overwrite)).transpose()
    }

    /// The same file, for a write that must replace no other even if this may.
    pub(crate) fn sparing(&self) -> Self {
        Self { overwrite: false, ..self.clone() }
    }

    /// A file that is replaced whatever it holds. Nothing is checked until it is written.
    pub(crate) fn replacing(path: &Path) -> Self {
        Self { path: path.to_owned(), overwrite: true, last: Arc::default() }
    }

    /// The name that was asked for.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes `text`, whole or not at all.
    ///
    /// # Errors
    /// If the system refuses the write.
    pub fn write_text(&self, text: &str) -> Result<Written> {
        self.write(|path| write_text(path, text))
    }

    /// Has `save` write the file at the path that it is given, which ends in the name that was asked for.
    ///
    /// # Errors
    /// Those of `save`, or if the system refuses the write.
    pub fn write(&self, save: impl FnOnce(&Path) -> Result<()>) -> Result<Written> {
        if self.overwrite {
            return save(&self.path).map(|()| Written::new(&self.path, None));
        }
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        let end = followed(&self.path)?;
        let scratch = Scratch::make(parent(&end)).map_err(Error::io(&self.path))?;
        let whole = scratch.path().join(self.path.file_name().unwrap_or("out".as_ref()));
        save(&whole).map_err(|error| match error {
            Error::Io { path, source } if path == whole => Error::Io { path: self.path.clone(), source },
            other => other,
        })?;

        let new_stamp = stamp(&whole).map_err(Error::io(&self.path))?;
        let placed = match last.as_ref().filter(|(path, ours)| stamp(path).is_ok_and(|now| now == *ours)) {
            Some((path, _)) => fs::rename(&whole, path).map(|()| path.clone()),
            None => move_to_a_free_name(&whole, &end),
        };
        let placed = placed.map_err(Error::io(&self.path))?;
        sync_names(parent(&placed));
        *last = Some((placed.clone(), new_stamp));
        Ok(Written::new(&self.path, (placed != end).then_some(placed)))
    }
}

/// Moves `file` to `wanted` or else to the first free name after it, and returns that.
fn move_to_a_free_name(file: &Path, wanted: &Path) -> io::Result<PathBuf> {
    let (mut name, mut number) = (wanted.to_owned(), 1);
    loop {
        // A link fails if its name is taken, where a rename would replace.
        if fs::hard_link(file, &name).is_ok() {
            return Ok(name);
        }
        if !is_taken(&name) {
            // The file system has no links.
            return fs::rename(file, &name).map(|()| name);
        }
        number += 1;
        name = numbered(wanted, number);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_only_while_it_is_ours() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second, third] =
            ["a.cnf.gz", "a-2.cnf.gz", "a-3.cnf.gz"].map(|name| folder.path().join(name));
        let out = OutFile::reserve(&first, false).unwrap();
        for text in ["one", "two"] {
            assert_eq!(out.write_text(text).unwrap(), Written::new(&first, None));
        }
        fs::write(&first, "someone else's").unwrap();
        fs::write(&second, "and another's").unwrap();
        for text in ["three", "four"] {
            assert_eq!(out.clone().write_text(text).unwrap(), Written::new(&first, Some(third.clone())));
        }
        let texts = [first, second, third].map(|path| fs::read_to_string(path).unwrap());
        assert_eq!(texts, ["someone else's", "and another's", "four"]);
        assert_eq!(folder.path().read_dir().unwrap().count(), 3);
    }
}
