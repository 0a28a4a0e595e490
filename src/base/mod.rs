//! What any program needs: errors, files, limits and seeded random numbers. Nothing here knows a puzzle.

pub(crate) mod chance;
pub(crate) mod compression;
pub(crate) mod control;
pub(crate) mod digest;
pub(crate) mod draft;
pub(crate) mod error;
pub mod files;
pub(crate) mod key_lines;
pub(crate) mod leftovers;
pub(crate) mod out_file;
pub(crate) mod parallel;
pub(crate) mod random;
pub(crate) mod scratch;
pub(crate) mod text;
pub(crate) mod versioned;
