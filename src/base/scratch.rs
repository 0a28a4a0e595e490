//! Folders for files that are needed only for a while. Every unfinished file lies in one.
//!
//! Invariant: a run holds the lock of each scratch folder that it uses. The system frees a lock however its
//! holder ends, so a folder whose lock can be taken was left by a killed run, and the next run removes it.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::leftovers::{Leftover, Tracked, unbroken};
use crate::{Error, Result};

/// The start of the name of every scratch folder.
const PREFIX: &str = ".tripbound-draft-";
/// A file in it. A network file system shares the lock of a file, but not that of a folder.
const LOCK: &str = ".lock";

pub(crate) fn is_draft(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(PREFIX.as_bytes()))
}

/// Removed, with all that it holds, when it is dropped.
pub(crate) struct Scratch {
    path: PathBuf,
    /// It is closed first, since a network file system keeps a folder that holds an open file.
    _lock: File,
    _tracked: Tracked,
}

impl Scratch {
    /// In the system's temporary folder.
    pub fn new() -> Result<Self> {
        Self::inside(&std::env::temp_dir())
    }

    pub fn inside(folder: &Path) -> Result<Self> {
        Self::make(folder).map_err(Error::io(folder))
    }

    pub(super) fn make(folder: &Path) -> io::Result<Self> {
        sweep_once(folder);
        loop {
            let (path, tracked) = Tracked::make(|| {
                let path = tempfile::Builder::new().prefix(PREFIX).tempdir_in(folder)?.keep();
                Ok::<_, io::Error>((path.clone(), Leftover::Folder(path)))
            })?;
            if let Some(lock) = lock_new(&path)? {
                return Ok(Self { path, _lock: lock, _tracked: tracked });
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// `None` if another run's sweep came between the making of `scratch` and its lock.
fn lock_new(scratch: &Path) -> io::Result<Option<File>> {
    let path = scratch.join(LOCK);
    let lock = match unbroken(|| File::create_new(&path)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        made => made?,
    };
    // Where the file system has no locks, no sweep removes anything, so that failure is no matter.
    let is_swept = matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists();
    Ok((!is_swept).then_some(lock))
}

/// Removes what killed runs left in `folder`. A process does so once, since a folder may be long to list.
fn sweep_once(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if is_draft(folder) {
        return;
    }
    let mut swept = SWEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if !swept.insert(folder.to_owned()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_draft(&entry.path()) && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            // It may be another user's.
            let _ = remove_if_abandoned(&entry.path());
        }
    }
}

fn remove_if_abandoned(scratch: &Path) -> io::Result<()> {
    const DAY: Duration = Duration::from_secs(24 * 60 * 60);
    let path = scratch.join(LOCK);
    if !path.symlink_metadata().is_ok_and(|about| about.is_file()) {
        // Its run died before it made the lock, or is of a release that makes none. It goes if it is old and empty.
        let is_old = scratch.metadata()?.modified()?.elapsed().is_ok_and(|age| age > DAY);
        return if is_old { fs::remove_dir(scratch) } else { Ok(()) };
    }
    let open = || File::options().write(true).open(&path);
    let lock = open()?;
    lock.try_lock()?;
    // A file system that grants every lock cannot tell a dead run from a live one.
    if open()?.try_lock().is_ok() {
        return Ok(());
    }
    let removed = fs::remove_dir_all(scratch);
    // A network file system keeps the folder while its lock is open.
    drop(lock);
    removed.or_else(|_| fs::remove_dir(scratch))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_folder_whose_lock_is_free_is_removed() {
        let folder = tempfile::tempdir().unwrap();
        let live = Scratch::inside(folder.path()).unwrap();
        let [dead, foreign] = ["dead", "foreign"].map(|name| folder.path().join(format!("{PREFIX}{name}")));
        for (scratch, file) in [(&dead, LOCK), (&foreign, "notes")] {
            fs::create_dir(scratch).unwrap();
            fs::write(scratch.join(file), "").unwrap();
        }
        for (scratch, stays) in [(live.path(), true), (&dead, false), (&foreign, true)] {
            let _ = remove_if_abandoned(scratch);
            assert_eq!(scratch.exists(), stays, "{scratch:?}");
        }
    }
}
