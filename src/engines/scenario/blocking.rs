//! Which rules keep a scenario from having a crossing.
//!
//! With a rule dropped there can be far more states, so each trial heads straight for the goal, and has a budget.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::teams;
use crate::rules::puzzle::explain::irreducible;
use crate::rules::scenario::moves::Moves;
use crate::rules::scenario::rule::Rules;
use crate::rules::scenario::table::Table;
use crate::rules::scenario::{Place, Scenario, State};
use crate::{Control, Error, Result};

/// The most for the crews tried times the kinds, over all trials.
const BUDGET: u64 = 20_000_000;

/// The numbers of rules that already block the crossing, and whether it is known that none can be spared.
/// Requires that `scenario` has no crossing.
pub(crate) fn needed_rules(scenario: &Scenario, control: &Control) -> Result<(Vec<usize>, bool)> {
    let all = scenario.rules.all();
    let mut crews_left = BUDGET / scenario.kinds().len() as u64;
    let mut every_trial_ended = true;
    let needed = irreducible((0..all.len()).collect(), |kept| {
        if crews_left == 0 {
            every_trial_ended = false;
            return Ok(false);
        }
        let rules = Rules::new(kept.iter().map(|&rule| all[rule].clone()).collect());
        let trial = Scenario { rules, ..scenario.untimed() };
        let alike = teams::worth_using(&trial, control)?;
        let moves = Moves::new(&trial, &alike, control).limited_to(crews_left / 2);
        let crosses = has_crossing(&trial, &moves);
        crews_left = crews_left.saturating_sub(moves.tried() + all.len() as u64);
        match crosses {
            Err(Error::Limit(_)) => every_trial_ended = false,
            crosses => return Ok(!crosses?),
        }
        Ok(false)
    })?;
    Ok((needed, every_trial_ended))
}

fn has_crossing(scenario: &Scenario, moves: &Moves) -> Result<bool> {
    let out_of_place = |state: &State| {
        scenario.goal_far.without(state.at(Place::Far)).len()
            + scenario.goal_near.without(state.at(Place::Near)).len()
    };
    let (mut table, mut queue, start) = (Table::new(scenario), BinaryHeap::new(), scenario.start());
    if scenario.broken_in(&start).is_none() {
        queue.push((Reverse(out_of_place(&start)), table.insert(&start)?));
    }
    while let Some((_, number)) = queue.pop() {
        let state = table.state(number);
        if scenario.is_goal(&state) {
            return Ok(true);
        }
        moves.from(&state, |_, next| {
            let unused = table.len();
            if table.insert(next)? == unused {
                queue.push((Reverse(out_of_place(next)), unused));
            }
            Ok(())
        })?;
    }
    Ok(false)
}
