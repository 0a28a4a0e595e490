//! The maximum from both sides: a witness, and a refutation of everything above it.
//!
//! The refutation is cut into units whose results go into a folder as they finish, so the same call
//! resumes after a kill, and shards that ran anywhere can be joined.

mod audit;
mod by_enumeration;
mod by_sat;
mod estimate;
mod merge;
mod outcome;
mod runner;
mod sample;
mod settings;
mod shard;
mod workspace;

use crate::Result;
use crate::base::control::Control;
use crate::base::error::unless_stopped;
use crate::jobs::folder::Folder;
pub use audit::{Audit, Audited, audit};
pub use estimate::{Estimate, Estimated, WorkUnit, estimate};
pub use merge::{Merged, merge};
pub use outcome::{End, Outcome};
pub use sample::{Sample, SampleOutcome, Sampled, sample};
pub use settings::{By, ByEnumeration, BySat, MethodName, Settings};
pub use shard::Shard;
use workspace::Workspace;

/// Proves the maximum or, with a target, finds a witness or a refutation of that one bound.
///
/// At a limit the [`Outcome`] says what is missing, and the same call resumes. A resumed run always gets
/// further: it passes its time limit, if need be, to finish one small step.
///
/// With `force`, a folder that holds evidence keeps it until the new answer is whole. That is built in
/// the folder `NAME.partial` beside it.
///
/// ```
/// use tripbound::prove::{By, BySat, Settings};
/// use tripbound::{Basis, Control, run};
///
/// let folder = tempfile::tempdir()?;
/// let settings = Settings::new(5, 2, By::Sat(BySat::default()), folder.path());
/// let outcome = run::prove(&settings, &Control::default())?;
/// let bound = outcome.bound().expect("nothing stops it");
/// assert_eq!((bound.most_trips(), bound.basis()), (Some(9), Basis::CheckedProof));
/// assert!(bound.is_met_by(&outcome.witness));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`Error::Input`](crate::Error::Input) if the settings do not fit each other, or the folder holds another
/// problem or is being written. [`Error::Limit`](crate::Error::Limit) past 12 people, or if the formula is too
/// large. [`Error::Rejected`](crate::Error::Rejected) if the folder is damaged, or a solver's answer is false.
/// [`Error::Io`](crate::Error::Io) if the folder cannot be written.
pub fn prove(settings: &Settings, control: &Control) -> Result<Outcome> {
    let start = settings.start()?;
    let method = Method::of(settings, control)?;
    let out = Folder::take(&settings.out)?;
    let partial = (settings.force && out.holds_evidence()?).then(|| out.partial()).transpose()?;
    let mut workspace =
        Workspace::open(settings, partial.as_ref().unwrap_or(&out), partial.is_some(), start, control)?;
    let end = match &method {
        _ if workspace.meets_target() => Ok(End::TargetReached),
        Method::Sat(prover) => prover.run(&mut workspace, control),
        Method::Enumeration(by) => by_enumeration::run(by, &mut workspace, control),
    };
    let end = unless_stopped(end)?.unwrap_or(End::NotBegun);
    let unanswered = if let Method::Sat(prover) = &method { prover.backend.unanswered() } else { None };
    let mut outcome = workspace.close(end, unanswered)?;
    if let Some(partial) = partial.filter(|_| outcome.is_answer()) {
        out.install(&partial.contents()?)?;
        partial.discard()?;
        outcome.folder.clone_from(&settings.out);
    }
    Ok(outcome)
}

enum Method<'a> {
    Sat(by_sat::Prover<'a>),
    Enumeration(&'a ByEnumeration),
}

impl<'a> Method<'a> {
    fn of(settings: &'a Settings, control: &Control) -> Result<Self> {
        Ok(match &settings.by {
            By::Sat(by) => Self::Sat(by_sat::Prover::new(settings, by, control)?),
            By::Enumeration(by) => Self::Enumeration(by),
        })
    }
}
