//! A puzzle as a question to put to a person or a language model.

use super::Puzzle;
use crate::Result;

/// A whole puzzle in plain sentences, with the form of the answer. See [`Puzzle::question`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// Its paragraphs, with no line end after the last.
    pub text: String,
}

impl Puzzle {
    /// The text that a generated line has as its `question`. Nothing is solved to write it.
    ///
    /// # Errors
    /// As [`Puzzle::scenario`].
    pub fn question(&self) -> Result<Question> {
        Ok(Question { text: self.scenario()?.wording().question() })
    }
}
