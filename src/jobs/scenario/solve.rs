//! Solving a scenario: one best plan, how many there are, and the certificate.

use itertools::Itertools;
use num_bigint::BigUint;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Amount, Certificate, Cost, Scenario};
use crate::engines::scenario::count::Best;
use crate::engines::scenario::search::{Extent, Search};
use crate::engines::scenario::teams;
use crate::rules::scenario::alike::Alike;
use crate::rules::scenario::moves::Moves;
use crate::rules::scenario::table::Table;
use crate::{Control, Result};

/// The best plans of a scenario. It serialises with the keys of `score --json`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The trips, the time and one plan, with the evidence that none is better.
    pub certificate: Certificate,
    /// How many best plans there are, with every person distinct. `None` past 100,000 digits.
    pub plans: Option<BigUint>,
    /// The same, when people of one kind are not told apart.
    pub plans_alike: Option<BigUint>,
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let (certificate, scenario) = (&self.certificate, self.certificate.scenario());
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("people", &scenario.people())?;
        object.serialize_entry("boat", &scenario.boat())?;
        object.serialize_entry("trips", &certificate.trips())?;
        if scenario.is_timed() {
            object.serialize_entry("time", &certificate.time().map(Amount::to_f64))?;
        }
        object.serialize_entry("plans", &self.plans.as_ref().map(BigUint::to_string))?;
        object.serialize_entry("plans_alike", &self.plans_alike.as_ref().map(BigUint::to_string))?;
        let plan = certificate.plan().iter();
        object.serialize_entry(
            "plan",
            &plan.clone().map(|trip| scenario.names_in(&trip.crew).collect_vec()).collect_vec(),
        )?;
        object.serialize_entry("route", &plan.map(|trip| trip.to).collect_vec())?;
        object.end()
    }
}

impl Scenario {
    /// Finds the best plans, or that there is none. Refuses a puzzle that passes the limit on states.
    pub(crate) fn best_plans(&self, control: &Control) -> Result<Solution> {
        self.solve_with(teams::worth_using(self, control)?, control)
    }

    pub(super) fn solve_with(&self, alike: Alike, control: &Control) -> Result<Solution> {
        let moves = || Moves::new(self, &alike, control);
        let mut search = Search::run(self, &moves(), Table::new(self), Extent::ToTheGoal, control)?;
        let found = Best::of(self, &alike, &moves().limited_to(u64::MAX), &mut search)?;
        let plan = found.plan(self, &alike, &moves(), &mut search)?;
        let Search { table, costs, best } = search;
        let certificate = Certificate { scenario: self.clone(), best, plan, alike, table, costs };
        certificate.check_plan().expect("the search's plan keeps the rules");
        Ok(Solution { certificate, plans: found.plans.distinct, plans_alike: found.plans.alike })
    }

    /// The cost of its best plans, or `None` if it has no crossing.
    pub(crate) fn least_cost(&self, control: &Control) -> Result<Option<Cost>> {
        let alike = teams::worth_using(self, control)?;
        Ok(Search::run(
            self,
            &Moves::new(self, &alike, control),
            Table::new(self),
            Extent::ToTheGoal,
            control,
        )?
        .best)
    }
}

/// Rules that already block the crossing.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Blocking {
    /// In words. There are none if the boat cannot do it even with no rules.
    pub rules: Vec<String>,
    /// Whether it is known that none of them can be spared.
    pub irreducible: bool,
}

impl Blocking {
    pub(crate) fn of(scenario: &Scenario, numbers: &[usize], irreducible: bool) -> Self {
        let wording = scenario.wording();
        let rules = numbers.iter().map(|&rule| wording.rule(rule)).collect();
        Self { rules, irreducible }
    }
}
