//! A puzzle to print: one A4 page with the cast, the rules and an empty grid, and one with the answer.
//!
//! A page is laid out at a width in units, and then scaled to A4. The least width at which all fits is used.

use itertools::Itertools;

use super::people::People;
use super::subject::Subject;
use super::svg::{Anchor, FAINT, INK, MARGIN, Svg, text_width};
use crate::Result;
use crate::base::error::{past_limit, refuse};
use crate::evidence::{Certificate, scenario_certificate};
use crate::rules::puzzle::SplitRules;
use crate::rules::river::Group;
use crate::rules::scenario::{Amount, Place, Scenario, State, Trip};

/// Text is 11 points at the first, and 5 at the last.
const WIDTHS: [f64; 6] = [700.0, 820.0, 960.0, 1120.0, 1320.0, 1550.0];
const TEXT: f64 = 13.0;
const LINE: f64 = 18.0;
const GUTTER: f64 = 24.0;
/// No page holds more trips, or more rules.
const MAX_LINES: usize = 1000;

/// Two A4 pages, each a picture of its own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Worksheet {
    /// The cast, the rules, and a grid with a row for each trip.
    pub sheet: String,
    /// The same grid, filled in.
    pub answer: String,
}

/// The worksheet of an instance. Refuses one that has no crossing, or that no page holds.
pub fn worksheet(certificate: &Certificate) -> Result<Worksheet> {
    let river = certificate.river();
    let mut puzzle =
        certificate.puzzle().cloned().unwrap_or_else(|| SplitRules::new(&certificate.cast(), river.boat()));
    let own = puzzle.river()?.instance;
    let smaller =
        |side: Group| std::cmp::min_by_key(side, side.complement(river.people()), |side| side.len());
    let further = river.instance.forbidden().filter(|&side| !own.forbids(side)).map(smaller);
    further
        .take(MAX_LINES + 1)
        .sorted_by_key(|side| (side.len(), side.members().collect_vec()))
        .for_each(|side| puzzle.forbid(side));
    draw(
        &Subject::of_river(certificate),
        &Scenario::try_from(&puzzle)?,
        &certificate.trips_of_plan(),
        certificate.trips(),
        None,
    )
}

/// As [`worksheet`], for a scenario.
pub fn scenario_worksheet(certificate: &scenario_certificate::Certificate) -> Result<Worksheet> {
    let subject = Subject::of_scenario(certificate);
    draw(&subject, certificate.scenario(), certificate.plan(), certificate.trips(), certificate.time())
}

fn draw(
    subject: &Subject,
    puzzle: &Scenario,
    plan: &[Trip],
    trips: Option<u32>,
    time: Option<Amount>,
) -> Result<Worksheet> {
    let Some(trips) = trips else {
        refuse!("this puzzle has no crossing, so there is nothing to solve; `score` says what blocks it")
    };
    let too_much = || {
        past_limit!(
            "its names, its rules or its {trips} trips are past what one page holds; draw the crossing instead"
        )
    };
    if plan.len().max(puzzle.rules.all().len()) > MAX_LINES {
        return too_much();
    }
    let title =
        puzzle.title().map_or("A river crossing".into(), |title| title.chars().take(100).collect::<String>());
    let time = time.map_or(String::new(), |time| format!(", and in time {time}"));
    let challenge = format!("It can be done in {trips} trip{}{time}.", if trips == 1 { "" } else { "s" });
    let people = People::of(subject);
    let sheet = |page: &mut Page| {
        page.heading("Who crosses");
        page.y = people.cast(&mut page.svg, page.y + 2.0, page.width) - 6.0;
        page.heading("The task");
        page.paragraphs(&[puzzle.wording().setting().join(" "), challenge.clone()], 1);
        let rules = (1..)
            .zip(puzzle.wording().rules())
            .map(|(number, rule)| format!("{number}. {rule}"))
            .collect_vec();
        if !rules.is_empty() {
            page.heading("The rules, which hold whether or not the boat is there");
            let longest = rules.iter().map(|rule| text_width(rule, TEXT)).fold(0.0, f64::max);
            page.paragraphs(&rules, (page.width / (longest + GUTTER).min(440.0)) as usize);
        }
        page.heading("Your plan");
        let way = |trip: &Trip| if puzzle.island().is_some() { "" } else { way(puzzle, trip) };
        page.grid(&plan.iter().map(|trip| [way(trip).into(), String::new(), String::new()]).collect_vec());
    };
    let answer = |page: &mut Page| {
        page.y = people.legend(&mut page.svg, page.y + 2.0, page.width);
        page.paragraphs(&[format!("{challenge} Here is one way.")], 1);
        let row = |(trip, after): (&Trip, State)| {
            [way(puzzle, trip).into(), people.list(&trip.crew), people.list(after.at(Place::Far))]
        };
        page.grid(&plan.iter().zip(puzzle.along(plan)).map(row).collect_vec());
    };
    match Page::fitted(&title, sheet).zip(Page::fitted(&format!("{title}: the answer"), answer)) {
        Some((sheet, answer)) => Ok(Worksheet { sheet, answer }),
        None => too_much(),
    }
}

