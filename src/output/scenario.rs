//! The answer for a puzzle in the general model: its trips, its time and one best plan.

use crate::jobs::exchange::ScenarioAnswer;
use crate::jobs::scenario::{Amount, Certificate, Place, Solution};
use itertools::Itertools;

use super::Output;
use super::{Stance, count};

/// The most digits of a number of plans that the text shows.
const SHOWN_DIGITS: usize = 60;

/// The verdict alone.
pub fn scenario(certificate: &Certificate, stance: Stance) -> Output {
    let puzzle = certificate.scenario();
    let people = if puzzle.people() == 1 { "1 person".into() } else { format!("{} people", puzzle.people()) };
    let size = format!("{people} and a boat for {}", puzzle.boat());
    let found = match (certificate.trips(), certificate.time()) {
        (None, _) => format!("No crossing exists for this puzzle of {size}."),
        (Some(trips), None) => format!("{} for {size}.", count(trips, "trip")),
        (Some(trips), Some(time)) => {
            format!("The least time is {time}, in {} for {size}.", count(trips, "trip"))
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

/// The verdict, the number of best plans, and one of them.
pub fn solution(solution: &Solution) -> Output {
    let certificate = &solution.certificate;
    let mut output = scenario(certificate, Stance::Scored);
    output.fields_of(solution);
    if certificate.trips().is_none() {
        return output;
    }
    let noun = if certificate.scenario().is_timed() { "quickest plan" } else { "shortest plan" };
    let plans = |number: Option<String>| match number {
        Some(number) if number.len() <= SHOWN_DIGITS => count(number, noun),
        Some(number) => format!("about {}.{}e{} {noun}s", &number[..1], &number[1..4], number.len() - 1),
        None => format!("over 1e100000 {noun}s"),
    };
    let [alike, distinct] = [&solution.plans_alike, &solution.plans]
        .map(|number| plans(number.as_ref().map(ToString::to_string)));
    output.line(match certificate.scenario().has_kinds() {
        true => format!("{alike} with people of one kind not told apart, and {distinct} with every person distinct. One is:"),
        false => format!("{distinct}, with every person distinct. One is:"),
    });
    output.details.extend(plan_lines(certificate));
    output
}

fn plan_lines(certificate: &Certificate) -> Vec<String> {
    let (puzzle, plan) = (certificate.scenario(), certificate.plan());
    let width = plan.iter().map(|trip| puzzle.list(&trip.crew).chars().count()).max().unwrap_or(0);
    let mut lines = Vec::new();
    for ((number, trip), state) in (1..).zip(plan).zip(puzzle.along(plan)) {
        let way = match (puzzle.island(), trip.to) {
            (None, Place::Far) => "over",
            (None, _) => "back",
            (_, Place::Near) => "to near  ",
            (_, Place::Island) => "to island",
            (_, Place::Far) => "to far   ",
        };
        let across = puzzle.places()[1..]
            .iter()
            .map(|&place| format!("{}: {}", place.name(), puzzle.list(state.at(place))));
        let time = puzzle.is_timed().then(|| format!("takes {}", puzzle.cost_of(&trip.crew).time));
        lines.push(format!(
            "{number:>4}. {way}  {:width$}   {}",
            puzzle.list(&trip.crew),
            across.chain(time).join("; ")
        ));
    }
    lines
}

/// Why there is no crossing.
pub fn blocking(output: &mut Output, rules: &[String], irreducible: bool) {
    output.line(match (rules.len(), irreducible) {
        (0, _) => "The boat is too small, even with no rules.",
        (_, true) => "These rules already block it, and none of them can be spared:",
        (_, false) => {
            "These rules already block it. A limit came before it was known whether each is needed:"
        }
    });
    output.details.extend(rules.iter().map(|rule| format!("  {rule}")));
    output.field("blocking_rules", rules);
    output.field("blocking_irreducible", irreducible);
}
