//! Checking a scenario's certificate from the rules alone.
//!
//! The plan shows that the claimed cost is enough. It is carried out as it stands, with no renaming.
//!
//! The distances show that no less will do. The start is listed at no cost, no listed state is a goal, and every
//! legal trip from a listed state either brings the cost up to the claim, or leads to a state that is listed at
//! no more than the sum. So a walk that costs less than the claim ends in a listed state, which is no goal.
//! "No crossing" is the claim that no cost reaches.
//!
//! It trusts the rules and the puzzle reader in `rules/scenario`, and that people of one kind are alike, which is
//! what a kind means. It does not trust the certificate's teams: it checks that the puzzle treats them alike. Only
//! if there are any, it trusts the lemma in `alike.rs`.

use serde::de::{Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::base::error::reject;
use crate::evidence::scenario_certificate::{Certificate, Row, Stored};
use crate::rules::scenario::alike::Alike;
use crate::rules::scenario::moves::Moves;
use crate::rules::scenario::table::Table;
use crate::rules::scenario::{Company, Cost, Scenario, State};
use crate::{Control, Error, Progress, Result};

const STATES_A_CHECK: usize = 256;

impl Certificate {
    /// Reads and checks the stored form. A rejection names the first thing that is wrong.
    pub fn from_json(text: &str, control: &Control) -> Result<Self> {
        let stored = Stored::<Box<RawValue>>::parse(text)?;
        let scenario = stored.puzzle;
        if stored.time.is_some() != (scenario.is_timed() && stored.trips.is_some()) {
            reject!("it must give a time exactly when its puzzle has times and a crossing");
        }
        let mut certificate = Self {
            best: stored.trips.map(|trips| Cost { time: stored.time.unwrap_or_default(), trips }),
            plan: stored.plan,
            alike: Alike::checked(&scenario, stored.alike, control)?,
            table: Table::new(&scenario),
            costs: Vec::new(),
            scenario,
        };
        certificate.check_plan()?;
        for_each_row(&stored.distances, |row| certificate.list(row, control))?;
        certificate.check_distances(control)?;
        Ok(certificate)
    }

    pub(crate) fn check_plan(&self) -> Result<()> {
        let scenario = &self.scenario;
        let Some(claim) = self.best else {
            return if self.plan.is_empty() {
                Ok(())
            } else {
                reject!("it claims that no crossing exists, but has a plan")
            };
        };
        let (mut state, mut cost) = (scenario.start(), Cost::default());
        if scenario.broken_in(&state).is_some() {
            reject!("the start breaks a rule, so no crossing exists");
        }
        for (number, trip) in (1..).zip(&self.plan) {
            state = scenario.after(&state, &trip.crew, trip.to).or_else(|fault| {
                reject!(
                    "trip {number} is illegal: {}",
                    scenario.describe_fault(&fault, &state, &trip.crew, trip.to)
                )
            })?;
            cost = cost.plus(scenario.cost_of(&trip.crew));
        }
        if cost != claim {
            reject!(
                "it claims {}, but its plan has {}",
                scenario.describe_cost(claim),
                scenario.describe_cost(cost)
            );
        }
        if !scenario.is_goal(&state) {
            reject!("its plan does not reach the goal");
        }
        Ok(())
    }

    fn list(&mut self, (far, island, boat, trips, time): Row, control: &Control) -> Result<()> {
        let (scenario, listed) = (&self.scenario, self.table.len());
        let has_island = scenario.island().is_some();
        let island = if !has_island && island.0.is_empty() { Company::nobody(far.0.len()) } else { island };
        let rest = scenario.everyone().without(&far);
        if !scenario.everyone().contains(&far)
            || !rest.contains(&island)
            || !has_island && !island.is_empty()
            || !scenario.places().contains(&boat)
        {
            reject!("a distance is listed for people or places that do not exist");
        }
        let state = State { at: [rest.without(&island), island, far], boat };
        if scenario.broken_in(&state).is_some() {
            reject!("a distance is listed for {}, which breaks a rule", name(scenario, &state));
        }
        if scenario.is_goal(&state) {
            reject!(
                "its claim is false: by its own distances the goal is reached in {}",
                scenario.describe_cost(Cost { time, trips })
            );
        }
        if self.table.insert(&state)? != listed {
            reject!("a distance is listed twice for {}", name(scenario, &state));
        }
        self.costs.push(Cost { time, trips });
        if listed % STATES_A_CHECK == 0 { control.check() } else { Ok(()) }
    }

    fn check_distances(&mut self, control: &Control) -> Result<()> {
        let Self { scenario, best, alike, table, costs, .. } = self;
        let is_below_claim = |cost: Cost| best.is_none_or(|best| cost < best);
        let start = scenario.start();
        let start_is_needed = is_below_claim(Cost::default()) && scenario.broken_in(&start).is_none();
        if start_is_needed && table.find(&start).map(|number| costs[number]) != Some(Cost::default()) {
            reject!("the distance of the start is not listed as 0");
        }
        let moves = Moves::new(scenario, alike, control);
        for (number, &cost) in costs.iter().enumerate() {
            let state = table.state(number);
            // Not needed for the bound: this makes each listed cost the true one.
            let mut supported = state == start;
            moves.from(&state, |crew, next| {
                let (trip, listed) = (scenario.cost_of(crew), table.find(next).map(|next| costs[next]));
                supported |= listed.is_some_and(|listed| listed.plus(trip) == cost);
                match listed {
                    None if is_below_claim(cost.plus(trip)) => {
                        reject!(
                            "{} is reachable below the claim, but has no distance listed",
                            name(scenario, next)
                        )
                    }
                    Some(listed) if listed > cost.plus(trip) => {
                        reject!("false distance: {} is nearer than it is listed", name(scenario, next))
                    }
                    _ => Ok(()),
                }
            })?;
            if !supported {
                reject!(
                    "false distance: no listed state leads to {} at its listed cost",
                    name(scenario, &state)
                );
            }
            if number % STATES_A_CHECK == 0 {
                control.check()?;
                control.report(Progress::States { done: number, total: costs.len() });
            }
        }
        Ok(())
    }
}

fn name(scenario: &Scenario, state: &State) -> String {
    format!("the state ({})", scenario.describe_state(state))
}

/// Reads the rows one at a time: as lists they would take many times the room of the table.
fn for_each_row(rows: &RawValue, mut visit: impl FnMut(Row) -> Result<()>) -> Result<()> {
    struct Each<'a>(&'a mut dyn FnMut(Row) -> Result<()>, &'a mut Result<()>);
    impl<'de> Visitor<'de> for Each<'_> {
        type Value = ();

        fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
            out.write_str("a list of states")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> std::result::Result<(), A::Error> {
            while self.1.is_ok()
                && let Some(row) = rows.next_element()?
            {
                *self.1 = self.0(row);
            }
            Ok(())
        }
    }
    let mut visited = Ok(());
    let read = rows.deserialize_seq(Each(&mut visit, &mut visited));
    visited
        .and(read.map_err(|error| Error::Rejected(format!("the file is damaged: in its distances, {error}"))))
}
