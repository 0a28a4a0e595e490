//! The plain game, one move at a time: the reference for the exact solver.
//!
//! The exact solver is asked only how long the game will be, so that a hopeless one is refused at once.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::outcome::joined;
use super::{Outcome, Piles, exact};
use crate::Result;
use crate::base::error::past_limit;

const MAX_MOVES: u64 = 100_000_000;
const MAX_TRACED_MOVES: u64 = 10_000;
const MAX_TRACED_BOWLS: u64 = 1000;

/// Every position of a game, as rows of bowls.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace {
    /// The position of each row's first bowl.
    pub first: i64,
    /// The start, and then the bowls after each move.
    pub rows: Vec<Vec<u64>>,
}

fn play(piles: &Piles, mut after_move: impl FnMut(&FxHashMap<i64, u64>)) -> Outcome {
    let mut bowls: FxHashMap<i64, u64> = piles.as_slice().iter().copied().collect();
    let mut ready: Vec<i64> =
        piles.as_slice().iter().rev().filter(|pile| pile.1 >= 2).map(|pile| pile.0).collect();
    let mut moves = 0u64;
    while let Some(bowl) = ready.pop() {
        let beans = bowls.entry(bowl).or_default();
        *beans -= 2;
        ready.extend((*beans >= 2).then_some(bowl));
        for neighbour in [bowl + 1, bowl - 1] {
            let beans = bowls.entry(neighbour).or_default();
            *beans += 1;
            ready.extend((*beans == 2).then_some(neighbour));
        }
        moves += 1;
        after_move(&bowls);
    }
    let mut full: Vec<_> =
        bowls.into_iter().filter(|&(_, beans)| beans == 1).map(|(bowl, _)| (bowl, bowl)).collect();
    full.sort_unstable();
    Outcome { moves: moves.into(), stretches: joined(full) }
}

fn forecast(piles: &Piles, limit: u64) -> Result<Outcome> {
    let outcome = exact(piles);
    if outcome.moves > BigUint::from(limit) {
        past_limit!(
            "this game takes {} moves, past the limit of {limit} for playing it out; use ‹method› exact",
            outcome.moves
        );
    }
    Ok(outcome)
}

/// Plays the game. Refuses one of more than 10^8 moves.
pub fn simulate(piles: &Piles) -> Result<Outcome> {
    forecast(piles, MAX_MOVES)?;
    Ok(play(piles, |_| {}))
}

/// Plays the game and keeps every position. Refuses more than 10,000 moves or 1000 bowls.
pub fn trace(piles: &Piles) -> Result<(Outcome, Trace)> {
    // The outermost beans never move inwards, so the end state spans every position on the way.
    let end = forecast(piles, MAX_TRACED_MOVES)?.stretches;
    let (first, last) = end.first().zip(end.last()).map_or((0, 0), |(left, right)| (left.0, right.1));
    if last.abs_diff(first) >= MAX_TRACED_BOWLS {
        past_limit!("this game spans more than {MAX_TRACED_BOWLS} bowls, too many for a row; drop ‹trace›");
    }
    let row = |bowls: &FxHashMap<i64, u64>| {
        (first..=last).map(|bowl| bowls.get(&bowl).copied().unwrap_or(0)).collect()
    };
    let mut rows = vec![row(&piles.as_slice().iter().copied().collect())];
    let outcome = play(piles, |bowls| rows.push(row(bowls)));
    Ok((outcome, Trace { first, rows }))
}
