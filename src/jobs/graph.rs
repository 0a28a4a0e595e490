//! A puzzle as a graph: the states that can be reached, and the trips between them.

use super::puzzle::Puzzle;
use crate::base::error::past_limit;
use crate::engines::scenario::search::{Extent, Search};
use crate::rules::scenario::alike::Alike;
use crate::rules::scenario::moves::Moves;
use crate::rules::scenario::table::Table;
use crate::rules::scenario::{Company, Cost, Scenario, State};
use crate::{Control, Result};

/// The most for the states and the trips together, times the people. Each is written out in names.
const MAX_NAMES: usize = 30_000_000;

/// Every state that can be reached from the start, and every legal trip between two of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Graph {
    /// The puzzle.
    pub scenario: Scenario,
    /// Each state, with the least cost of getting there. The start is first, unless it breaks a rule.
    pub states: Vec<(State, Cost)>,
    /// Each trip once, since it can be rowed back: the numbers of its two states, the lesser first, and its crew.
    pub trips: Vec<(usize, usize, Company)>,
}

/// Lists a puzzle's states and trips. People of one kind are not told apart.
///
/// ```
/// use tripbound::{Control, Puzzle, run};
///
/// let wolf = Puzzle::read("puzzles/wolf-goat-cabbage.toml", None, None)?;
/// let graph = run::graph(&wolf, &Control::default())?;
/// assert_eq!((graph.states.len(), graph.trips.len()), (10, 10));
/// # Ok::<(), tripbound::Error>(())
/// ```
///
/// # Errors
/// [`Error::Limit`](crate::Error::Limit) if the states and trips together, times the people, pass 30 million, and
/// [`Error::Stopped`](crate::Error::Stopped) if `control` stops the search.
pub fn graph(puzzle: &Puzzle, control: &Control) -> Result<Graph> {
    let scenario = puzzle.scenario()?;
    let (most, no_teams) = (MAX_NAMES / scenario.people(), Alike::default());
    let moves = Moves::new(&scenario, &no_teams, control);
    let table = Table::new(&scenario).limited_to(most);
    let Search { mut table, costs, .. } = Search::run(&scenario, &moves, table, Extent::Everything, control)?;
    let states: Vec<_> =
        costs.into_iter().enumerate().map(|(number, cost)| (table.state(number), cost)).collect();
    let mut trips = Vec::new();
    for (from, (state, _)) in states.iter().enumerate() {
        moves.from(state, |crew, next| {
            let to = table.find(next).expect("the search has reached every state");
            if from < to {
                trips.push((from, to, crew.clone()));
            }
            Ok(())
        })?;
        if states.len() + trips.len() > most {
            past_limit!(
                "this puzzle's states and trips are past the limit of {most} for a list; use fewer people or seats"
            );
        }
    }
    Ok(Graph { scenario, states, trips })
}
