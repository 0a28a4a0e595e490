//! What was exported, and what came of an import.

use itertools::Itertools;

use super::{Output, SHOWN, Stance, ToOutput, count, design, folder, river, scenario};
use crate::jobs::exchange::export::{Expected, Exported, Made};
use crate::jobs::exchange::import::{Gathered, Imported, Unused, Why};

impl ToOutput for Exported {
    fn output(&self) -> Output {
        let mut output = Output::default();
        if let Some(formula) = self.formula() {
            let (variables, clauses) = (formula.variable_count(), formula.clause_count());
            output.verdict = format!("{variables} variables, {clauses} clauses");
            output.field("variables", variables);
            output.field("clauses", clauses);
        }
        let (what, key) = match &self.made {
            Made::Crossing { formula, people, boat } => {
                output.verdict += &format!(", {} cubes.", formula.cubes().len());
                output.field("people", people);
                output.field("boat", boat);
                output.field("cubes", formula.cubes().len());
                ("Formula", "out")
            }
            Made::Design { horizon, .. } => {
                output.verdict += ".";
                output.field("horizon", horizon);
                ("Formula", "dimacs")
            }
            Made::Family(members) => {
                let [sat, unsat, open] = [Expected::Sat, Expected::Unsat, Expected::Open]
                    .map(|answer| members.iter().filter(|member| member.expected == answer).count());
                output.verdict =
                    format!("{} formulas: {sat} satisfiable, {unsat} not, {open} open.", members.len());
                output.field("formulas", members.len());
                ("Family", "out")
            }
            Made::Proof { formulas, proofs } => {
                output.verdict =
                    format!("{} in text LRAT, for {}.", count(proofs, "proof"), count(formulas, "formula"));
                output.field("formulas", formulas);
                output.field("proofs", proofs);
                output.note("Nothing was checked here. The bound holds once every formula is refuted.");
                ("Formulas and proofs", "out")
            }
        };
        self.out.iter().for_each(|written| output.wrote_file(what, key, written));
        output
    }
}

impl ToOutput for Imported {
    fn output(&self) -> Output {
        let mut output = match &self.evidence {
            Gathered::Model(certificate) => river::certificate(certificate, Stance::Scored),
            Gathered::Proof(assessment) => folder::folder(assessment, Stance::BestFound),
            Gathered::Scenario(answer) => scenario::scenario_answer(answer),
            Gathered::Design(found) => design::design(found, Stance::BestFound),
            Gathered::Nothing => river::Answer::nothing(self.people, self.boat, Stance::Undecided).output(),
        };
        let (bad, others): (Vec<_>, Vec<_>) =
            self.unused.iter().partition(|unused| matches!(unused.why, Why::Bad(_)));
        bad.iter().chain(others.iter().take(SHOWN)).for_each(|unused| output.note(explain(unused)));
        if others.len() > SHOWN {
            output.note(format!("{} more files give no evidence.", others.len() - SHOWN));
        }
        if !bad.is_empty() {
            output.field("bad", bad.iter().map(|unused| unused.file.to_string_lossy()).collect_vec());
        }
        match (&self.evidence, &self.out) {
            (Gathered::Nothing, _) => {}
            (_, Some(written)) => output.wrote_file("Evidence", "out", written),
            (_, None) => output.note("Nothing was saved. Give ‹out› to keep this evidence."),
        }
        output
    }
}

fn explain(unused: &Unused) -> String {
    let name = unused.file.display();
    match &unused.why {
        Why::Bad(message) => format!("Not used: {message}."),
        Why::Drat(command) => {
            let by_hand = command
                .as_ref()
                .map_or(String::new(), |command| format!(" Convert it with `{command}`, and import that."));
            format!(
                "{name} is a DRAT proof, which has no hints to check, and drat-trim is not on the path.{by_hand} \
                 With ‹drat_trim› PATH this command converts it itself. drat-trim is at github.com/marijnheule/drat-trim."
            )
        }
        Why::Frat(command) => {
            let command = command.as_deref().unwrap_or("frat-rs elab PROOF.frat FORMULA.cnf PROOF.lrat");
            format!("{name} is a FRAT proof. Convert it to LRAT with `{command}`, and import that.")
        }
        Why::VeriPb => format!(
            "{name} is a VeriPB proof, which `veripb` checks but cannot convert to LRAT. Run the solver again for \
             LRAT or DRAT, as in `cadical --lrat FORMULA.cnf PROOF.lrat`, and import that."
        ),
        Why::DratOfCubes(command) => format!(
            "{name} is the DRAT proof of a run over all the cubes, which drat-trim must convert cube by cube, and \
             drat-trim is not on the path. Get it from github.com/marijnheule/drat-trim, and run {}.",
            command.as_ref().map_or("this command again".into(), |command| format!("`{command}`"))
        ),
        Why::LratOfCubes => format!(
            "{name} does not refute the whole formula, and a run over the cubes of an iCNF file need not. \
             Import its DRAT, or export with ‹split› and import a proof of each cube."
        ),
        Why::NoModel => format!("{name} says SAT but holds no model. Have the solver print one."),
        Why::NoProof => format!(
            "{name} says UNSAT but holds no proof, so that is an unchecked claim. Import an LRAT or DRAT proof to settle it."
        ),
        Why::NoAnswer => format!("{name} says neither SAT nor UNSAT, so the question is undecided."),
        Why::PastHorizon => format!(
            "{name} is a model that fills every layer, and its puzzle is not one that was asked for. \
             Export the formula again with a higher ‹horizon›."
        ),
        Why::Stopped => format!("{name}: the check was stopped before the end."),
    }
}
