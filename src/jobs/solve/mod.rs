//! The main job: find an instance whose shortest crossing is long, and certify it.
//!
//! A beam search gives a start, and the [`ladder`] raises it by local search. A SAT solver decides the windows that
//! a depth-first search leaves open, and now and then is asked whether any instance takes more.

mod fewest;
mod file_names;
mod first_ladder;
mod ladder;
mod options;
mod problem;
mod replay;
mod stages;
mod unrestricted;

use crate::base::files::{OutFile, Written};
use crate::engines::gain::Gain;
use crate::engines::sat::Unanswered;
use crate::evidence::Certificate;
use crate::evidence::bound::Bound;
use crate::rules::river::odd_at_least;
use crate::{Control, Result};
pub use fewest::Fewest;
pub use options::Options;
pub use problem::Problem;
pub use replay::{ReplayOptions, Replayed, replay};
use stages::Stages;

/// The best instance of a climb, and what is known above it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solved {
    /// The instance: the lower bound.
    pub certificate: Certificate,
    /// Present if the solver refuted two trips more. Under a puzzle, its scope is that puzzle.
    pub bound: Option<Bound>,
    /// How the instance was reached, in order.
    pub gains: Vec<Gain>,
    /// The work done, in steps that do not depend on the clock.
    pub work: u64,
    /// Present if the forbidden splits were cut down, which a limit may prevent.
    pub fewest: Option<Fewest>,
    /// The runs of an outside solver that ended with no answer.
    pub unanswered: Option<Unanswered>,
    /// Where the certificate was written, if anywhere.
    pub written: Option<Written>,
    /// What was asked for.
    pub(crate) target: Option<u32>,
    pub(crate) fewest_wanted: bool,
}

impl Solved {
    /// Whether `target` is reached or refuted.
    pub fn settles(&self, target: u32) -> bool {
        self.certificate.trips() >= Some(target)
            || self.bound.as_ref().is_some_and(|bound| bound.refuted() <= odd_at_least(target))
    }
}

/// Finds as long a shortest crossing as the target, the work budget and `control` allow, and certifies it.
///
/// ```
/// use tripbound::{Control, Puzzle, run, solve};
///
/// let solved = run::solve(&solve::Options::new(5, 2), &Control::default())?;
/// assert_eq!(solved.certificate.trips(), Some(9));
///
/// // Make a puzzle harder, with one split pinned as allowed, and write the certificate.
/// let mut problem = solve::Problem::default();
/// problem.puzzle = Some(Puzzle::parse("people = ['Ann', 'Bo', 'Cy', 'Di', 'Ed']", None, None)?);
/// problem.allow = vec!["Ann, Bo".into()];
/// let mut options = solve::Options::of(&problem)?;
/// let folder = tempfile::tempdir()?;
/// options.search.out = Some(folder.path().join("harder.json"));
/// assert_eq!(run::solve(&options, &Control::default())?.certificate.trips(), Some(9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`Error::Input`](crate::Error::Input) if the options contradict each other or the start has no crossing,
/// [`Error::Limit`](crate::Error::Limit) past 16 people, [`Error::Io`](crate::Error::Io) if the certificate cannot be
/// written, and [`Error::Rejected`](crate::Error::Rejected) if an outside solver gives a false answer. A limit of time
/// or work is no error: the best so far is returned.
pub fn solve(options: &Options, control: &Control) -> Result<Solved> {
    let out = options.search.reserve_out()?;
    let folder = options.out_folder.as_deref().filter(|_| out.is_none());
    let unfinished = folder.map(|folder| file_names::unfinished(folder, options)).transpose()?;
    let autosave = match &unfinished {
        Some(path) => Some(OutFile::replacing(path)),
        None => options.search.file_for_gains(out.as_ref()),
    };
    let mut solved = stages::run(options, &Stages::asked_by(options), autosave, control)?;

    let named =
        folder.map(|folder| file_names::finished(folder, &solved.certificate, options.fewest_forbidden));
    if let Some(file) = out.or(named) {
        solved.written = Some(file.write(|path| solved.certificate.write(path))?);
    }
    if let Some(path) = unfinished {
        // A quick job never wrote it.
        let _ = std::fs::remove_file(path);
    }
    Ok(solved)
}
