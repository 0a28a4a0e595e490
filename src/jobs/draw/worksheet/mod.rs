//! A puzzle to print: one A4 page to work on, and one with the answer.

mod grid;
mod page;
mod tokens;

use itertools::Itertools;

use super::people::{People, Spelling};
use super::subject::{Subject, title};
use crate::Result;
use crate::base::error::{past_limit, refuse};
use crate::rules::scenario::{Place, Scenario};
use crate::text::wording::Wording;
use grid::Column;
use page::{Page, READABLE_WIDTHS, WIDTHS};
use tokens::Tokens;

/// No page holds more trips, or more rules.
const MAX_LINES: usize = 1000;
const LEAST_SPARE_ROWS: usize = 4;
/// Where the best is kept back, the rows come to a multiple of this, so that their number does not tell it.
const ROUND_ROWS: usize = 20;
/// The room that a pupil needs to write a crew or a bank in labels.
const WRITING_WIDTH: f64 = 96.0;

pub(super) struct Worksheet<'a> {
    subject: &'a Subject<'a>,
    scenario: &'a Scenario,
    wording: Wording<'a>,
    people: People,
    hide_best: bool,
}

impl<'a> Worksheet<'a> {
    pub fn new(subject: &'a Subject, hide_best: bool) -> Result<Self> {
        let scenario = subject.scenario;
        if subject.best.is_none() && !hide_best {
            refuse!(
                "this puzzle has no crossing, so there is nothing to solve; `score` says what blocks it, and with \
                 ‹hide_best› the sheet leaves that to be found out"
            );
        }
        let sheet =
            Self { subject, scenario, wording: scenario.wording(), people: People::of(scenario), hide_best };
        if subject.plan.len().max(scenario.rules.all().len()) > MAX_LINES {
            return sheet.too_much();
        }
        Ok(sheet)
    }

    fn too_much<T>(&self) -> Result<T> {
        past_limit!(
            "its names, its story, its rules or its {} trips are past what one page holds; draw the crossing instead",
            self.subject.plan.len()
        )
    }

    /// The page to work on. The tokens, and then the spare rows, give way if no size of type holds them.
    pub fn sheet(&self) -> Result<String> {
        let trips = self.subject.plan.len();
        let with_spare = trips + LEAST_SPARE_ROWS.max(trips / 5);
        let [ample, least] = [with_spare, trips]
            .map(|rows| if self.hide_best { (rows + 1).next_multiple_of(ROUND_ROWS) } else { rows });
        let fitted = |(rows, has_tokens)| {
            Page::fitted(&title(self.scenario), &WIDTHS, |page| self.fill_sheet(page, rows, has_tokens))
        };
        [(ample, true), (ample, false), (least, false)]
            .into_iter()
            .find_map(fitted)
            .map_or_else(|| self.too_much(), Ok)
    }

    fn fill_sheet(&self, page: &mut Page, rows: usize, has_tokens: bool) {
        page.lines_to_fill(&[("Name", 0.66), ("Date", 0.34)]);
        if let Some(story) = self.scenario.story() {
            story.split("\n\n").for_each(|paragraph| page.paragraph(paragraph));
        }
        page.heading("Who crosses");
        page.y = self.people.cast(&mut page.svg, page.y + 2.0, page.width) - 8.0;
        page.heading("The task");
        page.paragraph(&format!("{} {}", self.wording.setting().join(" "), self.challenge()));
        page.heading(&self.wording.rules_heading());
        page.numbered(&self.wording.rules());
        if has_tokens {
            Tokens::of(self.scenario, &self.people).draw_at_foot(page);
        }
        page.heading("Your plan");
        let mut columns = self.columns(Spelling::Labels, Spelling::Labels);
        let (way, rest) = columns.split_first_mut().expect("the way comes first");
        way.cells.clear();
        if self.scenario.island().is_none() {
            way.cells = [Place::Far, Place::Near].iter().cycle().take(rows).map(|&to| self.way(to)).collect();
        }
        for column in rest {
            column.cells.clear();
        }
        grid::draw(page, &columns, rows);
    }

    fn challenge(&self) -> String {
        match self.subject.best.filter(|_| !self.hide_best) {
            Some(best) => format!("It can be done in {}.", self.wording.cost(best)),
            None if self.scenario.is_timed() => "Can it be done? If so, how quickly?".into(),
            None => "Can it be done? If so, in how few trips?".into(),
        }
    }

    /// One best plan. It is in names where they fit in readable type, and otherwise in labels.
    pub fn answer(&self) -> Result<String> {
        let title = format!("{}: the answer", title(self.scenario));
        let fitted = |(crews, banks, widths)| {
            Page::fitted(&title, widths, |page| self.fill_answer(page, crews, banks))
        };
        let layouts = [
            (Spelling::Names, Spelling::Names, READABLE_WIDTHS),
            (Spelling::Names, Spelling::Labels, READABLE_WIDTHS),
            (Spelling::Labels, Spelling::Labels, &WIDTHS[..]),
        ];
        layouts.into_iter().find_map(fitted).map_or_else(|| self.too_much(), Ok)
    }

    fn fill_answer(&self, page: &mut Page, crews: Spelling, banks: Spelling) {
        let Some(best) = self.subject.best else {
            return page.paragraph("No crossing exists: every position that can be reached was tried.");
        };
        if banks == Spelling::Labels {
            let pairs = self.people.labels.iter().zip(self.scenario.kinds());
            page.side_by_side(
                pairs.filter(|(label, name)| label != name).map(|(label, name)| format!("{label} = {name}")),
            );
        }
        page.paragraph(&format!("It can be done in {}. Here is one way.", self.wording.cost(best)));
        page.y += 6.0;
        grid::draw(page, &self.columns(crews, banks), self.subject.plan.len());
    }

    /// The plan: each trip's way, its crew, who is then beyond the near bank, and any time.
    fn columns(&self, crews: Spelling, banks: Spelling) -> Vec<Column> {
        let (scenario, plan) = (self.scenario, &self.subject.plan);
        let way = if scenario.island().is_some() { "to" } else { "way" };
        let crew = if self.wording.has_own_boat() { "who goes" } else { "in the boat" };
        let mut columns = vec![
            Column::narrow(way, plan.iter().map(|trip| self.way(trip.to))),
            Column::wide(crew, WRITING_WIDTH, plan.iter().map(|trip| self.people.spelt(&trip.crew, crews))),
        ];
        let states = scenario.along(plan).collect_vec();
        for &place in &scenario.places()[1..] {
            let there = states.iter().map(|state| self.people.spelt(state.at(place), banks));
            columns.push(Column::wide(&format!("{} after", self.wording.place(place)), WRITING_WIDTH, there));
        }
        if scenario.is_timed() {
            columns
                .push(Column::narrow("time so far", self.subject.costs().map(|cost| cost.time.to_string())));
        }
        columns
    }

    fn way(&self, to: Place) -> String {
        let way = match (self.scenario.island(), to) {
            (None, Place::Far) => "over",
            (None, _) => "back",
            _ if self.wording.place(to) != to.name() => self.wording.place(to),
            (_, Place::Near) => "near",
            (_, Place::Island) => "island",
            (_, Place::Far) => "far",
        };
        way.into()
    }
}