fn way(puzzle: &Scenario, trip: &Trip) -> &'static str {
    match (puzzle.island(), trip.to) {
        (None, Place::Far) => "over",
        (None, _) => "back",
        (_, Place::Near) => "near",
        (_, Place::Island) => "island",
        (_, Place::Far) => "far",
    }
}

/// `text` in lines of at most `width`, unless one word is longer.
fn wrapped(text: &str, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if text_width(line, TEXT) + text_width(word, TEXT) + TEXT < width => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

struct Page {
    svg: Svg,
    /// Between the margins.
    width: f64,
    bottom: f64,
    /// The first free line.
    y: f64,
}

impl Page {
    fn fitted(title: &str, fill: impl Fn(&mut Self)) -> Option<String> {
        WIDTHS.into_iter().find_map(|whole| {
            let (width, height) = Svg::room_on_a4(whole);
            let mut page =
                Self { svg: Svg::default(), width: width - 2.0 * MARGIN, bottom: height - MARGIN, y: 52.0 };
            fill(&mut page);
            page.svg.finish_on_a4(title, whole)
        })
    }

    fn heading(&mut self, text: &str) {
        self.svg.text((MARGIN, self.y + 8.0), Anchor::Start, TEXT + 2.0, "#1d4ed8", text);
        self.y += LINE + 13.0;
    }

    /// Runs down `columns` columns of about equal length.
    fn paragraphs(&mut self, paragraphs: &[String], columns: usize) {
        let columns = columns.min(paragraphs.len().div_ceil(12)).max(1);
        let (pitch, top) = ((self.width + GUTTER) / columns as f64, self.y);
        for (column, paragraphs) in paragraphs.chunks(paragraphs.len().div_ceil(columns)).enumerate() {
            for (number, line) in (0..).zip(paragraphs.iter().flat_map(|text| wrapped(text, pitch - GUTTER)))
            {
                let y = top + LINE * f64::from(number);
                self.svg.text((MARGIN + pitch * column as f64, y), Anchor::Start, TEXT, INK, &line);
                self.y = self.y.max(y + LINE);
            }
        }
    }

    /// A numbered row for each trip, in as few columns as leave room to write. If none do, it overflows the page.
    fn grid(&mut self, rows: &[[String; 3]]) {
        const HEADS: [&str; 3] = ["way", "in the boat", "far bank after"];
        const NUMBER_WIDTH: f64 = 36.0;
        const LEAST_ROW: f64 = 24.0;
        let widest = |cell: usize| {
            rows.iter()
                .map(|row| &*row[cell])
                .chain([HEADS[cell]])
                .map(|text| text_width(text, TEXT))
                .fold(0.0, f64::max)
        };
        let least = [widest(0).max(44.0), widest(1), widest(2)].map(|width| width + 8.0);
        let (least_width, height) = (NUMBER_WIDTH + least.iter().sum::<f64>(), self.bottom - self.y - LINE);
        let most_columns = (((self.width + GUTTER) / (least_width + GUTTER)) as usize).max(1);
        let columns = rows.len().div_ceil(((height / LEAST_ROW) as usize).max(1)).clamp(1, most_columns);
        let length = rows.len().div_ceil(columns).max(1);
        let row_height = (height / length as f64).floor().clamp(LEAST_ROW, 36.0);
        let width = ((self.width + GUTTER) / columns as f64 - GUTTER).max(least_width);
        let way = NUMBER_WIDTH;
        let edges =
            [0.0, way, way + least[0], way + least[0] + least[1] + (width - least_width) / 2.0, width];
        for (column, rows) in rows.chunks(length).enumerate() {
            let (left, top) = (MARGIN + (width + GUTTER) * column as f64, self.y + LINE / 2.0);
            let mut write = |y, texts: [&str; 4]| {
                for (edge, text) in edges.iter().zip(texts).filter(|(_, text)| !text.is_empty()) {
                    self.svg.text((left + edge + 4.0, y), Anchor::Start, TEXT, INK, text);
                }
            };
            write(top - LINE / 2.0, ["trip", HEADS[0], HEADS[1], HEADS[2]]);
            for (line, [way, crew, across]) in rows.iter().enumerate() {
                write(
                    top + (line as f64 + 0.5) * row_height,
                    [&(column * length + line + 1).to_string(), way, crew, across],
                );
            }
            let floor = |line: usize| top + line as f64 * row_height;
            (0..=rows.len())
                .for_each(|line| self.svg.line((left, floor(line)), (left + width, floor(line)), FAINT, 1.0));
            edges.iter().for_each(|edge| {
                self.svg.line((left + edge, top), (left + edge, floor(rows.len())), FAINT, 1.0)
            });
        }
    }
}
