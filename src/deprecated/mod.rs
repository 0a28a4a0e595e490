//! The public modules that join several folders, with the calls of the first release as thin wrappers.
//!
//! Those calls return one [`report::Report`], whatever the job. They keep working, and nothing else uses them.
#![allow(deprecated)]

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
