//! Designing a puzzle that a person can play: a few plain rules that make the crossing as long as it can be.

mod climb;
mod folder;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::base::error::refuse;
use crate::base::files::{OutFile, Written};
use crate::engines::gain::Gain;
use crate::engines::sat::{Solver, SolverCommand, Unanswered};
use crate::evidence::Certificate;
use crate::evidence::design::{Design, Witness};
use crate::evidence::verify::design::Refuted;
use crate::rules::design::{Choice, Space};
use crate::{Control, Error, Result};
use climb::Climb;
pub use folder::DesignFolder;

/// A number of rules that is ample for a [`Space`] in which a target is sought.
pub const AMPLE_RULES: usize = 50;

/// How long a front lets a design run, if it is given no time.
pub const DEFAULT_TIME: Duration = Duration::from_secs(300);

/// What to design, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The puzzles to choose among.
    pub space: Space,
    /// Find the fewest rules that force this many trips or more, and not the most trips.
    pub target: Option<u32>,
    /// Seeds the warm start.
    pub seed: u64,
    /// If false, SAT does it all.
    pub use_search: bool,
    /// The solver, if there is no `command`.
    pub solver: Solver,
    /// A solver that is a program.
    pub command: Option<SolverCommand>,
    /// Write the puzzle to this file, as TOML or, under such a name, as JSON.
    pub out: Option<PathBuf>,
    /// Keep the puzzle's certificate and the proof in this folder.
    pub proof: Option<PathBuf>,
    /// In that folder, only record that the proof was checked.
    pub omit_proofs: bool,
    /// Overwrite the file, and the folder's evidence. A result with no checked proof still replaces no evidence.
    pub force: bool,
}

impl Options {
    /// Asks for the most trips in `space`.
    pub fn new(space: Space) -> Self {
        Self {
            space,
            target: None,
            seed: 1,
            use_search: true,
            solver: Solver::default(),
            command: None,
            out: None,
            proof: None,
            omit_proofs: false,
            force: false,
        }
    }
}

/// The result of [`run::design`](crate::run::design).
#[derive(Debug)]
#[non_exhaustive]
pub struct Designed {
    /// The best puzzle, and the bound if the question was closed.
    pub design: Design,
    /// Each better puzzle, with what found it.
    pub gains: Vec<Gain>,
    /// The next formula was past the limit of size, so SAT went no further.
    pub too_large: bool,
    /// Runs of an outside solver that gave no answer.
    pub unanswered: Option<Unanswered>,
    /// What went wrong after a puzzle was found: a solver lied, or a file could not be written. The puzzle stands.
    pub failures: Vec<Error>,
    /// Where the puzzle was written, if anywhere.
    pub out: Option<Written>,
    /// Where the evidence was written, if anywhere.
    pub proof: Option<Written>,
    pub(crate) unwritten: Vec<Unwritten>,
    pub(crate) refuted: Option<Refuted>,
    pub(crate) seed: u64,
}

// An `io::Error` among the failures would take these away, and nothing in one can be left half changed.
impl std::panic::UnwindSafe for Designed {}
impl std::panic::RefUnwindSafe for Designed {}

/// A place that was named for a result which the run does not have.
#[derive(Debug)]
pub(crate) enum Unwritten {
    Puzzle(PathBuf),
    Proof(PathBuf),
}

/// Finds the hardest puzzle of a space, or the one with the fewest rules for a target, and proves that it is.
///
/// It climbs until the question is closed or `control` stops it, which at 9 people or more it will have to.
///
/// ```
/// use tripbound::design::{Options, Space, Standing};
/// use tripbound::{Control, run};
///
/// let mut space = Space::lettered(4, 2, 2)?;
/// space.choose_rowers = true;
/// let design = run::design(&Options::new(space), &Control::default())?.design;
/// assert_eq!(design.standing(), Standing::Hardest);
/// assert_eq!(design.witness.map(|witness| witness.trips()), Some(7));
/// # Ok::<(), tripbound::Error>(())
/// ```
///
/// # Errors
/// [`Error::Limit`] for too many people or rules, and [`Error::Input`] or [`Error::Io`] for a solver that cannot run
/// or a place that cannot be written. Once a puzzle has been found, an error is among [`Designed::failures`].
pub fn design(options: &Options, control: &Control) -> Result<Designed> {
    options.space.validate()?;
    let take = |path| DesignFolder::lock(path, "‹proof›", !options.omit_proofs)?.replacing(options.force);
    let folder = options.proof.as_deref().map(take).transpose()?;
    let out = OutFile::reserve_any(options.out.as_deref(), options.force)?;
    if out.as_ref().zip(folder.as_ref()).is_some_and(|(out, folder)| folder.would_write(out.path())) {
        refuse!("‹out› names a file of the ‹proof› folder; give another name, such as puzzle.toml");
    }
    let mut designed = climb(options, folder.as_ref(), control)?;
    if let Some(out) = out {
        designed.write_puzzle(&out);
    }
    if let Some(folder) = folder {
        designed.write_evidence(folder);
    }
    Ok(designed)
}

/// The proof is drafted in `folder`.
pub(crate) fn climb(options: &Options, folder: Option<&DesignFolder>, control: &Control) -> Result<Designed> {
    control.in_pool(|| Climb::new(options, folder, control)?.run())
}

impl Designed {
    fn write_puzzle(&mut self, out: &OutFile) {
        let Some(witness) = &self.design.witness else {
            return self.unwritten.push(Unwritten::Puzzle(out.path().to_owned()));
        };
        match out.write_text(&puzzle_file(witness, out.path())) {
            Ok(written) => self.out = Some(written),
            Err(error) => self.failures.push(error),
        }
    }

    fn write_evidence(&mut self, folder: DesignFolder) {
        if !folder.would_store(self) {
            return self.unwritten.push(Unwritten::Proof(folder.path().to_owned()));
        }
        match folder.write(&self.design, self.refuted.clone(), self.seed) {
            Ok(written) => self.proof = Some(written),
            Err(error) => self.failures.push(error),
        }
    }
}

fn puzzle_file(witness: &Witness, path: &Path) -> String {
    let puzzle = witness.scenario();
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
        serde_json::to_string_pretty(&puzzle).expect("a puzzle has string keys") + "\n"
    } else {
        puzzle.to_toml()
    }
}

impl Witness {
    /// The puzzle that `choice` makes, scored from its rules. `None` if it is not in `space`, or has no crossing.
    pub(crate) fn of_choice(space: &Space, choice: &Choice) -> Option<Self> {
        let puzzle = space.puzzle_of(choice);
        Self::new(space, Certificate::with_puzzle(&puzzle.river().ok()?, Some(&puzzle)))
    }
}
