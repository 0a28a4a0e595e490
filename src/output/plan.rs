//! The verdict on somebody else's plan, and on each line of a batch.

use std::fmt;

use itertools::Itertools;

use super::{Output, Status, ToOutput, count};
use crate::jobs::scenario::check_plan::{Batch, Graded, Outcome, Tally};
use crate::jobs::scenario::{BatchLine, Cost, Optimum, PlanCheck};
use crate::{Control, Error, Result};

/// The most trips of a plan that the text shows. The JSON has them all.
const SHOWN_TRIPS: usize = 1000;

impl ToOutput for Graded {
    fn output(&self) -> Output {
        let mut output = match (self.plan(), self.unread()) {
            (Some(check), _) => plan(self, &check),
            (None, None) => claim(self),
            (None, Some(unread)) => {
                let source = self.source.iter().map(|source| format!("{source}: ")).join("");
                Error::Input(format!("{source}{unread}")).output()
            }
        };
        output.field("outcome", self.outcome());
        output.field("read", self.read());
        output.field("unknown", self.unread().map_or(&[][..], |unread| &unread.unknown));
        self.notes.iter().for_each(|note| output.note(format!("Note: {note}.")));
        self.warnings().iter().for_each(|warning| output.note(warning));
        output
    }
}

fn plan(graded: &Graded, check: &PlanCheck) -> Output {
    let mut output = Output::default();
    output.fields_of(check);
    output.field("notes", [""; 0]);
    if let Some((reason, state)) = check.failure() {
        output.status = Status::Rejected;
        let (verdict, when) = match check.failed_trip() {
            Some(trip) => (format!("Trip {trip} is illegal: {reason}."), "Before that trip".into()),
            None => (format!("Not a crossing: {reason}."), format!("After {}", count(check.length, "trip"))),
        };
        output.verdict = verdict;
        output.line(format!("{when}: {}.", check.scenario.wording().state(state)));
        if check.length > 0 {
            let crews = graded.crews().into_iter().flatten().take(SHOWN_TRIPS);
            let crews = (1..)
                .zip(crews)
                .map(|(trip, crew)| format!("({trip}) {}", check.scenario.list(crew)))
                .join("; ");
            let more = if check.length > SHOWN_TRIPS { "; and so on" } else { "" };
            output.line(format!("The plan was read as: {crews}{more}."));
        }
    }
    match (check.cost(), check.optimum) {
        (Some(cost), optimum) => output.verdict = legal(check, cost, optimum),
        (None, Optimum::Known { fewest_trips, .. }) => {
            output.line(format!("The puzzle can be done in {}.", count(fewest_trips, "trip")));
        }
        (None, Optimum::NoCrossing) => output.line("The puzzle has no crossing, so no plan can pass."),
        _ => {}
    }
    if let Optimum::Undecided(limit) = check.optimum {
        output.note(format!("The best plans are not known: {limit}."));
    }
    output
}

/// The verdict on an answer that says that there is no solution.
fn claim(graded: &Graded) -> Output {
    let (fewest, best) = match *graded.checker.optimum() {
        Optimum::Known { fewest_trips, best } => (Some(fewest_trips), Some(best)),
        _ => (None, None),
    };
    let mut output = Output::new("The answer is right: the puzzle has no crossing.");
    output.field("legal", fewest.is_none());
    output.field("length", 0);
    output.field("trips", fewest);
    output.field("solvable", fewest.is_some());
    output.field("optimal", fewest.is_none());
    if graded.checker.scenario().is_timed() {
        output.field("time", best.map(|best| best.time.to_f64()));
        output.field("plan_time", ());
    }
    if let Some(fewest) = fewest {
        let reason = format!(
            "it says that there is no solution, but the puzzle can be done in {}",
            count(fewest, "trip")
        );
        (output.status, output.verdict) = (Status::Rejected, format!("The answer is wrong: {reason}."));
        output.field("failed_trip", ());
        output.field("reason", reason);
        output.field("rule", ());
        output.field("state", ());
    }
    output.field("notes", [""; 0]);
    output
}

fn legal(check: &PlanCheck, cost: Cost, optimum: &Optimum) -> String {
    let (trips, is_timed) = (count(cost.trips, "trip"), check.scenario.is_timed());
    let own = if is_timed { format!("{trips} in time {}", cost.time) } else { trips };
    let against_best = match optimum {
        Optimum::Known { best, .. } if cost.time > best.time => {
            format!(", {} more than the least possible, {}", cost.time.above(best.time), best.time)
        }
        Optimum::Known { best, .. } if is_timed && cost.trips > best.trips => {
            format!(", the least possible, though {} can do it as quickly", count(best.trips, "trip"))
        }
        Optimum::Known { best, .. } if cost.trips > best.trips => {
            format!(", {} more than the fewest possible, {}", cost.trips - best.trips, best.trips)
        }
        Optimum::Known { .. } => format!(", the {} possible", if is_timed { "least" } else { "fewest" }),
        _ => String::new(),
    };
    format!("The plan is legal: {own}{against_best}.")
}

impl BatchLine<'_> {
    /// The object for line `number` of a batch: what `answer` gives for it or else its error, with its `id` and `line`.
    pub fn answer(
        text: &str,
        number: usize,
        control: &Control,
        answer: impl FnOnce(&BatchLine) -> Result<Output>,
    ) -> Output {
        let line = BatchLine::parse(text);
        let id = line.as_ref().ok().and_then(|line| line.id);
        let mut output = match control.check().and(line).and_then(|line| answer(&line)) {
            Ok(output) => output,
            // A damaged certificate is a bad line here, and no verdict on the plan.
            Err(Error::Rejected(damage)) => Error::Input(damage).output(),
            Err(error) => error.output(),
        };
        id.into_iter().for_each(|id| output.field("id", id));
        output.field("line", number);
        output
    }
}

impl Batch {
    /// Grades line `number` of the batch, and counts it.
    pub fn answer(&mut self, text: &str, number: usize, control: &Control) -> Output {
        let mut outcome = None;
        let output = BatchLine::answer(text, number, control, |line| {
            let graded = self.grade(line, control)?;
            outcome = Some(graded.outcome());
            Ok(graded.output())
        });
        match outcome {
            Some(outcome) => *self.tally.outcomes.entry(outcome).or_default() += 1,
            None => self.tally.failures += 1,
        }
        output
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let counted =
            |outcome: &Outcome| format!("{} {}", self.outcomes.get(outcome).unwrap_or(&0), outcome.name());
        let lines = count(self.outcomes.values().sum::<usize>() + self.failures, "line");
        write!(out, "{lines}: {}", Outcome::ALL.iter().map(counted).join(", "))?;
        if self.failures > 0 {
            write!(out, ", {} with no outcome", self.failures)?;
        }
        write!(out, ".")
    }
}
