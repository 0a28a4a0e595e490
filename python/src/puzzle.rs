//! A puzzle, and the ways in which Python gives one.

use std::ffi::CString;
use std::path::PathBuf;

use pyo3::exceptions::{PyTypeError, PyUserWarning};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tripbound::{Error, Puzzle, draw, run};

use crate::errors::{as_keyword, raised};
use crate::json;
use crate::keywords::named;
use crate::running::Limits;

/// Reads a `Puzzle`, a dict with the keys of a puzzle file, a path, or hex, and passes on its warnings.
pub fn read(given: &Bound<'_, PyAny>, people: Option<usize>, boat: Option<usize>) -> PyResult<Puzzle> {
    let py = given.py();
    let puzzle = if let Ok(puzzle) = given.cast::<PyPuzzle>() {
        return puzzle.get().0.clone().with_size(people, boat).map_err(raised);
    } else if given.is_instance_of::<PyDict>() {
        let text = json::dumps(given)?;
        Limits::default().run(py, move |_| Puzzle::from_json(&text, people, boat))?
    } else if let Ok(path) = given.extract::<PathBuf>() {
        Limits::default().run(py, move |_| Puzzle::read(&path.to_string_lossy(), people, boat))?
    } else {
        let kind = given.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "a puzzle is a path, a dict, hex as a str, or a Puzzle, not {kind}"
        )));
    };
    for warning in puzzle.warnings() {
        let warning = tripbound::printable(&tripbound::spell_options(warning, as_keyword));
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(warning)?, 1)?;
    }
    Ok(puzzle)
}

pub fn read_any(
    given: Option<&Bound<'_, PyAny>>,
    people: Option<usize>,
    boat: Option<usize>,
) -> PyResult<Option<Puzzle>> {
    given.map(|given| read(given, people, boat)).transpose()
}

/// A puzzle that has been read: from a path, a dict with the keys of a puzzle file, or hex.
///
/// Every function that takes a puzzle takes those too. In a notebook it shows itself as one best crossing.
#[pyclass(frozen, name = "Puzzle", module = "tripbound")]
pub struct PyPuzzle(Puzzle);

#[pymethods]
impl PyPuzzle {
    #[new]
    #[pyo3(signature = (puzzle, *, people=None, boat=None))]
    fn new(puzzle: &Bound<'_, PyAny>, people: Option<usize>, boat: Option<usize>) -> PyResult<Self> {
        read(puzzle, people, boat).map(Self)
    }

    /// How many people it has.
    #[getter]
    fn people(&self) -> usize {
        self.0.people()
    }

    /// The seats in the boat.
    #[getter]
    fn boat(&self) -> usize {
        self.0.boat()
    }

    /// The whole puzzle in plain sentences, with the form of the answer.
    #[getter]
    fn question(&self) -> PyResult<String> {
        Ok(self.0.question().map_err(raised)?.text)
    }

    /// The keys of its puzzle file.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        json::loads(py, &json::to_text(&self.0.scenario().map_err(raised)?))
    }

    /// The text of one view of `tripbound draw`: SVG or, for "play", HTML.
    #[pyo3(signature = (view="crossing", *, hide_best=false, out=None, force=false, time=None))]
    fn draw(
        &self,
        py: Python<'_>,
        view: &str,
        hide_best: bool,
        out: Option<PathBuf>,
        force: bool,
        time: Option<f64>,
    ) -> PyResult<String> {
        let mut options = draw::Options::new(named("view", view)?);
        (options.hide_best, options.out, options.force) = (hide_best, out, force);
        let puzzle = self.0.clone();
        Limits { time, threads: None }
            .run(py, move |control| Ok(run::draw([&puzzle], &options, control)?.text))
    }

    /// A puzzle too large to draw, or to draw within a few seconds, shows as text.
    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        let puzzle = self.0.clone();
        Limits { time: Some(5.0), threads: None }.run(py, move |control| {
            match run::draw([&puzzle], &draw::Options::default(), control) {
                Err(Error::Limit(_) | Error::Stopped) => Ok(None),
                drawn => Ok(Some(drawn?.text)),
            }
        })
    }

    fn __repr__(&self) -> String {
        format!("<Puzzle: {} people, a boat for {}>", self.0.people(), self.0.boat())
    }
}
