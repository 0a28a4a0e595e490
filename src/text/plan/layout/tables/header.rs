//! What each column of a table holds.

use super::cells::Separator;
use super::{MAX_COLUMNS, MAX_HEADER, Row};
use crate::rules::scenario::Place;
use crate::text::plan::Reader;
use crate::text::plan::layout::page::{Page, Style};
use crate::text::plan::trip::claim::Moment;
use crate::text::plan::words::lexicon::{self, Role};
use crate::text::plan::words::terms::{Kind, Term};
use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Number,
    /// All of the crew.
    Crew,
    /// Some of the crew, as under "rower" and "passenger".
    Seat,
    Way,
    From,
    To,
    Bank(Place, Option<Moment>),
    Time,
    Other,
}

const CREW: [&str; 22] = [
    "crew",
    "who",
    "people",
    "persons",
    "passengers",
    "crossers",
    "travellers",
    "travelers",
    "names",
    "action",
    "move",
    "moves",
    "movement",
    "crossing",
    "crosses",
    "cross",
    "goes",
    "aboard",
    "occupants",
    "group",
    "pair",
    "description",
];
const SEATS: [&str; 9] =
    ["rower", "driver", "pilot", "passenger", "cargo", "item", "with", "person", "takes"];

fn column(header: &[Term]) -> Column {
    let says = |words: &[&str]| header.iter().any(|term| term.says(words));
    let has = |role| header.iter().any(|term| term.is(role));
    let places = header
        .iter()
        .filter_map(|term| if let Kind::Place(place) = term.kind { Some(place) } else { None })
        .collect_vec();
    let moments = [("before", Moment::Before), ("during", Moment::During), ("after", Moment::After)];
    let moment = moments.into_iter().find(|(word, _)| says(&[word])).map(|(_, moment)| moment);
    match places[..] {
        [] if header.is_empty() => Column::Number,
        _ if has(Role::Pace) => Column::Time,
        [] if says(&["direction", "way", "dir", "heading", "route"]) || says(&["from"]) && says(&["to"]) => {
            Column::Way
        }
        [] if header.len() == 1 && says(&["from"]) => Column::From,
        [] if header.len() == 1 && says(&["to"]) => Column::To,
        [Some(Place::Far)] if header.len() == 1 && header[0].text.eq_ignore_ascii_case("destination") => {
            Column::To
        }
        _ if has(Role::Gear) && (!places.is_empty() || says(&["position", "location", "at", "where"])) => {
            Column::Other
        }
        [Some(place)] => Column::Bank(place, moment),
        [] if says(&["remaining", "waiting"]) => Column::Bank(Place::Near, moment),
        [] if says(&["across", "crossed"]) && !says(&["who", "goes"]) => Column::Bank(Place::Far, moment),
        [] if says(&["number", "no", "nr", "n"]) || header.len() == 1 && says(&["trip", "step", "turn"]) => {
            Column::Number
        }
        [] if has(Role::Stay)
            || has(Role::Negation)
            || moment.is_some()
            || says(&["state", "status", "result"]) =>
        {
            Column::Other
        }
        [] if says(&CREW) || has(Role::Gear) => Column::Crew,
        [] if says(&SEATS) => Column::Seat,
        _ => Column::Other,
    }
}

