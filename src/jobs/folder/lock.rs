//! One writer a folder, among all the hosts that share it.
//!
//! On NFS a lock on a directory holds within one host only, while a record lock on a file that is open for
//! writing reaches the server. So a writer takes both. The first keeps out its own process, which a record
//! lock does not, and earlier releases. Both end with the process, so a killed run leaves the folder free.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use crate::base::error::refuse;
use crate::base::leftovers::{Leftover, Tracked};
use crate::base::random;
use crate::{Error, Result};

/// The file that is locked. It holds the number of the run that locked it last.
const LOCKED_FILE: &str = ".tripbound-writer";

/// Stands for the lock where the file system has none.
const MARKER: &str = ".tripbound-lock";

/// Held until it is dropped.
pub(super) struct Lock {
    folder: PathBuf,
    // The file is removed before it is unlocked, so that nobody locks a file that is about to go.
    _removed: Tracked,
    record_lock: Option<RecordLock>,
    _directory: Option<File>,
}

struct RecordLock {
    file: File,
    run: String,
}

impl Lock {
    pub fn take(folder: &Path) -> Result<Self> {
        let directory = File::open(folder).ok();
        if let Some(Err(TryLockError::WouldBlock)) = directory.as_ref().map(File::try_lock) {
            return Err(in_use(folder));
        }
        // A host without locks may share the folder with this one.
        if folder.join(MARKER).exists() {
            return Self::by_marker(folder);
        }
        let path = folder.join(LOCKED_FILE);
        match Tracked::make(|| RecordLock::take(&path).map(|lock| (lock, Leftover::File(path.clone())))) {
            Ok((lock, _removed)) => {
                Ok(Self { folder: folder.into(), _removed, record_lock: Some(lock), _directory: directory })
            }
            Err(TryLockError::WouldBlock) => Err(in_use(folder)),
            Err(TryLockError::Error(_)) => {
                let marked = Self::by_marker(folder)?;
                let _ = std::fs::remove_file(path);
                Ok(Self { _directory: directory, ..marked })
            }
        }
    }

    fn by_marker(folder: &Path) -> Result<Self> {
        let marker = folder.join(MARKER);
        match Tracked::make(|| File::create_new(&marker).map(|_| ((), Leftover::File(marker.clone())))) {
            Ok(((), _removed)) => {
                Ok(Self { folder: folder.into(), _removed, record_lock: None, _directory: None })
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => refuse!(
                "{} is being written by another run; wait for it or, if that run is dead, delete {}",
                folder.display(),
                marker.display()
            ),
            Err(error) => Err(Error::io(folder)(error)),
        }
    }

    /// Some mounts keep every lock within its host. There a second run takes the lock over, and this tells
    /// the first before it replaces what the second has written.
    pub fn require_held(&self) -> Result<()> {
        let Some(lock) = &self.record_lock else { return Ok(()) };
        if lock.last_run().map_err(Error::io(&self.folder))? != lock.run {
            refuse!(
                "another run has begun to write {}, whose file system does not share locks between hosts; \
                 give each shard its own ‹out›",
                self.folder.display()
            );
        }
        Ok(())
    }
}

fn in_use(folder: &Path) -> Error {
    let folder = folder.display();
    Error::Input(format!(
        "{folder} is being written by another run; wait for it, or give each shard its own ‹out›"
    ))
}

impl RecordLock {
    fn take(path: &Path) -> std::result::Result<Self, TryLockError> {
        let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let mut file = opened.map_err(TryLockError::Error)?;
        try_lock(&file, path)?;
        let run = format!("{:016x}\n", random::fresh_seed());
        file.write_all(run.as_bytes()).map_err(TryLockError::Error)?;
        Ok(Self { file, run })
    }

    /// Reads through the locked descriptor, since closing any other would release the lock.
    fn last_run(&self) -> io::Result<String> {
        let mut file = &self.file;
        file.rewind()?;
        io::read_to_string(file.take(self.run.len() as u64))
    }
}

#[cfg(unix)]
fn try_lock(file: &File, path: &Path) -> std::result::Result<(), TryLockError> {
    use std::os::unix::fs::MetadataExt;

    use rustix::fs::{FlockOperation, fcntl_lock};
    use rustix::io::Errno;

    match fcntl_lock(file, FlockOperation::NonBlockingLockExclusive) {
        Ok(()) => {}
        Err(Errno::AGAIN | Errno::ACCESS) => return Err(TryLockError::WouldBlock),
        Err(error) => return Err(TryLockError::Error(error.into())),
    }
    // The last writer may have removed the file between our opening it and our locking it.
    match (file.metadata(), path.metadata()) {
        (Ok(locked), Ok(named)) if locked.ino() == named.ino() => Ok(()),
        _ => Err(TryLockError::WouldBlock),
    }
}

#[cfg(not(unix))]
fn try_lock(file: &File, _: &Path) -> std::result::Result<(), TryLockError> {
    file.try_lock()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_writer_is_refused_with_locks_and_without() {
        let folder = tempfile::tempdir().unwrap();
        let ways = [Lock::take, Lock::by_marker];
        for (first, second) in [(ways[0], ways[0]), (ways[1], ways[1]), (ways[1], ways[0])] {
            let held = first(folder.path()).unwrap();
            assert!(second(folder.path()).err().unwrap().to_string().contains("another run"));
            drop(held);
            drop(second(folder.path()).unwrap());
            assert_eq!(folder.path().read_dir().unwrap().count(), 0);
        }
    }

    #[test]
    #[cfg(unix)]
    fn a_writer_notices_that_its_lock_was_taken_over() {
        let folder = tempfile::tempdir().unwrap();
        let first = Lock::take(folder.path()).unwrap();
        first.require_held().unwrap();
        // A record lock does not keep out its own process, just as a local lock does not keep out another host.
        let _second = RecordLock::take(&folder.path().join(LOCKED_FILE)).unwrap();
        assert!(first.require_held().unwrap_err().to_string().contains("does not share locks"));
    }
}
