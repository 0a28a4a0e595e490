//! One solver run whose refutation counts only once the checker has passed its proof.

use std::io::{self, BufWriter};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::base::draft::Draft;
use crate::base::error::unless_stopped;
use crate::base::files;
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
    /// With no destination, the proof lives in the system's temporary folder until it is checked.
    pub fn run(
        &self,
        cnf: &Cnf,
        guide: &[Vec<Lit>],
        destination: Option<Destination>,
    ) -> Result<(Verdict, u64)> {
        let scratch = std::env::temp_dir().join("tripbound.lrat.gz");
        let destination = destination.unwrap_or(Destination { path: &scratch, keep: false });
        let outcome = match self.backend {
            Backend::BuiltIn(solver) => self.built_in(*solver, cnf, guide, destination),
            Backend::Outside(outside) => self.outside(outside, cnf, destination).map(|verdict| (verdict, 0)),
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
        let out = BufWriter::with_capacity(1 << 16, packed(to.path)?);
        let (answer, conflicts, out) =
            solver.prove(cnf, guide, self.conflicts, out, self.control).map_err(Error::io(to.path))?;
        let draft =
            out.into_inner().map_err(Into::into).and_then(GzEncoder::finish).map_err(Error::io(to.path))?;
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
