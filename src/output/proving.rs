//! What came of a proof, an audit or a sample.

use crate::evidence::verify::Upper;
use crate::jobs::prove::{Audit, Audited, End, Job, Outcome, Sample, Sampled};

use super::{Answer, Stance, certificate, folder, unanswered};
use super::{Output, Status};

pub fn proved(job: &Job, outcome: &Outcome) -> Output {
    let stance = if outcome.is_answer() { Stance::BestFound } else { Stance::Undecided };
    let mut output = match &outcome.end {
        End::Ran(assessment) => folder(assessment, stance),
        End::TargetReached => certificate(&outcome.witness, Stance::Scored),
        End::Unproved(bound) => {
            Answer { bound: bound.as_ref(), ..Answer::of(&outcome.witness, stance) }.output()
        }
        _ => certificate(&outcome.witness, stance),
    };
    match outcome.end {
        End::Ran(ref assessment) if matches!(assessment.upper, Upper::Missing(_)) => {
            output.note("Run the same command again to resume.");
        }
        End::ShardFinished(shard) => {
            output.note(format!("Shard {shard} is finished. `merge` joins the shards' folders into the proof."));
        }
        End::Unproved(_) => {
            output.note("The solver's command has no {proof}, so its UNSAT is only its word, and none is stored.");
        }
        End::NotBegun => output.note("The limit came before the proof began."),
        End::Declined { threshold, nodes, core_seconds, .. } => output.note(format!(
            "Declined: sampling estimates {nodes:.1e} nodes and {:.1e} core-years to enumerate from {threshold} trips. \
             Give --run-anyway to start regardless.",
            core_seconds / (365.0 * 86_400.0)
        )),
        _ => {}
    }
    unanswered(&mut output, outcome.unanswered.as_ref());
    output.field("work", outcome.work);
    if outcome.folder != job.out {
        output.note(format!("{} stays as it was until the new proof is whole.", job.out.display()));
    }
    output.wrote("Evidence", "out", &outcome.folder);
    output
}

pub fn audited(audit: &Audit, audited: &Audited, seed_was_given: bool) -> Output {
    let Audited { searched, chosen, work, .. } = *audited;
    let units = audited.assessment.units;
    let mut output = folder(&audited.assessment, Stance::BestFound);
    output.note(format!(
        "Audit: {searched} of {units} units were run again, and all agree with the ledger. They were drawn with --seed {}.",
        audit.seed
    ));
    if searched < units {
        output.note(format!(
            "A sample shows widespread error, but cannot show the bound: one false unit is enough to break that, and \
             would have escaped this sample with a chance of {:.1}%.",
            100.0 * (units - searched) as f64 / units as f64
        ));
    }
    if searched < units && seed_was_given {
        output.note(
            "Whoever knew this seed could have made just these units true. Leave out --seed for a fresh one.",
        );
    }
    if searched < chosen {
        output.status = Status::Undecided;
        output.verdict.insert_str(0, "Undecided: the limit came before the end of the audit. ");
    }
    output.field("seed", audit.seed);
    output.field("work", work);
    output
}

pub fn sampled(sample: &Sample, sampled: &Sampled) -> Output {
    let Sample { people, boat, target, depth, count, .. } = *sample;
    let refuted = |some: usize, stance| {
        let mut output = Answer::nothing(people, boat, stance).output();
        output.note(format!(
            "{some} of {count} sampled subtrees of depth {depth} were refuted at {} trips, with checked LRAT.",
            target | 1
        ));
        output
    };
    match *sampled {
        Sampled::Witness(ref witness) => {
            let mut output = certificate(witness, Stance::Scored);
            output.note("A sampled subtree reaches the target.");
            output
        }
        Sampled::Unfinished(some) => refuted(some, Stance::Undecided),
        Sampled::Refuted { subtrees, core_seconds, proof_bytes, .. } => {
            let mut output = refuted(count, Stance::BestFound);
            output.note(format!(
                "All {subtrees:.1e} such subtrees would take about {:.1e} core-hours and {:.1e} GB of proofs. A sample is no bound.",
                core_seconds / 3600.0,
                proof_bytes / 1e9
            ));
            output
        }
    }
}
