//! Reading text, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufRead, Read, Seek, Write};
use std::path::{Path, PathBuf};

pub use super::compression::Compression;
use super::compression::{sniff, unpacked};
use super::draft::Draft;
use super::error::{past_limit, refuse};
pub use super::out_file::{OutFile, Written};
use super::text::{Lines, Text};
use crate::{Control, Error, Result};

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
/// The file may be of any length, and a line may have 64 MiB. A compressed file is first read to its end, where
/// its checksum is, so that no line of a damaged one is given.
pub fn read_lines(path: &Path) -> Result<impl Iterator<Item = Result<(usize, String)>>> {
    Ok(lines_of(open_intact(path)?, path))
}

/// As [`read_lines`], but damage may show only after the last line. It is for a reader that acts on none until then.
pub(crate) fn stream_lines(path: &Path) -> Result<impl Iterator<Item = Result<(usize, String)>>> {
    Ok(lines_of(open(path)?, path))
}

fn lines_of(content: Box<dyn BufRead>, path: &Path) -> impl Iterator<Item = Result<(usize, String)>> {
    let mut lines = Some(Lines::new(content));
    std::iter::from_fn(move || {
        let next = lines.as_mut()?.next_line().transpose()?.map(|(number, line)| (number, line.into_owned()));
        lines.take_if(|_| next.is_err());
        Some(next.map_err(|error| Error::in_evidence(path)(error).into_refusal()))
    })
}

/// As [`open`], once all of a compressed stream is known to be whole. A pipe of that kind is copied first.
fn open_intact(path: &Path) -> Result<Box<dyn BufRead>> {
    let (compression, mut stream) = sniff(source(path)?).map_err(Error::in_evidence(path))?;
    if compression == Compression::None {
        return unpacked(stream).map_err(Error::io(path));
    }
    let mut check = || {
        let mut file = if path != Path::new("-") && path.is_file() {
            File::open(path)?
        } else {
            let mut copy = tempfile::tempfile()?;
            io::copy(&mut stream, &mut copy)?;
            copy
        };
        file.rewind()?;
        io::copy(&mut unpacked(file.try_clone()?)?, &mut io::sink())?;
        file.rewind()?;
        unpacked(file)
    };
    check().map_err(|error| Error::in_evidence(path)(error).into_refusal())
}

/// Opens a file, or standard input for `-`, as a stream of its content, whether it is compressed or not.
pub(crate) fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    open_as(path, path)
}

/// As [`open`], for a copy of the file that messages call `name`.
pub(crate) fn open_as(path: &Path, name: &Path) -> Result<Box<dyn BufRead>> {
    unpacked(source(path)?).map_err(Error::in_evidence(name))
}

/// Reads what is left of `content`, since a wrong checksum shows only at its end. It gives up if `control` stops.
pub(crate) fn read_to_checksum(mut content: impl BufRead, control: &Control) -> io::Result<()> {
    while !control.stopped() {
        match content.fill_buf()?.len() {
            0 => break,
            length => content.consume(length),
        }
    }
    Ok(())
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
