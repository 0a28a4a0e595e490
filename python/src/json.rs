//! Values pass between Python and the library as JSON.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Serialize;

pub fn to_text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the library's values have string keys")
}

pub fn loads<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (text,))
}

pub fn dumps(value: &Bound<'_, PyAny>) -> PyResult<String> {
    let options = PyDict::new(value.py());
    options.set_item("ensure_ascii", false)?;
    value.py().import("json")?.call_method("dumps", (value,), Some(&options))?.extract()
}
