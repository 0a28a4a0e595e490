//! Checking somebody else's plan: whether it is legal, and how far it is from the best.

use itertools::Itertools;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Cost, Ending, Scenario, State};
use crate::jobs::puzzle::{Form, Puzzle};
use crate::rules::scenario::plan::Written;
use crate::rules::scenario::plan::vocabulary::Vocabulary;
use crate::{Control, Error, Result};

/// What is known of a puzzle's best plans.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Optimum {
    /// An exhaustive search found them.
    Known {
        /// The fewest trips of any plan.
        fewest_trips: u32,
        /// The cost of the best plans. With times, these may have more trips than the fewest.
        best: Cost,
    },
    /// An exhaustive search found none.
    NoCrossing,
    /// This limit ended the search.
    Undecided(String),
}

/// A puzzle that has been solved once, to check any number of plans for it.
#[derive(Clone, Debug)]
pub struct PlanChecker {
    vocabulary: Vocabulary,
    optimum: Optimum,
}

/// The verdict on one plan. It serialises with the keys of `check-plan --json`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlanCheck<'a> {
    /// The puzzle.
    pub scenario: &'a Scenario,
    /// Its best plans.
    pub optimum: &'a Optimum,
    /// How many trips the plan has.
    pub length: usize,
    /// How it ends.
    pub ending: Ending,
    /// Remarks on how its text was read.
    pub notes: Vec<String>,
}

impl Optimum {
    /// A puzzle that is too large to solve can still have its plans checked.
    fn of(search: impl FnOnce() -> Result<Option<(u32, Cost)>>) -> Result<Self> {
        match search() {
            Ok(found) => {
                Ok(found.map_or(Self::NoCrossing, |(fewest_trips, best)| Self::Known { fewest_trips, best }))
            }
            Err(limit @ (Error::Limit(_) | Error::Stopped)) => Ok(Self::Undecided(limit.to_string())),
            Err(error) => Err(error),
        }
    }
}

impl PlanChecker {
    /// Solves `scenario`. If a limit or `control` ends that, the optimum is undecided and plans are still checked.
    pub fn new(scenario: Scenario, control: &Control) -> Result<Self> {
        let optimum = Optimum::of(|| {
            let best = scenario.least_cost(control)?;
            let shortest = if scenario.is_timed() && best.is_some() {
                scenario.untimed().least_cost(control)?
            } else {
                best
            };
            Ok(shortest.map(|shortest| shortest.trips).zip(best))
        })?;
        Ok(Self { vocabulary: Vocabulary::new(scenario), optimum })
    }

    /// The same for any input, hex included.
    pub fn for_puzzle(puzzle: &Puzzle, control: &Control) -> Result<Self> {
        let scenario = puzzle.scenario()?;
        let Form::Splits(splits) = puzzle.cheapest_form(&control.unlimited())? else {
            return Self::new(scenario, control);
        };
        let known = |trips| (trips, Cost { trips, ..Cost::default() });
        let optimum = Optimum::of(|| Ok(splits.river.trips_within(control)?.map(known)))?;
        Ok(Self { vocabulary: Vocabulary::new(scenario), optimum })
    }

    /// The puzzle's best plans.
    pub fn optimum(&self) -> &Optimum {
        &self.optimum
    }

    /// Checks a plan in any form of `docs/plans.md`. Text that cannot be read is [`Error::Input`].
    pub fn check(&self, plan: &str, control: &Control) -> Result<PlanCheck<'_>> {
        self.judge(self.vocabulary.read_plan(plan)?, control)
    }

    /// The same for a plan that is a JSON value.
    pub fn check_json(&self, plan: &serde_json::Value, control: &Control) -> Result<PlanCheck<'_>> {
        self.judge(self.vocabulary.read_json(plan)?, control)
    }

    fn judge(&self, Written { steps, notes }: Written, control: &Control) -> Result<PlanCheck<'_>> {
        let scenario = &self.vocabulary.scenario;
        let ending = scenario.replay(&steps, control)?;
        Ok(PlanCheck { scenario, optimum: &self.optimum, length: steps.len(), ending, notes })
    }
}

impl PlanCheck<'_> {
    /// The plan's cost, if every trip is legal and it reaches the goal.
    pub fn cost(&self) -> Option<Cost> {
        if let Ending::Goal(cost) = self.ending { Some(cost) } else { None }
    }

    /// The first illegal trip, counted from 1.
    pub fn failed_trip(&self) -> Option<usize> {
        if let Ending::Illegal { trip, .. } = self.ending { trip } else { None }
    }

    /// Why it fails, and who is where at that point.
    pub fn failure(&self) -> Option<(&str, &State)> {
        match &self.ending {
            Ending::Goal(_) => None,
            Ending::Short { reason, state } | Ending::Illegal { reason, state, .. } => Some((reason, state)),
        }
    }
}

impl Serialize for PlanCheck<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let (fewest, best) = match *self.optimum {
            Optimum::Known { fewest_trips, best } => (Some(fewest_trips), Some(best)),
            _ => (None, None),
        };
        let is_undecided = matches!(self.optimum, Optimum::Undecided(_));
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("legal", &self.cost().is_some())?;
        object.serialize_entry("length", &self.length)?;
        object.serialize_entry("trips", &fewest)?;
        object.serialize_entry(
            "solvable",
            &(!is_undecided || self.cost().is_some()).then_some(fewest.is_some() || is_undecided),
        )?;
        object.serialize_entry(
            "optimal",
            &self.cost().map_or(Some(false), |cost| best.map(|best| best == cost)),
        )?;
        if self.scenario.is_timed() {
            object.serialize_entry("time", &best.map(|best| best.time.to_f64()))?;
            object.serialize_entry("plan_time", &self.cost().map(|cost| cost.time.to_f64()))?;
        }
        if let Some((reason, state)) = self.failure() {
            object.serialize_entry("failed_trip", &self.failed_trip())?;
            object.serialize_entry("reason", reason)?;
            object.serialize_entry("state", &Whereabouts(self.scenario, state))?;
        }
        object.end()
    }
}

/// A state as the names at each place, and the boat's place.
struct Whereabouts<'a>(&'a Scenario, &'a State);

impl Serialize for Whereabouts<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let Self(scenario, state) = self;
        let mut object = serializer.serialize_map(None)?;
        for place in scenario.places() {
            object.serialize_entry(place, &scenario.names_in(state.at(*place)).collect_vec())?;
        }
        object.serialize_entry("boat", &state.boat())?;
        object.end()
    }
}
