//! Turning the refutation of a case into the derivation of a lemma, and joining those into one proof.
//!
//! Let a proof refute F with the unit clauses l1 to lk. Add ¬l1 to ¬lk to each clause that it derives, and
//! leave the unit clauses out of its hints. To check such a clause is to assume l1 to lk, so every step still
//! holds, now from F alone, and the empty clause has become the lemma. A RAT step still holds if its first
//! literal is of a variable that the proof brought in, which is how solvers use them.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use flate2::write::GzEncoder;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::base::draft::Draft;
use crate::evidence::ledger::ProofFile;
use crate::evidence::lrat::{self, Refutation, Step};
use crate::formulas::Cnf;
use crate::jobs::checked_solve::{self, Destination};
use crate::{Control, Error, Result};

/// The clause that these literals are not all true.
#[derive(Serialize, Deserialize)]
pub(super) struct Lemma {
    pub against: Vec<i64>,
    /// Its number in the joined proof.
    id: i64,
}

/// Writes to `path` the derivation of a lemma from `part` and the `earlier` ones. The checked `proof` refutes
/// the clauses of the part, then those lemmas, then a unit clause for each literal of `against`.
pub(super) fn derive(
    part: &Cnf,
    earlier: &[Lemma],
    against: Vec<i64>,
    proof: &Path,
    path: &Path,
) -> Result<Lemma> {
    let clauses = part.clause_count() as i64;
    let mut writer = LemmaWriter {
        out: BufWriter::new(checked_solve::packed(path)?),
        clauses,
        earlier,
        against: &against,
        derived: FxHashMap::default(),
        last_id: earlier.last().map_or(clauses, |lemma| lemma.id),
    };
    lrat::for_each_step(proof, |step| writer.step(step).map_err(Error::io(path)))?;
    let id = writer.last_id;
    writer.finish().map_err(Error::io(path))?.publish()?;
    Ok(Lemma { against, id })
}

struct LemmaWriter<'a> {
    out: BufWriter<GzEncoder<Draft>>,
    /// How many the part has.
    clauses: i64,
    earlier: &'a [Lemma],
    against: &'a [i64],
    /// The new number of each derived clause that is alive.
    derived: FxHashMap<i64, i64>,
    last_id: i64,
}

impl LemmaWriter<'_> {
    /// `None` for a unit clause of the case.
    fn renumbered(&self, hint: i64) -> Option<i64> {
        let id = hint.abs();
        let new_id = match self.derived.get(&id) {
            Some(&new_id) => new_id,
            None if id <= self.clauses => id,
            None => self.earlier.get((id - self.clauses - 1) as usize)?.id,
        };
        Some(hint.signum() * new_id)
    }

    fn step(&mut self, step: Step) -> io::Result<()> {
        match step {
            Step::Add { id, clause, hints } => {
                let added =
                    self.against.iter().map(|literal| -literal).filter(|added| !clause.contains(added));
                let clause = clause.iter().copied().chain(added);
                let hints: Vec<_> = hints.iter().filter_map(|&hint| self.renumbered(hint)).collect();
                self.last_id += 1;
                self.derived.insert(id as i64, self.last_id);
                writeln!(
                    self.out,
                    "{}",
                    [self.last_id].into_iter().chain(clause).chain([0]).chain(hints).chain([0]).format(" ")
                )
            }
            // Later cases need the part's clauses and the lemmas, so only derived clauses are deleted.
            Step::Delete(ids) => {
                let ids = ids.iter().filter_map(|id| self.derived.remove(&id.abs())).collect();
                self.delete(ids)
            }
            Step::Comment => Ok(()),
        }
    }

    fn delete(&mut self, ids: Vec<i64>) -> io::Result<()> {
        if ids.is_empty() {
            Ok(())
        } else {
            writeln!(self.out, "{} d {} 0", self.last_id, ids.iter().format(" "))
        }
    }

    /// Deletes all that was derived but the lemma, so that the next case can bring in the same variables.
    fn finish(mut self) -> io::Result<Draft> {
        if !self.against.is_empty() {
            self.delete(self.derived.values().copied().filter(|&id| id != self.last_id).sorted().collect())?;
        }
        self.out.into_inner()?.finish()
    }
}

/// Checks the `derivations` of a part's lemmas as one proof, and stores that. A gzip file is any number of
/// members, so they are joined as they are.
pub(super) fn join(
    part: &Cnf,
    derivations: impl Iterator<Item = PathBuf>,
    solver: &str,
    to: Destination,
    control: &Control,
) -> Result<(Refutation, ProofFile)> {
    let mut joined = Draft::of(to.path)?;
    for path in derivations {
        control.check()?;
        let mut derivation = std::fs::File::open(&path).map_err(Error::io(&path))?;
        io::copy(&mut derivation, &mut joined).map_err(Error::io(to.path))?;
    }
    let refutation = lrat::check_file(part, joined.path(), to.path, control)?;
    Ok((refutation, checked_solve::store(joined, solver, to.keep)?))
}
