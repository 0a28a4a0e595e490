//! Dijkstra's search over sorted states. Every trip adds to the cost, so with no times it is breadth-first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::error::past_limit;
use crate::rules::scenario::moves::{MAX_CREWS, Moves};
use crate::rules::scenario::table::Table;
use crate::rules::scenario::{Cost, Scenario};
use crate::{Control, Progress, Result};

const STATES_A_REPORT: usize = 1024;
const CREWS_TO_ESTIMATE_FROM: u64 = 3_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// The states that are nearer than the goal, and the nearest states of the goal.
    ToTheGoal,
    Everything,
}

/// The least cost from the start to each state of the extent. Any other state in `table` is no nearer than `best`.
pub(crate) struct Search {
    pub table: Table,
    pub costs: Vec<Cost>,
    /// The least cost of a goal, if one is reachable.
    pub best: Option<Cost>,
}

impl Search {
    pub fn run(
        scenario: &Scenario,
        moves: &Moves,
        table: Table,
        extent: Extent,
        control: &Control,
    ) -> Result<Self> {
        let mut search = Self { table, costs: Vec::new(), best: None };
        let mut queue = BinaryHeap::new();
        let start = scenario.start();
        if scenario.broken_in(&start).is_none() {
            queue.push(Reverse((Cost::default(), search.table.insert(&start)?)));
            search.costs.push(Cost::default());
            search.best = scenario.is_goal(&start).then(Cost::default);
        }
        let is_beyond =
            |cost, best: Option<Cost>| extent == Extent::ToTheGoal && best.is_some_and(|best| cost > best);
        let (mut done, mut deepest) = (0, 0);
        while let Some(Reverse((cost, number))) = queue.pop() {
            if is_beyond(cost.plus(Cost::LEAST_TRIP), search.best) {
                break;
            }
            if cost > search.costs[number] {
                continue;
            }
            moves.from(&search.table.state(number), |crew, next| {
                let cost = cost.plus(scenario.cost_of(crew));
                if is_beyond(cost, search.best) {
                    return Ok(());
                }
                let number = search.table.insert(next)?;
                match search.costs.get_mut(number) {
                    Some(known) if *known <= cost => return Ok(()),
                    Some(known) => *known = cost,
                    None => search.costs.push(cost),
                }
                queue.push(Reverse((cost, number)));
                if scenario.is_goal(next) && search.best.is_none_or(|best| cost < best) {
                    search.best = Some(cost);
                }
                Ok(())
            })?;
            done += 1;
            if done % STATES_A_REPORT == 0 {
                control.report(Progress::States {
                    done,
                    total: search.table.limit().min(most_states(scenario)),
                });
            }
            deepest = deepest.max(cost.trips);
            if search.best.is_none() && moves.tried() > CREWS_TO_ESTIMATE_FROM {
                require_hope(scenario, moves.tried() / done as u64, &search.table, deepest + 1)?;
            }
        }
        Ok(search)
    }
}

/// Refuses early a search that is heading past the limit on states, or far past that on crews. It has found the
/// states of `table` within `trips` trips, and the further trips that the goal needs are taken to bring states at
/// the same rate.
fn require_hope(scenario: &Scenario, crews_a_state: u64, table: &Table, trips: u32) -> Result<()> {
    let to_cross = scenario.goal_far.without(&scenario.start_far).len();
    let trips_needed = 2 * (to_cross / scenario.boat()) as u64;
    let states = (table.len() as u64).saturating_mul((trips_needed / u64::from(trips)).max(1));
    if states.min(most_states(scenario) as u64) > table.limit() as u64 {
        past_limit!(
            "by estimate this puzzle is past the limit of {} states; use fewer people, or make more of them one kind",
            table.limit()
        );
    }
    if crews_a_state.saturating_mul(states) > 4 * MAX_CREWS {
        past_limit!(
            "by estimate this puzzle is past the limit of {MAX_CREWS} crews to try; use fewer people or seats"
        );
    }
    Ok(())
}

/// How many states there are, legal or not, with no team taken for another.
pub(crate) fn most_states(scenario: &Scenario) -> usize {
    let placings = |&count: &u32| match count as usize {
        count if scenario.island().is_some() => (count + 1).saturating_mul(count + 2) / 2,
        count => count + 1,
    };
    scenario.everyone().counts().iter().map(placings).fold(scenario.places().len(), usize::saturating_mul)
}
