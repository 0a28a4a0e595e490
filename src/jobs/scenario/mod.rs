//! Puzzles as people set them: kinds, a margin, any start and goal, crossing times and an island.
//!
//! ```
//! use tripbound::{Control, run, score};
//! use tripbound::scenario::{PlanChecker, Rule, Scenario};
//!
//! let puzzle = Scenario::builder()
//!     .kind("Keeper", 3)
//!     .kind("Lion", 3)
//!     .rule(Rule::must_not_outnumber("Lion", "Keeper").everywhere())
//!     .build()?;
//! let scored = run::score(&puzzle.clone().into(), &score::Options::default(), &Control::default())?;
//! assert_eq!((scored.trips(), scored.plans_alike), (Some(11), Some(4u8.into())));
//!
//! let checker = PlanChecker::new(puzzle, &Control::default())?;
//! let graded = checker.grade("two lions\none lion\ntwo keepers", &Default::default(), &Control::default())?;
//! assert_eq!(graded.plan().and_then(|plan| plan.failed_trip()), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
pub(crate) mod check_plan;
mod difficulty;
mod explain;
pub(crate) mod export;
mod solve;
#[cfg(test)]
mod tests;

pub use crate::evidence::scenario_certificate::Certificate;
pub use crate::rules::presentation::Word;
pub use crate::rules::scenario::{Amount, Company, Cost, Island, Place, Scenario, State, Trip};
pub use crate::text::builder::{Builder, Rule};
pub use crate::text::plan::Ending;
pub use crate::text::wording::{Breach, Wording};
pub use batch::{BatchLine, Kept, Recent};
pub use check_plan::{Optimum, PlanCheck, PlanChecker};
pub use explain::{Explanation, Step, Survey, Without};
pub use export::Export;
pub use solve::{Blocking, Solution};
