//! A puzzle's score: the verdict, the number of best plans, and one of them.

use itertools::{Itertools, izip};
use num_bigint::BigUint;

use super::{Output, Stance, ToOutput, bound, count, explain, instance, river, scenario};
use crate::jobs::scenario::{Blocking, Place, Scenario, Trip};
use crate::jobs::score::{Certified, Scored};

/// The most digits of a number of plans that the text shows.
const SHOWN_DIGITS: usize = 60;

impl ToOutput for Scored {
    fn output(&self) -> Output {
        let mut output = match &self.certificate {
            Certified::Splits(certificate) => river::certificate(certificate, Stance::Scored),
            Certified::General(certificate) => scenario::scenario(certificate, Stance::Scored),
        };
        // The JSON has the same keys, whichever form was searched.
        if let Some(splits) = &self.splits {
            bound::fields(&mut output, None, false);
            output.field("optimal", false);
            instance::describe(&mut output, &splits.river, splits.rules.as_ref(), &splits.added());
        }
        let (puzzle, plan) = (&self.scenario, self.plan());
        output.field("plans", self.plans.as_ref().map(BigUint::to_string));
        output.field("plans_alike", self.plans_alike.as_ref().map(BigUint::to_string));
        output.field("plan", plan.iter().map(|trip| puzzle.names_in(&trip.crew).collect_vec()).collect_vec());
        output.field("route", plan.iter().map(|trip| trip.to).collect_vec());
        match (self.trips(), &self.blocking) {
            (Some(_), _) => {
                output.line(self.number_of_plans());
                output.details.extend(plan_lines(puzzle, &plan));
            }
            (None, Some(blocking)) => show_blocking(&mut output, puzzle, blocking),
            (None, None) if self.is_bare => {}
            (None, None) => output.note("The limit came before the rules that block it were found."),
        }
        if let Some(explanation) = &self.explanation {
            explain::explanation(&mut output, puzzle, explanation);
        }
        if !self.is_bare {
            // Whoever wrote names wants the plan first.
            output.details.append(&mut output.instance);
        }
        if let Some(written) = &self.out {
            output.wrote_file("Certificate", "certificate", written);
        }
        output
    }
}

impl Scored {
    fn number_of_plans(&self) -> String {
        let noun = if self.scenario.is_timed() { "quickest plan" } else { "shortest plan" };
        let in_words = |number: &Option<BigUint>| match number.as_ref().map(BigUint::to_string) {
            Some(digits) if digits.len() <= SHOWN_DIGITS => count(digits, noun),
            Some(digits) => format!("about {}.{}e{} {noun}s", &digits[..1], &digits[1..4], digits.len() - 1),
            None => format!("over 1e100000 {noun}s"),
        };
        let (alike, distinct) = (in_words(&self.plans_alike), in_words(&self.plans));
        if self.scenario.has_kinds() {
            format!(
                "{alike} with people of one kind not told apart, and {distinct} with every person distinct. One is:"
            )
        } else {
            format!("{distinct}, with every person distinct. One is:")
        }
    }
}

/// `plan` comes from a certificate, so its trips are legal.
fn plan_lines(puzzle: &Scenario, plan: &[Trip]) -> Vec<String> {
    let crews = plan.iter().map(|trip| puzzle.list(&trip.crew)).collect_vec();
    let width = crews.iter().map(|crew| crew.chars().count()).max().unwrap_or(0);
    let (wording, mut state, mut lines) = (puzzle.wording(), puzzle.start(), Vec::new());
    for (number, trip, crew) in izip!(1.., plan, crews) {
        state.carry(&trip.crew, trip.to);
        let way = match (puzzle.island(), trip.to) {
            (None, Place::Far) => "over",
            (None, _) => "back",
            (_, Place::Near) => "to near  ",
            (_, Place::Island) => "to island",
            (_, Place::Far) => "to far   ",
        };
        let mut line = format!("{number:>4}. {way}  {crew:width$}");
        let mut gap = "   ";
        for &place in &puzzle.places()[1..] {
            line.extend([gap, wording.place(place), ": ", &puzzle.list(state.at(place))]);
            gap = "; ";
        }
        if puzzle.is_timed() {
            line.extend(["; takes ", &wording.time(puzzle.cost_of(&trip.crew).time)]);
        }
        lines.push(line);
    }
    lines
}

fn show_blocking(output: &mut Output, puzzle: &Scenario, Blocking { rules, irreducible }: &Blocking) {
    output.line(match (rules.len(), irreducible) {
        (0, _) if puzzle.wording().has_own_boat() => "Too few may cross at a time, even with no rules.",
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
