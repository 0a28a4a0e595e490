//! `tripbound design`.

use std::path::PathBuf;

use tripbound::design::{AMPLE_RULES, DEFAULT_TIME, Form, Options, Space};
use tripbound::export::{self, Subject};
use tripbound::{Output, Result, ToOutput, run};

use crate::cli::flags::{AnySolver, Limits, Out, Size};
use crate::cli::output::Style;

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
  tripbound design --people 5 --rules 3 --guardians A,B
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
    /// Only these people or groups, with commas, may be the guardians of a rule [default: anyone]
    #[arg(long, value_name = "NAMES")]
    guardians: Vec<String>,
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
        let space = self.space()?;
        if let Some(trips) = self.target.filter(|_| self.dimacs.is_some()) {
            let subject = Subject::Design { space: Box::new(space), trips, horizon: self.horizon };
            let mut options = export::Options::default();
            (options.out, options.force) = (self.dimacs, self.out.force);
            return self.limits.run(style, |control| Ok(run::export(&subject, &options, control)?.output()));
        }
        let mut options = Options::new(space);
        (options.target, options.seed, options.use_search) = (self.target, self.seed, !self.no_search);
        (options.solver, options.command) = self.solver.read()?;
        (options.out, options.force) = (self.out.out, self.out.force);
        (options.proof, options.omit_proofs) = (self.proof, self.omit_proofs);
        self.limits
            .run_for_best(Some(DEFAULT_TIME), style, |control| Ok(run::design(&options, control)?.output()))
    }

    fn space(&self) -> Result<Space> {
        let rules = self.rules.unwrap_or(AMPLE_RULES);
        let mut space = match &self.puzzle {
            Some(file) => Space::new(self.size.puzzle(file)?.split_rules()?, rules),
            None => {
                let (people, boat) = self.size.of(None);
                Space::lettered(people, boat, rules)?
            }
        };
        (space.choose_rowers, space.unique) = (self.choose_rowers, self.unique);
        space.forms = self.forms.iter().map(|&name| name.into()).collect();
        if !self.guardians.is_empty() {
            space.name_guardians(&self.guardians.join(", ")).map_err(|error| error.at("--guardians"))?;
        }
        Ok(space)
    }
}
