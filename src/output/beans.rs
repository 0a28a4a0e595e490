//! A bean game's end, its confirmation and its trace.

use crate::jobs::bean_sat::Formula;
use crate::rules::beans::{Outcome, Piles, Trace};
use crate::{Error, Result};
use itertools::Itertools;

use super::{Output, Status};
use super::{SHOWN, count};

/// The JSON key `end` is left to the caller, who sets [`Output::end`].
pub fn game(piles: &Piles, outcome: &Outcome) -> Output {
    let mut output = Output::new(format!("{}.", count(outcome.moves(), "move")));
    let runs = outcome.runs().count();
    let start = format!("{} in {}", count(piles.beans(), "bean"), count(piles.as_slice().len(), "pile"));
    output
        .line(format!("The start has {start}. The end has one bean in each bowl of {}:", count(runs, "run")));
    for run in outcome.runs().take(SHOWN) {
        let hole = run.hole.map_or(String::new(), |hole| format!(", with a hole at {hole}"));
        output.line(format!("  {} to {}{hole}", run.from, run.to));
    }
    output.details.extend((runs > SHOWN).then(|| "  … (the JSON lists them all)".into()));
    output.field("moves", outcome.moves().to_string());
    output.field("beans", piles.beans().to_string());
    output.field("piles", piles.as_slice().len());
    output
}

/// `outcome` is that of the check by SAT. Any error but a limit is passed on.
pub fn confirmed(output: &mut Output, formula: Formula, outcome: Result<()>) -> Result<()> {
    let finished = !matches!(outcome, Err(Error::Stopped));
    if finished {
        outcome?;
        output.line(format!(
            "Confirmed by SAT ({}): this game exists, and a checked LRAT proof rules out any other end.",
            formula.name()
        ));
    } else {
        output.status = Status::Undecided;
        output.line("Undecided: the limit came before SAT had confirmed it.");
    }
    output.field("formula", formula.name());
    output.field("evidence", finished.then_some("lrat"));
    output.field("rechecked", finished);
    Ok(())
}

pub fn show_trace(output: &mut Output, trace: &Trace) {
    let width = trace.rows.iter().flatten().max().map_or(1, |most| most.to_string().len());
    output.line(format!("Each move, from bowl {} on:", trace.first));
    for (done, row) in trace.rows.iter().enumerate() {
        output.line(format!("{done:>6}: {}", row.iter().map(|beans| format!("{beans:>width$}")).join(" ")));
    }
    output.field("trace", serde_json::json!({ "first": trace.first, "rows": trace.rows }));
}
