//! The case files of Google Code Jam 2010, round 3, "Hot Dog Proliferation": a case count, then for each
//! case a pile count and that many `position count` lines.

use super::{cells, lines, thousands};
use crate::Result;
use crate::base::error::{quoted, refuse};
use crate::rules::beans::Piles;

impl Piles {
    /// Reads every case of a Code Jam file.
    pub fn parse_codejam(text: &str) -> Result<Vec<Self>> {
        let text = &thousands::ungrouped(text);
        let mut lines = lines(text);
        let mut last = 0;
        let mut next = |width: usize, what: &str| {
            let Some((at, line)) = lines.next() else {
                refuse!("line {}: the file ends where {what} should be; check the counts above", last + 1);
            };
            last = at;
            let mut cells = Vec::new();
            cells::split(line, &mut cells);
            if cells.len() != width {
                refuse!("line {at}: {} is not {what}; check the counts above", quoted(line));
            }
            Ok((at, cells))
        };
        let mut cases = Vec::new();
        let (at, cells) = next(1, "the number of cases")?;
        for _ in 0..cells::count(cells[0], at)? {
            let (start, cells) = next(1, "a number of piles")?;
            let mut piles = Vec::new();
            for _ in 0..cells::count(cells[0], start)? {
                let (at, cells) = next(2, "a position and a count")?;
                piles.push((cells::position(cells[0], at)?, cells::count(cells[1], at)?));
            }
            cases.push(Self::new(piles).map_err(|error| error.at(format!("line {start}")))?);
        }
        match lines.next() {
            Some((at, _)) => {
                refuse!("line {at}: the file goes on after its {} cases; check the counts above", cases.len())
            }
            None => Ok(cases),
        }
    }
}
