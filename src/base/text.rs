//! Bytes as text: the one place where an encoding is decoded and where lines are split.
//!
//! Text is UTF-8, or UTF-16 with a byte-order mark. A line ends with LF, CRLF or CR.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::UTF_8;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The longest line of a stream, in bytes. A model of a million variables on one line has 8 MB.
pub(crate) const MAX_LINE: usize = 64 << 20;

/// A stream as UTF-8, with LF for every line end.
pub(crate) struct Text<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    after_return: bool,
}

impl<R: Read> Text<R> {
    pub fn new(source: R) -> Self {
        let source = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self { source, after_return: false }
    }

    /// Rewrites the line ends in place, and returns the new length.
    fn unify_line_ends(&mut self, bytes: &mut [u8]) -> usize {
        if !self.after_return && memchr::memchr(b'\r', bytes).is_none() {
            return bytes.len();
        }
        let mut kept = 0;
        for at in 0..bytes.len() {
            let byte = bytes[at];
            if !(self.after_return && byte == b'\n') {
                bytes[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += 1;
            }
            self.after_return = byte == b'\r';
        }
        kept
    }
}

impl<R: Read> Read for Text<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.source.read(out)?;
            let kept = self.unify_line_ends(&mut out[..read]);
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}

/// The lines of a stream of any length.
pub(crate) struct Lines<R> {
    source: BufReader<Text<R>>,
    line: Vec<u8>,
    number: usize,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Self { source: BufReader::with_capacity(1 << 16, Text::new(source)), line: Vec::new(), number: 0 }
    }

    /// The next line, trimmed, with its number from 1. Bytes that are not UTF-8 become U+FFFD.
    pub fn next_line(&mut self) -> io::Result<Option<(usize, Cow<'_, str>)>> {
        self.number += 1;
        match read_piece(&mut self.source, b'\n', &mut self.line)? {
            0 => Ok(None),
            1..=MAX_LINE => {
                Ok(Some((self.number, UTF_8.decode_without_bom_handling(self.line.trim_ascii()).0)))
            }
            _ => Err(too_long(&format!("line {}", self.number))),
        }
    }
}

/// Replaces `piece` by the bytes up to and including the next `end`, and returns how many they are. It gives up once
/// they are more than [`MAX_LINE`]. A proof has millions of pieces, and `read_until` does not search by vectors.
pub(crate) fn read_piece(source: &mut impl BufRead, end: u8, piece: &mut Vec<u8>) -> io::Result<usize> {
    piece.clear();
    while piece.last() != Some(&end) && piece.len() <= MAX_LINE {
        let buffer = source.fill_buf()?;
        let length = memchr::memchr(end, buffer).map_or(buffer.len(), |at| at + 1);
        if length == 0 {
            break;
        }
        piece.extend_from_slice(&buffer[..length]);
        source.consume(length);
    }
    Ok(piece.len())
}

/// Passes over blank lines and a solver's `c` and `s` lines, which may stand in binary proofs too.
/// Returns the byte that is next.
pub(crate) fn skip_solver_lines(source: &mut impl BufRead) -> io::Result<Option<u8>> {
    let mut comment: Option<usize> = None;
    while let Some(&byte) = source.fill_buf()?.first() {
        comment = match (comment, byte) {
            (_, b'\n' | b'\r') => None,
            (None, b'c' | b's') => Some(1),
            (None, _) => return Ok(Some(byte)),
            (Some(MAX_LINE), _) => return Err(too_long("a comment")),
            (Some(length), _) => Some(length + 1),
        };
        source.consume(1);
    }
    Ok(None)
}

/// The error for a line, or a step of a binary proof, that is longer than [`MAX_LINE`].
pub(crate) fn too_long(what: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, Overlong(what.into()))
}

#[derive(Debug, thiserror::Error)]
#[error("{0} is longer than the limit of 64 MiB")]
pub(crate) struct Overlong(String);

impl Overlong {
    pub fn caused(error: &io::Error) -> bool {
        error.get_ref().is_some_and(|cause| cause.is::<Self>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands over one byte at a time, as a slow pipe may.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
            self.0.by_ref().take(1).read(out)
        }
    }

    fn all(source: impl Read) -> Vec<String> {
        let mut lines = Lines::new(source);
        std::iter::from_fn(|| Some(lines.next_line().unwrap()?.1.into_owned())).collect()
    }

    #[test]
    fn every_line_end_and_encoding_gives_the_same_lines() {
        for end in ["\n", "\r\n", "\r"] {
            let text = ["é 1", "", "b", "c"].join(end);
            let marked = format!("\u{feff}{text}");
            let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for bytes in [text.as_bytes(), marked.as_bytes(), &utf16] {
                assert_eq!(all(bytes), ["é 1", "", "b", "c"], "{bytes:?}");
                assert_eq!(all(Trickle(bytes)), ["é 1", "", "b", "c"], "{bytes:?}");
            }
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        assert!(Overlong::caused(&Lines::new(io::repeat(b'1')).next_line().unwrap_err()));
    }
}
