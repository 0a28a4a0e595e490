//! The trusted core, compiled alone. It builds only while the rules, the formulas and the evidence import no
//! engine, no job and no solver, and hold no `unsafe`.
#![forbid(unsafe_code)]
// The jobs, which are left out, are what uses much of it.
#![allow(dead_code, unused_imports, clippy::wrong_self_convention, clippy::enum_variant_names)]

#[path = "../src/base/mod.rs"]
mod base;
#[path = "../src/evidence/mod.rs"]
mod evidence;
#[path = "../src/formulas/mod.rs"]
mod formulas;
#[path = "../src/rules/mod.rs"]
mod rules;
#[path = "../src/text/mod.rs"]
mod text;

// Under these names the core finds nothing, so it cannot reach a solver or the whole library.
extern crate core as cadical_sys;
extern crate core as tripbound;
extern crate core as varisat;
extern crate core as varisat_lrat;

use base::control::{Control, Progress};
use base::error::{Error, Result};
