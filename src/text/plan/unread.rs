//! Why a text was not judged: the place, the cause, and a form that would be read.

use std::fmt;

use itertools::Itertools;

use super::words::terms::{Term, spelt};
use crate::base::error::quoted;
use crate::rules::scenario::Scenario;

/// An answer that could not be read for certain, and so was not judged.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unread {
    /// The line of the text, counted from 1. `None` if the plan was given as a JSON value, or is past a limit.
    pub line: Option<usize>,
    /// The trip of a list, counted from 1.
    pub trip: Option<usize>,
    /// What stands in the way, and what to write instead.
    pub cause: String,
    /// The start of a plan for this puzzle, in a form that would be read.
    pub example: String,
    /// The names in the plan that are not in the puzzle.
    pub unknown: Vec<String>,
}

impl fmt::Display for Unread {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line {
            write!(out, "line {line}: ")?;
        }
        if let Some(trip) = self.trip {
            write!(out, "trip {trip}: ")?;
        }
        write!(out, "{}. A form that is always read is {}", self.cause, self.example)
    }
}

/// A reason not to judge. Most are found in text that turns out to be no plan, so they are worded only when needed.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub line: Option<u32>,
    pub trip: Option<usize>,
    pub cause: Cause,
}

#[derive(Clone, Debug)]
pub enum Cause {
    /// Names that are not in the puzzle; at least one.
    Strangers(Vec<String>),
    /// Some text, and what is to be said of it.
    Text(String, &'static str),
    Other(String),
    /// The time ran out while the routes by an island were followed.
    Stopped,
}

pub type Reading<T> = Result<T, Doubt>;

impl Doubt {
    /// The doubt that `terms`, which are quoted, are as `complaint` says.
    pub fn about(terms: &[Term], complaint: &'static str) -> Self {
        Self {
            line: terms.first().map(|term| term.line),
            trip: None,
            cause: Cause::Text(spelt(terms), complaint),
        }
    }

    pub fn new(cause: impl Into<String>) -> Self {
        Self { line: None, trip: None, cause: Cause::Other(cause.into()) }
    }

    /// Gives it a line, unless it has one.
    pub fn on_line(self, line: u32) -> Self {
        Self { line: self.line.filter(|&line| line > 0).or(Some(line)), ..self }
    }

    pub fn in_trip(self, trip: usize) -> Self {
        Self { trip: Some(trip), ..self }
    }

    pub fn worded(self, scenario: &Scenario) -> crate::Result<Unread> {
        let (cause, unknown) = match self.cause {
            Cause::Strangers(names) => {
                let first = &names[0];
                let advice = scenario.names.advice(first, first);
                let advice = advice
                    .strip_suffix('?')
                    .map_or(advice.clone(), |question| format!("{question}? If so, write that"));
                (
                    format!("no person or group called {}; {advice}", quoted(first)),
                    names.into_iter().unique().collect(),
                )
            }
            Cause::Text(text, complaint) => (format!("{} {complaint}", quoted(&text)), Vec::new()),
            Cause::Other(cause) => (cause, Vec::new()),
            Cause::Stopped => return Err(crate::Error::Stopped),
        };
        let line = self.line.filter(|&line| line > 0).map(|line| line as usize);
        Ok(Unread { line, trip: self.trip, cause, example: example(scenario), unknown })
    }
}

fn example(scenario: &Scenario) -> String {
    let names = scenario.names_in(&scenario.everyone).take(scenario.boat().min(2)).collect_vec();
    let crews = [&names[..], &names[..names.len().min(1)]];
    match scenario.island() {
        None => serde_json::json!(crews).to_string(),
        Some(_) => {
            serde_json::json!([{ "crew": crews[0], "to": "island" }, { "crew": crews[1], "to": "near" }])
                .to_string()
        }
    }
}

/// Gathers `results`. If the first doubt is about strangers, it takes in the strangers of all the others.
pub fn gathered<T>(mut results: impl Iterator<Item = Reading<T>>) -> Reading<Vec<T>> {
    const MAX_STRANGERS: usize = 1000;
    let mut first: Doubt = match results.by_ref().collect() {
        Ok(all) => return Ok(all),
        Err(doubt) => doubt,
    };
    if let Cause::Strangers(names) = &mut first.cause {
        let more = results.filter_map(Result::err).flat_map(|doubt| match doubt.cause {
            Cause::Strangers(names) => names,
            _ => Vec::new(),
        });
        names.extend(more.unique().take(MAX_STRANGERS));
    }
    Err(first)
}
