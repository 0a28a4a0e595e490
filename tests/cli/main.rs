//! The command line, run as users run it. The tests that need outside tools run with `--ignored`, as in CI,
//! and fail if a tool is missing.

mod bean_input;
mod beans;
mod certificates;
mod documents;
mod exchange;
mod outside_tools;
mod pictures;
mod proofs;
mod puzzles;
mod sandbox;
mod scoring;
mod shards;
mod solving;
mod stored_formats;
