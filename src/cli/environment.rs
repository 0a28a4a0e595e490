//! CaDiCaL takes options from the environment, which would change what a seed finds.

use std::ffi::OsString;

/// Whether CaDiCaL would heed this variable. `CADICAL_HOME=/opt` is someone else's.
fn is_solver_option((name, value): &(OsString, OsString)) -> bool {
    let (name, value) = (name.to_string_lossy(), value.to_string_lossy());
    let is_setting = ["true", "false"].contains(&&*value)
        || value.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
    name.starts_with("CADICAL_") && is_setting || name.starts_with("CADICAL") && name.ends_with("TRACE")
}

/// The names of the variables that must be dropped before a solver runs.
pub fn solver_variables() -> Vec<OsString> {
    std::env::vars_os().filter(is_solver_option).map(|(name, _)| name).collect()
}
