//! `tripbound prove`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tripbound::prove::{Audit, By, ByEnumeration, BySat, Job, Sample, Shard};
use tripbound::render;
use tripbound::{Encoding, Output, Pruning, Result};

use crate::flags::{AnySolver, FormulaChoice, Limits, Out, Size, Vectors, usage};
use crate::output::Style;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum MethodName {
    /// Cube and conquer, with a checked LRAT proof
    Sat,
    /// Exhaustive search over canonical lollipop paths
    Enumerate,
}

/// Prove the maximum from both sides, or settle one bound
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound prove --people 6 --method sat --out six
  tripbound prove --people 7 --method enumerate --out seven
  tripbound prove --audit 20 --out seven
  tripbound prove --people 7 --method enumerate --shard 1/4 --out shard-1

With your own solver: --solver 'kissat -q {cnf} {proof}'

The result is a folder. After a kill or a limit, the same command resumes.")]
pub struct Args {
    #[command(flatten)]
    size: Size,
    /// How to show the upper bound [default: sat up to 7 people or with a solver's command, else enumerate]
    #[arg(long, value_enum)]
    method: Option<MethodName>,
    /// Only settle whether some instance takes K trips or more
    #[arg(long, value_name = "K")]
    target: Option<u32>,
    /// Run only share I of N, where I counts from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Start no further unit after N nodes or conflicts
    #[arg(long, value_name = "N")]
    work: Option<u64>,
    /// Seeds the search for a witness, and any sampling [default: 1; for --audit, a fresh one]
    #[arg(long)]
    seed: Option<u64>,
    /// A witness to start from
    #[arg(long, value_name = "INSTANCE")]
    from: Option<String>,
    /// Do not search for a witness first
    #[arg(long)]
    no_search: bool,
    #[command(flatten)]
    formula: FormulaChoice,
    /// Check each LRAT proof and record its hash, but do not keep it
    #[arg(long)]
    omit_proofs: bool,
    /// The pruning of an enumeration [default: that of the folder which is resumed, or the newest]
    #[arg(long, value_name = "NAME", value_parser = pruning_by_name())]
    pruning: Option<Pruning>,
    /// Start an enumeration even if its estimated cost is hopeless
    #[arg(long)]
    run_anyway: bool,
    /// Run this many random units of the enumeration in --out again, and compare
    #[arg(long, value_name = "UNITS", requires = "out", conflicts_with_all = ["force", "shard", "target"])]
    audit: Option<usize>,
    /// Refute the target in this many random cubes by SAT, and estimate the cost of them all
    #[arg(long, value_name = "CUBES", requires_all = ["target", "cubes"], conflicts_with_all = ["audit", "shard", "out"])]
    sample: Option<usize>,
    #[command(flatten)]
    solver: AnySolver,
    #[command(flatten)]
    vectors: Vectors,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    out: Out,
}

fn pruning_by_name() -> impl TypedValueParser<Value = Pruning> {
    let named =
        |name: String| *Pruning::ALL.iter().find(|pruning| pruning.name() == name).expect("clap checked it");
    PossibleValuesParser::new(Pruning::ALL.iter().map(|pruning| pruning.name())).map(named)
}

impl Args {
    pub fn run(self, style: Style) -> Result<Output> {
        if let (Some(units), Some(folder)) = (self.audit, &self.out.out) {
            let mut audit = Audit::new(folder, units);
            (audit.seed, audit.instructions) = (self.seed.unwrap_or(audit.seed), self.vectors.instructions());
            let audited = self.limits.run(style, |control| audit.run(control));
            let audited =
                audited.map_err(|error| error.at(format!("the audit with --seed {}", audit.seed)))?;
            return Ok(render::audited(&audit, &audited, self.seed.is_some()));
        }
        let job = self.job()?;
        if let (Some(count), Some(target), Some(depth)) = (self.sample, self.target, self.formula.cubes) {
            let mut sample = Sample::new(job.people, job.boat, target, depth, count);
            (sample.seed, sample.conflicts) = (job.seed, job.work);
            (sample.solver, sample.command) = self.solver.read()?;
            return Ok(render::sampled(&sample, &self.limits.run(style, |control| sample.run(control))?));
        }
        Ok(render::proved(&job, &self.limits.run(style, |control| job.run(control))?))
    }

    fn job(&self) -> Result<Job> {
        let start = self.from.as_ref().map(|instance| self.size.read(instance)).transpose()?;
        if start.as_ref().is_some_and(|start| start.puzzle().is_some()) {
            return Err(usage(
                "`prove` bounds all instances of a size, not a puzzle; use `solve --puzzle` or `export --design`",
            ));
        }
        let (people, boat) = self.size.of(start.as_ref());
        let by = self.method(people)?;
        let out = self.out.out.clone().unwrap_or_else(|| {
            let method = if matches!(by, By::Sat(_)) { "sat" } else { "enumerate" };
            let target = self.target.map_or(String::new(), |target| format!("-target-{target}"));
            let shard =
                self.shard.map_or(String::new(), |shard| format!("-shard-{shard}").replace('/', "-of-"));
            PathBuf::from(format!("proof-{people}-people-boat-{boat}-{method}{target}{shard}"))
        });
        let mut job = Job::new(people, boat, by, out);
        (job.force, job.target, job.shard, job.work) = (self.out.force, self.target, self.shard, self.work);
        (job.search, job.seed, job.instructions) =
            (!self.no_search, self.seed.unwrap_or(job.seed), self.vectors.instructions());
        job.start = start.map(|start| start.river().instance().clone());
        Ok(job)
    }

    fn method(&self, people: usize) -> Result<By> {
        let mut sat = BySat::default();
        (sat.solver, sat.command) = self.solver.read()?;
        (sat.encoding, sat.symmetry) = (self.formula.encoding(), !self.formula.no_symmetry);
        (sat.cubes, sat.omit_proofs) = (self.formula.cubes, self.omit_proofs);
        let prefers_sat =
            people <= 7 && self.pruning.is_none() || sat.command.is_some() || self.sample.is_some();
        let is_sat =
            self.method.map_or(prefers_sat, |method| method == MethodName::Sat || self.sample.is_some());
        let has_sat_flags = sat.command.is_some()
            || sat.encoding != Encoding::Folded
            || !sat.symmetry
            || sat.cubes.is_some()
            || sat.omit_proofs;
        match is_sat {
            true if self.pruning.is_some() => {
                Err(usage("--pruning belongs to --method enumerate; drop it or change the method"))
            }
            true => Ok(By::Sat(sat)),
            false if has_sat_flags => Err(usage(
                "a solver's command, --cubes, --encoding, --no-symmetry and --omit-proofs belong to --method sat; \
                 drop them or change the method",
            )),
            false => {
                let mut enumeration = ByEnumeration::default();
                (enumeration.pruning, enumeration.run_anyway) = (self.pruning, self.run_anyway);
                Ok(By::Enumeration(enumeration))
            }
        }
    }
}
