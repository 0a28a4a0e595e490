//! The answer for a puzzle in the general model: its trips, its time and one best plan.

use crate::jobs::exchange::import::ScenarioAnswer;
use crate::jobs::scenario::{Amount, Certificate};
use crate::text::wording;
use itertools::Itertools;

use super::Output;
use super::{Stance, count};

/// The verdict alone.
pub fn scenario(certificate: &Certificate, stance: Stance) -> Output {
    let puzzle = certificate.scenario();
    let size = wording::size(puzzle.people(), puzzle.boat(), Some(&puzzle.presentation));
    let found = match (certificate.trips(), certificate.time()) {
        (None, _) => format!("No crossing exists for this puzzle of {size}."),
        (Some(trips), None) => format!("{} for {size}.", count(trips, "trip")),
        (Some(trips), Some(time)) => {
            format!(
                "The least time is {}, in {} for {size}.",
                puzzle.wording().time(time),
                count(trips, "trip")
            )
        }
    };
    let mut output =
        Output::new(format!("{}{found}", if stance == Stance::Verified { "Verified. " } else { "" }));
    output.field("people", puzzle.people());
    output.field("boat", puzzle.boat());
    output.field("trips", certificate.trips());
    if puzzle.is_timed() {
        output.field("time", certificate.time().map(Amount::to_f64));
    }
    output.field("notes", [""; 0]);
    for family in certificate.families().iter().filter(|_| stance == Stance::Verified) {
        let first = family.iter().flatten().take(family.first().map_or(0, Vec::len));
        output.note(format!(
            "The lower bound takes {} teams such as {{{}}} for one another. That the puzzle treats them alike was checked.",
            family.len(),
            first.map(|&kind| &puzzle.kinds()[kind]).join(", ")
        ));
    }
    output
}

/// The puzzle's own verdict, and what another solver showed of it.
pub fn scenario_answer(answer: &ScenarioAnswer) -> Output {
    let mut output = scenario(&answer.certificate, Stance::Scored);
    let trips = count(answer.trips, "trip");
    output.note(match answer.refuted {
        true => format!("The proof was checked: the puzzle has no crossing, or one of fewer than {trips}."),
        false => format!("The model is true: the puzzle has a crossing, and none of fewer than {trips}."),
    });
    output.field("satisfiable", !answer.refuted);
    output
}
