//! A streaming LRAT checker that shares no code with a solver.
//!
//! It trusts the clause container, and nothing in the proof: memory grows with the clauses that are alive,
//! never with a number that the proof merely mentions.

mod checker;
mod reader;
#[cfg(test)]
mod tests;
mod text;

use std::io::{self, BufRead};
use std::path::Path;

use crate::base::files;
use crate::formulas::Cnf;
use crate::{Control, Error, Result};
use checker::Checker;
use reader::Reader;
pub(crate) use reader::Step;
pub(crate) use text::TextCopy;

/// The knowledge that one formula has no model. Only [`check`] can make one.
#[derive(Debug)]
pub(crate) struct Refutation {
    fingerprint: String,
}

impl Refutation {
    pub fn is_of(&self, cnf: &Cnf) -> bool {
        self.fingerprint == cnf.fingerprint()
    }
}

/// Why a proof is not a refutation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Flaw {
    #[error("it is not well-formed LRAT: {0}")]
    Malformed(String),
    #[error("clause {step} cites clause {hint}, which was never added or has been deleted")]
    MissingClause { step: u64, hint: u64 },
    #[error("clause {step} has a wrong hint: clause {hint} is neither unit nor falsified there")]
    WrongHint { step: u64, hint: u64 },
    #[error("the hints of clause {step} lead to no conflict")]
    NoConflict { step: u64 },
    #[error(
        "the hints of clause {step} lead to no conflict, and as a RAT step it leaves out clause {candidate}"
    )]
    MissingCandidate { step: u64, candidate: u64 },
    #[error("it ends without the empty clause")]
    NoEmptyClause,
}

/// Why a check gave no refutation.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Flaw(#[from] Flaw),
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it was stopped")]
    Stopped,
}

/// Checks `proof`, in text or binary, up to its first empty clause. What follows that is no matter.
fn check(cnf: &Cnf, proof: impl BufRead, control: &Control) -> std::result::Result<Refutation, Failure> {
    const STEPS_BETWEEN_POLLS: u64 = 1024;
    let (mut checker, mut reader) = (Checker::new(cnf), Reader::new(proof)?);
    for steps in 0u64.. {
        if steps.is_multiple_of(STEPS_BETWEEN_POLLS) && control.stopped() {
            return Err(Failure::Stopped);
        }
        match reader.next_step()? {
            None => break,
            Some(Step::Comment) => {}
            Some(Step::Delete(ids)) => ids.iter().for_each(|id| checker.delete(id.unsigned_abs())),
            Some(Step::Add { id, clause, hints }) => {
                checker.add(id, clause, hints)?;
                if clause.is_empty() {
                    return Ok(Refutation { fingerprint: cnf.fingerprint() });
                }
            }
        }
    }
    Err(Flaw::NoEmptyClause.into())
}

/// Whether a proof that failed looks like that of an incremental run. Such a run derives no empty clause, or
/// numbers what it derives in among the formula's clauses.
pub(crate) fn looks_incremental(cnf: &Cnf, path: &Path, control: &Control) -> bool {
    let first_number = || {
        let mut reader = Reader::new(files::open(path).ok()?).ok()?;
        loop {
            if let Step::Add { id, .. } = reader.next_step().ok()?? {
                return Some(id);
            }
        }
    };
    let is_open = |proof| matches!(check(cnf, proof, control), Err(Failure::Flaw(Flaw::NoEmptyClause)));
    first_number().is_some_and(|id| id <= cnf.clause_count() as u64) || files::open(path).is_ok_and(is_open)
}

/// Checks the proof in the file `path`, which may be compressed. Messages call it `name`.
pub(crate) fn check_file(cnf: &Cnf, path: &Path, name: &Path, control: &Control) -> Result<Refutation> {
    check_content(cnf, files::open_as(path, name)?, name, control)
}

/// Checks a proof that is already open and unpacked. Messages call it `name`.
pub(crate) fn check_content(
    cnf: &Cnf,
    content: Box<dyn BufRead>,
    name: &Path,
    control: &Control,
) -> Result<Refutation> {
    read_content(content, name, control, |proof| check(cnf, proof, control))
}

/// Hands the content of a file to `read`. Damage to the file is reported before any flaw of its steps.
fn read_content<T>(
    mut content: Box<dyn BufRead>,
    name: &Path,
    control: &Control,
    read: impl FnOnce(&mut dyn BufRead) -> std::result::Result<T, Failure>,
) -> Result<T> {
    let verdict = match read(&mut content) {
        Ok(value) => Ok(value),
        Err(Failure::Flaw(flaw)) => {
            Err(Error::Rejected(format!("{}: the proof fails: {flaw}", name.display())))
        }
        Err(Failure::Unreadable(error)) => return Err(Error::in_evidence(name)(error)),
        Err(Failure::Stopped) => return Err(Error::Stopped),
    };
    files::read_to_checksum(content, control).map_err(Error::in_evidence(name))?;
    verdict
}

/// Hands `visit` each step of the proof in the file `path`, up to its empty clause. It checks none.
pub(crate) fn for_each_step(path: &Path, mut visit: impl FnMut(Step) -> Result<()>) -> Result<()> {
    read_content(files::open(path)?, path, &Control::default(), |proof| {
        let mut reader = Reader::new(proof)?;
        while let Some(step) = reader.next_step()? {
            let is_last = matches!(step, Step::Add { clause: [], .. });
            let visited = visit(step);
            if is_last || visited.is_err() {
                return Ok(visited);
            }
        }
        Ok(Ok(()))
    })?
}
