//! Reading text, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};

pub use super::compression::Compression;
use super::compression::unpacked;
use super::draft::Draft;
use super::error::{past_limit, refuse};
use super::text::{Lines, Text};
use crate::{Error, Result};

/// The largest text input, in bytes. Formulas, answers and proofs are streamed and have no such limit.
const MAX_TEXT: u64 = 1 << 30;

/// A file, or standard input for `-`.
fn source(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(Error::io(path))?))
}

/// Reads a text file, or standard input for `-`, with `\n` for every kind of line end.
///
/// The text is UTF-8, or UTF-16 with a byte-order mark, and at most 1 GiB.
pub fn read_text(path: &Path) -> Result<String> {
    let size = path.metadata().map_or(0, |about| about.len());
    let mut bytes = Vec::new();
    if size <= MAX_TEXT {
        bytes.try_reserve(size as usize + 1).map_err(io::Error::from).map_err(Error::io(path))?;
        Text::new(source(path)?).take(MAX_TEXT + 1).read_to_end(&mut bytes).map_err(Error::io(path))?;
    }
    if size.max(bytes.len() as u64) > MAX_TEXT {
        past_limit!("{}: larger than the limit of 1 GiB; split it up", path.display());
    }
    String::from_utf8(bytes).or_else(|error| {
        let before = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = 1 + memchr::memchr_iter(b'\n', before).count();
        refuse!("{}: line {line}: not UTF-8 text; save the file as UTF-8", path.display())
    })
}

/// Streams the trimmed lines of a file, or of standard input for `-`, each with its number from 1.
///
/// The file may be of any length, and compressed. A line may have 64 MiB.
pub fn read_lines(path: &Path) -> Result<impl Iterator<Item = Result<(usize, String)>>> {
    let mut lines = Some(Lines::new(open(path)?));
    Ok(std::iter::from_fn(move || {
        let next = lines.as_mut()?.next_line().transpose()?.map(|(number, line)| (number, line.into_owned()));
        lines.take_if(|_| next.is_err());
        Some(next.map_err(Error::io(path)))
    }))
}

/// Opens a file, or standard input for `-`, as a stream of its content, whether it is compressed or not.
pub(crate) fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    unpacked(source(path)?).map_err(Error::io(path))
}

/// Writes `text` to `path` so that a reader sees the old file or the new one, never a part.
/// If `path` is a symbolic link, the file that it leads to is written.
pub fn write_text(path: &Path, text: &str) -> Result<()> {
    write_with(path, Compression::None, |out| out.write_all(text.as_bytes()))
}

/// Fails now if `path` could not be written later, or exists and `overwrite` is false.
pub fn check_writable(path: &Path, overwrite: bool) -> Result<()> {
    if path.is_dir() {
        refuse!("{} is a folder; give the name of a file", path.display());
    }
    if path.exists() && !overwrite {
        refuse!("{} exists; give ‹force› to overwrite it, or another name", path.display());
    }
    Draft::of(path).map(drop)
}

/// As [`write_text`], for what `fill` writes.
pub(crate) fn write_with(
    path: &Path,
    compression: Compression,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let mut draft = Draft::of(path)?;
    compression.write(&mut draft, fill).map_err(Error::io(path))?;
    draft.publish()
}

/// Adds `text` at the end of a file, in one write. If that fails, the file is cut back to what it was.
pub(crate) fn append(path: &Path, text: &str) -> Result<()> {
    let append = || {
        let mut file = File::options().append(true).open(path)?;
        let length = file.metadata()?.len();
        file.write_all(text.as_bytes()).inspect_err(|_| drop(file.set_len(length)))
    };
    append().map_err(Error::io(path))
}

pub(crate) fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(Error::io(path))
}

/// The entries of a folder, in order of name.
pub(crate) fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = entries.map_err(Error::io(folder))?;
    paths.sort();
    Ok(paths)
}
