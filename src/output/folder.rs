//! What a proof folder shows.

use itertools::Itertools;

use super::{Answer, Output, SHOWN, Stance, count};
use crate::evidence::bound::{Basis, Bound, Scope};
use crate::evidence::verify::{Assessment, Summary, Upper};
use crate::formulas::river::Encoding;

/// `stance` holds if the folder has a bound. Otherwise it is undecided.
pub fn folder(assessment: &Assessment, stance: Stance) -> Output {
    let Assessment { people, boat, ref witness, ref upper, units, method, .. } = *assessment;
    let bound = assessment.bound();
    let stance = if bound.is_some() { stance } else { Stance::Undecided };
    let mut output = Answer { people, boat, witness: witness.as_ref(), bound, stance }.output();
    if let Summary::Enumeration { optimal_instances: Some(instances), .. } = method {
        let how = if bound.is_some_and(|bound| bound.basis().is_checked()) { "" } else { ", as recorded" };
        output.line(format!("Tight optimal instances, up to renaming: {instances}{how}"));
        output.field("optimal_instances", instances);
    }
    match upper {
        Upper::Bound(bound) => explain(&mut output, assessment, bound),
        Upper::Missing(missing) => {
            let more = if missing.len() > SHOWN { ", … (the JSON lists them all)" } else { "" };
            output.line(format!("Missing units: {}{more}", missing.iter().take(SHOWN).join(", ")));
            output.field("missing", missing);
            output.note(format!(
                "{} of {units} units are missing, so there is no upper bound yet.",
                missing.len()
            ));
        }
        _ => output.note("The check was stopped before it reached the end of the proof."),
    }
    output
}

/// As [`folder`], for the run that has made the folder. If the ledger is complete and the work was done in
/// several runs, the verdict says what they reached together, and what this run took from the ledger.
pub fn made_folder(assessment: &Assessment) -> Output {
    let mut output = folder(assessment, Stance::BestFound);
    let Some((bound, witness)) = assessment.bound().zip(assessment.witness.as_ref()) else { return output };
    let Some(trips) = witness.trips().filter(|_| !bound.basis().is_checked() && *bound.scope() == Scope::All)
    else {
        return output;
    };
    let Assessment { people, boat, units, .. } = *assessment;
    let reached = match bound.is_met_by(witness) {
        true => "the maximum".into(),
        false => format!("no instance takes {} or more", count(bound.refuted(), "trip")),
    };
    let how = match assessment.method {
        Summary::Enumeration { searched, .. } => format!(
            "an exhaustive enumeration that is now complete. Other runs searched {} of its {}",
            units - searched,
            count(units, "unit")
        ),
        Summary::Sat { .. } => {
            "LRAT proofs that are now complete. Other runs checked some without keeping them".into()
        }
    };
    output.verdict = format!(
        "{} for {people} people and a boat for {boat}: {reached}, by {how}, which is recorded, and was not re-checked.",
        count(trips, "trip")
    );
    output
}

/// Says what a bound rests on, unless that is a checked proof, and how to check it.
fn explain(output: &mut Output, assessment: &Assessment, bound: &Bound) {
    let Assessment { people, boat, units, .. } = *assessment;
    match assessment.method {
        Summary::Enumeration { nodes, searched, .. } => {
            let how = match bound.basis() {
                Basis::Enumerated => format!("This run searched all {units} units, with {nodes} nodes."),
                _ => format!(
                    "The ledger lists all {units} units, with {nodes} nodes, and this run searched {searched} of them; \
                     `prove --audit {units}` runs them all again."
                ),
            };
            output.note(format!("This upper bound rests on enumeration and not on a checked proof. {how}"));
        }
        Summary::Sat { encoding, symmetry, cubes, left_out_bytes, .. } if !bound.basis().is_checked() => {
            let formula = match (encoding, symmetry) {
                (Encoding::Plain, _) => "--encoding plain".into(),
                (_, false) => "--no-symmetry".into(),
                (_, true) => format!("--cubes {cubes}"),
            };
            let again = match bound.scope() {
                Scope::All => format!(
                    "run `tripbound prove --method sat --people {people} --boat {boat} --target {} {formula}`",
                    bound.refuted()
                ),
                Scope::Restricted(_) => "export its formula, and import a proof".into(),
            };
            output.note(format!(
                "This bound was not re-checked: its proof ({:.0} MB) was left out. To make and check it again, {again}.",
                left_out_bytes as f64 / 1e6
            ));
        }
        _ => {}
    }
}
