//! Checking somebody else's plan: whether it is legal, and how far it is from the best.

mod batch;
mod graded;
mod verdict;

use std::sync::Arc;

use serde_json::Value;

use super::{Cost, Scenario};
use crate::jobs::puzzle::{Form, Puzzle};
use crate::text::plan::{Answer, Reader};
use crate::{Control, Error, Result};
pub use batch::{Batch, Tally};
pub use graded::{Graded, Outcome};
pub use verdict::PlanCheck;

/// How [`run::check_plan`](crate::run::check_plan) reads a text.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Where a text holds answers that differ, judge the last. Without this, such a text is unread.
    pub last: bool,
    /// What a message calls the text, such as the name of its file.
    pub source: Option<String>,
}

/// Reads a plan in any form of `docs/plans.md`, carries it out under the rules, and measures it against the best.
///
/// A text that cannot be read for certain is no error: its outcome is [`Outcome::Unread`]. This solves the puzzle
/// each time, so for many plans use a [`PlanChecker`].
///
/// ```
/// use tripbound::check_plan::{Options, Outcome};
/// use tripbound::{Control, Puzzle, run};
///
/// let puzzle = Puzzle::parse("people = ['Ann', 'Bob', 'Cy']", None, None)?;
/// let grade = |text| run::check_plan(&puzzle, text, &Options::default(), &Control::default());
/// assert_eq!(grade("1. Ann rows Bob over\n2. Ann returns\n3. Ann, Cy")?.outcome(), Outcome::Best);
/// assert_eq!(grade("Ann, Bob\nCy")?.outcome(), Outcome::Illegal);
/// assert_eq!(grade("1. Ann crosses (with Bob)")?.outcome(), Outcome::Unread);
/// # Ok::<(), tripbound::Error>(())
/// ```
///
/// # Errors
/// [`Error::Stopped`] if `control` stops the search and the answer cannot be judged without it, and
/// [`Error::Input`] if the puzzle has rules that no puzzle file can state.
pub fn check_plan(puzzle: &Puzzle, plan: &str, options: &Options, control: &Control) -> Result<Graded> {
    PlanChecker::for_puzzle(puzzle, control)?.grade(plan, options, control)
}

/// What is known of a puzzle's best plans.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Optimum {
    /// An exhaustive search found them.
    Known {
        /// The fewest trips of any plan.
        fewest_trips: u32,
        /// The cost of the best plans. With times, these may have more trips than the fewest.
        best: Cost,
    },
    /// An exhaustive search found none.
    NoCrossing,
    /// This limit ended the search.
    Undecided(String),
}

/// A puzzle that has been solved once, to check any number of plans for it.
#[derive(Clone, Debug)]
pub struct PlanChecker {
    reader: Arc<Reader>,
    optimum: Optimum,
    warnings: Vec<String>,
}

impl Optimum {
    /// A puzzle that is too large to solve can still have its plans checked.
    fn of(search: impl FnOnce() -> Result<Option<(u32, Cost)>>) -> Result<Self> {
        match search() {
            Ok(found) => {
                Ok(found.map_or(Self::NoCrossing, |(fewest_trips, best)| Self::Known { fewest_trips, best }))
            }
            Err(limit @ (Error::Limit(_) | Error::Stopped)) => Ok(Self::Undecided(limit.to_string())),
            Err(error) => Err(error),
        }
    }
}

impl PlanChecker {
    /// Solves `scenario`. If a limit or `control` ends that, the optimum is undecided and plans are still checked.
    pub fn new(scenario: Scenario, control: &Control) -> Result<Self> {
        let optimum = Optimum::of(|| {
            let best = scenario.least_cost(control)?;
            let shortest = if scenario.is_timed() && best.is_some() {
                scenario.untimed().least_cost(control)?
            } else {
                best
            };
            Ok(shortest.map(|shortest| shortest.trips).zip(best))
        })?;
        Ok(Self { reader: Arc::new(Reader::new(scenario)), optimum, warnings: Vec::new() })
    }

    /// The same for any input, hex included.
    pub fn for_puzzle(puzzle: &Puzzle, control: &Control) -> Result<Self> {
        let scenario = puzzle.scenario()?;
        let Form::Splits(splits) = puzzle.cheapest_form(&control.unlimited())? else {
            return Self::new(scenario, control);
        };
        let known = |trips| (trips, Cost { trips, ..Cost::default() });
        let optimum = Optimum::of(|| Ok(splits.river.trips_within(control)?.map(known)))?;
        Ok(Self { reader: Arc::new(Reader::new(scenario)), optimum, warnings: Vec::new() })
    }

    /// The puzzle's best plans.
    pub fn optimum(&self) -> &Optimum {
        &self.optimum
    }

    /// As [`run::check_plan`](crate::run::check_plan), without solving the puzzle again.
    ///
    /// # Errors
    /// [`Error::Stopped`] if `control` has stopped, and the answer cannot be judged without more time.
    pub fn grade(&self, plan: &str, options: &Options, control: &Control) -> Result<Graded> {
        self.graded(self.reader.read(plan, options.last, control)?, options, control)
    }

    /// The same for a plan that is a JSON value.
    ///
    /// # Errors
    /// As [`PlanChecker::grade`].
    pub fn grade_json(&self, plan: &Value, options: &Options, control: &Control) -> Result<Graded> {
        self.graded(self.reader.read_json(plan, options.last, control)?, options, control)
    }

    pub(crate) fn scenario(&self) -> &Scenario {
        &self.reader.scenario
    }

    fn graded(&self, read: (Answer, Vec<String>), options: &Options, control: &Control) -> Result<Graded> {
        let (answer, notes) = match (&read.0, &self.optimum) {
            (Answer::NoSolution, Optimum::Undecided(limit)) => {
                control.check()?;
                self.reader.unread_because(format!(
                    "it says that there is no solution, and whether that is so is not known: {limit}"
                ))?
            }
            _ => read,
        };
        Ok(Graded { checker: self.clone(), answer, notes, source: options.source.clone() })
    }
}
