//! The jobs on one puzzle, and the making of new ones.

use std::ffi::CString;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyString;
use tripbound::design::{AMPLE_RULES, DEFAULT_TIME, Space};
use tripbound::{Puzzle, Status, ToOutput, files, run};

use crate::errors::{InputError, TooFewPuzzlesWarning, raised};
use crate::keywords::{self, all_named};
use crate::result::{JobResult, Printed};
use crate::running::Limits;
use crate::{json, puzzle};

/// Gives a puzzle's fewest trips or least time, one best plan, and the number of best plans.
#[pyfunction]
#[pyo3(signature = (puzzle, *, people=None, boat=None, explain=false, out=None, force=false, time=None, threads=None))]
pub fn score(
    puzzle: &Bound<'_, PyAny>,
    people: Option<usize>,
    boat: Option<usize>,
    explain: bool,
    out: Option<PathBuf>,
    force: bool,
    time: Option<f64>,
    threads: Option<usize>,
) -> PyResult<JobResult> {
    let (py, puzzle) = (puzzle.py(), puzzle::read(puzzle, people, boat)?);
    let mut options = tripbound::score::Options::default();
    (options.explain, options.out, options.force) = (explain, out, force);
    Limits { time, threads }.report(py, move |control| {
        let mut output = run::score(&puzzle, &options, control)?.output();
        output.warn_of(puzzle.warnings());
        Ok(output)
    })
}

/// Checks a plan: its text, a list of crews, or the `Path` of its file.
///
/// The result's `outcome` is "best", "legal", "illegal", "short", "no-crossing", "gave-up" or "unread". A plan that
/// cannot be read for certain is "unread", and raises nothing.
#[pyfunction]
#[pyo3(signature = (puzzle, plan, *, people=None, boat=None, last=false, time=None))]
pub fn check_plan(
    puzzle: &Bound<'_, PyAny>,
    plan: &Bound<'_, PyAny>,
    people: Option<usize>,
    boat: Option<usize>,
    last: bool,
    time: Option<f64>,
) -> PyResult<JobResult> {
    let (py, puzzle) = (puzzle.py(), puzzle::read(puzzle, people, boat)?);
    let text = if let Ok(text) = plan.cast::<PyString>() {
        text.to_string_lossy().into_owned()
    } else if let Ok(path) = plan.extract::<PathBuf>() {
        files::read_text(&path).map_err(raised)?
    } else {
        json::dumps(plan)?
    };
    let mut options = tripbound::check_plan::Options::default();
    options.last = last;
    Limits { time, threads: None }.report(py, move |control| {
        let mut output = run::check_plan(&puzzle, &text, &options, control)?.output();
        output.warn_of(puzzle.warnings());
        Ok(output)
    })
}

/// Gives every state that can be reached, as `states`, and every legal trip between two of them, as `edges`.
///
/// An edge is `[state, state, {"crew": names}]`, with states numbered from 0, so `networkx.Graph` takes the list.
#[pyfunction]
#[pyo3(signature = (puzzle, *, people=None, boat=None, time=None))]
pub fn graph(
    puzzle: &Bound<'_, PyAny>,
    people: Option<usize>,
    boat: Option<usize>,
    time: Option<f64>,
) -> PyResult<JobResult> {
    let (py, puzzle) = (puzzle.py(), puzzle::read(puzzle, people, boat)?);
    Limits { time, threads: None }.report(py, move |control| Ok(run::graph(&puzzle, control)?.output()))
}

