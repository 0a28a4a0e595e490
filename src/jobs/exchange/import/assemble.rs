//! Adding checked proofs of parts to a proof folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::draft::Scratch;
use crate::base::error::unless_stopped;
use crate::engines::sat::{Backend, Solver};
use crate::evidence::Certificate;
use crate::evidence::ledger::{Ledger, ProofFile, Record};
use crate::evidence::lrat::Refutation;
use crate::evidence::problem::Problem;
use crate::evidence::verify::Assessment;
use crate::evidence::verify::assessment::Firsthand;
use crate::evidence::verify::folder::witness_in;
use crate::formulas::river::Parts;
use crate::jobs::checked_solve::{CheckedSolve, Destination, Verdict};
use crate::jobs::folder::{Contents, Folder};
use crate::{Control, Result};

/// A checked proof, and its copy as a folder would hold it.
pub(super) struct Proof {
    pub refutation: Refutation,
    pub file: ProofFile,
    pub copy: PathBuf,
}

/// Says what `proofs` show, together with those in `out` unless `force` is set, and then stores them there.
pub(super) fn assemble(
    parts: Parts,
    mut proofs: BTreeMap<usize, Proof>,
    out: Option<&Path>,
    force: bool,
    control: &Control,
) -> Result<Assessment> {
    let parts = &Arc::new(parts);
    let problem = Problem::Sat(Arc::clone(parts));
    let folder = out.filter(|out| !out.is_file()).map(Folder::take).transpose()?;
    let (mut ledger, mut witness, mut held) = (Ledger::new(problem.header(false)), None, None);
    if let Some(folder) = &folder {
        held = if force { None } else { folder.proof()? };
        ledger = folder.resumed(held.as_ref().map(|held| held.ledger.clone()), ledger.header)?;
        // A witness of the same size stays, even when the proof is replaced.
        witness =
            fitting_witness(folder, &ledger).or_else(|error| if force { Ok(None) } else { Err(error) })?;
    }
    let scratch = Scratch::new()?;
    if ledger.missing().iter().filter(|unit| !proofs.contains_key(unit)).eq([&0]) {
        proofs.extend(prove_cover(parts, &scratch, control)?.map(|proof| (0, proof)));
    }

    let mut firsthand = Firsthand::default();
    let mut sources: BTreeMap<_, _> = held
        .iter()
        .flat_map(|held| held.ledger.kept_units().map(|unit| (unit, held.proof_path(unit))))
        .collect();
    for (unit, Proof { refutation, file, copy }) in proofs {
        firsthand.refutations.insert(unit, refutation);
        // A proof that the folder holds stays if it is sound, so that no kill can leave its ledger wrong.
        if held
            .as_ref()
            .filter(|_| sources.contains_key(&unit))
            .is_none_or(|held| held.check_proof(parts, unit, control).is_err())
        {
            ledger.records.insert(unit, Record::of_proof(unit, 0, file));
            sources.insert(unit, copy);
        }
    }
    // The proofs of earlier calls are checked once the last unit is in.
    let mut assess = || {
        held.iter().try_for_each(|held| held.check_unseen(parts, &mut firsthand, control))?;
        Assessment::of(&problem, &ledger, witness.clone(), &firsthand, control)
    };
    let assessment = if ledger.is_finished() { unless_stopped(assess())? } else { None };
    let assessment = assessment.map_or_else(|| Assessment::undecided(&ledger, witness.clone()), Ok)?;

    let contents = Contents { ledger: Some(ledger), witness, proofs: sources };
    match (folder, out) {
        (Some(folder), _) => folder.install(&contents)?,
        (None, Some(file)) => Folder::replace_file(file, &contents)?,
        (None, None) => {}
    }
    Ok(assessment)
}

fn fitting_witness(folder: &Folder, ledger: &Ledger) -> Result<Option<Certificate>> {
    let witness = witness_in(&folder.path)?;
    folder.require_size(witness.as_ref(), ledger.header.size())?;
    Ok(witness)
}

/// The cover is easy, and its proof is checked like any other, so whose solver finds it is no matter.
fn prove_cover(parts: &Parts, scratch: &Scratch, control: &Control) -> Result<Option<Proof>> {
    let copy = scratch.path().join("cover");
    let solve = CheckedSolve { backend: &Backend::BuiltIn(Solver::default()), conflicts: None, control };
    Ok(match solve.run(&parts.cnf(0), &[], Some(Destination { path: &copy, keep: true }))?.0 {
        Verdict::Refuted(refutation, file) => Some(Proof { refutation, file, copy }),
        _ => None,
    })
}
