//! Reading the rows of a table as trips.

use super::Row;
use super::header::Column;
use crate::text::plan::Reader;
use crate::text::plan::trip::Item;
use crate::text::plan::trip::claim::{Claim, Says};
use crate::text::plan::trip::people::People;
use crate::text::plan::unread::{Doubt, Reading, gathered};
use crate::text::plan::words::lexicon::{self, Role};
use crate::text::plan::words::terms::{Kind, Term};
use crate::text::plan::words::tokens::Gap;

impl Reader {
    pub(super) fn rows(&self, columns: &[Column], mut rows: &[Row]) -> Reading<Vec<Item>> {
        let cell = |row: &'_ Row, column: Column| {
            columns
                .iter()
                .zip(&row.cells)
                .find(|(other, _)| **other == column)
                .and_then(|(_, cell)| cell.first().map(|term| term.text.to_owned()))
        };
        let has_no_crew = |row: &Row| {
            crew_terms(columns, row).iter().all(|term| {
                !term.is_name() && !term.is_verb() && !term.is_unknown() && !term.is(Role::Nobody)
            })
        };
        let number = |row: &Row| cell(row, Column::Number).and_then(|text| text.parse::<usize>().ok());
        // A first row may give the start, and the last may give a total or be left blank.
        if let [first, rest @ ..] = rows
            && has_no_crew(first)
            && number(first).is_none_or(|number| number == 0)
        {
            rows = rest;
        }
        while let [rest @ .., last] = rows
            && (crew_terms(columns, last).is_empty() && !last.cells.iter().flatten().any(Term::is_name)
                || has_no_crew(last) && number(last).is_none())
        {
            rows = rest;
        }
        let first = rows.first().and_then(number).filter(|&first| first == 0).unwrap_or(1);
        if let Some((_, row)) = (first..)
            .zip(rows)
            .find(|&(expected, row)| columns.contains(&Column::Number) && number(row) != Some(expected))
        {
            return Err(Doubt::new("the numbers of the trips skip or repeat; number them 1, 2, 3 and so on")
                .on_line(row.line));
        }
        if rows.is_empty() {
            return Err(Doubt::new("this table has no trips; fill in who is in the boat"));
        }
        gathered(rows.iter().map(|row| self.row(columns, row).map_err(|doubt| doubt.on_line(row.line))))
    }

    fn row(&self, columns: &[Column], row: &Row) -> Reading<Item> {
        let has_extra_cells = row.cells.iter().skip(columns.len()).any(|cell| !cell.is_empty());
        if has_extra_cells && !matches!(columns.last(), Some(Column::Crew | Column::Seat)) {
            return Err(Doubt::new(
                "this row has more cells than the header; put quotes around a cell that holds the separator",
            ));
        }
        let word = |text: &'static str| Term {
            kind: Kind::Word,
            roles: lexicon::roles(text),
            text,
            gap: Gap::Space,
            line: row.line,
        };
        let (mut terms, mut remarks, mut banks) = (Vec::<Term>::new(), Vec::<Term>::new(), Vec::new());
        for (&column, cell) in columns.iter().zip(&row.cells).filter(|(_, cell)| !cell.is_empty()) {
            match column {
                Column::Number => terms.extend(&cell[1..]),
                Column::Way
                    if cell.iter().all(|term| term.is_place() && self.scenario.island().is_some()) =>
                {
                    terms.extend([word("to")].iter().chain(cell))
                }
                Column::Way => terms.extend(cell),
                Column::From => terms.extend([word("from")].iter().chain(cell)),
                Column::To => terms.extend([word("to")].iter().chain(cell)),
                Column::Bank(place, moment) => banks.push(Claim {
                    line: row.line,
                    says: Says::Exactly(place, self.bank(cell)?, moment),
                    is_slight: false,
                }),
                Column::Time
                    if cell
                        .iter()
                        .all(|term| term.kind != Kind::Word && !term.text.contains(char::is_alphabetic)) => {}
                Column::Time | Column::Other => {
                    remarks.extend([Term::mark('.', row.line)].iter().chain(cell))
                }
                Column::Crew | Column::Seat => {}
            }
        }
        terms.retain(|term: &Term| !term.is_mark("."));
        if terms.iter().any(Term::is_name) {
            return Err(Doubt::about(&terms, "names people outside the column of the crew; move them there"));
        }
        let crew = crew_terms(columns, row);
        if !terms.is_empty() {
            terms.extend([Term {
                text: " ",
                ..Term::mark(if terms.iter().any(Term::is_place) { '-' } else { ':' }, row.line)
            }]);
        }
        terms.extend(&crew);
        terms.extend(remarks);
        let mut item = self.item(&terms).map_err(|doubt| self.item(&crew).err().unwrap_or(doubt))?;
        item.claims.extend(banks);
        item.clause.may_omit_rower |= !columns.contains(&Column::Crew);
        Ok(item)
    }

    /// The people in a bank's cell. The boat may be there too.
    pub(super) fn bank(&self, cell: &[Term]) -> Reading<People> {
        let (mut all, mut rest) = (People::default(), cell);
        while let [first, after @ ..] = rest {
            rest = match self.people(rest) {
                Some((people, after)) => {
                    all.join(people);
                    after
                }
                None if first.says(&["all", "everyone", "everybody"]) && cell.len() == 1 => {
                    return Ok(self.everyone());
                }
                None if first.is_mark("()-,+&∅.")
                    || first.is_any(&[Role::Nobody, Role::Gear, Role::With, Role::Article, Role::Joiner])
                    || first.kind == Kind::Number(0) =>
                {
                    after
                }
                None => {
                    return Err(Doubt::about(
                        cell,
                        "is no list of those on a bank; write their names, or leave the cell empty",
                    ));
                }
            };
        }
        Ok(all)
    }
}

/// The cells of the crew, with commas between them. Cells past the header's last belong to it.
pub(super) fn crew_terms<'a>(columns: &[Column], row: &Row<'a>) -> Vec<Term<'a>> {
    let column = |at: usize| columns.get(at).or(columns.last());
    let cells = row
        .cells
        .iter()
        .enumerate()
        .filter(|&(at, _)| matches!(column(at), Some(Column::Crew | Column::Seat)));
    let is_vacant = |at: usize, cell: &[Term]| {
        column(at) == Some(&Column::Seat)
            && cell.iter().all(|term| term.is_mark("-∅") || term.is(Role::Nobody) || term.says(&["alone"]))
    };
    let mut terms = Vec::new();
    for (_, cell) in cells.filter(|&(at, cell)| !cell.is_empty() && !is_vacant(at, cell)) {
        if !terms.is_empty() {
            terms.push(Term { text: ",", ..Term::mark(',', row.line) });
        }
        terms.extend(cell);
    }
    terms
}
