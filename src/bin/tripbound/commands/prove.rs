//! `tripbound prove`.

use std::path::PathBuf;

use tripbound::Result;
use tripbound::prove::{self, Method, Shard};

use crate::flags::{FormulaChoice, Limits, Out, Size, SolverChoice, Vectors, usage};
use crate::output::{Output, Style};
use crate::render;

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

The result is a folder. After a kill or a limit, the same command resumes.")]
pub struct Args {
    #[command(flatten)]
    size: Size,
    /// How to show the upper bound [default: sat up to 7 people, enumerate from 8]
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
    /// Seeds the search for a witness, and any sampling
    #[arg(long, default_value_t = 1)]
    seed: u64,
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
    solver: SolverChoice,
    #[command(flatten)]
    vectors: Vectors,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    out: Out,
}

impl Args {
    pub fn run(self, style: Style) -> Result<Output> {
        let options = self.options()?;
        let (control, _display) = self.limits.start(None, style);
        match (self.audit, self.sample) {
            (Some(units), _) => Ok(render::report(&prove::audit(&options, units, &control)?)),
            (_, Some(cubes)) => Ok(render::report(&prove::sample(&options, cubes, &control)?)),
            _ => {
                let mut output = render::report(&prove::prove(&options, &control)?);
                output.wrote("Evidence", "out", &options.out);
                Ok(output)
            }
        }
    }

    fn options(&self) -> Result<prove::Options> {
        let start = self.from.as_ref().map(|instance| self.size.read(instance)).transpose()?;
        if start.as_ref().is_some_and(|start| start.puzzle().is_some()) {
            return Err(usage(
                "`prove` bounds all instances of a size, not a puzzle; use `solve --puzzle` or `export --puzzle`",
            ));
        }
        let (people, boat) = self.size.of(start.as_ref());
        let (method, name) =
            match self.method.unwrap_or(if people <= 7 { MethodName::Sat } else { MethodName::Enumerate }) {
                MethodName::Sat => (Method::Sat, "sat"),
                MethodName::Enumerate => (Method::Enumerate, "enumerate"),
            };
        let out = self.out.out.clone().unwrap_or_else(|| {
            let target = self.target.map_or(String::new(), |target| format!("-target-{target}"));
            let shard =
                self.shard.map_or(String::new(), |shard| format!("-shard-{shard}").replace('/', "-of-"));
            PathBuf::from(format!("proof-{people}-people-boat-{boat}-{name}{target}{shard}"))
        });
        let mut options = prove::Options::new(people, boat, method, out);
        (options.force, options.target, options.shard, options.work) =
            (self.out.force, self.target, self.shard, self.work);
        (options.seed, options.search, options.solver) = (self.seed, !self.no_search, self.solver.solver);
        (options.encoding, options.symmetry, options.cubes) =
            (self.formula.encoding(), !self.formula.no_symmetry, self.formula.cubes);
        (options.omit_proofs, options.run_anyway) = (self.omit_proofs, self.run_anyway);
        options.start = start.map(|start| start.river().instance().clone());
        options.instructions = self.vectors.instructions();
        Ok(options)
    }
}
