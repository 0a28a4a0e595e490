//! The jobs on all instances of a size, and the check of their evidence.

use std::path::PathBuf;

use pyo3::prelude::*;
use tripbound::prove::{By, ByEnumeration, BySat, Settings};
use tripbound::solve::Problem;
use tripbound::{ToOutput, run};

use crate::errors::raised;
use crate::keywords::{self, named};
use crate::puzzle;
use crate::result::JobResult;
use crate::running::Limits;

/// Finds forbidden splits that make the shortest crossing long, and certifies the best. With no `time` and no `work` it
/// stops after 30 seconds.
#[pyfunction]
#[pyo3(signature = (
    people=None, boat=None, *, target=None, seed=1, work=None, from_=None, puzzle=None, allow=None, forbid=None,
    no_search=false, fewest_forbidden=false, solver=None, out=None, force=false, time=None, threads=None
))]
pub fn solve(
    py: Python<'_>,
    people: Option<usize>,
    boat: Option<usize>,
    target: Option<u32>,
    seed: u64,
    work: Option<u64>,
    from_: Option<&Bound<'_, PyAny>>,
    puzzle: Option<&Bound<'_, PyAny>>,
    allow: Option<Vec<String>>,
    forbid: Option<Vec<String>>,
    no_search: bool,
    fewest_forbidden: bool,
    solver: Option<&str>,
    out: Option<PathBuf>,
    force: bool,
    time: Option<f64>,
    threads: Option<usize>,
) -> PyResult<JobResult> {
    let mut problem = Problem::default();
    (problem.people, problem.boat) = (people, boat);
    problem.puzzle = puzzle::read_any(puzzle, people, boat)?;
    let (people, boat) = problem.size();
    problem.start = puzzle::read_any(from_, people, boat)?;
    (problem.allow, problem.forbid) = (allow.unwrap_or_default(), forbid.unwrap_or_default());

    let mut options = tripbound::solve::Options::of(&problem).map_err(raised)?;
    (options.search.target, options.search.seed, options.search.work) = (target, seed, work);
    (options.search.out, options.search.force) = (out, force);
    (options.use_search, options.fewest_forbidden) = (!no_search, fewest_forbidden);
    (options.solver, options.command) = keywords::solver(solver)?;
    let limits = Limits { time, threads }.or_time(options.search.default_time());
    limits.report(py, move |control| Ok(run::solve(&options, control)?.output()))
}

/// Proves the most trips for a size, and keeps the evidence in the folder `out`. The same call resumes after a limit.
#[pyfunction]
#[pyo3(signature = (
    people=None, boat=None, *, method=None, target=None, shard=None, estimate=false, seed=1, work=None, from_=None,
    no_search=false, solver=None, cubes=None, omit_proofs=false, run_anyway=false, out=None, force=false, time=None,
    threads=None
))]
pub fn prove(
    py: Python<'_>,
    people: Option<usize>,
    boat: Option<usize>,
    method: Option<&str>,
    target: Option<u32>,
    shard: Option<&str>,
    estimate: bool,
    seed: u64,
    work: Option<u64>,
    from_: Option<&Bound<'_, PyAny>>,
    no_search: bool,
    solver: Option<&str>,
    cubes: Option<usize>,
    omit_proofs: bool,
    run_anyway: bool,
    out: Option<PathBuf>,
    force: bool,
    time: Option<f64>,
    threads: Option<usize>,
) -> PyResult<JobResult> {
    let start = puzzle::read_any(from_, people, boat)?;
    let mut settings = Settings::starting_from(start.as_ref(), people, boat).map_err(raised)?;
    let (mut sat, mut enumeration) = (BySat::default(), ByEnumeration::default());
    (sat.solver, sat.command) = keywords::solver(solver)?;
    (sat.cubes, sat.omit_proofs, enumeration.run_anyway) = (cubes, omit_proofs, run_anyway);
    let method = method.map(|method| named("method", method)).transpose()?;
    settings.by = By::choose(settings.people, method, sat, enumeration).map_err(raised)?;
    (settings.target, settings.seed, settings.work) = (target, seed, work);
    settings.shard = shard.map(str::parse).transpose().map_err(raised)?;
    (settings.search, settings.force) = (!no_search, force);
    settings.out = out.unwrap_or_else(|| settings.default_folder());
    Limits { time, threads }.report(py, move |control| match estimate {
        true => Ok(run::estimate(&settings, control)?.output()),
        false => Ok(run::prove(&settings, control)?.output()),
    })
}

/// Checks certificates and proof folders, or folders of them, with no solver and no search.
#[pyfunction]
#[pyo3(signature = (*paths, strict=false, time=None, threads=None))]
pub fn verify(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    strict: bool,
    time: Option<f64>,
    threads: Option<usize>,
) -> PyResult<JobResult> {
    let mut options = tripbound::verify::Options::default();
    options.strict = strict;
    Limits { time, threads }.report(py, move |control| Ok(run::verify(&paths, &options, control)?.output()))
}

/// Says what is known of the most trips for each size, and how, as `rows`. It checks nothing.
#[pyfunction]
#[pyo3(signature = (people=None, boat=None))]
pub fn table(py: Python<'_>, people: Option<usize>, boat: Option<usize>) -> PyResult<JobResult> {
    let mut options = tripbound::table::Options::default();
    (options.people, options.boat) = (people, boat);
    Limits::default().report(py, move |_| Ok(run::table(&options)?.output()))
}
