//! What is known of each size: as text and JSON, as CSV, and as a grid in Markdown.

use itertools::Itertools;

use super::{Output, ToOutput, count};
use crate::jobs::table::{Lower, Row, Table, Upper};

impl ToOutput for Table {
    fn output(&self) -> Output {
        let mut output = match &self.rows[..] {
            [only] => one_size(only),
            rows => many_sizes(rows),
        };
        output.field("rows", &self.rows);
        output.field("rechecked", false);
        output.note(Self::CAVEAT);
        output
    }
}

impl Table {
    /// What a reader of any form of the table must know.
    pub const CAVEAT: &str = "This quotes the project's records and theorems, and checked nothing. `verify results` checks the stored evidence.";

    /// A header and a line for each row, with the keys and values of the JSON. A null is an empty cell.
    pub fn to_csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in &self.rows {
            writer.serialize(row).expect("a row is flat");
        }
        String::from_utf8(writer.into_inner().expect("memory takes any write")).expect("a row is text")
    }

    /// A Markdown table of people against boats, for the boats that do not seat everyone. A maximum is in bold, and
    /// an open size has its two bounds.
    pub fn to_grid(&self) -> String {
        let rows = self.rows.iter().filter(|row| row.boat < row.people).collect_vec();
        let boats = rows.iter().map(|row| row.boat).sorted().dedup().collect_vec();
        let mut grid = format!("| people \\ boat | {} |\n", boats.iter().join(" | "));
        grid += &format!("|{}\n", "--:|".repeat(boats.len() + 1));
        for of_people in rows.chunk_by(|first, second| first.people == second.people) {
            let cell = |&boat: &usize| match of_people.iter().find(|row| row.boat == boat) {
                Some(row) if row.settled => format!("**{}**", or(row.lower, "none")),
                Some(row) => format!("{}–{}", or(row.lower, ""), or(row.upper, "")),
                None => String::new(),
            };
            grid += &format!("| {} | {} |\n", of_people[0].people, boats.iter().map(cell).join(" | "));
        }
        grid
    }
}

fn or(bound: Option<u64>, absent: &str) -> String {
    bound.map_or_else(|| absent.into(), |trips| trips.to_string())
}

fn one_size(row: &Row) -> Output {
    let people = if row.people == 1 { "1 person".into() } else { format!("{} people", row.people) };
    let claim = match (row.lower, row.upper) {
        (None, _) => "no instance has a crossing".into(),
        (Some(most), _) if row.settled => format!("the maximum is {}", count(most, "trip")),
        (Some(lower), Some(upper)) => format!("the maximum is open, from {lower} to {upper} trips"),
        (Some(lower), None) => format!("the maximum is open, and at least {lower} trips"),
    };
    let mut output = Output::new(format!("For {people} and a boat for {}, {claim}.", row.boat));
    output.line(format!("How it is known: {}.", how_known(row)));
    if let Some(folder) = &row.evidence {
        output.line(format!("The evidence is in {folder}."));
    }
    output
}

fn many_sizes(rows: &[Row]) -> Output {
    let settled = rows.iter().filter(|row| row.settled).count();
    let mut output =
        Output::new(format!("The maximum is known for {settled} of these {} sizes.", rows.len()));
    let numbers = |row: &Row| {
        let upper = or(row.upper, if row.settled { "none" } else { "unknown" });
        [row.people.to_string(), row.boat.to_string(), or(row.lower, "none"), upper]
    };
    let head = ["people", "boat", "at least", "at most"].map(String::from);
    let lines = [(head, "how it is known".to_owned())].into_iter();
    let lines = lines.chain(rows.iter().map(|row| (numbers(row), how_known(row)))).collect_vec();
    let width = |column: usize| lines.iter().map(|(cells, _)| cells[column].len()).max().unwrap_or(0);
    let widths = [0, 1, 2, 3].map(width);
    for (cells, how) in &lines {
        let aligned = cells.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}")).join("  ");
        output.line(format!("  {aligned}  {how}"));
    }
    output
}

/// What gives the lower bound and the upper, and the theorem if there is one, each named once.
fn how_known(row: &Row) -> String {
    let lower = match row.lower_by {
        Lower::Witness => Some("a stored witness"),
        Lower::LiftedWitness => Some("a stored witness for fewer people, lifted"),
        Lower::NothingForbidden => Some("the instance that forbids nothing"),
        Lower::Theorem | Lower::NoCrossing => None,
    };
    let upper = (row.upper_by != Upper::Theorem).then(|| upper_by(row.upper_by));
    let theorem = row.theorem.as_ref().map(|name| format!("the Lean theorem {name}"));
    [lower, upper, theorem.as_deref()].into_iter().flatten().join("; ")
}

pub(super) fn upper_by(how: Upper) -> &'static str {
    match how {
        Upper::Lrat => "a stored LRAT proof",
        Upper::LratLeftOut => "the record of an LRAT proof",
        Upper::Enumeration => "the record of an enumeration",
        Upper::Theorem => "a Lean theorem",
        Upper::SetPairs => "the set-pair bound",
        Upper::Counting => "the counting bound",
        Upper::States => "the number of states",
        Upper::OneTrip => "the boat seats everyone",
        Upper::NoCrossing => "whoever crosses alone must row back",
        Upper::Unknown => "no upper bound below 2^53",
    }
}
