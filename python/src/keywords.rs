//! The values of keywords that several functions share.

use pyo3::prelude::*;
use serde::de::value::{Error, StrDeserializer};
use serde::de::{DeserializeOwned, IntoDeserializer};
use tripbound::{Solver, SolverCommand};

use crate::errors::{InputError, raised};

/// One of the library's choices, by the name that it has on the command line.
pub fn named<T: DeserializeOwned>(keyword: &str, name: &str) -> PyResult<T> {
    let name: StrDeserializer<Error> = name.into_deserializer();
    T::deserialize(name).map_err(|error| InputError::new_err(format!("`{keyword}`: {error}")))
}

pub fn all_named<T: DeserializeOwned, All: FromIterator<T>>(
    keyword: &str,
    names: &[String],
) -> PyResult<All> {
    names.iter().map(|name| named(keyword, name)).collect()
}

/// A solver that is built in, or a command.
pub fn solver(text: Option<&str>) -> PyResult<(Solver, Option<SolverCommand>)> {
    Solver::or_command(text.unwrap_or(Solver::default().name())).map_err(raised)
}
