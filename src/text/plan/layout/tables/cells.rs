//! Cutting the lines of a table into cells.

use super::MAX_COLUMNS;
use super::header::Column;
use crate::text::plan::Reader;
use itertools::Itertools;

/// What sets a table's cells apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    Byte(u8),
    /// Two spaces or more.
    Spaces,
    /// One space, as in text that is copied from the printed answer page.
    Space,
}

impl Separator {
    pub fn of(line: &str) -> Option<Self> {
        let byte = [b'|', b'\t', b';', b','].into_iter().find(|byte| line.as_bytes().contains(byte));
        byte.map(Self::Byte).or(line.trim().contains("  ").then_some(Self::Spaces))
    }

    pub fn is_in(self, line: &str) -> bool {
        match self {
            Self::Byte(byte) => line.as_bytes().contains(&byte),
            Self::Spaces | Self::Space => {
                line.trim().contains("  ") || line.trim_start().starts_with(|c: char| c.is_ascii_digit())
            }
        }
    }

    pub fn cells(self, line: &str) -> Vec<String> {
        match self {
            Self::Byte(b'|') => {
                let line = line.trim();
                let inner = line.strip_prefix('|').unwrap_or(line);
                inner.strip_suffix('|').unwrap_or(inner).split('|').map(str::to_owned).collect()
            }
            Self::Byte(byte) if line.contains('"') => {
                let mut reader = csv::ReaderBuilder::new()
                    .has_headers(false)
                    .delimiter(byte)
                    .buffer_capacity(line.len())
                    .from_reader(line.as_bytes());
                reader.records().flatten().next().iter().flatten().map(str::to_owned).collect()
            }
            Self::Byte(byte) => line.split(char::from(byte)).map(str::to_owned).collect(),
            Self::Spaces | Self::Space => {
                line.split("  ").filter(|cell| !cell.trim().is_empty()).map(str::to_owned).collect()
            }
        }
    }
}

impl Reader {
    /// The cells of a row of that page. The crew and the bank are parted at the one space that no comma comes before.
    pub(super) fn printed_cells(&self, text: &str, columns: &[Column]) -> Vec<String> {
        let mut words = text.split_whitespace().take(MAX_COLUMNS).collect_vec();
        let time = if columns.contains(&Column::Time) { words.pop() } else { None };
        let (lead, lists) = words.split_at(words.len().min(2));
        let is_one_list = |text: &String| {
            self.bank(&self.cell(text, 0)).is_ok_and(|people| {
                !people.has_spaces
                    && people.shares.iter().all(|share| share.name < self.scenario.kinds().len())
            }) && !text.ends_with(',')
        };
        let splits = (1..lists.len()).map(|at| [lists[..at].join(" "), lists[at..].join(" ")]);
        match splits.filter(|cells| cells.iter().all(is_one_list)).exactly_one() {
            Ok(cells) if text.split_whitespace().count() < MAX_COLUMNS => {
                lead.iter().map(|&cell| cell.to_owned()).chain(cells).chain(time.map(str::to_owned)).collect()
            }
            _ => vec![text.to_owned()],
        }
    }
}
