//! The calls and types of earlier releases, as thin wrappers of those in `run`. They keep working, and nothing else
//! uses them.
//!
//! A type is hidden where `lib.rs` exports it, and not here, since `cargo semver-checks` cannot see the auto traits of
//! a type that is itself hidden.
#![allow(deprecated, missing_docs)]

pub(crate) mod beans;
mod check_plan;
pub(crate) mod design;
pub(crate) mod draw;
#[doc(hidden)]
pub mod exchange;
pub(crate) mod input;
pub(crate) mod prove;
pub(crate) mod report;
mod score;
pub(crate) mod search;
pub(crate) mod solve;
pub(crate) mod verify;
