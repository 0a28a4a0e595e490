//! Text in and out: the readers of what people write, and the rules in words.
//!
//! A reader only proposes a value. What is then claimed of that value is decided by the rules.

pub(crate) mod builder;
pub(crate) mod labels;
mod piles;
pub(crate) mod plan;
pub(crate) mod puzzle_file;
pub(crate) mod sets;
mod to_sets;
pub(crate) mod wording;
mod words;
