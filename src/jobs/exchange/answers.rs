//! What one file from another solver shows about one formula.

use std::path::{Path, PathBuf};

use super::advice::{FormulaFile, import_again};
use super::header::Header;
use super::source::Source;
use crate::base::draft::Scratch;
use crate::base::error::reject;
use crate::base::files;
use crate::engines::sat::DratTrim;
use crate::engines::sat::answer::{self, Layout, Printed, Said};
use crate::engines::sat::drat_steps::{self, End};
use crate::engines::sat::proof_kind::Kind;
use crate::evidence::Certificate;
use crate::evidence::ledger::ProofFile;
use crate::evidence::lrat::{self, Refutation};
use crate::formulas::river::{Parts, Question};
use crate::formulas::{Cnf, Model, dimacs};
use crate::jobs::checked_solve::{Destination, store_copy};
use crate::rules::river::Instance;
use crate::{Control, Result};

/// A file that gave no evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unused {
    /// Its name.
    pub file: PathBuf,
    /// Why it gave none.
    pub why: Why,
}

/// Why a file gave no evidence. A command is for `sh`, and is absent if an input came through a pipe.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Why {
    /// It is false, damaged or unreadable, as this message says.
    Bad(String),
    /// It is DRAT, and there is no drat-trim. The command converts it.
    Drat(Option<String>),
    /// It is FRAT. The command converts it.
    Frat(Option<String>),
    /// It is VeriPB.
    VeriPb,
    /// It is the DRAT of one run over all the cubes of an iCNF file, and there is no drat-trim. Once there
    /// is, the command converts it cube by cube.
    DratOfCubes(Option<String>),
    /// It is the LRAT of such a run, which does not refute the formula as it stands.
    LratOfCubes,
    /// It says SAT, but holds no model.
    NoModel,
    /// It says UNSAT, but holds no proof.
    NoProof,
    /// It says neither.
    NoAnswer,
    /// A limit came before the end of its check.
    Stopped,
}

pub(super) enum Reading {
    Model(Box<Certificate>),
    /// A proof that has passed the checker, and its copy as a folder would hold it.
    Proof(Refutation, ProofFile),
    Nothing(Why),
}

/// An exported formula, made again.
pub(super) struct Exported<'a> {
    pub source: &'a Source,
    pub header: &'a Header,
    pub parts: &'a Parts,
    pub drat_trim: Option<&'a DratTrim>,
    pub control: &'a Control,
}

