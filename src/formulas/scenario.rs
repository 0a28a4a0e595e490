//! `scenario-1`: "this puzzle has a crossing, and none of fewer than k trips", by bounded reachability over its
//! states. `encodings/scenario.md` gives the argument.

use itertools::Itertools;

use super::Cnf;
use crate::base::error::past_limit;
use crate::rules::scenario::Scenario;
use crate::rules::scenario::alike::Alike;
use crate::rules::scenario::moves::Moves;
use crate::rules::scenario::table::Table;
use crate::{Control, Result};

pub(crate) const NAME: &str = "scenario-1";
const MAX_CLAUSES: usize = 30_000_000;
/// One clause lists all the neighbours of a state, so the literals need a limit of their own.
const MAX_LITERALS: usize = 100_000_000;

/// The sorted states that trips connect with the start, which is the first. None if the start breaks a rule.
pub(crate) struct Graph {
    pub states: Table,
    neighbours: Vec<Vec<usize>>,
    is_goal: Vec<bool>,
    /// Every state is within this many trips of the start.
    pub horizon: usize,
}

impl Graph {
    /// Refuses a puzzle as soon as it is clear that its formula for `trips` would be too large.
    pub fn of(scenario: &Scenario, alike: &Alike, trips: u32, control: &Control) -> Result<Self> {
        let mut graph =
            Self { states: Table::new(scenario), neighbours: Vec::new(), is_goal: Vec::new(), horizon: 0 };
        if scenario.broken_in(&scenario.start()).is_none() {
            graph.states.insert(&scenario.start())?;
        }
        let moves = Moves::new(scenario, alike, control);
        let (mut layer_end, mut edges) = (graph.states.len(), 0);
        while graph.neighbours.len() < graph.states.len() {
            if graph.neighbours.len() == layer_end {
                (graph.horizon, layer_end) = (graph.horizon + 1, graph.states.len());
            }
            let (state, mut neighbours) = (graph.states.state(graph.neighbours.len()), Vec::new());
            moves.from(&state, |_, next| graph.states.insert(next).map(|number| neighbours.push(number)))?;
            let neighbours = neighbours.into_iter().sorted().dedup().collect_vec();
            edges += neighbours.len();
            graph.neighbours.push(neighbours);
            graph.is_goal.push(scenario.is_goal(&state));
            let (reach, walk) = (graph.reach_layers(trips), graph.horizon + 1);
            if reach * edges + (reach + walk) * graph.states.len() > MAX_CLAUSES
                || walk * edges > MAX_LITERALS
            {
                past_limit!(
                    "the formula would pass the limit of 30 million clauses; use fewer people, seats or trips"
                );
            }
        }
        Ok(graph)
    }

    /// A crossing of fewer than `trips` trips, if there is one, shows within this many layers.
    fn reach_layers(&self, trips: u32) -> usize {
        (trips as usize).min(self.horizon + 1)
    }

    /// Satisfiable exactly when the puzzle has a crossing, and none of fewer than `trips` trips.
    pub fn encode(&self, trips: u32) -> Cnf {
        let mut cnf = Cnf::default();
        let states = 0..self.states.len();
        let goals = || states.clone().filter(|&s| self.is_goal[s]);
        let mut layers = |count| (0..count).map(|_| cnf.variables(states.len())).collect_vec();
        let walk = layers(self.horizon + 1); // walk[t][s]: true only if a walk of t trips ends in s
        let reach = layers(self.reach_layers(trips)); // reach[t][s]: true if one does

        states.clone().skip(1).for_each(|s| cnf.clause([!walk[0][s]])); // (1) only the start is at t = 0
        for (before, after) in walk.iter().tuple_windows() {
            for s in states.clone() {
                // (2) walk(t, s) → ∨ walk(t-1, s') over s' one trip from s
                cnf.implies([after[s]], self.neighbours[s].iter().map(|&from| before[from]));
            }
        }
        cnf.clause(walk.iter().flat_map(|layer| goals().map(|s| layer[s]))); // (3) some walk ends in a goal

        reach.first().and_then(|layer| layer.first()).into_iter().for_each(|&start| cnf.clause([start])); // (4)
        for (before, after) in reach.iter().tuple_windows() {
            for s in states.clone() {
                // (5) reach(t-1, s) → reach(t, s'), for each s' one trip from s
                self.neighbours[s].iter().for_each(|&to| cnf.implies([before[s]], [after[to]]));
            }
        }
        for layer in &reach {
            goals().for_each(|s| cnf.clause([!layer[s]])); // (6) ∀t < k: no walk ends in a goal
        }
        cnf
    }
}
