//! One result type for every job on the river. Each job's own type says more.

use crate::engines::gain::Gain;
use crate::evidence::Certificate;
use crate::evidence::bound::{Basis, Bound, Scope};
use crate::evidence::verify::{Assessment, Summary, Upper};
use crate::rules::river::odd_at_least;

/// The answer of a search, a proof, an import or a check.
#[derive(Clone, Debug)]
#[deprecated = "use the result of the job's call in `run`"]
#[non_exhaustive]
pub struct Report {
    /// How many people cross.
    pub people: usize,
    /// Seats in the boat.
    pub boat: usize,
    /// False if a limit came before the target or the proof, or the evidence is incomplete.
    pub answered: bool,
    /// The best instance: the lower bound.
    pub certificate: Option<Certificate>,
    /// What no instance reaches. A refutation under a pin or a prefix never appears here.
    pub refuted: Option<Refuted>,
    /// The bound with its scope and basis, restricted or not.
    pub bound: Option<Bound>,
    /// How the best instance was reached, in order.
    pub gains: Vec<Gain>,
    /// The work done, in steps that do not depend on the clock.
    pub work: Option<u64>,
    /// After an enumeration: how many tight instances reach the maximum, up to renaming.
    pub optimal_instances: Option<usize>,
    /// After cutting down the forbidden splits: whether no shorter list exists, by a checked proof.
    /// If false, the list is only irreducible.
    pub fewest_proved: Option<bool>,
    /// Work units of a proof that are not done yet.
    pub missing_units: Vec<usize>,
    /// Whatever else a reader must know, as sentences.
    pub notes: Vec<String>,
}

/// "No instance takes this many trips or more."
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[deprecated = "use the result of the job's call in `run`"]
#[non_exhaustive]
pub struct Refuted {
    /// An odd number of trips.
    pub trips: u32,
    /// How it is known.
    pub evidence: Evidence,
    /// Whether this run checked that evidence itself.
    pub rechecked: bool,
}

/// How an upper bound is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[deprecated = "use the result of the job's call in `run`"]
#[non_exhaustive]
pub enum Evidence {
    /// A SAT solver's word, with no proof.
    Solver,
    /// An LRAT proof that was checked.
    Lrat,
    /// An exhaustive enumeration.
    Enumeration,
}

impl Evidence {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solver => "solver",
            Self::Lrat => "lrat",
            Self::Enumeration => "enumeration",
        }
    }
}

impl Report {
    pub(crate) fn empty(people: usize, boat: usize) -> Self {
        Self {
            people,
            boat,
            answered: true,
            certificate: None,
            refuted: None,
            bound: None,
            gains: Vec::new(),
            work: None,
            optimal_instances: None,
            fewest_proved: None,
            missing_units: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// A report of one certified instance and nothing more.
    pub fn of(certificate: Certificate) -> Self {
        let river = certificate.river();
        let empty = Self::empty(river.people(), river.boat());
        Self { certificate: Some(certificate), ..empty }
    }

    pub(crate) fn of_folder(assessment: Assessment) -> Self {
        let Assessment { people, boat, witness, upper, units, method } = assessment;
        let mut report = Self { certificate: witness, ..Self::empty(people, boat) };
        if let Summary::Enumeration { optimal_instances, .. } = method {
            report.optimal_instances = optimal_instances;
        }
        match upper {
            Upper::Bound(bound) if *bound.scope() == Scope::All => report.refuting(bound),
            Upper::Bound(bound) => {
                let how = if bound.basis().is_checked() { "Checked" } else { "Recorded, and not re-checked" };
                let note = format!(
                    "{how}: no instance under the restriction takes {} trips or more. This is no bound on other instances.",
                    bound.refuted()
                );
                Self { bound: Some(bound), ..report }.noting(note)
            }
            Upper::Missing(missing) => {
                let note = format!(
                    "{} of {units} units are missing, so there is no upper bound yet.",
                    missing.len()
                );
                Self { missing_units: missing, ..report }.undecided(note)
            }
            Upper::Stopped => report.stopped(),
        }
    }

    pub(crate) fn refuting(mut self, bound: Bound) -> Self {
        let evidence = match bound.basis() {
            Basis::CheckedProof | Basis::RecordedProof => Evidence::Lrat,
            Basis::Enumerated | Basis::RecordedEnumeration => Evidence::Enumeration,
            Basis::SolversWord => Evidence::Solver,
        };
        let rechecked = bound.basis().is_checked();
        self.refuted = Some(Refuted { trips: bound.refuted(), evidence, rechecked });
        self.bound = Some(bound);
        if rechecked || evidence == Evidence::Solver {
            self
        } else {
            self.noting("This bound was not re-checked.")
        }
    }

    pub(crate) fn stopped(self) -> Self {
        self.undecided("The limit came before the end.")
    }

    /// Undecided if there is a target that is neither reached nor refuted.
    pub(crate) fn aiming_at(mut self, target: Option<u32>) -> Self {
        let settled = |target| {
            self.trips() >= Some(target)
                || self.refuted.is_some_and(|refuted| refuted.trips <= odd_at_least(target))
        };
        self.answered = target.is_none_or(settled);
        self
    }

    pub(crate) fn undecided(mut self, why: impl Into<String>) -> Self {
        self.answered = false;
        self.noting(why)
    }

    pub(crate) fn noting(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// The trips of the best instance.
    pub fn trips(&self) -> Option<u32> {
        self.certificate.as_ref()?.trips()
    }

    /// The most trips that any instance can take. `None` if unknown, or if no instance has a crossing.
    pub fn upper_bound(&self) -> Option<u32> {
        self.refuted?.trips.checked_sub(2)
    }

    /// Whether the best instance meets the upper bound.
    pub fn optimal(&self) -> bool {
        self.trips().is_some() && self.trips() == self.upper_bound()
    }
}
