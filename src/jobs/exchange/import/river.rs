//! Other solvers' answers to a formula over forbidden splits, whole or cube by cube.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::advice::{FormulaFile, import_again};
use super::answers::{Asked, Reading};
use super::assemble::{Proof, assemble};
use super::source::Source;
use super::unused::{Unused, Why};
use super::{Gathered, Imported, Importer};
use crate::base::compression::Compression;
use crate::base::draft::Scratch;
use crate::base::error::{refuse, reject};
use crate::base::files;
use crate::engines::sat::drat_steps::{self, End};
use crate::engines::sat::proof_kind::Kind;
use crate::evidence::{Certificate, lrat};
use crate::formulas::river::{Parts, Question};
use crate::formulas::{Cnf, Model};
use crate::jobs::exchange::header::river::Remade;
use crate::rules::river::Instance;
use crate::{Error, Result};

/// An answer's file, with the part that it is for. `None` stands for the whole formula.
type Listed = (Option<usize>, PathBuf);

pub(super) fn import(importer: &Importer, remade: Remade) -> Result<Imported> {
    let (scratch, control) = (Scratch::new()?, importer.control);
    let copy = |index: usize| scratch.path().join(index.to_string());
    let readings = Answers { importer, remade: &remade }.read_all(&copy)?;

    let (mut models, mut proofs) = (Vec::new(), BTreeMap::new());
    let (mut unused, mut first_error) = (Vec::new(), None);
    for (index, ((part, file), reading)) in readings.into_iter().enumerate() {
        match reading {
            Ok(Reading::Model(certificate)) => models.push(certificate),
            Ok(Reading::Proof(refutation, file)) => {
                proofs.insert(part, Proof { refutation, file, copy: copy(index) });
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

    let mut parts = remade.parts;
    let (people, boat) = (parts.question.people, parts.question.boat);
    let (evidence, out) = match (models.into_iter().rev().max_by_key(Certificate::trips), first_error) {
        (Some(best), _) => {
            let out = importer.keep_file(|path| best.write(path))?;
            (Gathered::Model(Box::new(best)), out)
        }
        (None, Some(error)) if proofs.is_empty() => return Err(error),
        (None, None) if proofs.is_empty() => (Gathered::Nothing, None),
        (None, _) => {
            if proofs.contains_key(&None) {
                // A proof of the whole formula needs no cubes.
                (parts.depth, parts.cubes) = (0, Vec::new());
            }
            let proofs = proofs.into_iter().map(|(part, proof)| (part.unwrap_or(0), proof)).collect();
            let out = importer.folder()?;
            let folder = out.as_ref().map(|out| out.path.as_path());
            (
                Gathered::Proof(Box::new(assemble(parts, proofs, folder, importer.options.force, control)?)),
                out,
            )
        }
    };
    let unused = unused.into_iter().map(|(_, unused)| unused).collect();
    Ok(Imported { people, boat, evidence, unused, out })
}

struct Answers<'a> {
    importer: &'a Importer<'a>,
    remade: &'a Remade,
}

impl Answers<'_> {
    /// The proof in the i-th file is copied to `copy(i)`.
    fn read_all(
        &self,
        copy: &(impl Fn(usize) -> PathBuf + Sync),
    ) -> Result<Vec<(Listed, Result<Reading<Certificate>>)>> {
        let (Importer { options, drat_trim, control, .. }, parts) = (self.importer, &self.remade.parts);
        let single =
            (!options.answer.is_dir()).then(|| Source::open(&options.answer, control)).transpose()?;
        let listed = match &single {
            None => answers_in(&options.answer, parts)?,
            Some(answer) if drat_trim.is_some() && self.is_drat_of_all_cubes(answer)? => {
                (1..parts.count()).map(|cube| (Some(cube), answer.name.clone())).collect()
            }
            Some(answer) => vec![(self.remade.header.part, answer.name.clone())],
        };
        let read = |(index, (part, path)): (usize, &Listed)| {
            control.check()?;
            match &single {
                Some(answer) => self.read(*part, answer, &copy(index)),
                None => self.read(*part, &Source::open(path, control)?, &copy(index)),
            }
        };
        let readings: Vec<_> =
            control.in_pool(|| Ok(listed.par_iter().enumerate().with_max_len(1).map(read).collect()))?;
        Ok(listed.into_iter().zip(readings).collect())
    }

    /// Reads the answer for `part`, or for the whole formula if that is `None`.
    fn read(&self, part: Option<usize>, answer: &Source, copy: &Path) -> Result<Reading<Certificate>> {
        let (Remade { header, parts, dense }, formula) = (self.remade, self.importer.formula.lasting_path());
        let cnf = part.map_or_else(|| parts.formula.cnf().clone(), |part| parts.cnf(part));
        let own_file = part.and_then(|part| Some(formula?.with_file_name(header.files.get(part)?)));
        let file = match (&own_file, formula) {
            (Some(file), _) => Some(FormulaFile::Plain(file)),
            (None, Some(path)) if header.files.is_empty() => Some(match (header.part, parts.depth) {
                (None, 1..) => {
                    FormulaFile::Incremental { path, shared: parts.formula.cnf().clause_count(), cnf: &cnf }
                }
                _ => FormulaFile::Plain(path),
            }),
            _ => None,
        };
        let asked = Asked { dense: dense.as_ref(), file, ..self.importer.asked(&cnf) };
        match asked.read(answer, copy, &|model| self.certify(model).map(Some)) {
            Err(Error::Rejected(_)) if part.is_none() && self.is_lrat_of_all_cubes(&cnf, answer) => {
                Ok(Reading::Nothing(Why::LratOfCubes))
            }
            Ok(Reading::Nothing(Why::Drat(_))) if part.is_none() && self.is_drat_of_all_cubes(answer)? => {
                let command =
                    formula.zip(answer.lasting_path()).map(|(formula, proof)| import_again(formula, proof));
                Ok(Reading::Nothing(Why::DratOfCubes(command)))
            }
            reading => reading,
        }
    }

    /// The kind of `answer`, if it may come from one run over all the cubes of an iCNF file.
    fn kind_if_of_all_cubes(&self, answer: &Source) -> Option<Kind> {
        let has_all_cubes = self.remade.header.part.is_none() && self.remade.parts.depth > 0;
        has_all_cubes.then(|| Kind::of_file(answer.path(), &answer.name).ok()).flatten()
    }

    fn is_lrat_of_all_cubes(&self, cnf: &Cnf, answer: &Source) -> bool {
        matches!(self.kind_if_of_all_cubes(answer), Some(Kind::TextLrat | Kind::BinaryLrat))
            && lrat::looks_incremental(cnf, answer.path(), self.importer.control)
    }

    /// The DRAT of such a run has no empty clause, but refutes each cube.
    fn is_drat_of_all_cubes(&self, answer: &Source) -> Result<bool> {
        let Some(kind @ (Kind::TextDrat | Kind::BinaryDrat)) = self.kind_if_of_all_cubes(answer) else {
            return Ok(false);
        };
        Ok(drat_steps::copy(answer.path(), kind, &mut std::io::sink(), self.importer.control)? == End::Open)
    }

    /// The model counts for what the reference makes of its splits.
    fn certify(&self, model: &Model) -> Result<(u32, Certificate)> {
        let Question { people, trips, ref pin, ref puzzle, .. } = self.remade.parts.question;
        let family = self.remade.parts.formula.family();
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
            Some(found) => Ok((found, Certificate::with_puzzle(&river, puzzle.as_ref()))),
        }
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
