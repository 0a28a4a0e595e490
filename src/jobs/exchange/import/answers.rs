//! What one file from another solver shows about one formula, of whatever kind.

use std::path::Path;

use super::advice::FormulaFile;
use super::source::Source;
use super::unused::Why;
use crate::base::draft::Scratch;
use crate::base::error::reject;
use crate::base::files;
use crate::engines::sat::answer::{self, Layout, Printed, Said};
use crate::engines::sat::proof_kind::Kind;
use crate::engines::sat::{DratTrim, dialect};
use crate::evidence::ledger::ProofFile;
use crate::evidence::lrat::{self, Refutation, TextCopy};
use crate::formulas::dense::Dense;
use crate::formulas::{Cnf, Model, dimacs};
use crate::jobs::checked_solve::{Destination, store_copy};
use crate::{Control, Error, Result};

pub(super) enum Reading<W> {
    /// The witness of the best model.
    Model(W),
    /// A proof that has passed the checker, and its copy as a folder would hold it.
    Proof(Refutation, ProofFile),
    Nothing(Why),
}

/// Turns a model into a witness and its trips, by the puzzle's rules alone. It rejects a model whose puzzle is not
/// as the formula promises, and gives `None` where the formula promises nothing.
pub(super) type Certify<'a, W> = &'a dyn Fn(&Model) -> Result<Option<(u32, W)>>;

/// A formula that was put to another solver.
pub(super) struct Asked<'a> {
    pub cnf: &'a Cnf,
    /// The form in which the solver saw it, if that is not `cnf` itself.
    pub dense: Option<&'a Dense>,
    /// How a command can name the formula, if it can.
    pub file: Option<FormulaFile<'a>>,
    pub drat_trim: Option<&'a DratTrim>,
    pub control: &'a Control,
}

impl Asked<'_> {
    /// A proof is copied to `copy`.
    pub fn read<W>(&self, answer: &Source, copy: &Path, certify: Certify<W>) -> Result<Reading<W>> {
        let advise = |convert: fn(&str, &str, &str) -> String| {
            Some(self.file.as_ref()?.command(answer.lasting_path()?, convert))
        };
        let kind = Kind::of_file(answer.path(), &answer.name)?;
        let checked = match (kind, self.drat_trim) {
            (Kind::Other | Kind::Literals, _) => {
                return self.printed(answer, kind, certify).map_err(|error| error.at(answer));
            }
            (Kind::VeriPb, _) => return Ok(Reading::Nothing(Why::VeriPb)),
            (Kind::TextFrat | Kind::BinaryFrat, _) => {
                let command = advise(|cnf, frat, lrat| format!("frat-rs elab {frat} {cnf} {lrat}"));
                return Ok(Reading::Nothing(Why::Frat(command)));
            }
            (Kind::TextDrat | Kind::BinaryDrat, None) => {
                let command = advise(|cnf, drat, lrat| format!("drat-trim {cnf} {drat} -L {lrat}"));
                return Ok(Reading::Nothing(Why::Drat(command)));
            }
            (Kind::TextDrat | Kind::BinaryDrat, Some(drat_trim)) => {
                let scratch = Scratch::new()?;
                let plain = scratch.path().join("formula.cnf");
                dimacs::write_scratch(&plain, self.as_seen())?;
                let converted = drat_trim.convert(&plain, answer.path(), kind, &scratch, self.control);
                converted
                    .map_err(|error| error.at(answer))
                    .and_then(|lrat| self.check(&lrat, &answer.name, copy))
            }
            (Kind::TextLrat | Kind::BinaryLrat, _) => self.check(answer.path(), &answer.name, copy),
        };
        checked.map_err(|error| {
            dialect::excuse(error, answer.path(), &answer.name, kind, self.cnf.clause_count())
        })
    }

    fn as_seen(&self) -> &Cnf {
        self.dense.map_or(self.cnf, |dense| &dense.cnf)
    }

    fn check<W>(&self, proof: &Path, name: &Path, copy: &Path) -> Result<Reading<W>> {
        let check = |proof: &Path| {
            let refutation = lrat::check_file(self.cnf, proof, name, self.control)?;
            Ok(Reading::Proof(
                refutation,
                store_copy(proof, "imported", Destination { path: copy, keep: true })?,
            ))
        };
        let Some(dense) = self.dense else { return check(proof) };
        let scratch = Scratch::new()?;
        let (renamed, rename) = (scratch.path().join("renamed.lrat"), |number| dense.original_number(number));
        TextCopy { clauses: self.cnf.clause_count(), rename: &rename, control: self.control }
            .write(proof, name, &renamed)?;
        check(&renamed)
    }

    /// A solver's printed answer. Of several models, the best counts, and each must be true.
    fn printed<W>(&self, answer: &Source, kind: Kind, certify: Certify<W>) -> Result<Reading<W>> {
        let (mut best, mut has_true_model) = (None::<(u32, W)>, false);
        let take = |Printed { model, is_closed, has_cost }| {
            self.control.check()?;
            // The last of several may have been cut off with its solver.
            if !is_closed && has_true_model {
                return Ok(());
            }
            let found = match self.certify(model, certify) {
                Err(Error::Rejected(_)) if has_cost => return Ok(()),
                found => found?,
            };
            has_true_model = true;
            best = found.into_iter().chain(best.take()).max_by_key(|&(trips, _)| trips);
            Ok(())
        };
        let layout = Layout {
            variables: self.as_seen().variable_count(),
            has_bare_literals: kind == Kind::Literals,
            skips_long_lines: false,
        };
        let said = answer::read(files::open(answer.path())?, layout, take)?;
        Ok(match (best, said) {
            (Some((_, witness)), _) => Reading::Model(witness),
            (None, _) if has_true_model => Reading::Nothing(Why::PastHorizon),
            (None, Said::Satisfiable) => Reading::Nothing(Why::NoModel),
            (None, Said::Unsatisfiable) => Reading::Nothing(Why::NoProof),
            (None, Said::Nothing) => Reading::Nothing(Why::NoAnswer),
        })
    }

    /// A model may be partial, but not false.
    fn certify<W>(&self, model: Model, certify: Certify<W>) -> Result<Option<(u32, W)>> {
        let model = match self.dense {
            Some(dense) => dense.original_model(&model),
            None => model,
        };
        let found = certify(&model)?;
        match self.cnf.clauses().position(|clause| clause.iter().all(|&literal| model.holds(!literal))) {
            Some(clause) => reject!("the model is false: it breaks clause {} of the formula", clause + 1),
            None => Ok(found),
        }
    }
}
