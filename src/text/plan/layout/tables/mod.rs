//! Tables, read by their headers: Markdown, a spreadsheet's CSV, or columns set apart by tabs or spaces.

mod cells;
mod header;
mod rows;

use std::ops::Range;

use itertools::Itertools;

use super::{Candidate, Content, Layout};
use crate::text::plan::Reader;
use crate::text::plan::layout::page::{Page, Style};
use crate::text::plan::unread::Doubt;
use crate::text::plan::words::lexer;
use crate::text::plan::words::terms::Term;
use cells::Separator;
use header::Column;
use rows::crew_terms;

/// The most columns of a table, and the most words of a header.
const MAX_COLUMNS: usize = 64;
const MAX_HEADER: usize = 8;

struct Row<'a> {
    line: u32,
    cells: Vec<Vec<Term<'a>>>,
}

impl Reader {
    pub(super) fn tables(&self, page: &Page, is_taken: &mut [bool]) -> Vec<Candidate> {
        let (mut found, mut index) = (Vec::new(), 0);
        while index < page.lines.len() {
            let Some((separator, columns)) = self.header(page, index) else {
                index += 1;
                continue;
            };
            let is_row = |&row: &usize| {
                let line = &page.lines[row];
                let is_rule =
                    line.style == Style::Divider && (row == index + 1 || line.text.contains(['|', '+']));
                let goes_on = !line.follows_blank
                    || separator != Separator::Byte(b'|')
                        && page.body(row).iter().all(|term| !term.is_unknown());
                is_rule
                    || line.style != Style::Divider
                        && separator.is_in(line.text)
                        && goes_on
                        && self.header(page, row).is_none()
            };
            let lines = index..index + 1 + (index + 1..page.lines.len()).take_while(is_row).count();
            index = lines.end;
            if lines.len() > 1 {
                is_taken[lines.clone()].fill(true);
                found.push(self.table(page, lines, separator, &columns));
            }
        }
        found
    }

    fn cell<'a>(&self, text: &'a str, line: u32) -> Vec<Term<'a>> {
        let mut cell = Vec::new();
        lexer::read(&self.vocabulary, text, line, &mut cell);
        cell
    }

    fn table(&self, page: &Page, lines: Range<usize>, separator: Separator, columns: &[Column]) -> Candidate {
        let rows = page.lines[lines.start + 1..lines.end].iter().filter(|line| line.style != Style::Divider);
        let texts = rows
            .map(|line| {
                (
                    line.number,
                    if separator == Separator::Space {
                        self.printed_cells(line.text, columns)
                    } else {
                        separator.cells(line.text)
                    },
                )
            })
            .collect_vec();
        // A long plan is printed in several blocks of columns, side by side.
        let width = (1..columns.len())
            .find(|&width| columns[0] == Column::Number && columns.chunks(width).all_equal() && width > 1)
            .unwrap_or(columns.len());
        let blocks = columns.len() / width.max(1);
        let mut rows = Vec::new();
        for (block, (line, cells)) in (0..blocks).cartesian_product(&texts) {
            let cells = cells.iter().skip(block * width).take(if blocks > 1 { width } else { usize::MAX });
            rows.push(Row { line: *line, cells: cells.map(|text| self.cell(text, *line)).collect() });
        }
        rows.retain(|row| row.cells.iter().any(|cell| !cell.is_empty()));
        let columns = self.settled(&columns[..width], &rows);
        let has_crew = columns.iter().any(|column| matches!(column, Column::Crew | Column::Seat));
        let header = page.lines[lines.start].number;
        let content = match has_crew {
            true => self.rows(&columns, &rows).map(Content::Trips).map_err(|doubt| doubt.on_line(header)),
            false => {
                Err(Doubt::new("no column of this table says who crosses; head one `crew` or `in the boat`")
                    .on_line(header))
            }
        };
        let outline = rows.iter().map(|row| self.seeming_crew(&crew_terms(&columns, row))).collect();
        let has_names = page.terms[page.span(&lines)].iter().any(Term::is_name);
        Candidate {
            layout: Layout::Table,
            terms: page.span(&lines),
            lines,
            content,
            outline,
            is_faint: !has_crew || !has_names,
        }
    }
}
