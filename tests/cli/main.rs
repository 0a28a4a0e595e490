//! The command line, run as users run it. The tests that need outside tools run with `--ignored`, as in CI,
//! and fail if a tool is missing.

mod bean_input;
mod beans;
mod certificates;
mod design;
mod documents;
mod exchange;
mod explain;
mod family;
mod forgeries;
mod generate;
mod imports;
mod ladder;
mod layout;
mod limits;
mod nothing_lost;
mod outside_solvers;
mod outside_tools;
mod pictures;
mod plans;
mod proofs;
mod puzzles;
mod released_api;
mod released_api_2;
mod released_json;
mod resuming;
mod sandbox;
mod scenarios;
mod scoring;
mod shards;
mod solving;
mod stored_formats;
mod stories;
mod table;
mod traps;
mod verdicts;
