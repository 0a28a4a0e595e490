//! The library's errors as Python's exceptions.

use pyo3::{PyErr, import_exception};
use tripbound::Error;

import_exception!(tripbound.errors, FileError);
import_exception!(tripbound.errors, InputError);
import_exception!(tripbound.errors, LimitError);
import_exception!(tripbound.errors, RejectedError);
import_exception!(tripbound.errors, TooFewPuzzlesWarning);
import_exception!(tripbound.errors, UndecidedError);

/// How a message names the library's option. `from` is one of Python's own words.
pub fn as_keyword(option: &str) -> String {
    if option == "from" { "`from_`".into() } else { format!("`{option}`") }
}

pub fn raised(error: Error) -> PyErr {
    let message = tripbound::spell_options(&error.to_string(), as_keyword);
    match error {
        Error::Limit(_) => LimitError::new_err(message),
        Error::Rejected(_) => RejectedError::new_err(message),
        Error::Io { .. } => FileError::new_err(message),
        Error::Stopped => UndecidedError::new_err(message),
        _ => InputError::new_err(message),
    }
}
