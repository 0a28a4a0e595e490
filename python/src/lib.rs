//! The compiled part of the Python package. Each function turns its keywords into a job's options, and calls the library.
// A function has a keyword for each flag of its command.
#![allow(clippy::too_many_arguments)]

mod beans;
#[path = "../../src/cli/mod.rs"]
mod cli;
mod errors;
mod formula;
mod json;
mod keywords;
mod puzzle;
mod puzzles;
mod result;
mod river;
mod running;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the command line on `arguments`, and returns its exit status.
#[pyfunction]
fn command_line(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| cli::run(&arguments))
}

/// The names of the variables in the environment that CaDiCaL would take as options.
#[pyfunction]
fn solver_variables() -> Vec<OsString> {
    cli::solver_variables()
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::beans::beans;
    #[pymodule_export]
    use super::formula::{Formula, formula};
    #[pymodule_export]
    use super::puzzle::PyPuzzle;
    #[pymodule_export]
    use super::puzzles::{check_plan, design, generate, graph, score};
    #[pymodule_export]
    use super::result::JobResult;
    #[pymodule_export]
    use super::river::{prove, solve, table, verify};
    #[pymodule_export]
    use super::{command_line, solver_variables};

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
