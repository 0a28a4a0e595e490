//! Why a puzzle is hard, in words and in JSON.

use crate::jobs::scenario::{Explanation, Scenario, Step, Survey, Without};
use itertools::Itertools;
use serde_json::{Value, json};

use super::Output;
use super::{SHOWN, count};

pub fn explanation(output: &mut Output, puzzle: &Scenario, explanation: &Explanation) {
    let mut keys = json!({"states": null, "on_best_plans": null, "dead_ends": null, "forced": null, "steps": null, "without": null});
    match &explanation.survey {
        Some(found) => survey(output, &mut keys, found),
        None => output.note("A limit of time or size came before the forced trips and dead ends were known."),
    }
    keys["difficulty"] = json!(explanation.difficulty);
    if let Some(bits) = explanation.difficulty {
        output.line(format!(
            "Difficulty: {bits:.1} bits. A player who picks legal trips at random, and never undoes the last, finds a \
             best plan once in 2^{bits:.1} tries. That is a model of a random player, not a measure of people."
        ));
    }
    match &explanation.rules {
        Some(found) => rules(output, &mut keys, puzzle, found, explanation.first_rule),
        None => output.note("There are too many rules to drop each in turn."),
    }
    output.field("explain", keys);
}

/// Rising numbers, as in "1 to 3, 5".
fn in_runs(numbers: &[usize]) -> String {
    let run = |run: &[usize]| match run {
        [first, _, .., last] => format!("{first} to {last}"),
        short => short.iter().join(", "),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(run).join(", ")
}

fn survey(output: &mut Output, keys: &mut Value, survey: &Survey) {
    let Survey { states, on_best_plans, dead_ends, steps, .. } = survey;
    let numbered = || (1usize..).zip(steps);
    let forced = numbered().filter(|(_, step)| step.forced).map(|(trip, _)| trip).collect_vec();
    output.line(format!(
        "Reachable states: {states}, of which {on_best_plans} on a best plan. Dead ends, where one can only turn back: {dead_ends}."
    ));
    if !steps.is_empty() {
        let list = if forced.is_empty() { "none".into() } else { in_runs(&forced) };
        output.line(format!(
            "Forced trips, the same in every best plan: {list} ({} of {}).",
            forced.len(),
            steps.len()
        ));
        let traps = numbered().filter(|(_, step)| step.right < step.choices).collect_vec();
        output.line(format!("Trips of this plan at which one can go wrong: {}.", traps.len()));
        let trap = |(trip, step): &(usize, &Step)| {
            format!("  trip {trip}: {} right of {}", step.right, count(step.choices, "choice"))
        };
        output.details.extend(traps.iter().take(SHOWN).map(trap));
        output.details.extend((traps.len() > SHOWN).then(|| "  … (the JSON lists them all)".into()));
    }
    (keys["states"], keys["on_best_plans"], keys["dead_ends"]) =
        (json!(states), json!(on_best_plans), json!(dead_ends));
    (keys["forced"], keys["steps"]) = (json!(forced), json!(steps));
}

fn rules(
    output: &mut Output,
    keys: &mut Value,
    puzzle: &Scenario,
    rules: &[(String, Without)],
    first: usize,
) {
    let cost = |without: Without| if let Without::Takes(cost) = without { Some(cost) } else { None };
    let in_words = |without| match without {
        Without::Takes(cost) if puzzle.is_timed() => puzzle.wording().cost(cost),
        Without::Takes(cost) => count(cost.trips, "trip"),
        Without::NoCrossing => "no crossing".into(),
        _ => "undecided".into(),
    };
    let mut shown = rules.iter().collect_vec();
    if rules.len() > SHOWN {
        shown.sort_by_key(|rule| (cost(rule.1).is_none(), cost(rule.1)));
        shown.truncate(SHOWN);
        output.line(format!(
            "Without one rule, for the {SHOWN} of {} that matter most (the JSON lists them all):",
            rules.len()
        ));
    } else if !rules.is_empty() {
        output.line("Without each rule:");
    }
    let width = shown.iter().map(|rule| in_words(rule.1).len()).max().unwrap_or(0);
    output
        .details
        .extend(shown.iter().map(|(rule, without)| format!("  {:>width$}  {rule}", in_words(*without))));
    if rules.iter().any(|rule| rule.1 == Without::Undecided) {
        output.note("A limit of time or size came before every rule had been dropped in turn.");
    }
    let entry = |(number, (rule, without)): (usize, &(String, Without))| {
        let mut entry = json!({"rule": rule, "number": number, "trips": cost(*without).map(|cost| cost.trips), "decided": *without != Without::Undecided});
        if puzzle.is_timed() {
            entry["time"] = json!(cost(*without).map(|cost| cost.time.to_f64()));
        }
        entry
    };
    keys["without"] = (first..).zip(rules).map(entry).collect();
}
