//! The verdict on a plan that has been read, and its JSON.

use itertools::Itertools;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Optimum;
use crate::rules::scenario::{Cost, Scenario, State};
use crate::text::plan::Ending;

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
    /// The number of the rule that it breaks, as the puzzle's [`Wording`](crate::scenario::Wording) lists them.
    pub rule: Option<usize>,
    /// Remarks on how its text was read.
    pub notes: Vec<String>,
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
            object.serialize_entry("rule", &self.rule)?;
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
