//! One trip as it is written: a clause that says who goes, and then remarks.

pub(super) mod claim;
pub(super) mod clause;
pub(super) mod people;
pub(super) mod phrases;
mod remarks;
pub(super) mod strangers;

use claim::Claim;
use clause::Clause;

use super::Reader;
use super::unread::{Cause, Doubt, Reading};
use super::words::terms::Term;

/// A trip that has been parsed, and what its remarks claim.
#[derive(Clone, Debug)]
pub struct Item {
    pub line: u32,
    pub clause: Clause,
    pub claims: Vec<Claim>,
    /// A reason not to judge the plan if it fails.
    pub slight_doubt: Option<Doubt>,
    /// Whether it is a list in brackets, which leaves nobody to be understood.
    pub is_listed: bool,
}

impl Reader {
    /// Reads `terms` as one trip.
    pub(super) fn item(&self, terms: &[Term]) -> Reading<Item> {
        let line = terms.first().map_or(0, |term| term.line);
        let read = || {
            let (clause, rest) = self.clause(terms)?;
            self.with_remarks(line, clause, rest)
        };
        read().map_err(|doubt: Doubt| match strangers::among(terms) {
            names if names.is_empty() => doubt,
            names => Doubt { line: Some(line), trip: None, cause: Cause::Strangers(names) },
        })
    }
}
