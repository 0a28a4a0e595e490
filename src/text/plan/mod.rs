//! Reading plans as people and programs write them. `docs/plans.md` gives the grammar.
//!
//! A text is read in three steps, and each may end in [`Unread`]:
//!
//! 1. choose the answer (`tags`, `layout`, `choose`);
//! 2. parse each trip's clause (`words`, `trip::clause`);
//! 3. account for every other word (`trip::remarks`, `follow`, `surroundings`).
//!
//! None of this is trusted. It proposes crews, which the verdict shows, and `rules::scenario::plan` judges them.

mod choose;
pub(crate) mod ending;
mod follow;
mod layout;
mod no_solution;
mod retraction;
mod surroundings;
mod tags;
mod trip;
mod unread;
mod words;

use std::ops::Range;

use itertools::Itertools;
use serde_json::Value;

use crate::rules::scenario::Scenario;
use crate::rules::scenario::plan::{End, Step};
use crate::{Control, Error, Result};
pub use ending::Ending;
use layout::page::Page;
use layout::{Content, json};
pub use unread::Unread;
use unread::{Cause, Doubt, Reading};
use words::terms::LIST;
use words::tokens::normalised;
use words::vocabulary::Vocabulary;

/// The largest text, and its longest line, in bytes.
const MAX_BYTES: usize = 32 << 20;
const MAX_LINE: usize = 1 << 20;
/// The most words and marks.
const MAX_TERMS: usize = 16_000_000;
const MAX_TRIPS: usize = 2_000_000;
/// The most for the trips times the kinds, and for the sizes of all the crews together.
const MAX_CELLS: usize = 20_000_000;

/// A puzzle, ready to read plans for.
#[derive(Clone, Debug)]
pub(crate) struct Reader {
    pub scenario: Scenario,
    vocabulary: Vocabulary,
    /// For each kind, whether it can row. `None` if all can.
    rowers: Option<Vec<bool>>,
}

/// What a text was read as.
#[derive(Debug)]
pub(crate) enum Answer {
    /// These trips, which the rules say end so. The reader needs the ending too: it passes over less of the text
    /// around a plan that fails, since the rest of that plan may be there.
    Plan(Vec<Step>, End),
    NoSolution,
    Unread(Unread),
}

impl Answer {
    fn fails(&self) -> bool {
        matches!(self, Self::Plan(_, End::Short(_) | End::Illegal { .. }))
    }
}

/// An answer, and notes on what was passed over.
type Noted = (Answer, Vec<String>);

impl Reader {
    pub fn new(scenario: Scenario) -> Self {
        Self { vocabulary: Vocabulary::new(&scenario), rowers: follow::rowers(&scenario), scenario }
    }

    /// Reads a text in any form. With `last`, the last of several answers is taken.
    pub fn read(&self, text: &str, last: bool, control: &Control) -> Result<Noted> {
        self.read_text(text, last, control).or_else(|doubt| self.unread(doubt))
    }

    /// Reads a list of trips, bare or under a key, or a string that holds a plan in any form.
    pub fn read_json(&self, plan: &Value, last: bool, control: &Control) -> Result<Noted> {
        self.read_value(plan, last, control).or_else(|doubt| self.unread(doubt))
    }

    pub fn unread_because(&self, cause: String) -> Result<Noted> {
        self.unread(Doubt::new(cause))
    }

    fn unread(&self, doubt: Doubt) -> Result<Noted> {
        Ok((Answer::Unread(doubt.worded(&self.scenario)?), Vec::new()))
    }

    fn read_value(&self, plan: &Value, last: bool, control: &Control) -> Reading<Noted> {
        match json::text_in(plan) {
            Some(text) => self.read_text(text, last, control),
            None => Ok((self.answer(&self.json(plan)?, control)?, Vec::new())),
        }
    }

