//! An exact, SAT-backed solver whose answers carry their evidence.
//!
//! It works on two puzzles. On the [`river`], people cross in a small boat, and the question is which groups
//! to forbid on a bank so that the shortest crossing is as long as possible. In [`beans`], a row of bowls
//! topples until none holds two.
//!
//! ```
//! use tripbound::{Certificate, Control, run, solve};
//!
//! // The longest shortest crossing for 5 people and a boat for 2.
//! let solved = run::solve(&solve::Options::new(5, 2), &Control::default())?;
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
pub use base::error::{Error, Result, spell_options};
pub use base::files;
pub use base::leftovers::clean_up;
#[allow(deprecated)]
#[doc(hidden)]
pub use deprecated::beans::{bean_sat, confirm};
pub use deprecated::exchange;
#[allow(deprecated)]
#[doc(hidden)]
pub use deprecated::input::{AnyInput, Input};
#[allow(deprecated)]
#[doc(hidden)]
pub use deprecated::report::{Evidence, Refuted, Report};
pub use engines::gain::{Gain, Source};
pub use engines::sat::{Solver, SolverCommand, Unanswered};
pub use evidence::Certificate;
pub use evidence::bound::{Basis, Bound, Restriction, Scope};
pub use formulas::river::{Encoding, Pruning};
pub use jobs::puzzle::Puzzle;
pub use jobs::recorded::recorded_maximum;
pub use jobs::scenario;
pub use output::{Output, Status, ToOutput, printable};
pub use rules::river;

/// One call for each job, under the name that the command line gives it.
pub mod run {
    pub use crate::jobs::beans::beans;
    pub use crate::jobs::design::design;
    pub use crate::jobs::draw::job::draw;
    pub use crate::jobs::exchange::export::export;
    pub use crate::jobs::exchange::import::import;
    pub use crate::jobs::generate::generate;
    pub use crate::jobs::graph::graph;
    pub use crate::jobs::prove::{audit, estimate, merge, prove, sample};
    pub use crate::jobs::scenario::check_plan::check_plan;
    pub use crate::jobs::score::score;
    pub use crate::jobs::search::run as search;
    pub use crate::jobs::solve::{replay, solve};
    pub use crate::jobs::table::table;
    pub use crate::jobs::verify::verify;
}

/// The rules of a puzzle in the form that comes to forbidden splits.
pub mod puzzle {
    pub use crate::rules::puzzle::SplitRules;
    #[doc(hidden)]
    #[deprecated = "use `SplitRules`"]
    pub use crate::rules::puzzle::SplitRules as Puzzle;
}

/// The options and the result of [`run::draw`], and the picture of a bean game.
pub mod draw {
    #[allow(deprecated)]
    #[doc(hidden)]
    pub use crate::deprecated::draw::{
        Worksheet, crossing, lollipop, scenario_crossing, scenario_lollipop, scenario_states,
        scenario_worksheet, states, worksheet,
    };
    pub use crate::jobs::draw::{Drawing, Level, Options, Shows, View, beans, read_puzzles};
}

/// The options and the results of [`run::generate`].
pub mod generate {
    pub use crate::jobs::generate::{End, Generator, Line, MIN_PEOPLE, Options, Summary, Theme};
}

/// The options and the results of [`run::prove`], [`run::estimate`], [`run::merge`], [`run::audit`] and [`run::sample`].
pub mod prove {
    #[allow(deprecated)]
    #[doc(hidden)]
    pub use crate::deprecated::prove::{Job, Method, Options, audit, join, merge, prove, sample};
    pub use crate::jobs::prove::{
        Audit, Audited, By, ByEnumeration, BySat, End, Estimate, Estimated, Merged, MethodName, Outcome,
        Sample, SampleOutcome, Sampled, Settings, Shard, WorkUnit,
    };
    pub use crate::output::core_time;
}

/// The options and the results of [`run::score`] and [`run::graph`].
pub mod score {
    pub use crate::jobs::graph::Graph;
    pub use crate::jobs::puzzle::Question;
    pub use crate::jobs::score::{Certified, Options, Scored};
}

/// The options and the results of [`run::check_plan`], and batches of plans.
pub mod check_plan {
    pub use crate::jobs::scenario::check_plan::{Batch, Graded, Options, Outcome, Tally};
    pub use crate::text::plan::Unread;
}

/// The puzzles that [`run::design`] chooses among, its options and its result.
pub mod design {
    #[allow(deprecated)]
    #[doc(hidden)]
    pub use crate::deprecated::design::{Exported, export, run};
    pub use crate::evidence::design::{Design, Standing, Witness};
    pub use crate::jobs::design::{AMPLE_RULES, DEFAULT_TIME, DesignFolder, Designed, Options};
    pub use crate::rules::design::{Form, MAX_PEOPLE, Space};
}

/// The subjects, the options and the result of [`run::export`].
pub mod export {
    pub use crate::jobs::exchange::export::{Crossing, Expected, Exported, Made, Member, Options, Subject};
    pub use crate::jobs::exchange::formula::Dimacs;
}

/// The options and the result of [`run::import`].
pub mod import {
    pub use crate::jobs::exchange::import::{Gathered, Imported, Options, ScenarioAnswer, Unused, Why};
}

/// The options and the result of [`run::search`].
pub mod search {
    #[allow(deprecated)]
    #[doc(hidden)]
    pub use crate::deprecated::search::{run, search};
    pub use crate::jobs::search::{Found, Instructions, Options, Strategy};
}

/// The options and the results of [`run::solve`] and [`run::replay`].
pub mod solve {
    #[allow(deprecated)]
    #[doc(hidden)]
    pub use crate::deprecated::solve::{lift, replay, run, run_again, solve};
    pub use crate::engines::window::WindowStep;
    pub use crate::jobs::solve::{Fewest, Options, Problem, ReplayOptions, Replayed, Solved};
}

/// The options and the result of [`run::table`].
pub mod table {
    pub use crate::jobs::draw::growth::growth_picture;
    pub use crate::jobs::table::{Lower, Options, Row, Table, Upper};
}

/// The options and the results of [`run::verify`].
pub mod verify {
    #[allow(deprecated)]
    #[doc(hidden)]
    pub use crate::deprecated::verify::{Verified, check, find, verify};
    pub use crate::evidence::verify::{Assessment, Shown, Summary, Upper};
    pub use crate::jobs::verify::{Checked, Options};
}

/// The bean game of Project Euler 334: its rules, and the options and the result of [`run::beans`].
///
/// Bowls stand in an endless row. A move takes two beans from a bowl and puts one in each neighbour, and
/// the game ends when no bowl has two. The end and the number of moves do not depend on the order.
pub mod beans {
    pub use crate::evidence::bean_certificate::Certificate;
    pub use crate::formulas::beans::{Formula, Question};
    pub use crate::jobs::beans::{Answer, Confirmation, Method, Options, Played, Subject};
    pub use crate::rules::beans::{
        Claim, MAX_BEANS, MAX_POSITION, Outcome, Piles, Run, Trace, exact, simulate, trace,
    };
}
