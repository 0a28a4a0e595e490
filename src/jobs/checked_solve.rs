//! One solver run whose refutation counts only once the checker has passed its proof.

use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::SpooledTempFile;

use crate::base::compression::unpacked;
use crate::base::draft::Draft;
use crate::base::error::unless_stopped;
use crate::base::{digest, files};
use crate::engines::sat::{Answer, Backend, Outside, Solver};
use crate::evidence::ledger::ProofFile;
use crate::evidence::lrat::{self, Refutation};
use crate::formulas::{Cnf, Lit, Model};
use crate::{Control, Error, Result};

pub(crate) struct CheckedSolve<'a> {
    pub backend: &'a Backend,
    /// Limits a solver that is built in.
    pub conflicts: Option<u64>,
    pub control: &'a Control,
}

/// The proof is drafted beside `path`, and moved there if it is to be kept.
#[derive(Clone, Copy)]
pub(crate) struct Destination<'a> {
    pub path: &'a Path,
    pub keep: bool,
}

pub(crate) enum Verdict {
    Satisfied(Model),
    Refuted(Refutation, ProofFile),
    /// A solver that gives no proofs said UNSAT.
    SaidRefuted,
    /// A limit came first, or the solver ended with no answer.
    Unknown,
}

impl CheckedSolve<'_> {
    /// Also returns the conflicts spent. `guide` is as in [`Solver::prove`].
    /// With no destination, the proof is dropped once it is checked.
    pub fn run(
        &self,
        cnf: &Cnf,
        guide: &[Vec<Lit>],
        destination: Option<Destination>,
    ) -> Result<(Verdict, u64)> {
        let outcome = match (self.backend, destination) {
            (Backend::BuiltIn(solver), Some(to)) => self.built_in(*solver, cnf, guide, to),
            (Backend::BuiltIn(solver), None) => self.built_in_with_no_file(*solver, cnf, guide),
            (Backend::Outside(outside), _) => {
                let path = &temporary_proof();
                let to = destination.unwrap_or(Destination { path, keep: false });
                self.outside(outside, cnf, to).map(|verdict| (verdict, 0))
            }
        };
        Ok(unless_stopped(outcome)?.unwrap_or((Verdict::Unknown, 0)))
    }

    fn built_in(
        &self,
        solver: Solver,
        cnf: &Cnf,
        guide: &[Vec<Lit>],
        to: Destination,
    ) -> Result<(Verdict, u64)> {
        let (answer, conflicts, draft) =
            self.prove(solver, cnf, guide, packed(to.path)?).map_err(Error::io(to.path))?;
        let verdict = match answer {
            Answer::Satisfied(model) => Verdict::Satisfied(model),
            Answer::Unknown => Verdict::Unknown,
            Answer::Refuted => {
                let refutation = lrat::check_file(cnf, draft.path(), to.path, self.control)?;
                Verdict::Refuted(refutation, store(draft, solver.name(), to.keep)?)
            }
        };
        Ok((verdict, conflicts))
    }

    /// A small proof stays in memory, since a sweep makes thousands. A large one goes to a file with no name.
    fn built_in_with_no_file(&self, solver: Solver, cnf: &Cnf, guide: &[Vec<Lit>]) -> Result<(Verdict, u64)> {
        const MOST_IN_MEMORY: usize = 1 << 20;
        let name = &temporary_proof();
        let out = GzEncoder::new(tempfile::spooled_tempfile(MOST_IN_MEMORY), Compression::fast());
        let (answer, conflicts, mut proof) = self.prove(solver, cnf, guide, out).map_err(Error::io(name))?;
        let verdict = match answer {
            Answer::Satisfied(model) => Verdict::Satisfied(model),
            Answer::Unknown => Verdict::Unknown,
            Answer::Refuted => {
                let described = describe_left_out(&mut proof, solver.name()).map_err(Error::io(name))?;
                let content = unpacked(proof).map_err(Error::io(name))?;
                Verdict::Refuted(lrat::check_content(cnf, content, name, self.control)?, described)
            }
        };
        Ok((verdict, conflicts))
    }

    /// Returns the answer, the conflicts spent, and the writer that now holds the packed proof.
    fn prove<W: Write + 'static>(
        &self,
        solver: Solver,
        cnf: &Cnf,
        guide: &[Vec<Lit>],
        out: GzEncoder<W>,
    ) -> io::Result<(Answer, u64, W)> {
        let out = BufWriter::with_capacity(1 << 16, out);
        let (answer, conflicts, out) = solver.prove(cnf, guide, self.conflicts, out, self.control)?;
        Ok((answer, conflicts, out.into_inner()?.finish()?))
    }

    fn outside(&self, outside: &Outside, cnf: &Cnf, to: Destination) -> Result<Verdict> {
        let reply = outside.run(cnf, self.control)?;
        match reply.answer {
            Answer::Satisfied(model) => Ok(Verdict::Satisfied(model)),
            Answer::Unknown => Ok(Verdict::Unknown),
            Answer::Refuted if !outside.command.gives_proofs() => Ok(Verdict::SaidRefuted),
            Answer::Refuted => outside.with_lrat(&reply, cnf, self.control, |proof| {
                let refutation = lrat::check_file(cnf, proof, "it said UNSAT".as_ref(), self.control)?;
                Ok(Verdict::Refuted(refutation, store_copy(proof, &outside.command.to_string(), to)?))
            }),
        }
    }
}

/// What messages call a proof that has no destination.
fn temporary_proof() -> PathBuf {
    std::env::temp_dir().join("tripbound.lrat.gz")
}

/// Describes a proof that is not kept, and goes back to its start.
fn describe_left_out(proof: &mut SpooledTempFile, solver: &str) -> io::Result<ProofFile> {
    proof.rewind()?;
    let sha256 = digest::of_stream(|out| io::copy(proof, out).map(drop))?;
    let bytes = proof.stream_position()?;
    proof.rewind()?;
    Ok(ProofFile { solver: solver.into(), sha256, bytes, left_out: true })
}

pub(crate) fn packed(path: &Path) -> Result<GzEncoder<Draft>> {
    Ok(GzEncoder::new(Draft::of(path)?, Compression::fast()))
}

pub(crate) fn store(draft: Draft, solver: &str, keep: bool) -> Result<ProofFile> {
    let described = ProofFile::describing(draft.path(), solver, !keep)?;
    if keep {
        draft.publish()?;
    }
    Ok(described)
}

/// Stores the LRAT in the file `proof` as a folder holds it.
pub(crate) fn store_copy(proof: &Path, solver: &str, to: Destination) -> Result<ProofFile> {
    let mut out = packed(to.path)?;
    let copied = io::copy(&mut files::open(proof)?, &mut out).and_then(|_| out.finish());
    store(copied.map_err(Error::in_evidence(to.path))?, solver, to.keep)
}
