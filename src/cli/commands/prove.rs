//! `tripbound prove`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tripbound::prove::{Audit, By, ByEnumeration, BySat, MethodName, Sample, Settings, Shard};
use tripbound::{Control, Output, Pruning, Result, ToOutput, run};

use crate::cli::flags::{AnySolver, FormulaChoice, Limits, Out, Size, Vectors};
use crate::cli::output::Style;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum MethodFlag {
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
  tripbound prove --people 8 --estimate
  tripbound prove --audit 20 --out seven
  tripbound prove --people 7 --method enumerate --shard 1/4 --out shard-1

With your own solver: --solver 'kissat -q {cnf} {proof}'

The result is a folder. After a kill or a limit, the same command resumes.")]
pub struct Args {
    #[command(flatten, next_help_heading = "What to prove")]
    size: Size,
    /// How to show the upper bound [default: sat up to 7 people or with a solver's command, else enumerate]
    #[arg(long, value_enum)]
    method: Option<MethodFlag>,
    /// Only settle whether some instance takes K trips or more
    #[arg(long, value_name = "K")]
    target: Option<u32>,
    /// Say what the proof would cost, or what is left of it, and write nothing
    #[arg(long, conflicts_with_all = ["audit", "sample"])]
    estimate: bool,
    #[command(flatten)]
    out: Out,

    #[command(flatten, next_help_heading = "Limits and shards")]
    limits: Limits,
    /// Start no further unit after N nodes or conflicts
    #[arg(long, value_name = "N")]
    work: Option<u64>,
    /// Run only share I of N, where I counts from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    #[command(flatten, next_help_heading = "The witness")]
    witness: WitnessFlags,

    #[command(flatten, next_help_heading = "By SAT")]
    solver: AnySolver,
    #[command(flatten)]
    formula: FormulaChoice,
    /// Check each LRAT proof and record its hash, but do not keep it
    #[arg(long)]
    omit_proofs: bool,
    /// Refute the target in this many random cubes by SAT, and estimate the cost of them all
    #[arg(long, value_name = "CUBES", requires_all = ["target", "cubes"], conflicts_with_all = ["audit", "shard", "out"])]
    sample: Option<usize>,

    #[command(flatten, next_help_heading = "By enumeration")]
    enumeration: EnumerationFlags,
}

#[derive(clap::Args)]
struct WitnessFlags {
    /// A witness to start from
    #[arg(long, value_name = "INSTANCE")]
    from: Option<String>,
    /// Do not search for a witness first
    #[arg(long)]
    no_search: bool,
    /// Seeds the search for a witness, and any sampling [default: 1; for --audit, a fresh one]
    #[arg(long)]
    seed: Option<u64>,
}

#[derive(clap::Args)]
struct EnumerationFlags {
    /// Run this many random units of the enumeration in --out again, and compare
    #[arg(long, value_name = "UNITS", requires = "out", conflicts_with_all = ["force", "shard", "target"])]
    audit: Option<usize>,
    /// Start an enumeration even if its estimated cost is hopeless
    #[arg(long)]
    run_anyway: bool,
    /// The pruning of an enumeration [default: that of the folder which is resumed, or else by size]
    #[arg(long, value_name = "NAME", value_parser = pruning_by_name())]
    pruning: Option<Pruning>,
    #[command(flatten)]
    vectors: Vectors,
}

fn pruning_by_name() -> impl TypedValueParser<Value = Pruning> {
    let named =
        |name: String| *Pruning::ALL.iter().find(|pruning| pruning.name() == name).expect("clap checked it");
    PossibleValuesParser::new(Pruning::ALL.iter().map(|pruning| pruning.name())).map(named)
}

impl Args {
    pub fn run(self, style: Style) -> Result<Output> {
        if let (Some(units), Some(folder)) = (self.enumeration.audit, &self.out.out) {
            let mut audit = Audit::new(folder, units);
            audit.seed = self.witness.seed.unwrap_or(audit.seed);
            audit.instructions = self.enumeration.vectors.instructions();
            return self.limits.run(style, |control| Ok(run::audit(&audit, control)?.output()));
        }
        let settings = self.settings()?;
        if let (Some(count), Some(target), Some(depth)) = (self.sample, self.target, self.formula.cubes) {
            let mut sample = Sample::new(settings.people, settings.boat, target, depth, count);
            (sample.seed, sample.conflicts) = (settings.seed, settings.work);
            (sample.solver, sample.command) = self.solver.read()?;
            return self.limits.run(style, |control| Ok(run::sample(&sample, control)?.output()));
        }
        if self.estimate {
            return self.limits.run(style, |control| Ok(run::estimate(&settings, control)?.output()));
        }
        let prove = |control: &Control| Ok(run::prove(&settings, control)?.output());
        if settings.resumes() {
            self.limits.run_for_best(None, style, prove)
        } else {
            self.limits.run(style, prove)
        }
    }

    fn settings(&self) -> Result<Settings> {
        let start = self.witness.from.as_ref().map(|instance| self.size.puzzle(instance)).transpose()?;
        let mut settings = Settings::starting_from(start.as_ref(), self.size.people, self.size.boat)?;
        settings.by = self.method(settings.people)?;
        (settings.target, settings.shard, settings.work) = (self.target, self.shard, self.work);
        settings.search = !self.witness.no_search;
        settings.seed = self.witness.seed.unwrap_or(settings.seed);
        settings.instructions = self.enumeration.vectors.instructions();
        settings.out = self.out.out.clone().unwrap_or_else(|| settings.default_folder());
        settings.force = self.out.force;
        Ok(settings)
    }

    fn method(&self, people: usize) -> Result<By> {
        let mut sat = BySat::default();
        (sat.solver, sat.command) = self.solver.read()?;
        (sat.encoding, sat.symmetry) = (self.formula.encoding(), !self.formula.no_symmetry);
        (sat.cubes, sat.omit_proofs) = (self.formula.cubes, self.omit_proofs);
        let mut enumeration = ByEnumeration::default();
        (enumeration.pruning, enumeration.run_anyway) =
            (self.enumeration.pruning, self.enumeration.run_anyway);

        let method = match self.method {
            _ if self.sample.is_some() => Some(MethodName::Sat),
            Some(MethodFlag::Sat) => Some(MethodName::Sat),
            Some(MethodFlag::Enumerate) => Some(MethodName::Enumerate),
            None => None,
        };
        By::choose(people, method, sat, enumeration)
    }
}
