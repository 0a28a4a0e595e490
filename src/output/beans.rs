//! A bean game's end, its confirmation and its trace.

use itertools::Itertools;
use serde_json::json;

use super::{Output, SHOWN, Status, ToOutput, count};
use crate::Error;
use crate::jobs::beans::{Answer, Confirmation, Played};
use crate::rules::beans::{Outcome, Piles, Trace};

impl ToOutput for Played {
    fn output(&self) -> Output {
        let mut output = match &self.answer {
            Answer::Game { piles, outcome, confirmation, trace } => {
                let mut output = game(piles, outcome);
                output.field("method", self.method.name());
                confirmation.iter().for_each(|&confirmation| show_confirmation(&mut output, confirmation));
                if let Some(Confirmation::Undecided(_)) = confirmation {
                    let moves = count(outcome.moves(), "move");
                    output.verdict = format!(
                        "Undecided. {moves} by the exact method, which SAT did not confirm before the limit."
                    );
                }
                trace.iter().for_each(|trace| show_trace(&mut output, trace));
                output
            }
            Answer::Cases(all) => cases(all),
            &Answer::Claim(confirmation) => {
                let mut output = Output::new(match confirmation {
                    Confirmation::Confirmed(_) => "The claim is true.",
                    Confirmation::Undecided(_) => {
                        "Undecided. SAT did not confirm the claim before the limit."
                    }
                });
                show_confirmation(&mut output, confirmation);
                output
            }
            Answer::Sweep { beans, bowls, positions } => {
                let mut output = match positions {
                    Some(all) => Output::new(format!(
                        "Exact, simulate and SAT agree on all {all} positions of up to {beans} beans in {bowls} bowls."
                    )),
                    None => Error::Stopped.output(),
                };
                output.field("positions", positions);
                output
            }
        };
        self.written.dimacs.iter().for_each(|file| output.wrote_file("Formula", "dimacs", file));
        self.written.picture.iter().for_each(|file| output.wrote_file("Picture", "picture", file));
        self.written
            .certificate
            .iter()
            .for_each(|file| output.wrote_file("Certificate", "certificate", file));
        output
    }
}

fn cases(cases: &[(Outcome, Option<Confirmation>)]) -> Output {
    let mut lines = (1..).zip(cases).map(|(case, (outcome, _))| format!("Case #{case}: {}", outcome.moves()));
    let mut output = Output::new(lines.next().unwrap_or_default());
    output.more_verdicts = lines.collect();
    let unconfirmed = cases.iter().filter(|case| matches!(case.1, Some(Confirmation::Undecided(_)))).count();
    if unconfirmed > 0 {
        output.status = Status::Undecided;
        let all = count(cases.len(), "case");
        output
            .more_verdicts
            .push(format!("Undecided. SAT did not confirm {unconfirmed} of the {all} before the limit."));
    }
    output.field(
        "cases",
        cases.iter().map(|(outcome, _)| json!({ "moves": outcome.moves().to_string() })).collect_vec(),
    );
    output
}

fn show_confirmation(output: &mut Output, confirmation: Confirmation) {
    let (formula, is_confirmed) = match confirmation {
        Confirmation::Confirmed(formula) => (formula.name(), true),
        Confirmation::Undecided(formula) => (formula.name(), false),
    };
    if is_confirmed {
        output.line(format!(
            "Confirmed by SAT ({formula}): this game exists, and a checked LRAT proof rules out any other end."
        ));
    } else {
        output.status = Status::Undecided;
    }
    output.field("formula", formula);
    output.field("evidence", is_confirmed.then_some("lrat"));
    output.field("rechecked", is_confirmed);
}

pub(super) fn game(piles: &Piles, outcome: &Outcome) -> Output {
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
    output.end = Some(outcome.clone());
    output
}

fn show_trace(output: &mut Output, trace: &Trace) {
    let width = trace.rows.iter().flatten().max().map_or(1, |most| most.to_string().len());
    output.line(format!("Each move, from bowl {} on:", trace.first));
    for (done, row) in trace.rows.iter().enumerate() {
        output.line(format!("{done:>6}: {}", row.iter().map(|beans| format!("{beans:>width$}")).join(" ")));
    }
    output.field("trace", json!({ "first": trace.first, "rows": trace.rows }));
}
