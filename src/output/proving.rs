//! What came of a proof, a merge, an audit, a sample or an estimate.

use serde_json::json;

use super::folder::made_folder;
use super::{Answer, Output, Stance, Status, ToOutput, certificate, count, folder, unanswered};
use crate::evidence::verify::Upper;
use crate::jobs::prove::{
    Audited, End, Estimate, Estimated, Merged, Outcome, Sample, SampleOutcome, Sampled, WorkUnit,
};

impl ToOutput for Outcome {
    fn output(&self) -> Output {
        let stance = if self.is_answer() { Stance::BestFound } else { Stance::Undecided };
        let mut output = match &self.end {
            End::Ran(assessment) => made_folder(assessment),
            End::TargetReached => certificate(&self.witness, Stance::Scored),
            End::Unproved(bound) => {
                Answer { bound: bound.as_ref(), ..Answer::of(&self.witness, stance) }.output()
            }
            _ => certificate(&self.witness, stance),
        };
        match self.end {
        End::Ran(ref assessment) if matches!(assessment.upper, Upper::Missing(_)) => {
            let kept = match self.partly_done {
                0 => String::new(),
                units => format!(", from the checkpoints of {}", count(units, "unfinished unit")),
            };
            output.note(format!("Run the same command again to resume{kept}."));
            output.field("partly_done", self.partly_done);
        }
        End::Ran(ref assessment) if matches!(assessment.upper, Upper::Stopped) => {
            output.note("Every unit is done. Run the same command again to finish the check.");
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
             Give ‹run_anyway› to start regardless.",
            core_seconds / (365.0 * 86_400.0)
        )),
        _ => {}
    }
        unanswered(&mut output, self.unanswered.as_ref());
        output.field("work", self.work);
        for path in &self.set_aside {
            output.note(format!(
                "A certificate appeared in the folder during the run. It is now {}.",
                path.display()
            ));
        }
        if self.folder != self.out {
            output.note(format!("{} stays as it was until the new proof is whole.", self.out.display()));
        }
        output.wrote("Evidence", "out", &self.folder);
        output
    }
}

impl ToOutput for Merged {
    fn output(&self) -> Output {
        let mut output = made_folder(&self.assessment);
        output.wrote("Evidence", "out", &self.folder);
        output
    }
}

impl ToOutput for Audited {
    fn output(&self) -> Output {
        let Self { searched, chosen, work, seed, .. } = *self;
        let units = self.assessment.units;
        let mut output = folder(&self.assessment, Stance::BestFound);
        output.note(format!(
        "Audit: {searched} of {units} units were run again, and all agree with the ledger. They were drawn with ‹seed› {seed}."
    ));
        if searched < units {
            output.note(format!(
            "A sample shows widespread error, but cannot show the bound: one false unit is enough to break that, and \
             would have escaped this sample with a chance of {:.1}%.",
            100.0 * (units - searched) as f64 / units as f64
        ));
        }
        if searched < units && self.seed_was_chosen {
            output.note(
            "Whoever knew this seed could have made just these units true. Leave out ‹seed› for a fresh one.",
        );
        }
        if searched < chosen {
            output.status = Status::Undecided;
            output.verdict.insert_str(0, "Undecided: the limit came before the end of the audit. ");
        }
        output.field("seed", seed);
        output.field("work", work);
        output
    }
}

impl ToOutput for SampleOutcome {
    fn output(&self) -> Output {
        let Sample { people, boat, target, depth, count, .. } = self.sample;
        let refuted = |some: usize, stance| {
            let mut output = Answer::nothing(people, boat, stance).output();
            output.note(format!(
            "{some} of {count} sampled subtrees of depth {depth} were refuted at {} trips, with checked LRAT.",
            target | 1
        ));
            output
        };
        match self.end {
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
}

impl ToOutput for Estimate {
    fn output(&self) -> Output {
        let Self { threshold, core_seconds: seconds, samples, .. } = *self;
        let (people, boat) = (self.witness.river().people(), self.witness.river().boat());
        let (unit, task) = match self.unit {
            WorkUnit::Nodes => ("nodes", format!("enumerate from {}", count(threshold, "trip"))),
            WorkUnit::Conflicts => ("conflicts", format!("refute {} by SAT", count(threshold, "trip"))),
        };
        let size = format!("for {people} people and a boat for {boat}");
        let mut output = if seconds.mean == 0.0 {
            Output::new(format!("Estimate: nothing is left to search {size}."))
        } else {
            let [work, range] = self.work.map_or_else(Default::default, |Estimated { mean, low, high }| {
                [format!("{mean:.1e} {unit} and "), format!("{low:.1e} to {high:.1e} {unit}, and ")]
            });
            let left = if self.is_resumed { " are left" } else { "" };
            let mut output =
                Output::new(format!("Estimate: {work}{}{left} to {task} {size}.", core_time(seconds.mean)));
            output.note(format!(
                "Likely range: {range}{} to {} on this machine.",
                core_time(seconds.low),
                core_time(seconds.high)
            ));
            output.note(format!(
                "The range is three standard errors of {}. A rare large subtree that none met would put the cost \
                 above it, and a better witness would lower the cost.",
                count(samples, "independent sample")
            ));
            output
        };
        output.line("Nothing was written.");
        output.fields_of(
            json!({"people": people, "boat": boat, "trips": self.witness.trips(), "threshold": threshold}),
        );
        output.fields_of(json!({"resumed": self.is_resumed, "samples": samples}));
        for (key, figure) in [(unit, self.work), ("core_seconds", Some(seconds))] {
            output.field(key, figure.map(|figure| figure.mean));
            output.field(format!("{key}_range"), figure.map(|figure| [figure.low, figure.high]));
        }
        output
    }
}

/// Seconds on one core, in a unit that suits them.
pub fn core_time(seconds: f64) -> String {
    const HOUR: f64 = 3600.0;
    const YEAR: f64 = 365.0 * 24.0 * HOUR;
    match seconds {
        ..0.095 => format!("{seconds:.3} core-seconds"),
        ..120.0 => format!("{seconds:.1} core-seconds"),
        _ if seconds < 2.0 * HOUR => format!("{:.1} core-minutes", seconds / 60.0),
        _ if seconds < YEAR => format!("{:.1} core-hours", seconds / HOUR),
        _ => format!("{:.1e} core-years", seconds / YEAR),
    }
}
