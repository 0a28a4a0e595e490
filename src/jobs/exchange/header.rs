//! What an exported file says about itself: enough to make it again, and a legend for people.

use serde::{Deserialize, Serialize};

use super::source::Source;
use crate::base::error::{quoted, refuse};
use crate::base::{files, versioned};
use crate::evidence::problem::known;
use crate::formulas::dimacs;
use crate::formulas::river::{Parts, Question};
use crate::rules::river::{Cast, Instance};
use crate::{Control, Error, Result};

const FORMAT: &str = "tripbound-formula/1";
const TAG: &str = "tripbound-header ";
pub(super) const MANIFEST_FILE: &str = "manifest.json";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Header {
    format: String,
    pub question: Question,
    /// Of the question's formula, before any cube.
    formula_sha256: String,
    cutting: String,
    pub depth: usize,
    /// Set in a file that holds one part alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<usize>,
    /// Set in a manifest: the file of each part.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
}

impl Header {
    pub fn new(parts: &Parts) -> Self {
        let (question, depth) = (parts.question.clone(), parts.depth);
        let formula_sha256 = dimacs::sha256(parts.formula.cnf());
        Self {
            format: FORMAT.into(),
            question,
            formula_sha256,
            cutting: Parts::CUTTING.into(),
            depth,
            part: None,
            files: Vec::new(),
        }
    }

    /// The comment lines of a DIMACS file.
    pub fn comments(&self) -> Result<Vec<String>> {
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

    /// Reads a CNF, an iCNF or a manifest, makes its formula again, and refuses a file that differs.
    pub fn read(source: &Source, control: &Control) -> Result<(Self, Parts)> {
        let path = source.path();
        let first =
            files::stream_lines(path)?.find(|line| !line.as_ref().is_ok_and(|(_, line)| line.is_empty()));
        let is_manifest = first.transpose()?.is_some_and(|(_, line)| line.starts_with('{'));
        let text =
            if is_manifest { Some(files::read_text(path)?) } else { dimacs::tagged_comment(path, TAG)? };
        let Some(text) = text else {
            refuse!("{source}: no tripbound header; give the file that `export` wrote, and then the answer");
        };
        let read = || {
            let header: Self = versioned::parse(&text, &[FORMAT])?;
            known(&header.cutting, &[Parts::CUTTING], |name| name)?;
            let parts = Parts::new(&header.question, header.depth, control)?;
            if dimacs::sha256(parts.formula.cnf()) != header.formula_sha256
                || header.part >= Some(parts.count())
            {
                refuse!("this is not the formula that its header describes; export it again");
            }
            match header.part {
                _ if is_manifest => {}
                Some(part) => dimacs::require_same(path, &parts.cnf(part))?,
                None => dimacs::require_same(path, parts.formula.cnf())?,
            }
            Ok((header, parts))
        };
        // A formula is no evidence, so damage to it is bad input.
        read().map_err(|error| {
            if let Error::Rejected(text) = error { Error::Input(text) } else { error }.at(source)
        })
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
