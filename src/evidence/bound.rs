//! An upper bound: what is ruled out, for which instances, and how that is known.
//!
//! The fields are private, and this file is the only place that says [`Basis::CheckedProof`]. It does so
//! only when it is handed a [`Refutation`] of every part, which the LRAT checker alone can make.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::Certificate;
use super::lrat::Refutation;
use crate::formulas::design::Question as DesignQuestion;
use crate::formulas::river::{Parts, Question};
use crate::rules::design::Space;
use crate::rules::puzzle::SplitRules;
use crate::rules::river::{Group, Instance};

/// "No instance in the scope takes this many trips or more."
#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    people: usize,
    boat: usize,
    refuted: u32,
    scope: Scope,
    basis: Basis,
}

/// The instances that a [`Bound`] speaks of.
#[derive(Clone, Debug, PartialEq)]
pub enum Scope {
    /// All that have its people and its boat.
    All,
    /// Some of them. It says nothing of the others.
    Restricted(Box<Restriction>),
}

/// What an instance must meet to be in a restricted [`Scope`]: all of these.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Restriction {
    /// It keeps this puzzle's boat, rules and pins.
    pub puzzle: Option<SplitRules>,
    /// It is the instance with this hex.
    pub pin: Option<String>,
    /// It has a shortest crossing in which the boat's bank holds these sets in turn, after the start.
    pub prefix: Vec<Group>,
    /// It is a puzzle of this space: a few rules of given forms. The other fields are then empty.
    pub design: Option<Space>,
}

/// How a [`Bound`] is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// This run checked an LRAT proof of every part.
    CheckedProof,
    /// This run searched every unit of the enumeration.
    Enumerated,
    /// A ledger says that proofs were checked, but does not keep them all. Anyone could have written it.
    RecordedProof,
    /// A ledger says that every unit was searched. Anyone could have written it.
    RecordedEnumeration,
    /// A SAT solver said so, and gave no proof.
    SolversWord,
}

impl Basis {
    /// Whether this run checked the bound itself.
    pub fn is_checked(self) -> bool {
        matches!(self, Self::CheckedProof | Self::Enumerated)
    }
}

impl Scope {
    pub(crate) fn of(question: &Question) -> Self {
        let Question { puzzle, pin, prefix, .. } = question.clone();
        if question.is_restricted() {
            Self::Restricted(Box::new(Restriction { puzzle, pin, prefix, design: None }))
        } else {
            Self::All
        }
    }
}

impl Bound {
    fn answering(question: &Question, basis: Basis) -> Self {
        let Question { people, boat, trips, .. } = *question;
        Self { people, boat, refuted: trips, scope: Scope::of(question), basis }
    }

    /// The checked answer "no" to the question of `parts`, if each part has its refutation.
    pub(crate) fn proved(parts: &Parts, refutations: &BTreeMap<usize, Refutation>) -> Option<Self> {
        let is_refuted = |part| refutations.get(&part).is_some_and(|proof| proof.is_of(&parts.cnf(part)));
        let all = (0..parts.count()).into_par_iter().all(is_refuted);
        all.then(|| Self::answering(&parts.question, Basis::CheckedProof))
    }

    pub(crate) fn on_solvers_word(question: &Question) -> Self {
        Self::answering(question, Basis::SolversWord)
    }

    pub(super) fn by_recorded_proof(question: &Question) -> Self {
        Self::answering(question, Basis::RecordedProof)
    }

    fn designing(question: &DesignQuestion, basis: Basis) -> Self {
        let DesignQuestion { ref space, trips, .. } = *question;
        let scope =
            Scope::Restricted(Box::new(Restriction { design: Some(space.clone()), ..Default::default() }));
        Self { people: space.people(), boat: space.boat(), refuted: trips, scope, basis }
    }

    /// The checked answer "no" to a design's question, if `refutation` is of the formula that it gives.
    pub(crate) fn proved_design(question: &DesignQuestion, refutation: &Refutation) -> Option<Self> {
        refutation
            .is_of(&question.formula().ok()?.cnf)
            .then(|| Self::designing(question, Basis::CheckedProof))
    }

    pub(crate) fn design_on_solvers_word(question: &DesignQuestion) -> Self {
        Self::designing(question, Basis::SolversWord)
    }

    pub(super) fn design_by_recorded_proof(question: &DesignQuestion) -> Self {
        Self::designing(question, Basis::RecordedProof)
    }

    /// From an enumeration of `units` units, of which this run has itself searched `searched`.
    pub(super) fn by_enumeration(
        people: usize,
        boat: usize,
        refuted: u32,
        searched: usize,
        units: usize,
    ) -> Self {
        let basis = if searched == units { Basis::Enumerated } else { Basis::RecordedEnumeration };
        Self { people, boat, refuted, scope: Scope::All, basis }
    }

    /// How many people cross.
    pub fn people(&self) -> usize {
        self.people
    }

    /// The odd number of trips that no instance in the scope reaches.
    pub fn refuted(&self) -> u32 {
        self.refuted
    }

    /// The most trips that an instance in the scope can take. `None` if none has a crossing.
    pub fn most_trips(&self) -> Option<u32> {
        self.refuted.checked_sub(2)
    }

    /// The instances that it speaks of.
    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    /// The space that it speaks of, if it is the bound of a design.
    pub fn design(&self) -> Option<&Space> {
        match self.scope() {
            Scope::All => None,
            Scope::Restricted(restriction) => restriction.design.as_ref(),
        }
    }

    /// How it is known.
    pub fn basis(&self) -> Basis {
        self.basis
    }

    /// Whether the instance of `witness` is known to be in the scope. Under a prefix it never is.
    pub fn covers(&self, witness: &Certificate) -> bool {
        let river = witness.river();
        let everything = Restriction::default();
        let Restriction { puzzle, pin, prefix, design } = match &self.scope {
            Scope::All => &everything,
            Scope::Restricted(restriction) => restriction,
        };
        if let Some(space) = design {
            return is_in(space, witness);
        }
        let is_pinned =
            |hex| Instance::from_hex(hex, Some(self.people)).is_ok_and(|pin| pin == river.instance);
        (river.people(), river.boat()) == (self.people, self.boat)
            && puzzle.as_ref().map_or(river.boat.is_plain(), |puzzle| witness.puzzle() == Some(puzzle))
            && pin.as_deref().is_none_or(is_pinned)
            && prefix.is_empty()
    }

    /// Whether `witness` is in the scope and takes the most trips that the bound leaves.
    pub fn is_met_by(&self, witness: &Certificate) -> bool {
        self.covers(witness) && witness.trips().is_some() && witness.trips() == self.most_trips()
    }

    /// Whether `witness` shows the bound to be false.
    pub(crate) fn is_broken_by(&self, witness: &Certificate) -> bool {
        self.covers(witness) && witness.trips() >= Some(self.refuted)
    }
}

/// Whether the instance of `certificate` is just a puzzle of `space`, with no further split forbidden.
pub(super) fn is_in(space: &Space, certificate: &Certificate) -> bool {
    certificate.added().is_empty() && certificate.puzzle().is_some_and(|puzzle| space.holds(puzzle))
}
