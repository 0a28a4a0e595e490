//! Answers in words and in JSON.

mod beans;
mod river;

pub use beans::{confirmed, game, show_trace};
pub use river::report;

/// How many items of a long list the text shows.
const SHOWN: usize = 20;

pub fn count(number: impl ToString, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}
