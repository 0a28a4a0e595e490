//! A starting position.

use rayon::slice::ParallelSliceMut;

use crate::Result;
use crate::base::error::past_limit;

/// The most beans in all: ten million piles of 10^12.
pub const MAX_BEANS: u64 = 10_000_000_000_000_000_000;

/// The farthest that a pile may be from bowl 0. With [`MAX_BEANS`], every bowl in play fits an `i64`.
pub const MAX_POSITION: i64 = 1_000_000_000_000_000_000;

const MAX_EULER_BOWLS: usize = 100_000_000;

/// Piles of beans, each at a position of its own, from left to right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piles {
    piles: Vec<(i64, u64)>,
    beans: u64,
}

impl Piles {
    /// Takes (position, count) pairs in any order. Counts at one position add up.
    pub fn new(mut piles: Vec<(i64, u64)>) -> Result<Self> {
        if let Some((position, _)) =
            piles.iter().find(|(position, _)| position.unsigned_abs() > MAX_POSITION as u64)
        {
            past_limit!(
                "position {position} is past the limit of 10^18 either way; move the piles nearer bowl 0"
            );
        }
        let beans = piles.iter().try_fold(0u64, |sum, &(_, count)| sum.checked_add(count));
        let Some(beans) = beans.filter(|&beans| beans <= MAX_BEANS) else {
            past_limit!("the piles hold more than the limit of 10^19 beans in all; use fewer");
        };
        piles.retain(|&(_, count)| count > 0);
        piles.par_sort_unstable_by_key(|&(position, _)| position);
        piles.dedup_by(|repeat, first| {
            first.1 += if repeat.0 == first.0 { repeat.1 } else { 0 };
            repeat.0 == first.0
        });
        Ok(Self { piles, beans })
    }

    /// Adjacent bowls, the first at position 0.
    pub fn row(counts: impl IntoIterator<Item = u64>) -> Result<Self> {
        Self::new((0..).zip(counts).collect())
    }

    /// The first `bowls` bowls of Project Euler 334, the first at position 0.
    pub fn euler(bowls: usize) -> Result<Self> {
        if bowls > MAX_EULER_BOWLS {
            past_limit!("{bowls} bowls is past the limit of {MAX_EULER_BOWLS}; use fewer");
        }
        let terms = std::iter::successors(Some(123_456u64), |&t| {
            Some(if t % 2 == 0 { t / 2 } else { (t / 2) ^ 926_252 })
        });
        Self::row(terms.skip(1).take(bowls).map(|t| t % 2048 + 1))
    }

    /// The (position, count) pairs, from left to right, none empty.
    pub fn as_slice(&self) -> &[(i64, u64)] {
        &self.piles
    }

    /// How many beans there are in all.
    pub fn beans(&self) -> u64 {
        self.beans
    }
}
