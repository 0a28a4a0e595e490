//! A job's result, with the keys of its JSON as attributes.

use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use tripbound::Output;

use crate::errors::as_keyword;
use crate::json;

/// A result as text, made where the GIL is not held.
#[derive(Clone)]
pub struct Printed {
    verdict: String,
    pub text: String,
    json: String,
}

impl From<Output> for Printed {
    fn from(mut output: Output) -> Self {
        output.spell_options(as_keyword);
        Self { text: output.to_string(), json: json::to_text(&output), verdict: output.verdict }
    }
}

/// What a job found. Each key of the command's JSON is an attribute, and `str` gives the command's text.
#[pyclass(frozen, name = "Result", module = "tripbound")]
pub struct JobResult {
    printed: Printed,
    keys: Py<PyDict>,
}

impl JobResult {
    pub fn of(py: Python<'_>, printed: Printed) -> PyResult<Self> {
        let keys = json::loads(py, &printed.json)?.cast_into::<PyDict>()?.unbind();
        Ok(Self { printed, keys })
    }
}

#[pymethods]
impl JobResult {
    #[new]
    fn new(py: Python<'_>, verdict: String, text: String, json: String) -> PyResult<Self> {
        Self::of(py, Printed { verdict, text, json })
    }

    /// The answer, in one line.
    #[getter]
    fn verdict(&self) -> &str {
        &self.printed.verdict
    }

    /// The command's JSON, as a new dict.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        json::loads(py, &self.printed.json)
    }

    fn __getattr__<'py>(&self, py: Python<'py>, key: &str) -> PyResult<Bound<'py, PyAny>> {
        let keys = self.keys.bind(py);
        keys.get_item(key)?.ok_or_else(|| {
            PyAttributeError::new_err(format!("this result has no {key:?}; its keys are {}", keys.keys()))
        })
    }

    fn __dir__(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        let keys: Vec<String> = self.keys.bind(py).keys().extract()?;
        Ok([keys, vec!["to_dict".into(), "verdict".into()]].concat())
    }

    fn __str__(&self) -> &str {
        self.printed.text.trim_end()
    }

    fn __repr__(&self) -> String {
        format!("<Result: {}>", tripbound::printable(&self.printed.verdict))
    }

    /// So that a pool of processes can hand it back.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, String, String)) {
        let Printed { verdict, text, json } = self.printed.clone();
        (py.get_type::<Self>(), (verdict, text, json))
    }
}
