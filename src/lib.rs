//! An exact, SAT-backed solver whose answers carry their evidence.
//!
//! It works on two puzzles. On the [`river`], people cross in a small boat, and the question is which groups
//! to forbid on a bank so that the shortest crossing is as long as possible. In [`beans`], a row of bowls
//! topples until none holds two.
//!
//! ```
//! use tripbound::{Certificate, Control, solve};
//!
//! // The longest shortest crossing for 5 people and a boat for 2.
//! let solved = solve::run(&solve::Options::new(5, 2), &Control::default())?;
//! assert_eq!(solved.certificate.trips(), Some(9));
//!
//! // Anyone can check the certificate from the rules alone.
//! let json = solved.certificate.to_json();
//! assert_eq!(Certificate::from_json(&json)?.trips(), Some(9));
//! # Ok::<(), tripbound::Error>(())
//! ```
//!
//! The library never prints or exits. Each job has its own result, and an upper bound is always a [`Bound`],
//! which says what it covers and how it is known. A limit reached is never an "impossible".

// Each folder imports only from itself and from those above it.
mod base;

mod rules;

mod text;

mod formulas;

mod engines;
mod evidence;

mod jobs;

mod output;

mod deprecated;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

pub use base::control::{Control, Progress};
pub use base::error::{Error, Result};
pub use base::files;
pub use base::leftovers::clean_up;
#[allow(deprecated)]
pub use deprecated::input::{AnyInput, Input};
pub use deprecated::report::{Evidence, Refuted, Report};
pub use deprecated::{beans, confirm, exchange, prove, search, solve, verify};
pub use engines::gain::{Gain, Source};
pub use engines::sat::{Solver, SolverCommand, Unanswered};
pub use evidence::Certificate;
pub use evidence::bound::{Basis, Bound, Restriction, Scope};
pub use formulas::river::{Encoding, Pruning};
pub use jobs::puzzle::Puzzle;
pub use jobs::recorded::recorded_maximum;
pub use jobs::scenario;
pub use jobs::{bean_sat, design, draw};
pub use output::{Output, Status, ToOutput, printable};

/// One call for each job, under the name that the command line gives it.
pub mod run {
    pub use crate::evidence::verify::verify;
}

#[doc(hidden)]
pub mod render {
    pub use crate::output::*;
}
pub use rules::river;

/// The rules of a puzzle in the form that comes to forbidden splits.
pub mod puzzle {
    pub use crate::rules::puzzle::SplitRules;
    #[doc(hidden)]
    #[deprecated = "use `SplitRules`"]
    pub use crate::rules::puzzle::SplitRules as Puzzle;
}
