//! `tripbound export`.

use std::path::{Path, PathBuf};

use tripbound::exchange::{self, Expected, Export};
use tripbound::files::Compression;
use tripbound::scenario::{self, Scenario};
use tripbound::{AnyInput, Control, Input, Output, Result};

use crate::flags::{FormulaChoice, Limits, Out, Size, usage};
use crate::output::{Reply, Style, warn};

/// Write "solvable, and no crossing of fewer than K trips" as DIMACS for other solvers
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound export --people 6 --trips 21 --out six.cnf
  tripbound export --pin puzzles/wolf-goat-cabbage.toml --trips 7 --out wolf.cnf
  tripbound export --people 6 --trips 21 --cubes 4 --split --gzip --out cubes

For benchmarks in the SAT Competition's form: tripbound export --family DIR")]
pub struct Args {
    /// Ask for K trips or more
    #[arg(long, visible_alias = "target", value_name = "K", required_unless_present = "family")]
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
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    out: Out,
}

impl Args {
    pub fn run(self, style: Style) -> Result<Reply> {
        self.limits.run(style, |control| match &self.family {
            Some(folder) => self.write_family(folder, control).map(Reply::from),
            None => self.write_formula(style, control),
        })
    }

    fn require_free(&self, folder: &Path) -> Result<()> {
        let is_free = !folder.exists() || folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
        if !is_free && !self.out.force {
            return Err(usage(format!(
                "{} exists; give --force to overwrite it, or another name",
                folder.display()
            )));
        }
        Ok(())
    }

    fn write_family(&self, folder: &Path, control: &Control) -> Result<Output> {
        self.require_free(folder)?;
        let members = exchange::write_family(folder, control)?;
        let [sat, unsat, open] = [Expected::Sat, Expected::Unsat, Expected::Open]
            .map(|answer| members.iter().filter(|member| member.expected == answer).count());
        let mut output =
            Output::new(format!("{} formulas: {sat} satisfiable, {unsat} not, {open} open.", members.len()));
        output.field("formulas", members.len());
        output.wrote("Family", "out", folder);
        Ok(output)
    }

    fn write_formula(&self, style: Style, control: &Control) -> Result<Reply> {
        if style.json && self.out.out.is_none() {
            return Err(usage("--json and the formula cannot both go to standard output; give --out"));
        }
        if self.puzzle.is_some() {
            warn("here --puzzle pins the puzzle, where `solve --puzzle` designs; write --pin or --design");
        }
        match self.pin.as_ref().or(self.puzzle.as_ref()).map(|pin| self.size.read_any(pin)).transpose()? {
            Some(AnyInput::General { scenario, .. }) => self.write_general(&scenario, control),
            pin => self.write_splits(&self.options(pin.map(AnyInput::into_input).transpose()?)?),
        }
    }

    fn write_general(&self, scenario: &Scenario, control: &Control) -> Result<Reply> {
        if self.formula.cubes.is_some() || self.from.is_some() {
            let keys = scenario.general_keys().join(", and ");
            return Err(usage(format!(
                "--cubes and --from need the fold, and this puzzle has none: {keys}; drop them"
            )));
        }
        if scenario.is_timed() {
            warn("the formula counts trips, so the puzzle's `times` play no part in it");
        }
        let out = self.out.file()?;
        let export = scenario::Export::new(scenario, self.trips.expect("clap requires it"), control)?;
        let Some(path) = out else { return Reply::raw(|out| export.stream(out, self.compression())) };
        export.save(path, self.compression())?;
        Ok(written(path, (scenario.people(), scenario.boat()), [export.variables(), export.clauses(), 0])
            .into())
    }

    fn write_splits(&self, options: &exchange::Options) -> Result<Reply> {
        let Some(path) = &self.out.out else {
            let export = Export::new(options)?;
            return Reply::raw(|out| export.stream(out, self.compression()));
        };
        if self.split {
            self.require_free(path)?
        } else {
            self.out.file().map(drop)?
        }
        let export = Export::new(options)?;
        match self.split {
            true => export.save_parts(path, self.compression())?,
            false => export.save(path, self.compression())?,
        }
        Ok(written(
            path,
            (options.people, options.boat),
            [export.variables(), export.clauses(), export.cubes()],
        )
        .into())
    }

    fn compression(&self) -> Compression {
        let by_name = self.out.out.as_deref().filter(|_| !self.split).map(Compression::of_name);
        match by_name.unwrap_or_default() {
            Compression::None if self.gzip => Compression::Gzip,
            by_name => by_name,
        }
    }

    fn options(&self, pin: Option<Input>) -> Result<exchange::Options> {
        let read = |argument: &Option<String>| {
            argument.as_ref().map(|argument| self.size.read(argument)).transpose()
        };
        let (design, start) = (read(&self.design)?, read(&self.from)?);
        let (people, boat) = self.size.of(pin.as_ref().or(design.as_ref()).or(start.as_ref()));
        let mut options = exchange::Options::new(people, boat, self.trips.expect("clap requires it"));
        (options.encoding, options.symmetry) = (self.formula.encoding(), !self.formula.no_symmetry);
        options.cubes = self.formula.cubes.unwrap_or(0);
        options.pin = pin.as_ref().map(|pin| pin.river().instance().clone());
        options.puzzle =
            design.as_ref().map(Input::to_puzzle).transpose()?.or(pin.and_then(|pin| pin.puzzle().cloned()));
        options.prefix = start.map(|start| start.river().instance().clone()).zip(self.prefix);
        Ok(options)
    }
}

fn written(path: &Path, (people, boat): (usize, usize), [variables, clauses, cubes]: [usize; 3]) -> Output {
    let mut output = Output::new(format!("{variables} variables, {clauses} clauses, {cubes} cubes."));
    for (key, value) in
        [("people", people), ("boat", boat), ("variables", variables), ("clauses", clauses), ("cubes", cubes)]
    {
        output.field(key, value);
    }
    output.wrote("Formula", "out", path);
    output
}
