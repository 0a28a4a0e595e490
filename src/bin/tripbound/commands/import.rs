//! `tripbound import`.

use std::path::PathBuf;

use tripbound::exchange::{Gathered, Import, Unused, Why};
use tripbound::render::{self, Answer, SHOWN, Stance};
use tripbound::{Output, Result};

use crate::flags::{Converter, Limits, Out};
use crate::output::Style;

/// Turn another solver's model, LRAT or DRAT proof into checked evidence
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound import sat.cnf model.txt --out certificate.json
  tripbound import unsat.cnf unsat.lrat --out proof
  tripbound import cubes/manifest.json cubes --out proof-by-cubes

A model becomes a certificate file, and a proof becomes a folder. `verify` checks either.
Either file may be compressed, a pipe, or - for standard input.")]
pub struct Args {
    /// The CNF, iCNF or manifest that `export` wrote
    cnf: PathBuf,
    /// The solver's output, its proof, or a folder with an answer for each cube
    answer: PathBuf,
    #[command(flatten)]
    converter: Converter,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    out: Out,
}

impl Args {
    pub fn run(self, style: Style) -> Result<Output> {
        let mut import = Import::new(self.cnf, self.answer);
        (import.out, import.force, import.drat_trim) =
            (self.out.out, self.out.force, self.converter.drat_trim);
        let imported = self.limits.run(style, |control| import.run(control))?;
        let mut output = match &imported.evidence {
            Gathered::Model(certificate) => render::certificate(certificate, Stance::Scored),
            Gathered::Proof(assessment) => render::folder(assessment, Stance::BestFound),
            Gathered::Scenario(answer) => render::scenario_answer(answer),
            _ => Answer::nothing(imported.people, imported.boat, Stance::Undecided).output(),
        };
        let (bad, others): (Vec<_>, Vec<_>) =
            imported.unused.iter().partition(|unused| matches!(unused.why, Why::Bad(_)));
        bad.iter().chain(others.iter().take(SHOWN)).for_each(|unused| output.note(explain(unused)));
        if others.len() > SHOWN {
            output.note(format!("{} more files give no evidence.", others.len() - SHOWN));
        }
        if !bad.is_empty() {
            output.field("bad", bad.iter().map(|unused| unused.file.to_string_lossy()).collect::<Vec<_>>());
        }
        match (&imported.evidence, &import.out) {
            (Gathered::Nothing, _) => {}
            (_, Some(path)) => output.wrote("Evidence", "out", path),
            (_, None) => output.note("Nothing was saved. Give --out to keep this evidence."),
        }
        Ok(output)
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
                 With --drat-trim PATH this command converts it itself. drat-trim is at github.com/marijnheule/drat-trim."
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
             Import its DRAT, or export with --split and import a proof of each cube."
        ),
        Why::NoModel => format!("{name} says SAT but holds no model. Have the solver print one."),
        Why::NoProof => format!(
            "{name} says UNSAT but holds no proof, so that is an unchecked claim. Import an LRAT or DRAT proof to settle it."
        ),
        Why::NoAnswer => format!("{name} says neither SAT nor UNSAT, so the question is undecided."),
        _ => format!("{name}: the check was stopped before the end."),
    }
}
