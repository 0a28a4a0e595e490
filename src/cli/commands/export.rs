//! `tripbound export`.

use std::path::PathBuf;

use tripbound::export::{Crossing, Options, Subject};
use tripbound::{Result, ToOutput, run};

use crate::cli::flags::{FormulaChoice, Limits, Out, Size, usage};
use crate::cli::output::{Reply, Style, warn};

/// Write "solvable, and no crossing of fewer than K trips" as DIMACS for other solvers
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound export --people 6 --trips 21 --out six.cnf
  tripbound export --pin puzzles/wolf-goat-cabbage.toml --trips 7 --out wolf.cnf
  tripbound export --people 6 --trips 21 --cubes 4 --split --gzip --out cubes
  tripbound export --proof results/people-5-boat-2 --out five

For benchmarks in the SAT Competition's form: tripbound export --family DIR")]
pub struct Args {
    /// Ask for K trips or more
    #[arg(long, visible_alias = "target", value_name = "K", required_unless_present_any = ["family", "proof"])]
    trips: Option<u32>,
    #[command(flatten)]
    size: Size,
    #[command(flatten)]
    formula: FormulaChoice,
    /// Ask about this one instance or puzzle, as it stands
    #[arg(long, value_name = "INSTANCE")]
    pin: Option<String>,
    /// The same as --pin. What `solve --puzzle` does is --design here
    #[arg(long, value_name = "INSTANCE", conflicts_with_all = ["pin", "design", "family"])]
    puzzle: Option<String>,
    /// Ask whether adding forbidden splits to this puzzle can force K trips
    #[arg(long, value_name = "FILE", conflicts_with = "pin")]
    design: Option<String>,
    /// A warm start: keep the first trips of this instance's shortest crossing
    #[arg(long, value_name = "INSTANCE", requires = "prefix")]
    from: Option<String>,
    /// How many trips of the warm start to keep
    #[arg(long, value_name = "TRIPS", requires = "from")]
    prefix: Option<usize>,
    /// Write a folder with one plain CNF a cube and a manifest, in place of one iCNF file
    #[arg(long, requires_all = ["cubes", "out"])]
    split: bool,
    /// Compress with gzip. A name that ends in .gz, .xz, .zst or .bz2 needs no flag
    #[arg(long)]
    gzip: bool,
    /// Write a family of benchmarks, graded by hardness, to this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = [
        "trips", "people", "boat", "encoding", "no_symmetry", "cubes", "pin", "design", "from", "split", "gzip", "out",
    ])]
    family: Option<PathBuf>,
    /// Write the proofs of this stored result as text LRAT, each beside its formula, to the folder --out
    #[arg(long, value_name = "DIR", requires = "out", conflicts_with_all = [
        "trips", "people", "boat", "encoding", "no_symmetry", "cubes", "pin", "puzzle", "design", "from", "split",
        "gzip", "family",
    ])]
    proof: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    out: Out,
}

impl Args {
    pub fn run(self, style: Style) -> Result<Reply> {
        let mut options = Options::default();
        (options.out, options.force) = (self.family.clone().or(self.out.out.clone()), self.out.force);
        (options.split, options.gzip) = (self.split, self.gzip);
        if style.json && options.out.is_none() {
            return Err(usage("--json and the formula cannot both go to standard output; give --out"));
        }
        self.limits.run(style, |control| {
            let exported = run::export(&self.subject()?, &options, control)?;
            exported.warnings.iter().for_each(|warning| warn(warning));
            match (exported.formula(), &exported.out) {
                (Some(formula), None) => Reply::raw(|out| formula.write(out, options.compression())),
                _ => Ok(exported.output().into()),
            }
        })
    }

    fn subject(&self) -> Result<Subject> {
        Ok(match (self.trips, &self.proof) {
            (Some(trips), _) => self.crossing(trips)?.into(),
            (None, Some(stored)) => Subject::Proof(stored.clone()),
            (None, None) => Subject::Family,
        })
    }

    fn crossing(&self, trips: u32) -> Result<Crossing> {
        if self.puzzle.is_some() {
            warn("here --puzzle pins the puzzle, where `solve --puzzle` designs; write --pin or --design");
        }
        let read =
            |argument: Option<&String>| argument.map(|argument| self.size.puzzle(argument)).transpose();
        let pin = read(self.pin.as_ref().or(self.puzzle.as_ref()))?;
        let (design, start) = (read(self.design.as_ref())?, read(self.from.as_ref())?);
        let (people, boat) = self.size.of(pin.as_ref().or(design.as_ref()).or(start.as_ref()));
        let mut crossing = Crossing::new(people, boat, trips);
        (crossing.encoding, crossing.symmetry) = (self.formula.encoding(), !self.formula.no_symmetry);
        (crossing.pin, crossing.design, crossing.prefix) = (pin, design, start.zip(self.prefix));
        crossing.cubes = self.formula.cubes.unwrap_or(0);
        Ok(crossing)
    }
}
