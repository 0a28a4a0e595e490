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
//! let report = solve::solve(&solve::Options::new(5, 2), &Control::default())?;
//! assert_eq!(report.trips(), Some(9));
//!
//! // Anyone can check the certificate from the rules alone.
//! let json = report.certificate.expect("solve always certifies").to_json();
//! assert_eq!(Certificate::from_json(&json)?.trips(), Some(9));
//! # Ok::<(), tripbound::Error>(())
//! ```
//!
//! The library never prints or exits. A limit reached gives a [`Report`] that is not `answered`, and never
//! an "impossible".

// Each group imports only from itself and the groups above it.

mod control;
mod error;
pub mod files;
mod random;
mod stored;

pub mod beans;
pub mod puzzle;
pub mod river;
mod sat;

mod certificate;
mod encoding;
mod fold;
mod input;
mod ledger;
mod lrat;
mod report;
mod units;

mod attempt;

pub mod search;
pub mod verify;

pub mod confirm;
pub mod draw;
pub mod exchange;
pub mod prove;
pub mod solve;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
#[cfg(test)]
mod testing;

pub use certificate::Certificate;
pub use control::{Control, Progress};
pub use encoding::Encoding;
pub use error::{Error, Result};
pub use input::Input;
pub use report::{Evidence, Gain, Refuted, Report, Source};
pub use sat::Solver;
