//! What to solve, and the instance to start from.

use crate::Result;
use crate::base::error::{past_limit, refuse};
use crate::engines::sat::{Solver, SolverCommand};
use crate::engines::window::{Annealing, WindowStep};
use crate::engines::{ferry, search};
use crate::formulas::river::Family;
use crate::rules::puzzle::SplitRules;
use crate::rules::river::{Instance, River};

/// The most positions that a window may be asked to free.
const WIDEST_WINDOW: usize = 200;

/// What to solve. With no target, no work budget and no time limit, it may never end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The people, the boat, the seed, the target, the work budget and the file of the whole job, and how to search.
    pub search: search::Options,
    /// False leaves it all to SAT, whatever `window_step` says.
    pub use_search: bool,
    /// A warm start, which takes the place of the search.
    pub start: Option<Instance>,
    /// Keep this puzzle's cast, boat, rules and pins, and only add forbidden splits. No search gives the start.
    pub puzzle: Option<SplitRules>,
    /// The solver of the ladder, unless there is a command.
    pub solver: Solver,
    /// An outside solver. Its calls are limited by the clock, so its result cannot be replayed.
    pub command: Option<SolverCommand>,
    /// What looks for the route through a window.
    pub window_step: WindowStep,
    /// The most positions that a window frees, from 1 to 200. By default that grows while windows are easy.
    pub window: Option<usize>,
    /// Once the target is reached, cut the added forbidden splits down to the fewest that force it.
    pub fewest_forbidden: bool,
}

impl Options {
    /// The default search and solver, with no target and no work budget.
    pub fn new(people: usize, boat: usize) -> Self {
        Self {
            search: search::Options::new(people, boat),
            use_search: true,
            start: None,
            puzzle: None,
            solver: Solver::default(),
            command: None,
            window_step: WindowStep::default(),
            window: None,
            fewest_forbidden: false,
        }
    }

    pub(super) fn step(&self) -> WindowStep {
        if self.use_search { self.window_step } else { WindowStep::Sat }
    }

    /// Whether the ladder has wide windows.
    pub(super) fn anneals(&self) -> bool {
        let suits = Annealing::suits(self.search.people, self.search.boat);
        suits && self.step() == WindowStep::Both && self.puzzle.is_none()
    }

    /// The instances to choose from, if the options make sense.
    pub(super) fn family(&self) -> Result<Family> {
        if self.fewest_forbidden && self.search.target.is_none() {
            refuse!("‹fewest_forbidden› needs the trips to force; give ‹target›");
        }
        if let Some(window) = self.window.filter(|window| !(1..=WIDEST_WINDOW).contains(window)) {
            past_limit!("a window of {window} is past the limit; use 1 to {WIDEST_WINDOW}");
        }
        if self.puzzle.is_none() {
            search::check_people(self.search.people)?;
        }
        let family = Family::new(self.search.people, self.search.boat, self.puzzle.as_ref())?;
        if family.people() > search::MAX_PEOPLE && !super::unrestricted::fits(&family, 1) {
            past_limit!("this puzzle is too large to design for; use at most {} people", search::MAX_PEOPLE);
        }
        Ok(family)
    }

    /// The instance of the family to start from, its trips, and what it is.
    pub(super) fn start_in(&self, family: &Family) -> Result<(River, Option<u32>, &'static str)> {
        let Family { base, pinned_allowed } = family;
        let (river, how) = match &self.start {
            // Scoring a large open river takes longer than a job may take to stop.
            None if self.puzzle.is_none() && family.people() > 12 => {
                (ferry::plainest(base), "the plainest crossing")
            }
            None => (base.clone(), "nothing added"),
            Some(start) if start.people() != family.people() => {
                refuse!(
                    "the warm start is for {} people, not {}; give another",
                    start.people(),
                    family.people()
                )
            }
            Some(start) => {
                let allowed = start.allowed().filter(|&side| !base.instance.forbids(side));
                let instance = Instance::allowing(family.people(), allowed.chain(pinned_allowed.clone()));
                (base.with_instance(instance), "the warm start")
            }
        };
        let trips = river.trips();
        if trips.is_none() && self.start.is_some() && base.trips().is_some() {
            refuse!(
                "the warm start has no crossing, so there is no path to improve; give one that has, or none"
            );
        }
        Ok((river, trips, how))
    }
}