/// Makes `count` different puzzles, and returns the lines of `tripbound generate` as a list of dicts.
///
/// If there are too few such puzzles, or the time runs out, it warns and returns what it found.
#[pyfunction]
#[pyo3(signature = (
    count=10, *, seed=1, people=8, boat=2, min_trips=None, max_trips=None, rules=None, forms=None, unsolvable=0.0,
    themes=None, time=None, threads=None
))]
pub fn generate<'py>(
    py: Python<'py>,
    count: u64,
    seed: u64,
    people: usize,
    boat: usize,
    min_trips: Option<u32>,
    max_trips: Option<u32>,
    rules: Option<usize>,
    forms: Option<Vec<String>>,
    unsolvable: f64,
    themes: Option<Vec<String>>,
    time: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let mut options = tripbound::generate::Options::new(people, count);
    (options.seed, options.boat, options.rules) = (seed, boat, rules);
    (options.min_trips, options.max_trips, options.unsolvable) = (min_trips, max_trips, unsolvable);
    if let Some(forms) = forms {
        options.forms = all_named("forms", &forms)?;
    }
    if let Some(themes) = themes {
        options.themes =
            themes.iter().map(|theme| theme.parse()).collect::<Result<_, _>>().map_err(raised)?;
    }
    let (lines, summary) = Limits { time, threads }.run(py, move |control| {
        let mut puzzles = run::generate(&options, control)?;
        let lines =
            puzzles.by_ref().map(|line| Ok(json::to_text(&line?))).collect::<tripbound::Result<Vec<_>>>()?;
        Ok((lines, puzzles.summary().output()))
    })?;
    if summary.status != Status::Answered {
        let message = CString::new(Printed::from(summary).text)?;
        PyErr::warn(py, &py.get_type::<TooFewPuzzlesWarning>(), &message, 1)?;
    }
    lines.into_iter().map(|line| py.check_signals().and_then(|()| json::loads(py, &line))).collect()
}

/// Finds the hardest puzzle with at most `rules` plain rules or, with a `target`, the fewest rules that force it.
/// With no `time` it stops after 5 minutes, and returns the best so far.
#[pyfunction]
#[pyo3(signature = (
    people=None, boat=None, *, rules=None, target=None, forms=None, choose_rowers=false, guardians=None, unique=false,
    puzzle=None, seed=1, no_search=false, solver=None, out=None, proof=None, omit_proofs=false, force=false, time=None,
    threads=None
))]
pub fn design(
    py: Python<'_>,
    people: Option<usize>,
    boat: Option<usize>,
    rules: Option<usize>,
    target: Option<u32>,
    forms: Option<Vec<String>>,
    choose_rowers: bool,
    guardians: Option<Vec<String>>,
    unique: bool,
    puzzle: Option<&Bound<'_, PyAny>>,
    seed: u64,
    no_search: bool,
    solver: Option<&str>,
    out: Option<PathBuf>,
    proof: Option<PathBuf>,
    omit_proofs: bool,
    force: bool,
    time: Option<f64>,
    threads: Option<usize>,
) -> PyResult<JobResult> {
    let Some(rules) = rules.or(target.map(|_| AMPLE_RULES)) else {
        return Err(InputError::new_err("give `rules`, `target` or both"));
    };
    let space = match puzzle::read_any(puzzle, people, boat)? {
        Some(puzzle) => puzzle.split_rules().map(|given| Space::new(given, rules)),
        None => {
            let (people, boat) = Puzzle::size_of(None, people, boat);
            Space::lettered(people, boat, rules)
        }
    };
    let mut space = space.map_err(raised)?;
    (space.choose_rowers, space.unique) = (choose_rowers, unique);
    if let Some(forms) = forms {
        space.forms = all_named("forms", &forms)?;
    }
    if let Some(guardians) = guardians {
        space.name_guardians(&guardians.join(", ")).map_err(|error| raised(error.at("‹guardians›")))?;
    }
    let mut options = tripbound::design::Options::new(space);
    (options.target, options.seed, options.use_search) = (target, seed, !no_search);
    (options.solver, options.command) = keywords::solver(solver)?;
    (options.out, options.proof, options.omit_proofs, options.force) = (out, proof, omit_proofs, force);
    let limits = Limits { time, threads }.or_time(Some(DEFAULT_TIME));
    limits.report(py, move |control| Ok(run::design(&options, control)?.output()))
}
