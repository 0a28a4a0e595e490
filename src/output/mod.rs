//! Results in words and in JSON. The command line prints them as they are.

mod beans;
mod bound;
mod design;
mod document;
mod draw;
mod evidence_table;
mod exchange;
mod explain;
mod folder;
mod generate;
mod graph;
mod instance;
mod markdown;
mod plan;
mod printable;
mod proving;
mod question;
mod records;
mod river;
mod scenario;
mod score;
mod solve;
mod space;
mod table;
mod verify;

pub use document::{Output, Status, ToOutput};
use folder::folder;
pub use printable::printable;
pub use proving::core_time;
use river::{Answer, Stance, certificate, unanswered};
use scenario::scenario;

/// How many items of a long list the text shows.
const SHOWN: usize = 20;

fn count(number: impl ToString, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}
