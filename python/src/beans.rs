//! The bean game.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyString;
use tripbound::beans::{Options, Piles, Subject};
use tripbound::{Error, ToOutput, files, run};

use crate::errors::{InputError, raised};
use crate::json;
use crate::result::JobResult;
use crate::running::Limits;

/// Plays the bean game on `piles`, or on the first `euler` bowls of Project Euler 334.
///
/// `piles` is a row of counts, a dict from bowl to count, the text of either, or the `Path` of a file. The result's
/// `moves` is a decimal str, as in the JSON.
#[pyfunction]
#[pyo3(signature = (piles=None, *, euler=None, method=None, trace=false, draw=None, out=None, force=false, time=None))]
pub fn beans(
    py: Python<'_>,
    piles: Option<&Bound<'_, PyAny>>,
    euler: Option<usize>,
    method: Option<&str>,
    trace: bool,
    draw: Option<PathBuf>,
    out: Option<PathBuf>,
    force: bool,
    time: Option<f64>,
) -> PyResult<JobResult> {
    let read: Box<dyn FnOnce() -> Result<Piles, Error> + Send> = match (piles, euler) {
        (None, Some(bowls)) => Box::new(move || Piles::euler(bowls)),
        (Some(piles), None) => {
            let text = text_of(piles)?;
            Box::new(move || Piles::parse(&text))
        }
        _ => return Err(InputError::new_err("give either `piles` or `euler`")),
    };
    let mut options = Options::default();
    options.method = method.map(str::parse).transpose().map_err(raised)?;
    (options.trace, options.draw, options.out, options.force) = (trace, draw, out, force);
    Limits { time, threads: None }
        .report(py, move |control| Ok(run::beans(Subject::Game(read()?), &options, control)?.output()))
}

fn text_of(piles: &Bound<'_, PyAny>) -> PyResult<String> {
    if piles.is_instance_of::<PyString>() {
        piles.extract()
    } else if let Ok(path) = piles.extract::<PathBuf>() {
        files::read_text(&path).map_err(raised)
    } else {
        json::dumps(piles)
    }
}
