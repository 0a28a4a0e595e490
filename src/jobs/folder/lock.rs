//! One writer a folder.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

use crate::base::error::refuse;
use crate::base::leftovers::{Leftover, Tracked};
use crate::{Error, Result};

/// Stands for the lock where the file system has none, as many network ones do not.
const MARKER: &str = ".tripbound-lock";

/// Held until it is dropped.
pub(super) enum Lock {
    System { _folder: File },
    Marker { _file: Tracked },
}

impl Lock {
    pub fn take(folder: &Path) -> Result<Self> {
        let locked =
            File::open(folder).map_err(TryLockError::Error).and_then(|file| file.try_lock().map(|()| file));
        match locked {
            Err(TryLockError::WouldBlock) => refuse!(
                "{} is being written by another run; wait for it, or give each shard its own ‹out›",
                folder.display()
            ),
            // A machine without locks may share the folder with this one.
            Ok(file) if !folder.join(MARKER).exists() => Ok(Self::System { _folder: file }),
            _ => Self::by_marker(folder),
        }
    }

    fn by_marker(folder: &Path) -> Result<Self> {
        let marker = folder.join(MARKER);
        match Tracked::make(|| File::create_new(&marker).map(|_| ((), Leftover::File(marker.clone())))) {
            Ok(((), file)) => Ok(Self::Marker { _file: file }),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => refuse!(
                "{} is being written by another run; wait for it or, if that run is dead, delete {}",
                folder.display(),
                marker.display()
            ),
            Err(error) => Err(Error::io(folder)(error)),
        }
    }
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
}
