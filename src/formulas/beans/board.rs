//! A claim laid out bowl by bowl, and counts as order-encoded variables: what both formulas start from.

use crate::Result;
use crate::base::error::past_limit;
use crate::formulas::{Cnf, Lit};
use crate::rules::beans::Claim;

const MAX_BOWLS: i128 = 20_000;
const MAX_CLAUSES: i64 = 5_000_000;

/// The bowls that hold a bean at the start or at the claimed end, all between, and one more on each side.
pub(crate) struct Board {
    pub first: i64,
    pub start: Vec<i64>,
    pub end: Vec<i64>,
    pub moves: i64,
}

pub(super) fn require_fit(clauses: i64) -> Result<()> {
    if clauses > MAX_CLAUSES {
        past_limit!(
            "this game is too large for that formula (5 million clauses); use ‹method› exact, with ‹out› for a certificate"
        );
    }
    Ok(())
}

impl Board {
    pub fn new(claim: &Claim) -> Result<Self> {
        let piles = claim.piles.as_slice();
        let bowls = || {
            piles
                .iter()
                .map(|pile| pile.0)
                .chain(claim.stretches.iter().flat_map(|&(from, to)| [from, to]))
                .map(i128::from)
        };
        let (first, last) = (bowls().min().unwrap_or(0) - 1, bowls().max().unwrap_or(0) + 1);
        let small = last - first < MAX_BOWLS
            && i128::from(claim.piles.beans()).max(claim.stretches.len() as i128) < MAX_BOWLS;
        let (true, Ok(first), Ok(moves)) = (small, i64::try_from(first), u32::try_from(&claim.moves)) else {
            past_limit!(
                "this game is too large for SAT ({MAX_BOWLS} bowls or beans); use ‹method› exact, with ‹out› for a certificate"
            );
        };
        let empty = vec![0; (last - i128::from(first)) as usize + 1];
        let mut board = Self { first, start: empty.clone(), end: empty, moves: moves.into() };
        for &(position, count) in piles {
            board.start[(position - first) as usize] = count as i64;
        }
        for bowl in claim.stretches.iter().flat_map(|&(from, to)| from..=to) {
            board.end[(bowl - first) as usize] += 1;
        }
        Ok(board)
    }

    /// The bowls that may fire: all but the outer two.
    pub fn inner(&self) -> std::ops::Range<usize> {
        1..self.start.len() - 1
    }

    /// Whether firing these bowls makes the claimed game. If `in_order`, each must hold two beans in its turn.
    pub fn is_played_by(&self, fired: &[usize], in_order: bool) -> bool {
        let mut bowls = self.start.clone();
        let legal = fired.iter().all(|&bowl| {
            bowls[bowl - 1] += 1;
            bowls[bowl] -= 2;
            bowls[bowl + 1] += 1;
            !in_order || bowls[bowl] >= 0
        });
        legal && fired.len() as i64 == self.moves && bowls == self.end && bowls.iter().all(|&beans| beans < 2)
    }
}

/// A number from 0 to some limit, with a variable for each "at least k".
pub(super) struct Count {
    truth: Lit,
    pub steps: Vec<Lit>,
}

impl Count {
    /// A literal that is always true.
    pub fn truth(cnf: &mut Cnf) -> Lit {
        let truth = cnf.variable();
        cnf.clause([truth]);
        truth
    }

    pub fn new(cnf: &mut Cnf, truth: Lit, limit: i64) -> Self {
        let steps = cnf.variables(limit as usize);
        steps.windows(2).for_each(|pair| cnf.implies([pair[1]], [pair[0]]));
        Self { truth, steps }
    }

    pub fn limit(&self) -> i64 {
        self.steps.len() as i64
    }

    pub fn at_least(&self, value: i64) -> Lit {
        usize::try_from(value - 1)
            .map_or(self.truth, |step| self.steps.get(step).copied().unwrap_or(!self.truth))
    }

    /// Both of these hold exactly when the number is `value`.
    pub fn equals(&self, value: i64) -> [Lit; 2] {
        [self.at_least(value), !self.at_least(value + 1)]
    }
}
