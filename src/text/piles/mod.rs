//! Piles as people type them. `docs/beans.md` lists the forms.

mod cells;
mod codejam;
mod nested;
mod table;
mod thousands;

use crate::Result;
use crate::base::error::refuse;
use crate::rules::beans::Piles;

/// A spreadsheet's error value starts like a comment, but stands where a number should.
fn without_comment(line: &str) -> &str {
    const ERRORS: [&str; 7] = ["N/A", "DIV/0!", "VALUE!", "REF!", "NUM!", "NAME?", "NULL!"];
    let comment =
        line.split_once('#').filter(|(_, rest)| !ERRORS.iter().any(|error| rest.starts_with(error)));
    comment.map_or(line, |(before, _)| before)
}

/// The numbered lines that hold anything, without `#` comments.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let commented = text.contains('#');
    let bare = text
        .trim_start_matches('\u{feff}')
        .lines()
        .map(move |line| if commented { without_comment(line) } else { line });
    (1..)
        .zip(bare)
        .filter(|(_, line)| !line.chars().all(|c| c.is_whitespace() || [',', ';', '|', '"'].contains(&c)))
}

impl Piles {
    /// Reads a row, a map, JSON, or `position count` lines or CSV with or without a header.
    ///
    /// A single line of bare numbers is always a row. Text that could be read two ways is refused.
    pub fn parse(text: &str) -> Result<Self> {
        let text = &thousands::ungrouped(text);
        let Some((_, first)) = lines(text).next() else {
            refuse!("no piles here; give a row such as `2 3`, or one `position count` pair a line");
        };
        let first = first.trim_start();
        let numbered_key =
            first.split_once(':').is_some_and(|(key, _)| cells::is_number(key.trim().trim_matches('"')));
        if first.starts_with(['[', '{', '(']) || numbered_key {
            nested::read(text)
        } else {
            table::read(text)
        }
    }
}
