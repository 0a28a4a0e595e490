//! What became of one answer.

use serde::Serialize;

use super::{Optimum, PlanCheck, PlanChecker};
use crate::rules::scenario::Company;
use crate::rules::scenario::plan::End;
use crate::text::plan::{Answer, Unread, ending};

/// The grade of an answer, in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "&str")]
#[non_exhaustive]
pub enum Outcome {
    /// It reaches the goal, and no plan is better.
    Best,
    /// It reaches the goal. A plan is better, or that is not known.
    Legal,
    /// A trip breaks a rule.
    Illegal,
    /// Every trip is legal, but it stops short of the goal.
    Short,
    /// It says that there is no solution, and there is none.
    NoCrossing,
    /// It says that there is no solution, but there is one.
    GaveUp,
    /// It was not judged.
    Unread,
}

impl Outcome {
    /// Every outcome, in the order of the manual.
    pub const ALL: &[Self] =
        &[Self::Best, Self::Legal, Self::Illegal, Self::Short, Self::NoCrossing, Self::GaveUp, Self::Unread];

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        ["best", "legal", "illegal", "short", "no-crossing", "gave-up", "unread"][self as usize]
    }
}

impl From<Outcome> for &str {
    fn from(outcome: Outcome) -> Self {
        outcome.name()
    }
}

/// An answer to a puzzle, as it was read and judged.
#[derive(Debug)]
pub struct Graded {
    pub(crate) checker: PlanChecker,
    pub(crate) answer: Answer,
    pub(crate) notes: Vec<String>,
    pub(crate) source: Option<String>,
}

impl Graded {
    /// Its grade.
    pub fn outcome(&self) -> Outcome {
        match (&self.answer, self.checker.optimum()) {
            (Answer::Plan(_, End::Goal(cost)), Optimum::Known { best, .. }) if cost == best => Outcome::Best,
            (Answer::Plan(_, End::Goal(_)), _) => Outcome::Legal,
            (Answer::Plan(_, End::Illegal { .. }), _) => Outcome::Illegal,
            (Answer::Plan(_, End::Short(_)), _) => Outcome::Short,
            (Answer::NoSolution, Optimum::NoCrossing) => Outcome::NoCrossing,
            (Answer::NoSolution, Optimum::Known { .. }) => Outcome::GaveUp,
            (Answer::NoSolution, Optimum::Undecided(_)) | (Answer::Unread(_), _) => Outcome::Unread,
        }
    }

    /// The plan as it was understood: the names in each crew. `None` if no plan was read.
    pub fn read(&self) -> Option<Vec<Vec<&str>>> {
        let scenario = self.checker.scenario();
        Some(self.crews()?.map(|crew| scenario.names_in(crew).collect()).collect())
    }

    /// How the plan ends, beside the best plans. `None` if no plan was read.
    pub fn plan(&self) -> Option<PlanCheck<'_>> {
        self.verdict_by(&self.checker)
    }

    /// Why it was not judged, if it was not.
    pub fn unread(&self) -> Option<&Unread> {
        if let Answer::Unread(unread) = &self.answer { Some(unread) } else { None }
    }

    pub(crate) fn crews(&self) -> Option<impl ExactSizeIterator<Item = &Company>> {
        let Answer::Plan(steps, _) = &self.answer else { return None };
        Some(steps.iter().map(|step| &step.crew))
    }

    /// [`Graded::plan`], borrowing from the `checker` that graded it.
    pub(crate) fn verdict_by<'a>(&self, checker: &'a PlanChecker) -> Option<PlanCheck<'a>> {
        let Answer::Plan(steps, end) = &self.answer else { return None };
        let (scenario, optimum) = (checker.scenario(), checker.optimum());
        let (ending, rule) = ending::worded(scenario, steps, end);
        Some(PlanCheck { scenario, optimum, length: steps.len(), ending, rule, notes: self.notes.clone() })
    }

    pub(crate) fn warnings(&self) -> &[String] {
        &self.checker.warnings
    }
}
