//! Turning another solver's answers into checked evidence. Nothing is written until all of them are read.

mod advice;
mod answers;
mod assemble;
mod design;
mod literals;
mod river;
mod scenario;
mod source;
mod unused;

use std::path::{Path, PathBuf};

use super::header;
use super::header::river::MANIFEST_FILE;
use crate::base::draft::new_folder_beside;
use crate::base::error::refuse;
use crate::base::files::{self, OutFile, Written};
use crate::engines::sat::DratTrim;
use crate::evidence::Certificate;
use crate::evidence::design::Design;
use crate::evidence::verify::Assessment;
use crate::formulas::Cnf;
use crate::{Control, Error, Result};
use advice::FormulaFile;
use answers::Asked;
pub use scenario::ScenarioAnswer;
use source::Source;
pub use unused::{Unused, Why};

/// Answers to check against an exported formula.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The CNF, iCNF or manifest that was exported. It may be compressed, a pipe, or `-`.
    pub formula: PathBuf,
    /// A solver's output or proof, likewise. For a manifest or an iCNF, it may be a folder with an answer
    /// for each cube, named as the cube's CNF is.
    pub answer: PathBuf,
    /// A model becomes a certificate in this file, and a proof a folder of this name. Proofs of single cubes
    /// add up there, call by call.
    pub out: Option<PathBuf>,
    /// Replace what `out` holds.
    pub force: bool,
    /// Converts DRAT, in place of the `drat-trim` on the search path.
    pub drat_trim: Option<PathBuf>,
}

/// The result of [`run::import`](crate::run::import).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// How many people cross.
    pub people: usize,
    /// Seats in the boat.
    pub boat: usize,
    /// The evidence.
    pub evidence: Gathered,
    /// The files that gave none.
    pub unused: Vec<Unused>,
    /// Where the evidence was written, if anywhere.
    pub out: Option<Written>,
}

/// The evidence that an import found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Gathered {
    /// The best of the models.
    Model(Box<Certificate>),
    /// The proofs, with those that `out` held.
    Proof(Box<Assessment>),
    /// A true answer to the formula of a [`Scenario`](crate::scenario::Scenario).
    Scenario(Box<ScenarioAnswer>),
    /// None.
    Nothing,
    /// The puzzle of a model of a design's formula, or the bound of a proof.
    Design(Box<Design>),
}

impl Options {
    /// Checks `answer` against `formula`, and keeps nothing.
    pub fn new(formula: impl Into<PathBuf>, answer: impl Into<PathBuf>) -> Self {
        Self { formula: formula.into(), answer: answer.into(), out: None, force: false, drat_trim: None }
    }

    fn require_distinct_files(&self) -> Result<()> {
        if self.formula == self.answer && !self.formula.is_dir() {
            refuse!(
                "the formula and the answer are both {}; give each its own file or pipe",
                self.formula.display()
            );
        }
        let Some(out) = self.out.as_deref().filter(|out| !out.is_dir()) else { return Ok(()) };
        let is_out = |input: &Path| {
            out.canonicalize().is_ok_and(|out| input.canonicalize().is_ok_and(|input| input == out))
        };
        if is_out(&self.formula) || is_out(&self.answer) {
            refuse!("‹out› would erase {}, which is also an input; give another name", out.display());
        }
        if out.exists() { files::check_writable(out, self.force) } else { Ok(()) }
    }
}

/// Checks another solver's model or proof against the exported formula, which is made again from its header.
///
/// ```
/// use tripbound::export::{self, Crossing};
/// use tripbound::{Control, ToOutput, import, run};
///
/// let (folder, control) = (tempfile::tempdir()?, Control::default());
/// let mut options = export::Options::default();
/// options.out = Some(folder.path().join("11.cnf"));
/// run::export(&Crossing::new(5, 2, 11).into(), &options, &control)?;
///
/// let answer = import::Options::new(folder.path().join("11.cnf"), "results/people-5-boat-2/formula.lrat.gz");
/// let verdict = run::import(&answer, &control)?.output().verdict;
/// assert!(verdict.ends_with("11 trips or more is impossible, by a checked LRAT proof."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`Error::Rejected`] for a false or damaged answer, unless others in its folder give evidence. [`Error::Input`] for
/// a formula that is not as it was exported, an answer in a format that is not read, or an `out` that is taken.
/// [`Error::Io`] if a file cannot be read or written, and [`Error::Stopped`] at a limit.
pub fn import(options: &Options, control: &Control) -> Result<Imported> {
    options.require_distinct_files()?;
    let drat_trim = DratTrim::find(options.drat_trim.as_deref())?;
    let path = &options.formula;
    let formula =
        Source::open(&if path.is_dir() { path.join(MANIFEST_FILE) } else { path.clone() }, control)?;
    let importer = Importer { options, formula: &formula, drat_trim, control };
    // A formula is no evidence, so damage to it is bad input.
    let bad_formula = |error: Error| error.into_refusal().at(&formula);
    if let Some(remade) = header::river::Header::read(formula.path(), control).map_err(bad_formula)? {
        return river::import(&importer, remade);
    }
    if let Some((header, cnf)) =
        header::scenario::Header::read(formula.path(), control).map_err(bad_formula)?
    {
        return scenario::import(&importer, &header, &cnf);
    }
    if let Some((question, formula)) = header::design::read(formula.path()).map_err(bad_formula)? {
        return design::import(&importer, &question, &formula);
    }
    refuse!(
        "{formula}: no tripbound header; give the file that `export` or `design` wrote, and then the answer"
    )
}

/// What the import of every kind of formula needs.
struct Importer<'a> {
    options: &'a Options,
    formula: &'a Source,
    drat_trim: Option<DratTrim>,
    control: &'a Control,
}

impl Importer<'_> {
    /// `cnf`, as what the formula's file holds.
    fn asked<'a>(&'a self, cnf: &'a Cnf) -> Asked<'a> {
        let file = self.formula.lasting_path().map(FormulaFile::Plain);
        Asked { cnf, dense: None, file, drat_trim: self.drat_trim.as_ref(), control: self.control }
    }

    fn nothing(&self, people: usize, boat: usize, why: Why) -> Imported {
        let unused = vec![Unused { file: self.options.answer.clone(), why }];
        Imported { people, boat, evidence: Gathered::Nothing, unused, out: None }
    }

    /// Has `save` write `out` as a file, if it was given. Without force, a file there now has come during the run.
    fn keep_file(&self, save: impl FnOnce(&Path) -> Result<()>) -> Result<Option<Written>> {
        let Some(path) = &self.options.out else { return Ok(None) };
        let file = OutFile::reserve(path, true)?;
        if self.options.force { file } else { file.sparing() }.write(save).map(Some)
    }

    /// The folder for a proof, if `out` was given. It is another if a file has taken that name during the run.
    fn folder(&self) -> Result<Option<Written>> {
        let Some(path) = &self.options.out else { return Ok(None) };
        let beside = (path.is_file() && !self.options.force).then(|| new_folder_beside(path)).transpose()?;
        Ok(Some(Written::new(path, beside)))
    }
}
