//! The puzzles that one argument names: a single one, or one for each line of a batch, such as `generate` writes.

use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::play::MAX_LEVELS;
use crate::Result;
use crate::base::error::{past_limit, refuse};
use crate::base::files;
use crate::jobs::puzzle::Puzzle;
use crate::jobs::scenario::BatchLine;

/// Reads what [`Puzzle::read`] does, or JSON lines that each have a `puzzle`, as those of `generate` do.
///
/// # Errors
/// As [`Puzzle::read`], and [`Error::Limit`](crate::Error::Limit) for more puzzles than a page holds.
pub fn read_puzzles(argument: &str, people: Option<usize>, boat: Option<usize>) -> Result<Vec<Puzzle>> {
    let path = Path::new(argument);
    let is_stream = argument == "-" || path.exists() && !path.is_file() && !path.is_dir();
    if is_stream {
        // It can be read only once.
        let (text, source) =
            (files::read_text(path)?, if argument == "-" { "standard input" } else { argument });
        let lines = || (1..).zip(text.lines()).map(|(number, line)| Ok((number, line.trim().to_owned())));
        if text.trim().is_empty() {
            refuse!("{source}: it is empty; give a puzzle, or the lines that `generate` writes");
        }
        if is_batch(lines()) {
            return batch(lines(), source, people, boat);
        }
        return Ok(vec![
            Puzzle::parse(&text, people, boat).map_err(|error| error.at(source))?.named_by(source),
        ]);
    }
    if path.is_file() && files::read_lines(path).is_ok_and(is_batch) {
        return batch(files::read_lines(path)?, argument, people, boat);
    }
    Ok(vec![Puzzle::read(argument, people, boat)?])
}

/// Whether the first line that starts an object is a line of a batch.
fn is_batch(lines: impl Iterator<Item = Result<(usize, String)>>) -> bool {
    #[derive(Deserialize)]
    struct Keys {
        puzzle: Option<IgnoredAny>,
        format: Option<IgnoredAny>,
        id: Option<IgnoredAny>,
    }
    let first = lines.map_while(Result::ok).find(|(_, line)| line.starts_with('{'));
    let keys = first.and_then(|(_, line)| serde_json::from_str::<Keys>(&line).ok());
    // A certificate has a `puzzle` too, but it always has a `format` and never an `id`.
    keys.is_some_and(|keys| keys.puzzle.is_some() && (keys.format.is_none() || keys.id.is_some()))
}

fn batch(
    lines: impl Iterator<Item = Result<(usize, String)>>,
    source: &str,
    people: Option<usize>,
    boat: Option<usize>,
) -> Result<Vec<Puzzle>> {
    let mut puzzles = Vec::new();
    for line in lines {
        let (number, text) = line?;
        if text.is_empty() {
            continue;
        }
        if puzzles.len() == MAX_LEVELS {
            past_limit!(
                "{source}: it is past the limit of {MAX_LEVELS} puzzles for one page; make several pages"
            );
        }
        let source = format!("{source}: line {number}");
        let puzzle = BatchLine::parse(&text).and_then(|line| line.puzzle(people, boat));
        puzzles.push(puzzle.map_err(|error| error.at(&source))?.named_by(&source));
    }
    Ok(puzzles)
}
