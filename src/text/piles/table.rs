//! Bare numbers: a row on one line, or a table of positions and counts, with or without a header.

use super::{cells, lines};
use crate::Result;
use crate::base::error::{quoted, refuse};
use crate::rules::beans::Piles;

const POSITION_NAMES: &[&str] =
    &["position", "pos", "bowl", "index", "x", "corner", "location", "place", "p"];
const COUNT_NAMES: &[&str] =
    &["count", "bean", "size", "amount", "number", "vendor", "chip", "n", "v", "value"];

/// Which cells of a line mean what.
#[derive(Clone, Copy)]
struct Columns {
    position: Option<usize>,
    count: usize,
    width: usize,
}

/// Which of `names` means the position, and which the count.
pub(super) fn named_columns(names: &[&str]) -> (Option<usize>, Option<usize>) {
    let column = |known: &[&str]| {
        let is = |name: &str, word: &str| {
            name.eq_ignore_ascii_case(word) || name.eq_ignore_ascii_case(&format!("{word}s"))
        };
        known.iter().find_map(|word| names.iter().position(|name| is(name, word)))
    };
    (column(POSITION_NAMES), column(COUNT_NAMES))
}

fn header(cells: &[&str]) -> Option<Columns> {
    let width = cells.len();
    match (named_columns(cells), width) {
        _ if cells.iter().any(|cell| cells::is_number(cell)) => None,
        ((Some(position), Some(count)), _) => Some(Columns { position: Some(position), count, width }),
        ((Some(position), None), 2) => Some(Columns { position: Some(position), count: 1 - position, width }),
        ((None, Some(count)), 2) => Some(Columns { position: Some(1 - count), count, width }),
        ((None, Some(count)), 1) => Some(Columns { position: None, count, width }),
        _ => None,
    }
}

pub(super) fn read(text: &str) -> Result<Piles> {
    let mut lines = lines(text).peekable();
    let mut cells = Vec::new();
    // Above the first line that starts with a number there may be titles, and last a header.
    let (mut named, mut doubtful) = (None, None);
    while let Some(&(at, line)) = lines.peek() {
        cells::split(line, &mut cells);
        let filled = || cells.iter().filter(|cell| !cell.is_empty());
        let fits_header = named.is_some_and(|columns: Columns| {
            cells.get(columns.count).is_some_and(|cell| cells::is_number(cell))
        });
        if fits_header || filled().next().is_some_and(|cell| cells::is_number(cell)) {
            break;
        }
        named = header(&cells);
        // With a number in it and no header below it, the line may be data with a typing error.
        let with_number = filled().any(|cell| cells::is_number(cell)).then_some((at, line));
        doubtful = doubtful.or(with_number).filter(|_| named.is_none());
        lines.next();
    }
    if let Some((at, line)) = doubtful {
        refuse!(
            "line {at}: {} mixes words and numbers; write numbers alone, or start a title with #",
            quoted(line)
        );
    }
    let Some(&(first_at, _)) = lines.peek() else {
        refuse!("line 1: no numbers here; give a row such as `2 3`, or one `position count` pair a line");
    };
    if lines.clone().nth(1).is_none() && named.is_none_or(|columns| columns.position.is_none()) {
        return Piles::row(
            cells.iter().map(|cell| cells::count(cell, first_at)).collect::<Result<Vec<_>>>()?,
        );
    }

    let columns = named.unwrap_or(Columns { position: Some(0), count: 1, width: 2 });
    let mut piles = Vec::new();
    for (at, line) in lines {
        cells::split(line, &mut cells);
        if cells.len() > columns.width || cells.len() <= columns.count.max(columns.position.unwrap_or(0)) {
            refuse!(
                "line {at}: {} does not have {} cells, so it could be a row or a pile; write a row on one line, or one \
                 `position count` pair on every line (for a Code Jam file, give ‹format› codejam)",
                quoted(line),
                columns.width
            );
        }
        let position =
            columns.position.map_or(Ok(piles.len() as i64), |column| cells::position(cells[column], at))?;
        piles.push((position, cells::count(cells[columns.count], at)?));
    }
    Piles::new(piles)
}
