//! The cases into which a part is split when it is too hard for one run.
//!
//! A *case* is the part's formula with some literals assumed. A case that takes too long is split: narrower
//! cases go before it, and each that is refuted leaves a *lemma*, the clause against its literals. The case
//! itself is then tried again with those lemmas, so the narrower ones need not cover it. The last case
//! assumes nothing, so its lemma is the empty clause.

use serde::{Deserialize, Serialize};

use super::lemma::Lemma;
use super::longer_prefixes;
use crate::base::error::reject;
use crate::formulas::river::Parts;
use crate::formulas::{Cnf, Lit, dimacs};
use crate::rules::river::prefixes::Prefix;
use crate::{Control, Result};

/// The checkpoint of a part.
#[derive(Serialize, Deserialize)]
pub(super) struct Cases {
    /// The last is the next to be tried.
    pub pending: Vec<Case>,
    /// Each has a proof beside the checkpoint, which derives it from the formula and the lemmas before it.
    pub lemmas: Vec<Lemma>,
    /// Of every attempt so far.
    pub conflicts: u64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Case {
    /// As DIMACS numbers them.
    pub literals: Vec<i64>,
    /// The prefix that it stands for, if any, until it is split into longer ones.
    pub prefix: Option<Prefix>,
    /// It is settled, by its literals or by lemmas, on each variable up to this number.
    last_variable: i64,
    /// The runs in a row that were killed or interrupted in it.
    pub runs_lost: u32,
}

impl Cases {
    pub fn of_whole_part(prefix: Option<Prefix>) -> Self {
        Self { pending: vec![Case { prefix, ..Case::default() }], lemmas: Vec::new(), conflicts: 0 }
    }

    pub fn is_whole_part(&self) -> bool {
        self.pending.len() == 1 && self.lemmas.is_empty()
    }

    pub fn next(&mut self) -> &mut Case {
        self.pending.last_mut().expect("a case is pending")
    }

    /// The clauses of the part, then the lemmas, then a unit clause for each literal of the next case.
    pub fn next_formula(&mut self, part: &Cnf) -> Result<Cnf> {
        let literal = |&number: &i64| match dimacs::literal(number, part.variable_count()) {
            Some(literal) => Ok(literal),
            None => reject!(
                "its checkpoint names a variable {number} that the formula lacks; delete the checkpoint"
            ),
        };
        let mut cnf = part.clone();
        for lemma in &self.lemmas {
            let against: Vec<Lit> = lemma.against.iter().map(literal).collect::<Result<_>>()?;
            cnf.clause(against.into_iter().map(|literal| !literal));
        }
        for number in &self.next().literals {
            cnf.clause([literal(number)?]);
        }
        Ok(cnf)
    }

    /// Puts narrower cases before the next one: its longer prefixes if it has any, and else one more literal.
    pub fn split_next(&mut self, parts: &Parts, control: &Control) {
        let case = self.next();
        case.runs_lost = 0;
        let mut narrower =
            case.prefix.take().map_or(Vec::new(), |prefix| case.following(&prefix, parts, control));
        // The first variables say which splits are forbidden, and the others follow from those.
        if narrower.is_empty() && case.last_variable < parts.formula.cnf().variable_count() as i64 {
            case.last_variable += 1;
            narrower.push(Case {
                literals: [&case.literals[..], &[case.last_variable]].concat(),
                ..case.clone()
            });
        }
        self.pending.extend(narrower.into_iter().rev());
    }
}

impl Case {
    /// A case for each longer prefix than `prefix`, in the order in which to refute them.
    fn following(&self, prefix: &Prefix, parts: &Parts, control: &Control) -> Vec<Self> {
        let longer = longer_prefixes(parts, prefix, control);
        let longest = longer.iter().map(Vec::len).max();
        let case = |longer: Prefix| {
            let steps = parts.formula.following(&longer).into_iter().skip(prefix.len()).map(dimacs::number);
            let literals = self.literals.iter().copied().chain(steps).collect();
            // The shorter ones are split already.
            Self { literals, prefix: (Some(longer.len()) == longest).then_some(longer), ..Self::default() }
        };
        longer.into_iter().map(case).collect()
    }
}
