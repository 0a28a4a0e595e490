//! Two ways to find a route through a window's candidates: by a SAT solver, and by depth-first search.
//!
//! Both give only routes that the labels accept, and both leave the labels as they were.

use super::labels::Labels;
use super::{Setting, WindowStep};
use crate::Result;
use crate::engines::gain::Source;
use crate::engines::sat::{Answer, Engine};
use crate::formulas::river::window::{Arrival, Fact, Window, WindowFormula};
use crate::rules::river::Group;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Route {
    /// A node for each slot.
    Found(Vec<Group>),
    /// These candidates have none.
    Absent,
    /// A limit came first.
    Undecided,
}

/// Starting a solver, loading a clause and a conflict each take about as long as this many looks at a neighbour.
const LOOKS_A_SOLVER: u64 = 30_000;
const LOOKS_A_CLAUSE: u64 = 100;
const LOOKS_A_CONFLICT: u64 = 3_000;

/// The most conflicts of one window.
const CONFLICTS: u64 = 40;

/// The most nodes that the depth-first search places in one window.
const TRIES: u64 = 20_000;

/// Looks for a route in the way that `setting` asks, and says which of the two gave the answer.
pub(super) fn find(window: &Window, labels: &mut Labels, setting: &Setting) -> Result<(Route, Source)> {
    let searched = match setting.step {
        WindowStep::Search => return Ok((depth_first(window, labels, TRIES), Source::Search)),
        WindowStep::Both => depth_first(window, labels, TRIES / 4),
        WindowStep::Sat => Route::Undecided,
    };
    if searched != Route::Undecided {
        return Ok((searched, Source::Search));
    }
    let mut engine = setting.backend.start(setting.control);
    Ok((by_solver(window, labels, &mut *engine, CONFLICTS)?, Source::Sat))
}

/// Asks `engine`, which is new, within about `conflicts` conflicts.
pub(super) fn by_solver(
    window: &Window,
    labels: &mut Labels,
    engine: &mut dyn Engine,
    conflicts: u64,
) -> Result<Route> {
    let graph = labels.graph;
    let mut formula = WindowFormula::new(window, |node| graph.of(node), |node| labels.of(node));
    // A model that has to be ruled out counts as a conflict.
    let mut ruled_out = 0;
    let route = loop {
        let Some(left) = conflicts.checked_sub(engine.conflicts() + ruled_out) else {
            break Route::Undecided;
        };
        let route = match engine.solve(&formula.cnf, &[], Some(left))? {
            Answer::Satisfied(model) => formula.route(&model, |first, second| graph.adjacent(first, second)),
            Answer::Refuted => break Route::Absent,
            Answer::Unknown => break Route::Undecided,
        };
        let Some(facts) = shortcut(window, labels, &route) else { break Route::Found(route) };
        formula.rule_out(&facts);
        ruled_out += 1;
    };
    labels.looks += LOOKS_A_SOLVER
        + LOOKS_A_CLAUSE * formula.cnf.clause_count() as u64
        + LOOKS_A_CONFLICT * (engine.conflicts() + ruled_out);
    Ok(route)
}

/// Facts of `route` that make a shortcut together, and of which none can be spared; `None` if it has no shortcut.
fn shortcut(window: &Window, labels: &mut Labels, route: &[Group]) -> Option<Vec<Fact>> {
    let placed = |&fact: &Fact| match fact {
        Fact::Allowed(node) => (node, Arrival::NEVER),
        Fact::At(slot, node) => (node, window.arrival(slot)),
    };
    // The weaker facts come first, so that the clause holds as many of them as it can.
    let allowed = route.iter().map(|&node| Fact::Allowed(node));
    let mut suspects: Vec<_> =
        allowed.chain((0..).zip(route).map(|(slot, &node)| Fact::At(slot, node))).collect();
    let (mark, mut needed) = (labels.mark(), Vec::new());
    while labels.place(needed.iter().map(placed)).is_ok() {
        let last_straw = suspects.iter().position(|fact| labels.place([placed(fact)]).is_err());
        labels.take_back(mark);
        needed.push(suspects[last_straw?]);
        suspects.truncate(last_straw?);
    }
    labels.take_back(mark);
    Some(needed)
}

/// Tries the candidates in their order, and places at most `tries` of them.
pub(super) fn depth_first(window: &Window, labels: &mut Labels, mut tries: u64) -> Route {
    extend(window, labels, &mut Vec::new(), &mut tries)
}

fn extend(window: &Window, labels: &mut Labels, route: &mut Vec<Group>, tries: &mut u64) -> Route {
    let Some(candidates) = window.slots.get(route.len()) else { return Route::Found(route.clone()) };
    let (arrival, last, mark) = (window.arrival(route.len()), route.last().copied(), labels.mark());
    labels.looks += candidates.len() as u64;
    for &node in candidates {
        if last.is_some_and(|last| !labels.graph.adjacent(last, node)) || !labels.fits(node, arrival) {
            continue;
        }
        let Some(fewer) = tries.checked_sub(1) else { return Route::Undecided };
        *tries = fewer;
        route.push(node);
        let outcome =
            labels.place([(node, arrival)]).map_or(Route::Absent, |()| extend(window, labels, route, tries));
        route.pop();
        labels.take_back(mark);
        if outcome != Route::Absent {
            return outcome;
        }
    }
    Route::Absent
}
