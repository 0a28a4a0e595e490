//! The one error type. Its variants are the distinctions that a caller acts on.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

/// Why a job gave no answer. Reaching a limit of time or work is not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Bad usage or input, or a format newer than this release. The text says where, what and what next.
    #[error("{0}")]
    Input(String),
    /// A certificate, proof or model is false or damaged. The text names the first thing that is wrong.
    #[error("{0}")]
    Rejected(String),
    /// A file could not be read or written.
    #[error("{}: {source}; check the path and its permissions", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system reported.
        source: io::Error,
    },
}

/// A result whose error is [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// Puts a place, such as a file's name, before the message.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        match self {
            Self::Input(text) => Self::Input(format!("{place}: {text}")),
            Self::Rejected(text) => Self::Rejected(format!("{place}: {text}")),
            io => io,
        }
    }

    /// Bad input inside stored evidence is damage to that evidence.
    pub(crate) fn into_rejection(self) -> Self {
        match self {
            Self::Input(text) => Self::Rejected(text),
            other => other,
        }
    }

    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }
}

/// Returns [`Error::Input`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::Error::Input(format!($($message)*))) };
}

/// Returns [`Error::Rejected`] with a formatted message.
macro_rules! reject {
    ($($message:tt)*) => { return Err($crate::Error::Rejected(format!($($message)*))) };
}

pub(crate) use {refuse, reject};

/// The start of a user's text, quoted and with control characters escaped, for a message.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let mut start: String = text.chars().take(SHOWN).collect();
    if start.len() < text.len() {
        start.push('…');
    }
    format!("{start:?}")
}
