//! Two ways to find a route through a window's candidates: by a SAT solver, and by depth-first search.
//!
//! Both give only routes that the labels accept, and both leave the labels as they were.

use super::labels::{Labels, Shortcut};
use super::{Context, WindowStep};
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

/// What it costs to start a solver, to load a clause, and to meet a conflict.
const COST_PER_SOLVER: u64 = 30_000;
const COST_PER_CLAUSE: u64 = 100;
const COST_PER_CONFLICT: u64 = 3_000;

/// The most conflicts of one window.
const CONFLICTS: u64 = 40;

/// The most nodes that the depth-first search places in one window: alone, and with a solver to fall back on.
const TRIES: u64 = 20_000;
const TRIES_BEFORE_SOLVER: u64 = 5_000;

/// Looks for a route in the way that `context` asks, and says which of the two gave the answer.
pub(super) fn find(window: &Window, labels: &mut Labels, context: &Context) -> Result<(Route, Source)> {
    let searched = match context.step {
        WindowStep::Search => return Ok((depth_first(window, labels, TRIES), Source::Search)),
        WindowStep::Both => depth_first(window, labels, TRIES_BEFORE_SOLVER),
        WindowStep::Sat => Route::Undecided,
    };
    if searched != Route::Undecided {
        return Ok((searched, Source::Search));
    }
    let mut engine = context.backend.start(context.control);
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
    labels.cost += COST_PER_SOLVER
        + COST_PER_CLAUSE * formula.cnf.clause_count() as u64
        + COST_PER_CONFLICT * (engine.conflicts() + ruled_out);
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
    let in_slots = route.iter().enumerate().map(|(slot, &node)| Fact::At(slot, node));
    let mut suspects: Vec<_> = allowed.chain(in_slots).collect();
    let mut needed = Vec::new();
    let checkpoint = labels.checkpoint();
    while labels.place(needed.iter().map(placed)).is_ok() {
        // The suspect that completes a shortcut is needed, and those after it are not.
        let completing = suspects.iter().position(|fact| labels.place([placed(fact)]).is_err());
        labels.backtrack(checkpoint);
        let completing = completing?;
        needed.push(suspects[completing]);
        suspects.truncate(completing);
    }
    labels.backtrack(checkpoint);
    Some(needed)
}

/// Tries the candidates in their order, and places at most `tries` of them.
pub(super) fn depth_first(window: &Window, labels: &mut Labels, mut tries: u64) -> Route {
    extend(window, labels, &mut Vec::new(), &mut tries)
}

fn extend(window: &Window, labels: &mut Labels, route: &mut Vec<Group>, tries: &mut u64) -> Route {
    let Some(candidates) = window.slots.get(route.len()) else { return Route::Found(route.clone()) };
    let arrival = window.arrival(route.len());
    let last = route.last().copied();
    let checkpoint = labels.checkpoint();
    labels.cost += candidates.len() as u64;
    for &node in candidates {
        if last.is_some_and(|last| !labels.graph.adjacent(last, node)) || !labels.fits(node, arrival) {
            continue;
        }
        if *tries == 0 {
            return Route::Undecided;
        }
        *tries -= 1;
        route.push(node);
        let outcome = match labels.place([(node, arrival)]) {
            Ok(()) => extend(window, labels, route, tries),
            Err(Shortcut) => Route::Absent,
        };
        route.pop();
        labels.backtrack(checkpoint);
        if outcome != Route::Absent {
            return outcome;
        }
    }
    Route::Absent
}
