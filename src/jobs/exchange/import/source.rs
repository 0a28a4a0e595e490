//! An input that can be read more than once, though it came through a pipe.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::base::draft::Scratch;
use crate::{Control, Error, Result};

pub(super) struct Source {
    /// As the user gave it.
    pub name: PathBuf,
    /// The file itself, or a copy of what came through the pipe.
    path: PathBuf,
    copy: Option<Scratch>,
}

impl Source {
    /// `name` is a file, a pipe, or `-` for standard input.
    pub fn open(name: &Path, control: &Control) -> Result<Self> {
        let is_standard_input = name == Path::new("-");
        if !is_standard_input && name.metadata().map_err(Error::io(name))?.is_file() {
            return Ok(Self { name: name.into(), path: name.into(), copy: None });
        }
        let mut pipe: Box<dyn Read> = if is_standard_input {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(name).map_err(Error::io(name))?)
        };
        let scratch = Scratch::new()?;
        let path = scratch.path().join("piped");
        let mut copy = File::create(&path).map_err(Error::io(&path))?;
        while io::copy(&mut pipe.by_ref().take(1 << 20), &mut copy).map_err(Error::io(&path))? > 0 {
            control.check()?;
        }
        let name = if is_standard_input { "standard input".into() } else { name.into() };
        Ok(Self { name, path, copy: Some(scratch) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file, unless it came through a pipe and so cannot be named in a command.
    pub fn lasting_path(&self) -> Option<&Path> {
        self.copy.is_none().then_some(&self.path)
    }
}

impl std::fmt::Display for Source {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.name.display().fmt(out)
    }
}
