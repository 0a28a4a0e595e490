//! `tripbound design`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use tripbound::design::{self, DesignFolder, Form, MAX_PEOPLE, Options, Space, Witness};
use tripbound::puzzle::Puzzle;
use tripbound::render::{self, Stance};
use tripbound::river::Cast;
use tripbound::{Output, Result, files};

use crate::flags::{AnySolver, Limits, Out, Size, usage};
use crate::output::Style;

const DEFAULT_TIME: Duration = Duration::from_secs(300);
/// The most rules that `--target` tries, unless `--rules` says.
const DEFAULT_RULES: usize = 50;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum FormName {
    /// X and Y may not be on a bank together, unless Z is there
    OneGuardian,
    /// X and Y may not be on a bank together, unless Z or W is there
    #[value(alias = "two-guardian")]
    TwoGuardians,
    /// X and Y may not share the boat
    #[value(alias = "boat-pairs")]
    BoatPair,
}

impl From<FormName> for Form {
    fn from(name: FormName) -> Self {
        match name {
            FormName::OneGuardian => Self::OneGuardian,
            FormName::TwoGuardians => Self::TwoGuardians,
            FormName::BoatPair => Self::BoatPair,
        }
    }
}

/// Design a puzzle to play: the few plain rules that make the crossing longest, with a proof that none do better
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound design --people 6 --rules 4 --choose-rowers --out six.toml --proof six
  tripbound design --people 5 --target 9 --forms one-guardian,boat-pair
  tripbound design --puzzle puzzles/adults-and-children.toml --rules 2
  tripbound design --people 5 --rules 3 --target 11 --dimacs five.cnf

Without --time it stops after 5 minutes, and keeps the best so far.")]
pub struct Args {
    #[command(flatten)]
    size: Size,
    /// Add at most R rules [default with --target: 50]
    #[arg(long, value_name = "R", required_unless_present = "target")]
    rules: Option<usize>,
    /// The forms that a rule may have
    #[arg(long, value_enum, value_delimiter = ',', default_value = "one-guardian")]
    forms: Vec<FormName>,
    /// Also pick who rows
    #[arg(long)]
    choose_rowers: bool,
    /// Find the fewest rules that force K trips or more
    #[arg(long, value_name = "K")]
    target: Option<u32>,
    /// Allow only one shortest plan, apart from the same plan backwards
    #[arg(long)]
    unique: bool,
    /// Keep this puzzle's cast, boat and rules, and add to them
    #[arg(long, value_name = "FILE")]
    puzzle: Option<String>,
    /// Keep the puzzle's certificate and the proof in this folder, for `verify`
    #[arg(long, value_name = "DIR")]
    proof: Option<PathBuf>,
    /// In that folder, only record that the proof was checked
    #[arg(long, requires = "proof")]
    omit_proofs: bool,
    /// Write the formula for "some such puzzle reaches --target", and solve nothing
    #[arg(long, value_name = "FILE", requires_all = ["target", "rules"], conflicts_with_all = ["out", "proof"])]
    dimacs: Option<PathBuf>,
    /// The layers of that formula. With fewer than the default, a model may have no crossing [default: 2^people]
    #[arg(long, value_name = "N", requires = "dimacs")]
    horizon: Option<usize>,
    /// Use SAT alone
    #[arg(long)]
    no_search: bool,
    /// Seeds every random choice
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    solver: AnySolver,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    out: Out,
}

impl Args {
    pub fn run(self, style: Style) -> Result<Output> {
        let mut options = Options::new(self.space()?);
        if let Some((path, trips)) = self.dimacs.as_deref().zip(self.target) {
            return self.limits.run(style, |_| self.export(&options.space, trips, path));
        }
        (options.target, options.seed, options.use_search) = (self.target, self.seed, !self.no_search);
        (options.solver, options.command) = self.solver.read()?;
        let take = |path| DesignFolder::take(path, self.out.force, !self.omit_proofs);
        let folder = self.proof.as_deref().map(take).transpose()?;
        let out = self.out.file()?;
        if out.zip(folder.as_ref()).is_some_and(|(out, folder)| folder.would_write(out)) {
            return Err(usage(
                "--out names a file of the --proof folder; give another name, such as puzzle.toml",
            ));
        }
        self.limits.run_for_best(Some(DEFAULT_TIME), style, |control| {
            let designed = design::run(&options, folder.as_ref(), control)?;
            let mut output = render::design(&designed.design, Stance::BestFound);
            render::gains(&mut output, &designed.gains);
            render::unanswered(&mut output, designed.unanswered.as_ref());
            if designed.too_large {
                output.note("The formula is too large at this size, so SAT went no further.");
            }
            match (out, &designed.design.witness) {
                (Some(path), Some(witness)) => write_puzzle(witness, path, &mut output)?,
                (Some(path), None) => {
                    output.note(format!("There is no puzzle to write to {}.", path.display()))
                }
                (None, _) => {}
            }
            if let Some((folder, path)) = folder.zip(self.proof.as_deref()) {
                match folder.store(designed)? {
                    true => output.wrote("Evidence", "proof", path),
                    false => {
                        output.note(format!("There is no proof, so {} was left as it was.", path.display()))
                    }
                }
            }
            Ok(output)
        })
    }

    fn space(&self) -> Result<Space> {
        let puzzle = match &self.puzzle {
            Some(file) => self.size.read(file)?.to_puzzle()?,
            None => match self.size.of(None) {
                (people @ 1..=MAX_PEOPLE, boat) => Puzzle::new(&Cast::lettered(people)?, boat),
                (people, _) => {
                    return Err(usage(format!(
                        "{people} people is past the limit for a design; use 1 to {MAX_PEOPLE}"
                    )));
                }
            },
        };
        let mut space = Space::new(puzzle, self.rules.unwrap_or(DEFAULT_RULES));
        (space.choose_rowers, space.unique) = (self.choose_rowers, self.unique);
        space.forms = self.forms.iter().map(|&name| name.into()).collect();
        Ok(space)
    }

    fn export(&self, space: &Space, trips: u32, path: &Path) -> Result<Output> {
        files::check_writable(path, self.out.force)?;
        let exported = design::export(space, trips, self.horizon, path)?;
        let mut output =
            Output::new(format!("{} variables, {} clauses.", exported.variables, exported.clauses));
        output.field("variables", exported.variables);
        output.field("clauses", exported.clauses);
        output.field("horizon", exported.horizon);
        output.wrote("Formula", "dimacs", path);
        Ok(output)
    }
}

/// As TOML or, under such a name, as JSON. `score` reads both.
fn write_puzzle(witness: &Witness, path: &Path, output: &mut Output) -> Result<()> {
    let puzzle = witness.scenario();
    let text = match path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
        true => serde_json::to_string_pretty(&puzzle).expect("a puzzle has string keys") + "\n",
        false => puzzle.to_toml(),
    };
    files::write_text(path, &text)?;
    output.wrote("Puzzle", "out", path);
    Ok(())
}
