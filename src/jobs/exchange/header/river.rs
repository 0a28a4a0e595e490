//! The header of a formula over forbidden splits, and the manifest of one that is split into files.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::NOT_AS_DESCRIBED;
use crate::base::draft::Batch;
use crate::base::error::{quoted, refuse};
use crate::base::files::{self, Compression};
use crate::base::{key_lines, versioned};
use crate::evidence::problem::known;
use crate::formulas::dense::Dense;
use crate::formulas::dimacs;
use crate::formulas::river::{Parts, Question};
use crate::jobs::exchange::formula::Dimacs;
use crate::rules::river::{Cast, Instance};
use crate::{Control, Result};

const FORMAT: &str = "tripbound-formula/1";
/// The same keys, in a file that holds the [`Dense`] form of the formula.
const DENSE_FORMAT: &str = "tripbound-formula/2";
const TAG: &str = "tripbound-header ";
pub(crate) const MANIFEST_FILE: &str = "manifest.json";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Header {
    format: String,
    question: Question,
    /// Of the question's formula, before any cube or renumbering.
    formula_sha256: String,
    cutting: String,
    depth: usize,
    /// Set in a file that holds one part alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<usize>,
    /// Set in a manifest: the file of each part.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
}

/// A formula that was exported, made again.
pub(crate) struct Remade {
    pub header: Header,
    pub parts: Parts,
    /// What its file holds, if that is renumbered.
    pub dense: Option<Dense>,
}

impl Header {
    pub fn new(parts: &Parts) -> Self {
        Self {
            format: FORMAT.into(),
            question: parts.question.clone(),
            formula_sha256: dimacs::sha256(parts.formula.cnf()),
            cutting: Parts::CUTTING.into(),
            depth: parts.depth,
            part: None,
            files: Vec::new(),
        }
    }

    /// The whole formula, with its cubes.
    pub fn dimacs(&self, parts: &Parts) -> Result<Dimacs> {
        let cubes = (parts.depth > 0).then(|| parts.assumptions());
        Ok(Dimacs { comments: self.comments()?, cnf: parts.formula.cnf().clone(), cubes })
    }

    /// The whole formula, without the variables that occur in no clause. Each split's variable occurs.
    pub fn dense_dimacs(self, parts: &Parts) -> Result<Dimacs> {
        let comments = Self { format: DENSE_FORMAT.into(), ..self }.comments()?;
        Ok(Dimacs::new(comments, Dense::of(parts.formula.cnf()).cnf))
    }

    /// Adds to `batch` a plain CNF for each part, and the manifest.
    pub fn write_parts(&self, parts: &Parts, batch: &mut Batch, compression: Compression) -> Result<()> {
        let mut manifest = self.clone();
        for part in 0..parts.count() {
            let name = format!("{}.cnf{}", Parts::name(parts.depth, part), compression.extension());
            let comments = Self { part: Some(part), ..self.clone() }.comments()?;
            Dimacs::new(comments, parts.cnf(part)).save(&batch.file(&name), compression)?;
            manifest.files.push(name);
        }
        files::write_text(&batch.file(MANIFEST_FILE), &key_lines::to_string(&manifest))
    }

    /// The comment lines of a DIMACS file.
    fn comments(&self) -> Result<Vec<String>> {
        let Question { people, boat, trips, ref puzzle, .. } = self.question;
        let cast = puzzle.as_ref().map_or_else(|| Cast::lettered(people), |puzzle| puzzle.cast())?;
        let restriction = restriction(&self.question)?;
        let mut lines = vec![
            format!(
                "{people} people cross a river in a boat for {boat}. Some splits of them between the banks are forbidden."
            ),
            format!(
                "Satisfiable exactly when some instance{restriction} has a crossing, and none of fewer than {trips} trips."
            ),
        ];
        lines.extend(self.part.filter(|_| self.depth > 0).map(|part| {
            format!(
                "But this file is only the part {}: the formula is refuted once every part is.",
                Parts::name(self.depth, part)
            )
        }));
        lines.push(format!("{TAG}{}", versioned::one_line(self)));
        lines.push("Variable f + 1 is true when hex bit f is set, which forbids a split:".into());
        lines.extend((1..).zip(Instance::splits(people)).map(|(variable, side)| {
            format!(
                "variable {variable}: {{{}}} | {{{}}}",
                cast.list(side.complement(people)),
                cast.list(side)
            )
        }));
        Ok(lines)
    }

    /// Makes the formula of a CNF, an iCNF or a manifest again, and refuses a file that differs.
    /// `None` if the file has no such header.
    pub fn read(path: &Path, control: &Control) -> Result<Option<Remade>> {
        let first =
            files::stream_lines(path)?.find(|line| !line.as_ref().is_ok_and(|(_, line)| line.is_empty()));
        let is_manifest = first.transpose()?.is_some_and(|(_, line)| line.starts_with('{'));
        let text =
            if is_manifest { Some(files::read_text(path)?) } else { dimacs::tagged_comment(path, TAG)? };
        let Some(text) = text else { return Ok(None) };
        let header: Self = versioned::parse(&text, &[FORMAT, DENSE_FORMAT])?;
        known(&header.cutting, &[Parts::CUTTING], |name| name)?;
        let parts = Parts::new(&header.question, header.depth, control)?;
        let whole = parts.formula.cnf();
        let dense = (header.format == DENSE_FORMAT).then(|| Dense::of(whole));
        if dimacs::sha256(whole) != header.formula_sha256
            || header.part >= Some(parts.count())
            || dense.is_some() && (is_manifest || header.depth > 0)
        {
            refuse!("{NOT_AS_DESCRIBED}");
        }
        match (&dense, header.part) {
            _ if is_manifest => {}
            (Some(dense), _) => dimacs::require_same(path, &dense.cnf)?,
            (None, Some(part)) => dimacs::require_same(path, &parts.cnf(part))?,
            (None, None) => dimacs::require_same(path, whole)?,
        }
        Ok(Some(Remade { header, parts, dense }))
    }
}

/// Which instances a question asks about, as words to follow "some instance".
fn restriction(question: &Question) -> Result<String> {
    let (Question { pin, prefix, puzzle, .. }, cast) = (question, Cast::lettered(question.people)?);
    let mut limits = Vec::new();
    limits.extend(puzzle.as_ref().map(|_| " that keeps the puzzle's rules".to_owned()));
    limits.extend(pin.as_ref().map(|hex| format!(" that is pinned to {}", quoted(hex))));
    if !prefix.is_empty() {
        let nodes: Vec<_> = prefix.iter().map(|&node| format!("{{{}}}", cast.list(node))).collect();
        limits.push(format!(" with a shortest crossing whose boat's bank holds in turn {}", nodes.join(" ")));
    }
    Ok(limits.join(" and"))
}