impl Exported<'_> {
    /// Reads the answer for `part`, or for the whole formula if that is `None`. A proof is copied to `copy`.
    pub fn read(&self, part: Option<usize>, answer: &Source, copy: &Path) -> Result<Reading> {
        let cnf = part.map_or_else(|| self.parts.formula.cnf().clone(), |part| self.parts.cnf(part));
        let check = |proof: &Path| {
            let refutation = lrat::check_file(&cnf, proof, &answer.name, self.control)?;
            Ok(Reading::Proof(
                refutation,
                store_copy(proof, "imported", Destination { path: copy, keep: true })?,
            ))
        };
        let advise = |convert: fn(&str, &str, &str) -> String| self.advice(part, &cnf, answer, convert);
        match (Kind::of_file(answer.path(), &answer.name)?, self.drat_trim) {
            (Kind::Other, _) => self.printed(&cnf, answer).map_err(|error| error.at(answer)),
            (Kind::TextLrat | Kind::BinaryLrat, _) => check(answer.path()).or_else(|error| {
                let is_of_cubes = self.may_be_of_all_cubes(part)
                    && lrat::looks_incremental(&cnf, answer.path(), self.control);
                if is_of_cubes { Ok(Reading::Nothing(Why::LratOfCubes)) } else { Err(error) }
            }),
            (Kind::VeriPb, _) => Ok(Reading::Nothing(Why::VeriPb)),
            (Kind::TextFrat | Kind::BinaryFrat, _) => {
                Ok(Reading::Nothing(Why::Frat(advise(|cnf, frat, lrat| {
                    format!("frat-rs elab {frat} {cnf} {lrat}")
                }))))
            }
            (_, None) if part.is_none() && self.is_drat_of_all_cubes(answer)? => {
                let files = self.source.lasting_path().zip(answer.lasting_path());
                Ok(Reading::Nothing(Why::DratOfCubes(
                    files.map(|(formula, proof)| import_again(formula, proof)),
                )))
            }
            (_, None) => Ok(Reading::Nothing(Why::Drat(advise(|cnf, drat, lrat| {
                format!("drat-trim {cnf} {drat} -L {lrat}")
            })))),
            (kind, Some(drat_trim)) => {
                let scratch = Scratch::new()?;
                let plain = scratch.path().join("formula.cnf");
                dimacs::write_scratch(&plain, &cnf)?;
                check(
                    &drat_trim
                        .convert(&plain, answer.path(), kind, &scratch, self.control)
                        .map_err(|error| error.at(answer))?,
                )
            }
        }
    }

    /// Whether an answer for `part` may come from one run over all the cubes of an iCNF file.
    fn may_be_of_all_cubes(&self, part: Option<usize>) -> bool {
        part.is_none() && self.parts.depth > 0
    }

    /// Whether `answer` is the DRAT of such a run. That has no empty clause, but refutes each cube.
    pub fn is_drat_of_all_cubes(&self, answer: &Source) -> Result<bool> {
        if !self.may_be_of_all_cubes(self.header.part) {
            return Ok(false);
        }
        let kind = Kind::of_file(answer.path(), &answer.name)?;
        let end = || drat_steps::copy(answer.path(), kind, &mut std::io::sink(), self.control);
        Ok(matches!(kind, Kind::TextDrat | Kind::BinaryDrat) && end()? == End::Open)
    }

    fn advice(
        &self,
        part: Option<usize>,
        cnf: &Cnf,
        proof: &Source,
        convert: fn(&str, &str, &str) -> String,
    ) -> Option<String> {
        let (path, proof) = (self.source.lasting_path()?, proof.lasting_path()?);
        let listed = part.and_then(|part| self.header.files.get(part)).map(|file| path.with_file_name(file));
        let formula = match &listed {
            Some(file) => FormulaFile::Plain(file),
            None if !self.header.files.is_empty() => return None,
            None if self.header.part.is_some() || self.parts.depth == 0 => FormulaFile::Plain(path),
            None => FormulaFile::Incremental { path, shared: self.parts.formula.cnf().clause_count(), cnf },
        };
        Some(formula.command(proof, convert))
    }

    /// A solver's printed answer. Of several models, the best counts, and each must be true.
    fn printed(&self, cnf: &Cnf, answer: &Source) -> Result<Reading> {
        let mut best: Option<Certificate> = None;
        let certify = |Printed { model, is_closed, .. }| {
            // The last of several may have been cut off with its solver.
            if !self.control.stopped() && (is_closed || best.is_none()) {
                let certificate = self.certify(cnf, &model)?;
                best = [certificate].into_iter().chain(best.take()).max_by_key(Certificate::trips);
            }
            self.control.check()
        };
        let said = answer::read(
            files::open(answer.path())?,
            Layout { variables: cnf.variable_count(), has_bare_literals: false, skips_long_lines: false },
            certify,
        )?;
        Ok(match (best, said) {
            (Some(certificate), _) => Reading::Model(Box::new(certificate)),
            (None, Said::Satisfiable) => Reading::Nothing(Why::NoModel),
            (None, Said::Unsatisfiable) => Reading::Nothing(Why::NoProof),
            (None, Said::Nothing) => Reading::Nothing(Why::NoAnswer),
        })
    }

    /// The model counts for what the reference makes of its splits. It may be partial, but not false.
    fn certify(&self, cnf: &Cnf, model: &Model) -> Result<Certificate> {
        let Question { people, trips, ref pin, ref puzzle, .. } = self.parts.question;
        let family = self.parts.formula.family();
        let mut river = family.decode(model);
        if let Some(pin) = pin {
            river.instance = Instance::from_hex(pin, Some(people))?;
        } else if river.trips() < Some(trips) {
            // A model that lists only its true variables leaves the allowed splits open.
            let open =
                family.base.instance.allowed().filter(|&side| model.value(family.forbidden(side)).is_none());
            open.for_each(|side| river.instance.set_forbidden(side, false));
        }
        match river.trips() {
            None => reject!("the model is false: its instance has no crossing"),
            Some(found) if found < trips => {
                reject!("the model is false: its instance takes {found} trips, not at least {trips}")
            }
            Some(_) => {}
        }
        if let Some(clause) =
            cnf.clauses().position(|clause| clause.iter().all(|&literal| model.holds(!literal)))
        {
            reject!("the model is false: it breaks clause {} of the formula", clause + 1);
        }
        Ok(Certificate::with_puzzle(&river, puzzle.as_ref()))
    }
}
