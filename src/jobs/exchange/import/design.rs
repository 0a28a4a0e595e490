//! Another solver's answer to a design's formula: a puzzle, or a bound on all the puzzles of its space.

use std::path::Path;

use super::answers::Reading;
use super::source::Source;
use super::{Gathered, Imported, Importer};
use crate::Result;
use crate::base::draft::Scratch;
use crate::base::error::{refuse, reject};
use crate::base::files::Written;
use crate::evidence::bound::Bound;
use crate::evidence::design::{Design, Witness};
use crate::evidence::verify::design::{self, Refuted, Stored};
use crate::evidence::verify::folder::witness_in;
use crate::formulas::Model;
use crate::formulas::design::{Formula, Question};
use crate::jobs::checked_solve::store_copy;
use crate::jobs::design::DesignFolder;

pub(super) fn import(importer: &Importer, question: &Question, formula: &Formula) -> Result<Imported> {
    let (space, trips) = (&question.space, question.trips);
    let (people, boat) = (space.people(), space.boat());
    let (answer, scratch) = (Source::open(&importer.options.answer, importer.control)?, Scratch::new()?);
    let copy = scratch.path().join("proof");
    let mut design = Design { space: space.clone(), target: Some(trips), witness: None, bound: None };
    let out = match importer
        .asked(&formula.cnf)
        .read(&answer, &copy, &|model| certify(question, formula, model))?
    {
        Reading::Nothing(why) => return Ok(importer.nothing(people, boat, why)),
        Reading::Model(witness) => {
            let out = importer.keep_file(|path| witness.certificate().write(path))?;
            (design.target, design.witness) = (None, Some(witness));
            out
        }
        Reading::Proof(refutation, _) => {
            design.bound = Bound::proved_design(question, &refutation);
            let store = |out| store(&mut design, (question, formula), &copy, out, importer.options.force);
            importer.folder()?.map(store).transpose()?
        }
    };
    Ok(Imported { people, boat, evidence: Gathered::Design(Box::new(design)), unused: Vec::new(), out })
}

/// The model counts for what the reference makes of its rules and rowers.
fn certify(question: &Question, formula: &Formula, model: &Model) -> Result<Option<(u32, Witness)>> {
    let (space, mut choice) = (&question.space, formula.decode(model));
    if !space.choose_rowers {
        // A partial model need not repeat them.
        choice.rowers = space.given_rowers();
    }
    match Witness::of_choice(space, &choice).filter(|witness| witness.trips() >= question.trips) {
        Some(witness) => Ok(Some((witness.trips(), witness))),
        None if formula.is_filled_by(model) => Ok(None),
        None => reject!(
            "the model is false: it chooses no puzzle of the space with {} trips or more",
            question.trips
        ),
    }
}

/// Stores the bound with its checked `proof`. A puzzle of the same space that the folder holds stays, and joins
/// `design`. So a bound is added to a design that has none without force.
fn store(
    design: &mut Design,
    (question, formula): (&Question, &Formula),
    proof: &Path,
    out: Written,
    force: bool,
) -> Result<Written> {
    if out.path.is_file() {
        refuse!("{} is a file, and a proof is a folder; give another ‹out›", out.path.display());
    }
    let folder = DesignFolder::lock(&out.path, "‹out›", true)?;
    let stored = design::is_in(&out.path).then(|| Stored::read(&out.path).ok()).flatten();
    let held = stored.filter(|held| held.space == question.space);
    let folder = folder.replacing(force || held.as_ref().is_some_and(|held| held.refuted.is_none()))?;
    if let Some(held) = held.as_ref().filter(|held| held.witness) {
        let certificate = witness_in(&out.path).or_else(|error| if force { Ok(None) } else { Err(error) })?;
        design.witness = certificate.and_then(|certificate| Witness::new(&design.space, certificate));
        if design.witness.is_some() {
            design.target = held.target;
        }
    }
    let refuted = Refuted::of(question, &formula.cnf, store_copy(proof, "imported", folder.destination())?);
    let written = folder.write(design, Some(refuted), held.map_or(0, |held| held.seed))?;
    Ok(if written.in_place_of.is_some() { written } else { out })
}
