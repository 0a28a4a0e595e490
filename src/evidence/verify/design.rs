//! A design's folder on disk. Only its question comes from the file: the formula is made again.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::folder::witness_in;
use crate::base::error::reject;
use crate::base::{digest, files, versioned};
use crate::evidence::bound::Bound;
use crate::evidence::design::{Design, Witness};
use crate::evidence::ledger::{CERTIFICATE_FILE, Ledger, ProofFile};
use crate::evidence::lrat;
use crate::evidence::problem::known;
use crate::formulas::design::Question;
use crate::formulas::{Cnf, dimacs};
use crate::rules::design::Space;
use crate::{Control, Error, Result};

/// The second is the first with `guardians` in its space.
const FORMATS: [&str; 2] = ["tripbound-design/1", "tripbound-design/2"];
pub(crate) const FORMAT_FAMILY: &str = "tripbound-design/";
pub(crate) const DESIGN_FILE: &str = "design.json";
pub(crate) const PROOF_FILE: &str = "formula.lrat.gz";

/// The content of `design.json`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stored {
    pub format: String,
    pub version: String,
    pub space: Space,
    pub target: Option<u32>,
    pub seed: u64,
    /// Whether the folder has a certificate.
    pub witness: bool,
    pub refuted: Option<Refuted>,
}

/// The question that was answered "no": of the space with at most `rules` rules.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Refuted {
    pub encoding: String,
    pub rules: usize,
    pub trips: u32,
    pub horizon: usize,
    pub formula_sha256: String,
    pub proof: ProofFile,
}

impl Stored {
    pub fn format_of(space: &Space) -> &'static str {
        let [anyone_guards, some_guard] = FORMATS;
        if space.guardians.is_some() { some_guard } else { anyone_guards }
    }

    /// The `design.json` of `folder`. It is only well-formed.
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(DESIGN_FILE);
        Self::parse(&files::read_text(&path)?).map_err(|error| error.at(path.display()))
    }

    fn parse(text: &str) -> Result<Self> {
        let stored: Self = versioned::parse(text, &FORMATS)?;
        stored.space.validate().map_err(Error::into_rejection)?;
        if stored.format != Self::format_of(&stored.space) {
            reject!("its space is not one of the format {}", stored.format);
        }
        Ok(stored)
    }
}

impl Refuted {
    /// The record of a `proof` of `cnf`, which is the formula of `question`.
    pub fn of(question: &Question, cnf: &Cnf, proof: ProofFile) -> Self {
        Self {
            encoding: question.encoding().into(),
            rules: question.space.rules,
            trips: question.trips,
            horizon: question.horizon,
            formula_sha256: dimacs::sha256(cnf),
            proof,
        }
    }

    pub fn question(&self, space: &Space) -> Result<Question> {
        let question =
            Question { space: space.with_rules(self.rules), trips: self.trips, horizon: self.horizon };
        if known(&self.encoding, &Question::ENCODINGS, |name| name)? != question.encoding() {
            reject!("the formula that it records is not that of its claim");
        }
        Ok(question)
    }
}

pub(crate) fn is_in(folder: &Path) -> bool {
    folder.join(DESIGN_FILE).is_file() && !Ledger::exists_in(folder) && !is_another_format(folder)
}

/// A user may well have called a certificate `design.json`.
fn is_another_format(folder: &Path) -> bool {
    let format = files::read_text(&folder.join(DESIGN_FILE)).and_then(|text| versioned::format_of(&text));
    format.is_ok_and(|format| !format.starts_with(FORMAT_FAMILY))
}

/// Checks `folder`, whose `design.json` holds `text`.
pub(super) fn check(text: &str, folder: &Path, control: &Control) -> Result<Design> {
    let Stored { space, target, witness, refuted, .. } = Stored::parse(text)?;
    let witness = witness.then(|| check_witness(folder, &space)).transpose()?;
    let bound = refuted.map(|refuted| check_bound(folder, &space, &refuted, control)).transpose()?;
    if bound
        .as_ref()
        .zip(witness.as_ref())
        .is_some_and(|(bound, witness)| bound.is_broken_by(witness.certificate()))
    {
        reject!("its own puzzle takes the trips that it claims to refute");
    }
    if witness.is_none() && bound.is_none() {
        reject!("it has neither a puzzle nor a proof");
    }
    Ok(Design { space, target, witness, bound })
}

fn check_witness(folder: &Path, space: &Space) -> Result<Witness> {
    let Some(certificate) = witness_in(folder)? else { reject!("{CERTIFICATE_FILE} is missing") };
    let Some(witness) = Witness::new(space, certificate) else {
        reject!("{CERTIFICATE_FILE} is not of a puzzle that this design could choose, with a crossing")
    };
    Ok(witness)
}

fn check_bound(folder: &Path, space: &Space, refuted: &Refuted, control: &Control) -> Result<Bound> {
    let question = refuted.question(space)?;
    let cnf = question.formula().map_err(Error::into_rejection)?.cnf;
    if dimacs::sha256(&cnf) != refuted.formula_sha256 {
        reject!("the formula that it records is not that of its claim");
    }
    if refuted.proof.left_out {
        return Ok(Bound::design_by_recorded_proof(&question));
    }
    let path = folder.join(PROOF_FILE);
    if !path.is_file() {
        reject!("the proof is missing: {}", path.display());
    }
    let refutation = lrat::check_file(&cnf, &path, &path, control)?;
    if digest::of_file(&path)? != refuted.proof.sha256 {
        reject!("{} is not the file that {DESIGN_FILE} records", path.display());
    }
    Ok(Bound::proved_design(&question, &refutation).expect("the refutation is of this formula"))
}
