//! Turning another solver's answers into checked evidence. Nothing is written until all of them are read.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::answers::{Exported, Reading, Unused, Why};
use super::assemble::{Proof, assemble};
use super::header::{Header, MANIFEST_FILE};
use super::scenario::{self, ScenarioAnswer};
use super::source::Source;
use crate::base::compression::Compression;
use crate::base::draft::Scratch;
use crate::base::error::refuse;
use crate::base::files;
use crate::engines::sat::DratTrim;
use crate::evidence::Certificate;
use crate::evidence::verify::Assessment;
use crate::formulas::river::Parts;
use crate::jobs::scenario::export::Header as ScenarioHeader;
use crate::{Control, Error, Result};

/// Answers to check against an exported formula.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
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

/// What came of an [`Import`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// How many people cross.
    pub people: usize,
    /// Seats in the boat.
    pub boat: usize,
    /// The evidence. It is in `out`, if that was given.
    pub evidence: Gathered,
    /// The files that gave none.
    pub unused: Vec<Unused>,
}

/// The evidence that an [`Import`] found.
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
}

/// An answer's file, with the part that it is for. `None` stands for the whole formula.
type Listed = (Option<usize>, PathBuf);

impl Import {
    /// Checks `answer` against `formula`, and keeps nothing.
    pub fn new(formula: impl Into<PathBuf>, answer: impl Into<PathBuf>) -> Self {
        Self { formula: formula.into(), answer: answer.into(), out: None, force: false, drat_trim: None }
    }

    /// A false answer is [`Error::Rejected`], unless others in its folder give evidence.
    pub fn run(&self, control: &Control) -> Result<Imported> {
        self.require_distinct_files()?;
        let drat_trim = DratTrim::find(self.drat_trim.as_deref())?;
        let formula =
            if self.formula.is_dir() { self.formula.join(MANIFEST_FILE) } else { self.formula.clone() };
        let source = Source::open(&formula, control)?;
        if let Some(header) =
            ScenarioHeader::read(source.path()).map_err(|error| Error::Input(format!("{source}: {error}")))?
        {
            return self.run_for_scenario(&header, &source, drat_trim.as_ref(), control);
        }
        let (header, parts) = Header::read(&source, control)?;
        let exported = Exported {
            source: &source,
            header: &header,
            parts: &parts,
            drat_trim: drat_trim.as_ref(),
            control,
        };
        let single = (!self.answer.is_dir()).then(|| Source::open(&self.answer, control)).transpose()?;
        let listed = match &single {
            None => answers_in(&self.answer, &parts)?,
            Some(answer) if drat_trim.is_some() && exported.is_drat_of_all_cubes(answer)? => {
                (1..parts.count()).map(|cube| (Some(cube), answer.name.clone())).collect()
            }
            Some(answer) => vec![(header.part, answer.name.clone())],
        };
        let scratch = Scratch::new()?;
        let copy = |index: usize| scratch.path().join(index.to_string());
        let read = |(index, (part, path)): (usize, &Listed)| {
            control.check()?;
            match &single {
                Some(answer) => exported.read(*part, answer, &copy(index)),
                None => exported.read(*part, &Source::open(path, control)?, &copy(index)),
            }
        };
        let readings: Vec<_> =
            control.in_pool(|| Ok(listed.par_iter().enumerate().with_max_len(1).map(read).collect()))?;

        let (mut models, mut proofs, mut unused, mut first_error) =
            (Vec::new(), BTreeMap::new(), Vec::new(), None);
        for (index, ((part, file), reading)) in listed.into_iter().zip(readings).enumerate() {
            match reading {
                Ok(Reading::Model(certificate)) => models.push(certificate),
                Ok(Reading::Proof(refutation, file)) => {
                    drop(proofs.insert(part, Proof { refutation, file, copy: copy(index) }))
                }
                Ok(Reading::Nothing(why)) => unused.push((part, Unused { file, why })),
                Err(Error::Stopped) => unused.push((part, Unused { file, why: Why::Stopped })),
                Err(error) => {
                    unused.push((part, Unused { file, why: Why::Bad(error.to_string()) }));
                    first_error.get_or_insert(error);
                }
            }
        }
        // A solver's log or its DRAT may lie beside the LRAT of the same cube.
        unused.retain(|(part, unused)| !proofs.contains_key(part) || matches!(unused.why, Why::Bad(_)));

        let (people, boat) = (parts.question.people, parts.question.boat);
        let evidence = match models.into_iter().rev().max_by_key(|model| model.trips()) {
            Some(best) => Gathered::Model(self.keep_model(best)?),
            None if proofs.is_empty() => first_error.map_or(Ok(Gathered::Nothing), Err)?,
            None => {
                // A proof of the whole formula needs no cubes.
                let parts = if proofs.contains_key(&None) {
                    Parts { depth: 0, cubes: Vec::new(), ..parts }
                } else {
                    parts
                };
                let proofs = proofs.into_iter().map(|(part, proof)| (part.unwrap_or(0), proof)).collect();
                Gathered::Proof(Box::new(assemble(parts, proofs, self.out.as_deref(), self.force, control)?))
            }
        };
        Ok(Imported {
            people,
            boat,
            evidence,
            unused: unused.into_iter().map(|(_, unused)| unused).collect(),
        })
    }

    fn run_for_scenario(
        &self,
        header: &ScenarioHeader,
        formula: &Source,
        drat_trim: Option<&DratTrim>,
        control: &Control,
    ) -> Result<Imported> {
        self.out.iter().try_for_each(|out| files::check_writable(out, self.force))?;
        let (evidence, unused) = match scenario::read(
            header,
            [formula, &Source::open(&self.answer, control)?],
            drat_trim,
            control,
        )? {
            Ok(answer) => {
                self.out.iter().try_for_each(|out| answer.certificate.write(out))?;
                (Gathered::Scenario(Box::new(answer)), Vec::new())
            }
            Err(why) => (Gathered::Nothing, vec![Unused { file: self.answer.clone(), why }]),
        };
        Ok(Imported { people: header.puzzle.people(), boat: header.puzzle.boat(), evidence, unused })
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

    fn keep_model(&self, certificate: Box<Certificate>) -> Result<Box<Certificate>> {
        if let Some(out) = &self.out {
            files::check_writable(out, self.force)?;
            certificate.write(out)?;
        }
        Ok(certificate)
    }
}

fn answers_in(folder: &Path, parts: &Parts) -> Result<Vec<Listed>> {
    let names: HashMap<_, _> =
        (0..parts.count()).map(|part| (Parts::name(parts.depth, part), part)).collect();
    let part_of = |path: &Path| {
        let plain = if Compression::of_name(path) == Compression::None {
            path.into()
        } else {
            path.with_extension("")
        };
        let name = plain.file_name()?.to_str()?.to_lowercase();
        names.get(name.split('.').next()?).copied().filter(|_| !name.ends_with(".cnf") && !path.is_dir())
    };
    let listed: Vec<_> =
        files::list(folder)?.into_iter().filter_map(|path| Some((Some(part_of(&path)?), path))).collect();
    if listed.is_empty() {
        refuse!("{}: no answers here; name each after its formula, as in cube-00001.lrat", folder.display());
    }
    Ok(listed)
}
