//! Designing a puzzle that a person can play: a few plain rules that make the crossing as long as it can be.
//!
//! ```
//! use tripbound::design::{self, Options, Space, Standing};
//! use tripbound::{Control, puzzle::Puzzle, river::Cast};
//!
//! let mut space = Space::new(Puzzle::new(&Cast::lettered(4)?, 2), 2);
//! space.choose_rowers = true;
//! let design = design::run(&Options::new(space), None, &Control::default())?.design;
//! assert_eq!(design.standing(), Standing::Hardest);
//! assert_eq!(design.witness.map(|witness| witness.trips()), Some(7));
//! # Ok::<(), tripbound::Error>(())
//! ```

mod climb;
mod export;
mod folder;
#[cfg(test)]
mod tests;

use crate::engines::gain::Gain;
use crate::engines::sat::{Solver, SolverCommand, Unanswered};
pub use crate::evidence::design::{Design, Standing, Witness};
pub use crate::rules::design::{Form, MAX_PEOPLE, Space};
use crate::{Control, Result};
use climb::Climb;
pub use export::{Exported, export};
pub use folder::DesignFolder;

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
}

impl Options {
    /// Asks for the most trips in `space`.
    pub fn new(space: Space) -> Self {
        Self { space, target: None, seed: 1, use_search: true, solver: Solver::default(), command: None }
    }
}

/// The result of [`run`].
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
    /// What [`DesignFolder::store`] needs.
    pub(crate) refuted: Option<crate::evidence::verify::design::Refuted>,
    pub(crate) seed: u64,
}

/// Climbs until the question is closed or `control` stops it, which at 9 people or more it will have to.
/// The proof is drafted in `folder`, for [`DesignFolder::store`].
pub fn run(options: &Options, folder: Option<&DesignFolder>, control: &Control) -> Result<Designed> {
    options.space.validate()?;
    control.in_pool(|| Climb::new(options, folder, control)?.run())
}
