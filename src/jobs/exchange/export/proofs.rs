//! A stored result's proofs as text LRAT, each beside the formula that it refutes.

use std::path::Path;

use crate::base::draft::Batch;
use crate::base::error::refuse;
use crate::base::files::Compression;
use crate::evidence::ledger::Ledger;
use crate::evidence::lrat::TextCopy;
use crate::evidence::problem::Problem;
use crate::evidence::verify::design::{self, PROOF_FILE, Stored};
use crate::evidence::verify::folder::ProofFolder;
use crate::formulas::Cnf;
use crate::formulas::river::Parts;
use crate::jobs::exchange::header;
use crate::{Control, Result};

/// Adds the files for the result in the folder `stored` to `batch`. Returns how many formulas and proofs they are.
pub(super) fn write(stored: &Path, batch: &mut Batch, control: &Control) -> Result<(usize, usize)> {
    let counts = if design::is_in(stored) {
        of_design(stored, batch, control)?
    } else if Ledger::exists_in(stored) {
        of_ledger(stored, batch, control)?
    } else {
        refuse!(
            "{} is no folder of a proof; give one that `prove`, `design` or `import` wrote",
            stored.display()
        )
    };
    let Some(counts) = counts else {
        refuse!(
            "{} keeps no LRAT proof; make one by SAT, with `prove` or `design` and without ‹omit_proofs›",
            stored.display()
        )
    };
    Ok(counts)
}

fn of_design(folder: &Path, batch: &mut Batch, control: &Control) -> Result<Option<(usize, usize)>> {
    let Stored { space, refuted, .. } = Stored::read(folder)?;
    let Some(refuted) = refuted.filter(|refuted| !refuted.proof.left_out) else { return Ok(None) };
    let formula = header::design::dimacs(&refuted.question(&space)?)?;
    formula.save(&batch.file("formula.cnf"), Compression::None)?;
    copy(&formula.cnf, &folder.join(PROOF_FILE), &batch.file("formula.lrat"), control)?;
    Ok(Some((1, 1)))
}

fn of_ledger(path: &Path, batch: &mut Batch, control: &Control) -> Result<Option<(usize, usize)>> {
    let folder = ProofFolder::read(path)?;
    let kept: Vec<_> = folder.ledger.kept_units().collect();
    if kept.is_empty() {
        return Ok(None);
    }
    let Problem::Sat(parts) = Problem::of(&folder.ledger.header, control)? else { return Ok(None) };
    header::river::Header::new(&parts).write_parts(&parts, batch, Compression::None)?;
    for &part in &kept {
        let text = batch.file(&format!("{}.lrat", Parts::name(parts.depth, part)));
        copy(&parts.cnf(part), &folder.proof_path(part), &text, control)?;
    }
    Ok(Some((parts.count(), kept.len())))
}

fn copy(cnf: &Cnf, proof: &Path, text: &Path, control: &Control) -> Result<()> {
    TextCopy { clauses: cnf.clause_count(), rename: &|literal| literal, control }.write(proof, proof, text)
}
