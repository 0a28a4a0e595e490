//! Compressed streams. They are read by their first bytes, and written as their name says.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::error::not_read;

const BUFFER: usize = 1 << 16;

/// The most memory that an xz stream may ask for. `xz -9` needs 65 MiB.
const XZ_MEMORY_KIB: u32 = 1 << 19;

/// How a file is compressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compression {
    /// Not at all.
    #[default]
    None,
    /// `.gz`
    Gzip,
    /// `.xz`
    Xz,
    /// `.zst`
    Zstd,
    /// `.bz2`
    Bzip2,
}

impl Compression {
    /// What the extension of `path` stands for, in either case.
    pub fn of_name(path: &Path) -> Self {
        match path.extension().map(|extension| extension.to_ascii_lowercase().into_encoded_bytes()).as_deref()
        {
            Some(b"gz") => Self::Gzip,
            Some(b"xz") => Self::Xz,
            Some(b"zst" | b"zstd") => Self::Zstd,
            Some(b"bz2") => Self::Bzip2,
            _ => Self::None,
        }
    }

    pub(crate) fn of_content(start: &[u8]) -> Self {
        match start {
            [0x1f, 0x8b, ..] => Self::Gzip,
            [0xfd, b'7', b'z', b'X', ..] => Self::Xz,
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Self::Zstd,
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Self::Bzip2,
            _ => Self::None,
        }
    }

    /// The usual end of a name, with its dot.
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Gzip => ".gz",
            Self::Xz => ".xz",
            Self::Zstd => ".zst",
            Self::Bzip2 => ".bz2",
        }
    }

    /// Sends what `fill` writes to `out`, compressed.
    pub(crate) fn write(
        self,
        out: &mut dyn Write,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let buffered = |capacity, out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(capacity, out);
            fill(&mut out)?;
            out.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
        };
        match self {
            Self::None => buffered(BUFFER, out)?,
            Self::Gzip => {
                let mut gzip = flate2::write::GzEncoder::new(&mut *out, flate2::Compression::default());
                buffered(BUFFER, &mut gzip)?;
                gzip.finish()?;
            }
            Self::Xz => {
                let mut xz = lzma_rust2::XzWriter::new(&mut *out, lzma_rust2::XzOptions::with_preset(1))?;
                buffered(BUFFER, &mut xz)?;
                xz.finish()?;
            }
            Self::Zstd => buffered(1 << 23, &mut ZstdFrameEachWrite(out))?,
            Self::Bzip2 => {
                let mut bzip2 = bzip2::write::BzEncoder::new(&mut *out, bzip2::Compression::default());
                buffered(BUFFER, &mut bzip2)?;
                bzip2.finish()?;
            }
        }
        out.flush()
    }
}

/// The first bytes of the formats that are not read, each with its name and the command that unpacks it.
const NOT_READ: [(&[u8], &str, &str); 6] = [
    (b"\x5d\0\0", "lzma", "xz --format=lzma -d"),
    (b"\x04\x22\x4d\x18", "lz4", "lz4 -d"),
    (b"LZIP\x01", "lzip", "lzip -d"),
    (b"\x1f\x9d", "compress", "uncompress"),
    (b"PK\x03\x04", "zip", "unzip"),
    (b"7z\xbc\xaf", "7z", "7z x"),
];

/// How `source` is compressed, and `source` again from its start.
pub(super) fn sniff<R: Read>(mut source: R) -> io::Result<(Compression, impl Read + use<R>)> {
    let mut start = Vec::new();
    source.by_ref().take(5).read_to_end(&mut start)?;
    if let Some((_, name, command)) = NOT_READ.iter().find(|(magic, ..)| start.starts_with(magic)) {
        return Err(not_read(format!(
            "it is packed by {name}, which is not read; unpack it with `{command}`"
        )));
    }
    Ok((Compression::of_content(&start), io::Cursor::new(start).chain(source)))
}