impl Reader {
    /// The columns that a line names, if it is a header.
    pub(super) fn header(&self, page: &Page, index: usize) -> Option<(Separator, Vec<Column>)> {
        let line = &page.lines[index];
        let Some(separator) = Separator::of(line.text) else {
            return Some((Separator::Space, self.printed_header(line.text)?));
        };
        let is_markdown = separator == Separator::Byte(b'|')
            && page
                .lines
                .get(index + 1)
                .is_some_and(|next| next.style == Style::Divider && next.text.contains('|'));
        let body = page.body(index);
        let is_prose = line.label.is_some()
            || line.style == Style::Bullet
            || body.iter().any(|term| term.is_mark(":!"))
            || line.text.trim_end().ends_with('.');
        let has_names = body.iter().any(|term| term.is_name() && term.roles == lexicon::Roles::NONE);
        if !is_markdown && (is_prose || has_names) || body.len() > MAX_COLUMNS * MAX_HEADER {
            return None;
        }
        let headers = separator.cells(line.text);
        let mut columns = Vec::new();
        for header in &headers {
            let mut header = self.cell(header, line.number);
            // In a header, "boat" is the boat even if someone is called so.
            header
                .iter_mut()
                .filter(|term| term.is_name() && term.roles != lexicon::Roles::NONE)
                .for_each(|term| term.kind = Kind::Word);
            if header.len() > MAX_HEADER && !is_markdown {
                return None;
            }
            columns.push(match column(&header) {
                Column::Number if header.is_empty() && !columns.is_empty() => Column::Other,
                column => column,
            });
        }
        while columns.last() == Some(&Column::Other) && headers[columns.len() - 1].trim().is_empty() {
            columns.pop();
        }
        let known = columns.iter().filter(|&&column| column != Column::Other).count();
        let is_about_people =
            columns.iter().any(|column| matches!(column, Column::Crew | Column::Seat | Column::Bank(..)));
        (is_markdown || is_about_people && known >= 2 && 2 * known >= columns.len())
            .then_some((separator, columns))
    }

    /// The columns of the answer page, if `text` is its header with one space between them.
    fn printed_header(&self, text: &str) -> Option<Vec<Column>> {
        let rest = text.trim().strip_prefix("trip way ")?;
        let rest = rest.strip_prefix("in the boat ").or(rest.strip_prefix("who goes "))?;
        let rest = rest.strip_prefix(self.scenario.wording().place(Place::Far))?.strip_prefix(" after")?;
        let time = (rest == " time so far").then_some(Column::Time);
        let columns =
            [Column::Number, Column::Way, Column::Crew, Column::Bank(Place::Far, Some(Moment::After))];
        (rest.is_empty() || time.is_some()).then(|| columns.into_iter().chain(time).collect())
    }

    /// Settles by the cells what the headers leave open: "move" may number the trips, and "boat" may give the way.
    pub(super) fn settled(&self, columns: &[Column], rows: &[Row]) -> Vec<Column> {
        let cells =
            |at: usize| rows.iter().filter_map(move |row| row.cells.get(at)).filter(|cell| !cell.is_empty());
        let has_names = |at: usize| cells(at).flatten().any(Term::is_name);
        let counts_up = |at: usize| {
            rows.len() > 1
                && cells(at)
                    .map(|cell| cell[0].text.parse::<usize>().ok())
                    .tuple_windows()
                    .all(|(a, b)| a.is_some() && b == a.map(|a| a + 1))
        };
        let is_way = |term: &Term| {
            term.is_any(&[Role::Back, Role::Over, Role::Go, Role::Preposition])
                || term.kind != Kind::Word && !term.is_number()
        };
        let mut columns = columns.to_vec();
        for at in 0..columns.len() {
            columns[at] = match columns[at] {
                Column::Crew | Column::Other
                    if !columns.contains(&Column::Number)
                        && cells(at).all(|cell| cell.len() == 1)
                        && counts_up(at) =>
                {
                    Column::Number
                }
                Column::Number if has_names(at) && !counts_up(at) => Column::Crew,
                Column::Crew | Column::Other
                    if !has_names(at)
                        && cells(at).flatten().all(is_way)
                        && cells(at).next().is_some()
                        && !cells(at).flatten().any(Term::is_place) =>
                {
                    Column::Way
                }
                column => column,
            };
        }
        // Of several columns that name the crew, the plainest is read, and the others are remarks on it.
        let words = |&at: &usize| {
            (!has_names(at), cells(at).flatten().filter(|term| term.kind == Kind::Word).count())
        };
        let plainest = columns.iter().positions(|&column| column == Column::Crew).min_by_key(words);
        let has_seats = columns.iter().positions(|&column| column == Column::Seat).any(has_names);
        for (at, column) in columns.iter_mut().enumerate() {
            if *column == Column::Crew && (Some(at) != plainest || has_seats && !has_names(at)) {
                *column = Column::Other;
            }
        }
        columns
    }
}
