//! What a design shows: a puzzle, a bound, and what the two come to together.

use super::Certificate;
use super::bound::{Bound, is_in};
use crate::rules::design::{Choice, Space};
use crate::rules::puzzle::SplitRules;
use crate::rules::river::{Group, odd_at_least};
use crate::rules::scenario::Scenario;

/// A puzzle that is known to be in its space, and to have a crossing.
#[derive(Clone, Debug)]
pub struct Witness {
    certificate: Certificate,
    pub(crate) choice: Choice,
}

impl Witness {
    /// `None` if the certificate's puzzle is not in `space`, or has no crossing.
    pub(crate) fn new(space: &Space, certificate: Certificate) -> Option<Self> {
        let choice = space.choice_of(certificate.puzzle()?)?;
        (certificate.trips().is_some() && is_in(space, &certificate)).then_some(Self { certificate, choice })
    }

    /// The evidence for its trips.
    pub fn certificate(&self) -> &Certificate {
        &self.certificate
    }

    /// The whole puzzle.
    pub fn puzzle(&self) -> &SplitRules {
        self.certificate.puzzle().expect("a witness is of a puzzle")
    }

    /// The same in the general model, which writes puzzle files and sentences.
    pub fn scenario(&self) -> Scenario {
        Scenario::try_from(self.puzzle()).expect("its space was validated")
    }

    /// Its fewest trips.
    pub fn trips(&self) -> u32 {
        self.certificate.trips().expect("a witness has a crossing")
    }

    /// How many rules were added.
    pub fn rules(&self) -> usize {
        self.choice.rules.len()
    }

    /// Who rows.
    pub fn rowers(&self) -> Group {
        self.choice.rowers
    }
}

/// The answer to a design's question, as far as it is known.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Design {
    /// The puzzles that it chose among.
    pub space: Space,
    /// If given, the question is the fewest rules for this many trips or more. Else it is the most trips.
    pub target: Option<u32>,
    /// The best puzzle.
    pub witness: Option<Witness>,
    /// Its scope is `space` or, if the target is reached, that space with fewer rules.
    pub bound: Option<Bound>,
}

/// What a [`Design`] comes to. A claim about other puzzles is only as sure as the basis of its bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standing {
    /// No puzzle of the space takes more trips.
    Hardest,
    /// The witness reaches the target, and no puzzle with fewer rules does.
    FewestRules,
    /// No puzzle of the space reaches the target or, with no target, has a crossing.
    OutOfReach,
    /// The witness reaches the target, if there is one. A better one may exist.
    BestFound,
    /// Neither a puzzle that will do was found, nor that there is none.
    Undecided,
}

impl Design {
    /// Reads the answer off the witness and the bound.
    pub fn standing(&self) -> Standing {
        let wanted = odd_at_least(self.target.unwrap_or(1));
        let refutes = |rules, trips| {
            self.bound.as_ref().is_some_and(|bound| {
                bound.refuted() <= trips && bound.design() == Some(&self.space.with_rules(rules))
            })
        };
        match self.witness.as_ref().filter(|witness| witness.trips() >= wanted) {
            None if refutes(self.space.rules, wanted) => Standing::OutOfReach,
            None => Standing::Undecided,
            Some(witness) => match self.target {
                None if refutes(self.space.rules, witness.trips() + 2) => Standing::Hardest,
                Some(_) if witness.rules() == 0 || refutes(witness.rules() - 1, wanted) => {
                    Standing::FewestRules
                }
                _ => Standing::BestFound,
            },
        }
    }
}
