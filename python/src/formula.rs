//! A formula as lists of integers, and a model of it as a checked witness.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use tripbound::export::{Crossing, Dimacs, Options};
use tripbound::{ToOutput, run};

use crate::keywords::named;
use crate::puzzle;
use crate::result::JobResult;
use crate::running::Limits;

/// A formula in conjunctive normal form.
#[pyclass(frozen, module = "tripbound")]
pub struct Formula(Arc<Dimacs>);

/// The formula "there is a crossing, and none of fewer than `trips` trips", as `tripbound export` writes it.
///
/// `pin` asks that of one puzzle as it stands, and `design` of a puzzle with forbidden splits added.
#[pyfunction]
#[pyo3(signature = (trips, *, people=None, boat=None, pin=None, design=None, encoding="folded", no_symmetry=false, time=None))]
pub fn formula(
    py: Python<'_>,
    trips: u32,
    people: Option<usize>,
    boat: Option<usize>,
    pin: Option<&Bound<'_, PyAny>>,
    design: Option<&Bound<'_, PyAny>>,
    encoding: &str,
    no_symmetry: bool,
    time: Option<f64>,
) -> PyResult<Formula> {
    let (pin, design) = (puzzle::read_any(pin, people, boat)?, puzzle::read_any(design, people, boat)?);
    let (people, boat) = tripbound::Puzzle::size_of(pin.as_ref().or(design.as_ref()), people, boat);
    let mut crossing = Crossing::new(people, boat, trips);
    (crossing.encoding, crossing.symmetry) = (named("encoding", encoding)?, !no_symmetry);
    (crossing.pin, crossing.design) = (pin, design);
    Limits { time, threads: None }.run(py, move |control| {
        let exported = run::export(&crossing.into(), &Options::default(), control)?;
        Ok(Formula(Arc::new(exported.formula().expect("a crossing is one formula").clone())))
    })
}

#[pymethods]
impl Formula {
    /// How many variables it has.
    #[getter]
    fn variables(&self) -> usize {
        self.0.variable_count()
    }

    /// Its clauses, as a new list. Variables count from 1, and a minus sign negates.
    #[getter]
    fn clauses<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.0.clauses().map(|clause| py.check_signals().and_then(|()| clause.into_pyobject(py))).collect()
    }

    /// Checks a solver's model, a list of literals, and gives the instance that it stands for with its trips.
    #[pyo3(signature = (model, *, out=None, force=false, time=None))]
    fn witness(
        &self,
        py: Python<'_>,
        model: Vec<i64>,
        out: Option<PathBuf>,
        force: bool,
        time: Option<f64>,
    ) -> PyResult<JobResult> {
        let formula = Arc::clone(&self.0);
        Limits { time, threads: None }
            .report(py, move |control| Ok(formula.import_model(&model, out, force, control)?.output()))
    }

    fn __repr__(&self) -> String {
        format!("<Formula: {} variables, {} clauses>", self.0.variable_count(), self.0.clause_count())
    }
}
