//! Files and folders that are still being written. They vanish unless they are published.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::error::refuse;
use super::leftovers::unbroken;
pub(crate) use super::scratch::{Scratch, is_draft};
use crate::{Error, Result};

/// The folder that holds `path`.
pub(crate) fn parent(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where `path` leads, if it is a symbolic link, whether or not anything is there.
pub(crate) fn followed(path: &Path) -> Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut end = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&end) else { return Ok(end) };
        end = parent(&end).join(target);
    }
    refuse!("{} is a symbolic link that leads in a circle; give another name", path.display())
}

/// Makes the names in `folder` survive a power cut, where the system can.
pub(crate) fn sync_names(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// Whether anything has this name, be it only a link that leads nowhere.
pub(crate) fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// `path` with a number before its extensions, as in `six-2.cnf.gz`.
pub(super) fn numbered(path: &Path, number: usize) -> PathBuf {
    let (mut stem, mut extensions) = (path.components().as_path().to_owned(), Vec::new());
    while let Some(extension) = stem.extension().map(OsString::from) {
        extensions.push(extension);
        stem.set_extension("");
    }
    let mut name = stem.into_os_string();
    name.push(format!("-{number}"));
    for extension in extensions.iter().rev() {
        name.extend([".".as_ref(), extension.as_os_str()]);
    }
    name.into()
}

/// A file in a scratch folder beside its destination.
pub(crate) struct Draft {
    file: File,
    path: PathBuf,
    destination: PathBuf,
    _scratch: Scratch,
}

impl Draft {
    pub fn of(destination: &Path) -> Result<Self> {
        if destination.exists() && !destination.is_file() {
            refuse!("{} is not a regular file; give the name of one", destination.display());
        }
        let end = followed(destination)?;
        let scratch = Scratch::make(parent(&end)).map_err(Error::io(destination))?;
        let path = scratch.path().join("draft");
        let file = unbroken(|| File::create_new(&path)).map_err(Error::io(destination))?;
        Ok(Self { file, path, destination: end, _scratch: scratch })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Takes the destination's place, and its permissions, once the content is on the disk.
    pub fn publish(self) -> Result<()> {
        if let Ok(old) = self.destination.metadata() {
            let _ = self.file.set_permissions(old.permissions());
        }
        self.file.sync_all().map_err(Error::io(&self.destination))?;
        fs::rename(&self.path, &self.destination).map_err(Error::io(&self.destination))?;
        sync_names(parent(&self.destination));
        Ok(())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Files that go into one folder together, or not at all.
pub(crate) struct Batch {
    folder: PathBuf,
    names: Vec<String>,
    scratch: Scratch,
}

impl Batch {
    /// The folder need not exist yet.
    pub fn for_folder(folder: &Path) -> Result<Self> {
        if folder.exists() && !folder.is_dir() {
            refuse!("{} is a file; give the name of a folder", folder.display());
        }
        let folder = followed(folder)?;
        let nearest = folder.ancestors().find(|above| above.is_dir()).unwrap_or(Path::new("."));
        Ok(Self { scratch: Scratch::inside(nearest)?, folder, names: Vec::new() })
    }

    /// Where to write the file that will have this name. Files are moved in the order of these calls.
    pub fn file(&mut self, name: &str) -> PathBuf {
        self.names.push(name.into());
        self.scratch.path().join(name)
    }

    /// Moves the files into the folder, over any of their names.
    pub fn publish(self) -> Result<()> {
        self.move_into(&self.folder)
    }

    /// Replaces no file. If one is in the way, they all go to a new folder beside, which is returned.
    pub fn publish_sparing(self) -> Result<Option<PathBuf>> {
        let is_file = is_taken(&self.folder) && !self.folder.is_dir();
        if !is_file && !self.names.iter().any(|name| is_taken(&self.folder.join(name))) {
            return self.publish().map(|()| None);
        }
        let beside = new_folder_beside(&self.folder)?;
        self.move_into(&beside)?;
        Ok(Some(beside))
    }

    fn move_into(&self, folder: &Path) -> Result<()> {
        let move_in = |name| fs::rename(self.scratch.path().join(name), folder.join(name));
        let moved =
            unbroken(|| fs::create_dir_all(folder).and_then(|()| self.names.iter().try_for_each(move_in)));
        sync_names(folder);
        moved.map_err(Error::io(folder))
    }
}

/// Makes the first of `NAME-2`, `NAME-3` and so on that is free, and returns it.
pub(crate) fn new_folder_beside(path: &Path) -> Result<PathBuf> {
    // A path such as `.` has no name to put a number on.
    let named = match path.file_name() {
        Some(_) => path.to_owned(),
        None => path.canonicalize().map_err(Error::io(path))?,
    };
    let mut number = 2;
    loop {
        let beside = numbered(&named, number);
        match fs::create_dir(&beside) {
            Ok(()) => return Ok(beside),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(Error::io(&beside)(error)),
        }
    }
}
