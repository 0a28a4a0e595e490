//! How to solve, and the instance to start from.

use std::path::PathBuf;
use std::time::Instant;

use super::ladder::Climb;
use crate::Result;
use crate::base::error::{past_limit, refuse};
use crate::engines::sat::{Solver, SolverCommand};
use crate::engines::window::{Annealing, WindowStep};
use crate::engines::{construct, search};
use crate::formulas::river::Family;
use crate::rules::puzzle::SplitRules;
use crate::rules::river::Instance;

/// The most positions that a window may be asked to free.
const WIDEST_WINDOW: usize = 200;

/// Past this many people, scoring the instance that forbids nothing takes longer than a job may take to stop.
const MOST_PEOPLE_SCORED_OPEN: usize = 12;

/// What to solve, and how. With no target, no work budget and no time limit, it may never end.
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
    /// If `search.out` names no file, write the certificate into this folder. It is named for its people, boat and
    /// trips, and never replaces a better one. Until the job ends, its gains go to a file with `unfinished` in its name.
    pub out_folder: Option<PathBuf>,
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
            out_folder: None,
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

    /// A climb from the instance of the family to start from, for a job that began at `started`.
    pub(super) fn start_in(&self, family: &Family, started: Instant) -> Result<Climb> {
        let Family { base, pinned_allowed } = family;
        let people = family.people();
        let Some(start) = &self.start else {
            return Ok(if self.puzzle.is_none() && people > MOST_PEOPLE_SCORED_OPEN {
                Climb::new(construct::plainest(base), "the plainest crossing", started)
            } else {
                Climb::new(base.clone(), "nothing added", started)
            });
        };
        if start.people() != people {
            refuse!("the warm start is for {} people, not {people}; give another", start.people());
        }
        let allowed = start.allowed().filter(|&side| !base.instance.forbids(side));
        let instance = Instance::allowing(people, allowed.chain(pinned_allowed.clone()));
        let climb = Climb::new(base.with_instance(instance), "the warm start", started);
        if climb.trips.is_none() && base.trips().is_some() {
            refuse!(
                "the warm start has no crossing, so there is no path to improve; give one that has, or none"
            );
        }
        Ok(climb)
    }
}
