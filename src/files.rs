//! Reading text and writing files whole or not at all.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use crate::error::refuse;
use crate::{Error, Result};

/// The largest text input, in bytes. Formulas, answers and proofs are streamed and have no such limit.
const MAX_TEXT: u64 = 1 << 30;

/// Reads a text file, or standard input for `-`, with `\n` for every kind of line end.
///
/// The text is UTF-8, or UTF-16 with a byte-order mark, and at most 1 GiB.
pub fn read_text(path: &Path) -> Result<String> {
    let too_large =
        || Error::Input(format!("{}: larger than the limit of 1 GiB; split it up", path.display()));
    let mut bytes = Vec::new();
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        let file = File::open(path).map_err(Error::io(path))?;
        match file.metadata().map_err(Error::io(path))?.len() {
            length if length > MAX_TEXT => return Err(too_large()),
            length => bytes.reserve(length as usize + 1),
        }
        Box::new(file)
    };
    if source.take(MAX_TEXT + 1).read_to_end(&mut bytes).map_err(Error::io(path))? as u64 > MAX_TEXT {
        return Err(too_large());
    }
    let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
    if damaged {
        let line =
            text.split(char::REPLACEMENT_CHARACTER).next().map_or(1, |before| before.split('\n').count());
        refuse!("{}: line {line}: not UTF-8 text; save the file as UTF-8", path.display());
    }
    // The bytes become the text in place, since a large file leaves no room for a copy.
    let mut bytes = match text {
        Cow::Owned(text) => text.into_bytes(),
        Cow::Borrowed(text) => {
            bytes.drain(..bytes.len() - text.len());
            bytes
        }
    };
    if bytes.contains(&b'\r') {
        let mut after_return = false;
        bytes.retain_mut(|byte| {
            let is_second = std::mem::replace(&mut after_return, *byte == b'\r') && *byte == b'\n';
            *byte = if after_return { b'\n' } else { *byte };
            !is_second
        });
    }
    Ok(String::from_utf8(bytes).expect("the text was decoded"))
}

/// Writes `text` to `path` so that a reader sees the old file or the new one, never a part.
pub fn write_text(path: &Path, text: &str) -> Result<()> {
    write_with(path, false, |out| out.write_all(text.as_bytes()))
}

/// Fails now if `path` could not be written later, or exists and `overwrite` is false.
pub fn check_writable(path: &Path, overwrite: bool) -> Result<()> {
    if path.is_dir() {
        refuse!("{} is a folder; give the name of a file", path.display());
    }
    if path.exists() && !overwrite {
        refuse!("{} exists; give --force to overwrite it, or another name", path.display());
    }
    draft(path).map(drop)
}

pub(crate) fn write_with(
    path: &Path,
    gzip: bool,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let mut file = draft(path)?;
    fill_buffered(&mut file, gzip, fill).map_err(Error::io(path))?;
    publish(file, path)
}

pub(crate) fn fill_buffered(
    out: impl Write,
    gzip: bool,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if gzip {
        let mut out = BufWriter::new(GzEncoder::new(out, Compression::default()));
        fill(&mut out)?;
        out.into_inner()?.finish()?.flush()
    } else {
        let mut out = BufWriter::new(out);
        fill(&mut out)?;
        out.flush()
    }
}

/// The start of the name of a file that is still being written.
pub(crate) const DRAFT_PREFIX: &str = ".tripbound-draft-";

/// An empty file beside `path`, which vanishes unless it is published.
pub(crate) fn draft(path: &Path) -> Result<NamedTempFile> {
    if path.exists() && !path.is_file() {
        refuse!("{} is not a regular file; give the name of one", path.display());
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let create = |draft: &Path| File::create_new(draft);
    tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, create).map_err(Error::io(path))
}

pub(crate) fn publish(draft: NamedTempFile, path: &Path) -> Result<()> {
    draft.as_file().sync_data().map_err(Error::io(path))?;
    draft.persist(path).map(drop).map_err(|failure| Error::io(path)(failure.error))
}

pub(crate) fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(Error::io(path))
}

/// The entries of a folder, in order of name.
pub(crate) fn list(folder: &Path) -> Result<Vec<std::path::PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = entries.map_err(Error::io(folder))?;
    paths.sort();
    Ok(paths)
}

/// Opens a file as a stream, unpacking it if it is in gzip format.
pub(crate) fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    const BUFFER: usize = 1 << 16;
    let mut file = BufReader::with_capacity(BUFFER, File::open(path).map_err(Error::io(path))?);
    if file.fill_buf().map_err(Error::io(path))?.starts_with(&[0x1f, 0x8b]) {
        return Ok(Box::new(BufReader::with_capacity(BUFFER, MultiGzDecoder::new(file))));
    }
    Ok(Box::new(file))
}

/// The SHA-256, in hex, of what `fill` writes.
pub(crate) fn sha256(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<String> {
    struct Hasher(Sha256);
    impl Write for Hasher {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.update(bytes);
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut hasher = Hasher(Sha256::new());
    fill_buffered(&mut hasher, false, fill)?;
    Ok(hex::encode(hasher.0.finalize()))
}

pub(crate) fn sha256_of_text(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

pub(crate) fn sha256_of_file(path: &Path) -> Result<String> {
    sha256(|out| io::copy(&mut File::open(path)?, out).map(drop)).map_err(Error::io(path))
}
