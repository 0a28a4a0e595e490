//! Grading many answers, one line of JSON each.

use std::collections::BTreeMap;

use super::{Graded, Options, Outcome, PlanChecker};
use crate::jobs::puzzle::Puzzle;
use crate::jobs::scenario::{BatchLine, Kept, Recent};
use crate::{Control, Result};

/// The state of a batch: its puzzles, each solved once, and how its lines have come out.
pub struct Batch {
    /// For the lines that give no puzzle.
    common: Option<PlanChecker>,
    recent: Recent<Kept<PlanChecker>>,
    options: Options,
    /// The people and the seats, for the lines that give none.
    size: (Option<usize>, Option<usize>),
    pub(crate) tally: Tally,
}

/// How the lines of a batch have come out. It displays as one sentence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// How many had each outcome, for those that any had.
    pub outcomes: BTreeMap<Outcome, usize>,
    /// How many had none, because the line or its puzzle was bad or the time ran out.
    pub failures: usize,
}

impl Batch {
    /// `puzzle`, `people` and `boat` are for the lines that do not give their own.
    ///
    /// # Errors
    /// As [`PlanChecker::for_puzzle`].
    pub fn new(
        puzzle: Option<&Puzzle>,
        people: Option<usize>,
        boat: Option<usize>,
        options: Options,
        control: &Control,
    ) -> Result<Self> {
        let common = puzzle.map(|puzzle| PlanChecker::for_puzzle(puzzle, control)).transpose()?;
        Ok(Self { common, recent: Recent::default(), options, size: (people, boat), tally: Tally::default() })
    }

    /// The lines so far.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub(crate) fn grade(&mut self, line: &BatchLine, control: &Control) -> Result<Graded> {
        let prepare = || {
            let puzzle = line.puzzle(self.size.0, self.size.1)?;
            Ok(PlanChecker {
                warnings: puzzle.warnings().to_vec(),
                ..PlanChecker::for_puzzle(&puzzle, control)?
            })
        };
        let checker = match self.common.as_ref().filter(|_| !line.has_puzzle()) {
            Some(common) => common,
            None => self.recent.try_get_or(line, prepare)?,
        };
        match line.plan() {
            Ok(plan) => checker.grade_json(&plan, &self.options, control),
            Err(error) => {
                checker.graded(checker.reader.unread_because(error.to_string())?, &self.options, control)
            }
        }
    }
}
