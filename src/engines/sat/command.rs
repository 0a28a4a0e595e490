//! The command line of an outside solver.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::Solver;
use crate::base::error::{quoted, refuse};
use crate::{Error, Result};

const CNF: &str = "{cnf}";
const PROOF: &str = "{proof}";
const MODEL: &str = "{model}";

/// A SAT solver that is a program, such as `cadical -q {cnf} {proof}`.
///
/// The text is split into words as a shell would split it, and is never given to one. `{cnf}` stands for the
/// formula's file, and `{proof}` for the file to which the solver writes DRAT or LRAT. The answer is read from
/// its standard output or, if the command names one, from the file `{model}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolverCommand {
    text: String,
    words: Vec<String>,
    pub(super) drat_trim: Option<PathBuf>,
}

impl std::str::FromStr for SolverCommand {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some(words) = shlex::split(text) else {
            refuse!("the command {} has a quote that is not closed; close it", quoted(text));
        };
        let command = Self { text: text.trim().into(), words, drat_trim: None };
        if !command.names(CNF) {
            refuse!(
                "{} is neither varisat nor cadical, nor a command that says where the formula goes; \
                 write a command as in 'kissat -q {CNF} {PROOF}'",
                quoted(text)
            );
        }
        Ok(command)
    }
}

impl std::fmt::Display for SolverCommand {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.text)
    }
}

/// The files of one run.
pub(super) struct Files {
    pub cnf: PathBuf,
    pub proof: PathBuf,
    pub model: PathBuf,
}

impl Solver {
    /// Reads the name of a solver that is built in, or else a command, which then takes the default's place.
    pub fn or_command(text: &str) -> Result<(Self, Option<SolverCommand>)> {
        match text {
            "cadical" | "varisat" => Ok((text.parse()?, None)),
            _ => Ok((Self::default(), Some(text.parse().map_err(|error: Error| error.at("‹solver›"))?))),
        }
    }
}

impl SolverCommand {
    /// Converts DRAT with this program, in place of the `drat-trim` on the search path.
    #[must_use]
    pub fn with_drat_trim(mut self, program: impl Into<PathBuf>) -> Self {
        self.drat_trim = Some(program.into());
        self
    }

    /// Whether it names `{proof}`. If not, its UNSAT is only its word.
    pub fn gives_proofs(&self) -> bool {
        self.names(PROOF)
    }

    pub(super) fn answers_in_a_file(&self) -> bool {
        self.names(MODEL)
    }

    fn names(&self, place: &str) -> bool {
        self.words.iter().skip(1).any(|word| word.contains(place))
    }

    pub(super) fn program(&self) -> &Path {
        self.words[0].as_ref()
    }

    pub(super) fn with(&self, files: &Files) -> Command {
        let fill = |word: &String| {
            let mut filled = OsString::new();
            for piece in word.split_inclusive('}') {
                let places = [(CNF, &files.cnf), (PROOF, &files.proof), (MODEL, &files.model)];
                match places.into_iter().find_map(|(place, path)| Some((piece.strip_suffix(place)?, path))) {
                    Some((before, path)) => filled.extend([before.as_ref(), path.as_os_str()]),
                    None => filled.push(piece),
                }
            }
            filled
        };
        let mut command = Command::new(self.program());
        command.args(self.words[1..].iter().map(fill));
        command
    }
}
