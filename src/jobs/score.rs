//! Scoring a puzzle: its fewest trips or least time, one best plan, and the number of best plans.

use std::path::{Path, PathBuf};

use num_bigint::BigUint;

use super::puzzle::{Form, Puzzle, Splits};
use super::scenario::{Amount, Blocking, Explanation, Scenario, Trip};
use crate::base::error::unless_stopped;
use crate::base::files::{OutFile, Written};
use crate::engines::scenario::blocking;
use crate::evidence::{Certificate, scenario_certificate};
use crate::rules::puzzle::SplitRules;
use crate::{Control, Result};

/// What [`run::score`](crate::run::score) does besides. The default is nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Also find why the puzzle is hard.
    pub explain: bool,
    /// Write the certificate to this file.
    pub out: Option<PathBuf>,
    /// Overwrite that file if it exists.
    pub force: bool,
}

/// The certificate of a score. Its kind follows the form in which the puzzle was searched.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Certified {
    /// On forbidden splits, with every person distinct.
    Splits(Box<Certificate>),
    /// In the general model.
    General(Box<scenario_certificate::Certificate>),
}

/// The best plans of a puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scored {
    /// The evidence that no plan is better.
    pub certificate: Certified,
    /// How many best plans there are, with every person distinct. `None` past 100,000 digits.
    pub plans: Option<BigUint>,
    /// The same, when people of one kind are not told apart.
    pub plans_alike: Option<BigUint>,
    /// If there is no crossing: rules that already block it. Hex has no rules, and a limit may come first.
    pub blocking: Option<Blocking>,
    /// Why it is hard, if that was asked for.
    pub explanation: Option<Explanation>,
    /// The puzzle. Forbidden splits can be a million rules, so they are left out unless it was explained.
    pub(crate) scenario: Scenario,
    /// Its forbidden splits, if it comes to such but was searched in the general model.
    pub(crate) splits: Option<Splits>,
    pub(crate) is_bare: bool,
    pub(crate) out: Option<Written>,
}

impl Certified {
    /// Writes the stored form atomically, over any file of that name.
    pub fn write(&self, path: &Path) -> Result<()> {
        match self {
            Self::Splits(certificate) => certificate.write(path),
            Self::General(certificate) => certificate.write(path),
        }
    }
}

impl Scored {
    /// The fewest trips or, with times, the fewest of a quickest plan. `None` if no crossing exists.
    pub fn trips(&self) -> Option<u32> {
        match &self.certificate {
            Certified::Splits(certificate) => certificate.trips(),
            Certified::General(certificate) => certificate.trips(),
        }
    }

    /// The least total time, if the puzzle has times and a crossing.
    pub fn time(&self) -> Option<Amount> {
        match &self.certificate {
            Certified::Splits(_) => None,
            Certified::General(certificate) => certificate.time(),
        }
    }

    /// One best plan; empty if no crossing exists.
    pub fn plan(&self) -> Vec<Trip> {
        match &self.certificate {
            Certified::Splits(certificate) => certificate.trips_of_plan(),
            Certified::General(certificate) => certificate.plan().to_vec(),
        }
    }
}

/// Finds a puzzle's best plans by a search of all its states, or that it has no crossing.
///
/// ```
/// use tripbound::{Control, Puzzle, ToOutput, run, score};
///
/// let puzzle = Puzzle::read("puzzles/wolf-goat-cabbage.toml", None, None)?;
/// let scored = run::score(&puzzle, &score::Options::default(), &Control::default())?;
/// assert_eq!(scored.trips(), Some(7));
/// assert_eq!(scored.output().verdict, "7 trips for 4 people and a boat for 2.");
/// # Ok::<(), tripbound::Error>(())
/// ```
///
/// # Errors
/// [`Error::Limit`](crate::Error::Limit) if the puzzle has too many states, [`Error::Stopped`](crate::Error::Stopped)
/// if `control` stops the search, and [`Error::Input`](crate::Error::Input) or [`Error::Io`](crate::Error::Io) if the
/// certificate cannot be written.
pub fn score(puzzle: &Puzzle, options: &Options, control: &Control) -> Result<Scored> {
    let out = OutFile::reserve_any(options.out.as_deref(), options.force)?;
    let form = puzzle.cheapest_form(control)?;
    let mut scored = match &form {
        Form::Splits(splits) => on_splits(splits, control)?,
        Form::General(scenario) => in_general(scenario, control)?,
    };
    if let Some(out) = out {
        scored.out = Some(out.write(|path| scored.certificate.write(path))?);
    }
    scored.is_bare = puzzle.is_bare();
    if matches!(&form, Form::General(scenario) if scenario.general_keys().is_empty()) {
        scored.splits = Some(puzzle.splits()?);
    }
    if scored.trips().is_none() && !puzzle.is_bare() {
        // The answer stands even if a limit comes before its reason.
        scored.blocking = unless_stopped(blocking(&form, control))?;
    }
    if options.explain {
        scored.scenario = puzzle.scenario()?;
        scored.explanation = Some(scored.scenario.explain(&scored.plan(), control)?);
    }
    Ok(scored)
}

impl Scored {
    fn new(
        scenario: Scenario,
        certificate: Certified,
        plans: Option<BigUint>,
        plans_alike: Option<BigUint>,
    ) -> Self {
        let (blocking, explanation, splits, is_bare, out) = Default::default();
        Self { certificate, plans, plans_alike, blocking, explanation, scenario, splits, is_bare, out }
    }
}

fn on_splits(splits: &Splits, control: &Control) -> Result<Scored> {
    let (certificate, score) = splits.score(control)?;
    let mut cast = Scenario::try_from(&SplitRules::new(&certificate.cast(), splits.river.boat()))?;
    if let Some(rules) = &splits.rules {
        cast.presentation = rules.presentation.clone();
    }
    Ok(Scored::new(
        cast,
        Certified::Splits(Box::new(certificate)),
        Some(score.plans.clone()),
        Some(score.plans),
    ))
}

fn in_general(scenario: &Scenario, control: &Control) -> Result<Scored> {
    let solution = scenario.best_plans(control)?;
    let certificate = Certified::General(Box::new(solution.certificate));
    Ok(Scored::new(scenario.clone(), certificate, solution.plans, solution.plans_alike))
}

/// Requires that there is no crossing.
fn blocking(form: &Form, control: &Control) -> Result<Blocking> {
    let (scenario, needed, irreducible) = match form {
        Form::General(scenario) => {
            let (needed, irreducible) = blocking::needed_rules(scenario, control)?;
            (Scenario::clone(scenario), needed, irreducible)
        }
        Form::Splits(splits) => {
            let rules = splits.all_rules()?;
            (Scenario::try_from(&rules)?, rules.needed_rules(control)?, true)
        }
    };
    Ok(Blocking::of(&scenario, &needed, irreducible))
}