    fn read_text(&self, text: &str, last: bool, control: &Control) -> Reading<Noted> {
        if text.len() > MAX_BYTES {
            return Err(Doubt::new("a plan may have 32 MiB; give one plan, or many as a batch"));
        }
        let text = text.trim_start_matches('\u{feff}');
        // A name may look like a tag, so JSON comes first.
        if let Some(plan) = whole_json(text) {
            return self.read_value(&plan, last, control).map_err(|doubt| doubt.on_line(1));
        }
        if text.trim().is_empty() {
            return Ok((self.answer(&Content::Trips(Vec::new()), control)?, Vec::new()));
        }
        let text = text.replace("\r\n", "\n").replace(['\r', '\u{2028}'], "\n").replace(LIST, "\u{fffd}");
        let tags::Answer { text, after, mut notes } = tags::answer(&text)?;
        if !after.trim().is_empty() && !no_solution::is_claimed(&text) {
            retraction::require_none_after_tags(&self.page(&normalised(&after))?.terms)?;
        }
        if let Some(plan) = whole_json(&text) {
            let line =
                1 + text.bytes().take_while(u8::is_ascii_whitespace).filter(|&byte| byte == b'\n').count()
                    as u32;
            return Ok((
                self.read_value(&plan, last, control).map_err(|doubt| doubt.on_line(line))?.0,
                notes,
            ));
        }
        self.require_length(text.lines().filter(|line| !line.trim().is_empty()).count())?;
        let (text, lists) = self.cut_lists(&text);
        let text = normalised(&text);
        let page = self.page(&text)?;
        let (answer, lines) = self.choose(&page, self.candidates(&page, lists), last, control)?;
        notes.extend(passed_over(&page, lines));
        Ok((answer, notes))
    }

    fn answer(&self, content: &Content, control: &Control) -> Reading<Answer> {
        let Content::Trips(items) = content else { return Ok(Answer::NoSolution) };
        self.require_length(items.len())?;
        if items.iter().map(|item| item.clause.crew.heads()).sum::<u64>() > MAX_CELLS as u64 {
            return Err(Doubt::new("the crews of a plan may have 20 million people in all; give one plan"));
        }
        let (steps, slight_doubt) = self.steps(items)?;
        let end = self.scenario.replay(&steps, control).map_err(|error| match error {
            Error::Stopped => Doubt { line: None, trip: None, cause: Cause::Stopped },
            error => Doubt::new(error.to_string()),
        })?;
        let answer = Answer::Plan(steps, end);
        match slight_doubt {
            Some(doubt) if answer.fails() => Err(doubt),
            _ => Ok(answer),
        }
    }

    fn require_length(&self, trips: usize) -> Reading<()> {
        let limit = MAX_TRIPS.min(MAX_CELLS / self.scenario.kinds().len());
        match trips > limit {
            true => Err(Doubt::new(format!(
                "a plan for this puzzle may have {limit} trips or lines; give one plan"
            ))),
            false => Ok(()),
        }
    }
}

/// The list or object that is all of `text`, but for the fences of a block of code.
fn whole_json(text: &str) -> Option<Value> {
    let text = text.trim();
    let fenced = text.strip_prefix("```").and_then(|text| text.strip_suffix("```"));
    let text = fenced.map_or(text, |text| text.trim_start_matches(|c: char| c.is_ascii_alphabetic()).trim());
    text.starts_with(['[', '{']).then(|| serde_json::from_str(text).ok()).flatten()
}

/// A note on the lines of `page` above and below those that were `read`.
fn passed_over(page: &Page, read: Range<usize>) -> Option<String> {
    let span = |lines: &[layout::page::Line]| {
        let mut numbers = lines.iter().filter(|line| line.start < line.end).map(|line| line.number);
        let first = numbers.next()?;
        Some(
            numbers
                .next_back()
                .map_or_else(|| format!("line {first}"), |last| format!("lines {first} to {last}")),
        )
    };
    let spans =
        [&page.lines[..read.start], &page.lines[read.end..]].into_iter().filter_map(span).join(" and ");
    (!spans.is_empty()).then(|| format!("not read as trips: {spans}"))
}
