//! Calls that keep nothing of the current crossing. Only the refutation of one says that the maximum is reached.
//!
//! They go to one incremental solver, with a budget that doubles, and take turns with the windows by work.

use crate::engines::sat::{Answer, Backend, Engine};
use crate::formulas::river::{Family, Folded, Surplus};
use crate::rules::river::River;
use crate::{Control, Result};

/// A conflict on the whole formula counts as this many steps of work.
pub(super) const STEPS_PER_CONFLICT: u64 = 500;

/// Larger formulas take too long to load and too much memory to be of use in a climb.
const MAX_CLAUSES: u64 = 4_000_000;

/// The conflicts of the first call, and of a call that has no windows to take turns with.
const FIRST_CONFLICTS: u64 = 1000;
const ONLY_CALL_CONFLICTS: u64 = 100_000;

/// Whether the graph is so small that a refutation is within reach.
pub(super) fn may_refute(family: &Family) -> bool {
    family.nodes().count() <= 128
}

/// Whether the whole formula for `trips` trips is small enough.
pub(super) fn fits(family: &Family, trips: u32) -> bool {
    let (per_edge, per_node) = Folded::cost(family.people(), trips as usize / 2);
    family.fits(per_edge, per_node, MAX_CLAUSES)
}

pub(super) enum Outcome {
    Found(River),
    /// On the solver's word.
    Refuted,
    Undecided,
}

pub(super) struct Unrestricted<'a> {
    family: &'a Family,
    backend: &'a Backend,
    control: &'a Control,
    /// The formula and the solver that has it, from the first call on.
    loaded: Option<(Folded, Box<dyn Engine>)>,
    /// The conflicts that the next call gets.
    conflicts: u64,
    /// The work of the windows at which the next call is due, if ever.
    due: Option<u64>,
    /// The steps that the windows get for each conflict of a call.
    window_steps_per_conflict: u64,
}

impl<'a> Unrestricted<'a> {
    pub fn new(family: &'a Family, backend: &'a Backend, control: &'a Control) -> Self {
        let is_small = may_refute(family);
        Self {
            family,
            backend,
            control,
            loaded: None,
            conflicts: FIRST_CONFLICTS,
            due: Some(if is_small { 1 } else { 50_000_000 }),
            window_steps_per_conflict: if is_small { 20 } else { 100_000 },
        }
    }

    pub fn is_due(&self, window_work: u64) -> bool {
        self.due.is_some_and(|due| due <= window_work)
    }

    pub fn work(&self) -> u64 {
        self.loaded.as_ref().map_or(0, |(_, engine)| engine.conflicts() * STEPS_PER_CONFLICT)
    }

    /// As [`Self::call`], for a climb that makes no other.
    pub fn only_call(&mut self, trips: u32) -> Result<Outcome> {
        self.conflicts = ONLY_CALL_CONFLICTS;
        self.call(trips, 0)
    }

    /// Asks for an instance of at least `trips` trips.
    pub fn call(&mut self, trips: u32, window_work: u64) -> Result<Outcome> {
        if !fits(self.family, trips) {
            self.due = None;
            return Ok(Outcome::Undecided);
        }
        let load =
            || (Folded::new(self.family.clone(), Surplus::Forbidden), self.backend.start(self.control));
        let (formula, engine) = self.loaded.get_or_insert_with(load);
        let assumptions = [formula.selectors(trips as usize / 2), vec![formula.symmetry]].concat();
        Ok(match engine.solve(&formula.cnf, &assumptions, Some(self.conflicts))? {
            Answer::Satisfied(model) => Outcome::Found(self.family.decode(&model)),
            Answer::Refuted => Outcome::Refuted,
            Answer::Unknown => {
                let pause = self.window_steps_per_conflict.saturating_mul(self.conflicts);
                self.due = Some(window_work.saturating_add(pause));
                self.conflicts = self.conflicts.saturating_mul(2);
                Outcome::Undecided
            }
        })
    }
}
