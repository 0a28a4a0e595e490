//! A model that a program holds in memory.

use std::path::PathBuf;

use itertools::Itertools;

use super::{Imported, Options, import};
use crate::base::draft::Scratch;
use crate::base::files::{self, Compression};
use crate::jobs::exchange::formula::Dimacs;
use crate::{Control, Error, Result};

impl Dimacs {
    /// Checks a model of this formula, given as literals, and writes its evidence to `out` if there is one.
    /// It takes the same route as a solver's file does, so nothing is checked less.
    ///
    /// # Errors
    /// Those of [`run::import`](crate::run::import): a false model is [`Error::Rejected`].
    pub fn import_model(
        &self,
        model: &[i64],
        out: Option<PathBuf>,
        force: bool,
        control: &Control,
    ) -> Result<Imported> {
        let scratch = Scratch::new()?;
        let options = Options::new(scratch.path().join("the formula"), scratch.path().join("the model"));
        self.save(&options.formula, Compression::None)?;
        files::write_text(&options.answer, &format!("s SATISFIABLE\nv {} 0\n", model.iter().join(" ")))?;
        // The caller knows of no files.
        let without_folder =
            |message: String| message.replace(&*scratch.path().join("").to_string_lossy(), "");
        import(&Options { out, force, ..options }, control).map_err(|error| match error {
            Error::Rejected(message) => Error::Rejected(without_folder(message)),
            Error::Input(message) => Error::Input(without_folder(message)),
            other => other,
        })
    }
}
