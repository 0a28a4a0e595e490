//! The one error type. Its variants are the distinctions that a caller acts on.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use super::text::Overlong;

/// Why a job gave no answer.
///
/// In a message, a word in angle quotes, such as ‹force›, is the name of an option.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Bad usage or input, or a format newer than this release. The text says where, what and what next.
    #[error("{0}")]
    Input(String),
    /// The request is sound, but past a stated limit of size. The text names the limit, and a way round it.
    #[error("{0}")]
    Limit(String),
    /// A certificate, proof or model is false or damaged. The text names the first thing that is wrong.
    #[error("{0}")]
    Rejected(String),
    /// A file could not be read or written.
    #[error("{}: {source}; {}", path.display(), advice(source))]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system reported.
        source: io::Error,
    },
    /// The time ran out, or the job was interrupted, before there was anything to report. The question is
    /// undecided. A job that has a best so far returns that instead.
    #[error("the limit came before the answer")]
    Stopped,
}

/// What to do about a failure to read or write.
fn advice(error: &io::Error) -> &'static str {
    use io::ErrorKind::*;
    match error.kind() {
        StorageFull | QuotaExceeded => "the disk is full, so free some space or write elsewhere",
        FileTooLarge => "the system limits the size of a file, so raise the limit or write elsewhere",
        OutOfMemory => "it does not fit in the memory that is allowed",
        PermissionDenied => "check its permissions",
        ReadOnlyFilesystem => "write elsewhere",
        NotFound | NotADirectory | IsADirectory | InvalidFilename => "check the path",
        InvalidData | InvalidInput | UnexpectedEof => "check that it is the right file, and whole",
        _ => "check the file and its disk",
    }
}

/// A result whose error is [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// Puts a place, such as a file's name, before the message.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        match self {
            Self::Input(text) => Self::Input(format!("{place}: {text}")),
            Self::Limit(text) => Self::Limit(format!("{place}: {text}")),
            Self::Rejected(text) => Self::Rejected(format!("{place}: {text}")),
            other => other,
        }
    }

    /// Bad input inside stored evidence is damage to that evidence.
    pub(crate) fn into_rejection(self) -> Self {
        match self {
            Self::Input(text) => Self::Rejected(text),
            other => other,
        }
    }

    /// Damage to a file that is no evidence is bad input.
    pub(crate) fn into_refusal(self) -> Self {
        match self {
            Self::Rejected(text) => Self::Input(text),
            other => other,
        }
    }

    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }

    /// As [`Error::io`], but a stream that cannot be unpacked is damaged evidence, unless it is [`not_read`].
    pub(crate) fn in_evidence(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| {
            if source.get_ref().is_some_and(|cause| cause.is::<NotRead>()) {
                return Self::Input(format!("{}: {source}", path.display()));
            }
            let is_limit = Overlong::caused(&source) || source.kind() == io::ErrorKind::OutOfMemory;
            if is_limit || source.raw_os_error().is_some() {
                return Self::io(path)(source);
            }
            Self::Rejected(format!("{}: the file is damaged or cut off: {source}", path.display()))
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct NotRead(String);

/// The error for a stream that may be sound, but is in a format that we do not read. `why` gives the remedy too.
pub(crate) fn not_read(why: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, NotRead(why.into()))
}

/// Returns [`Error::Input`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::Error::Input(format!($($message)*))) };
}

/// Returns [`Error::Limit`] with a formatted message.
macro_rules! past_limit {
    ($($message:tt)*) => { return Err($crate::Error::Limit(format!($($message)*))) };
}

/// Returns [`Error::Rejected`] with a formatted message.
macro_rules! reject {
    ($($message:tt)*) => { return Err($crate::Error::Rejected(format!($($message)*))) };
}

pub(crate) use {past_limit, refuse, reject};

/// The start of a user's text, quoted and with control characters escaped, for a message.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let mut start: String = text.chars().take(SHOWN).collect();
    if start.len() < text.len() {
        start.push('…');
    }
    format!("{start:?}")
}

/// Turns [`Error::Stopped`] into `None`, for a caller that has something to report all the same.
pub(crate) fn unless_stopped<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Stopped) => Ok(None),
        other => other.map(Some),
    }
}

/// Writes each ‹option› that a message names as `spell` has it: as a flag, for instance.
pub fn spell_options(message: &str, spell: impl Fn(&str) -> String) -> String {
    let is_name = |name: &str| name.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_');
    let mut pieces = message.split('‹');
    let mut spelt = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        spelt += &match piece.split_once('›') {
            Some((name, rest)) if is_name(name) => spell(name) + rest,
            _ => format!("‹{piece}"),
        };
    }
    spelt
}