/// The content of `source`, which is read once from start to end, so it may be a pipe. A wrong checksum is an
/// error at the end of what it covers.
pub(crate) fn unpacked(source: impl Read + 'static) -> io::Result<Box<dyn BufRead>> {
    let (compression, source) = sniff(source)?;
    let source = BufReader::with_capacity(BUFFER, source);
    let content: Box<dyn Read> = match compression {
        Compression::None => return Ok(Box::new(source)),
        Compression::Gzip => Box::new(flate2::bufread::MultiGzDecoder::new(source)),
        Compression::Xz => Box::new(Xz(lzma_rust2::XzReader::new_mem_limit(source, true, XZ_MEMORY_KIB))),
        Compression::Zstd => Box::new(ZstdFrames { source, frame: FrameDecoder::new() }),
        Compression::Bzip2 => Box::new(bzip2::bufread::MultiBzDecoder::new(source)),
    };
    Ok(Box::new(BufReader::with_capacity(BUFFER, content)))
}

/// A zstd file is a row of frames. ruzstd takes one at a time, and leaves its checksum to the caller.
struct ZstdFrames<R> {
    source: R,
    frame: FrameDecoder,
}

fn damaged(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, error)
}

impl<R: BufRead> ZstdFrames<R> {
    /// Requires that all of the frame has been read.
    fn check_frame(&self) -> io::Result<()> {
        match self.frame.get_checksum_from_data() {
            stored @ Some(_) if stored != self.frame.get_calculated_checksum() => {
                Err(damaged("its checksum is wrong"))
            }
            _ => Ok(()),
        }
    }

    fn start_frame(&mut self) -> io::Result<()> {
        match self.frame.reset(&mut self.source) {
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length, ..
            })) => {
                let skipped = io::copy(&mut self.source.by_ref().take(length.into()), &mut io::sink())?;
                if skipped < length.into() { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(()) }
            }
            Err(FrameDecoderError::WindowSizeTooBig { max, .. }) => Err(not_read(format!(
                "its zstd window is past the limit of {} MiB; unpack it with `zstd -d --long=31`",
                max >> 20
            ))),
            Err(FrameDecoderError::DictNotProvided { .. }) => {
                Err(not_read("it needs a zstd dictionary; unpack it with `zstd -d -D DICTIONARY`"))
            }
            other => other.map_err(damaged),
        }
    }
}

impl<R: BufRead> Read for ZstdFrames<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.frame.can_collect() == 0 {
            if !self.frame.is_finished() {
                self.frame
                    .decode_blocks(&mut self.source, BlockDecodingStrategy::UptoBlocks(1))
                    .map_err(damaged)?;
                continue;
            }
            self.check_frame()?;
            if self.source.fill_buf()?.is_empty() {
                return Ok(0);
            }
            self.start_frame()?;
        }
        self.frame.read(out)
    }
}

/// An xz stream, whose reader's words for what it cannot take give no remedy.
struct Xz<R: Read>(lzma_rust2::XzReader<R>);

impl<R: Read> Read for Xz<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.read(out).map_err(|error| match error.kind() {
            io::ErrorKind::OutOfMemory | io::ErrorKind::Unsupported => {
                not_read(format!("this kind of xz is not read ({error}); unpack it with `xz -d`"))
            }
            _ => error,
        })
    }
}

struct ZstdFrameEachWrite<'a>(&'a mut dyn Write);

impl Write for ZstdFrameEachWrite<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_all(&compress_to_vec(bytes, CompressionLevel::Fastest))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn content(packed: Vec<u8>) -> io::Result<Vec<u8>> {
        let mut content = Vec::new();
        unpacked(io::Cursor::new(packed))?.read_to_end(&mut content).map(|_| content)
    }

    #[test]
    fn no_changed_byte_and_no_cut_gives_other_content() {
        let text: Vec<u8> =
            (0..60).flat_map(|number| format!("{} 0\n", number * number).into_bytes()).collect();
        for compression in [Compression::Gzip, Compression::Xz, Compression::Zstd, Compression::Bzip2] {
            let mut packed = Vec::new();
            compression.write(&mut packed, |out| out.write_all(&text)).unwrap();
            assert_eq!(content(packed.clone()).unwrap(), text);
            // Without its first bytes a file is not known to be compressed.
            for at in 4..packed.len() {
                let mut changed = packed.clone();
                changed[at] ^= 4;
                assert!(content(changed).ok().is_none_or(|read| read == text), "{compression:?}, byte {at}");
                assert!(content(packed[..at].to_vec()).is_err(), "{compression:?}, cut at {at}");
            }
        }
    }
}
