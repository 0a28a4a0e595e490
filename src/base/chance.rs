//! Probabilities in whole-number arithmetic. They never underflow, and are the same on every machine, which the
//! standard library does not promise of a logarithm.

use std::ops::AddAssign;

/// The bits of a significand after its point.
const POINT: u32 = 62;
const ONE: u128 = 1 << POINT;
/// The binary places of a logarithm that are worked out.
const LOG_PLACES: u32 = 40;
const MILLION: u128 = 1_000_000;

/// `significand / 2^POINT` times `2^-halvings`. The first factor is 0, or else at least 1 and under 2.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chance {
    significand: u128,
    halvings: i64,
}

impl Chance {
    pub const NEVER: Self = Self { significand: 0, halvings: i64::MAX };
    pub const CERTAIN: Self = Self { significand: ONE, halvings: 0 };

    fn normalised(significand: u128, halvings: i64) -> Self {
        let Some(top_bit) = significand.checked_ilog2() else { return Self::NEVER };
        let significand =
            if top_bit > POINT { significand >> (top_bit - POINT) } else { significand << (POINT - top_bit) };
        Self { significand, halvings: halvings + i64::from(POINT) - i64::from(top_bit) }
    }

    /// Requires `ways > 0`.
    pub fn divided_by(self, ways: u32) -> Self {
        let widened = self.significand << u32::BITS;
        Self::normalised(widened / u128::from(ways), self.halvings.saturating_add(u32::BITS.into()))
    }

    /// -log2 of it, to 6 decimal places. Requires that it is above 0 and at most 1.
    pub fn bits(self) -> f64 {
        // Squaring doubles a logarithm, and so brings its next binary place before the point.
        let (mut power, mut fraction) = (self.significand, 0u128);
        for _ in 0..LOG_PLACES {
            power = (power * power) >> POINT;
            fraction <<= 1;
            if power >= 2 * ONE {
                power >>= 1;
                fraction += 1;
            }
        }
        let bits = ((self.halvings as u128) << LOG_PLACES) - fraction;
        let millionths = (bits * MILLION + (1 << (LOG_PLACES - 1))) >> LOG_PLACES;
        // One division is correctly rounded on every platform.
        millionths as f64 / MILLION as f64
    }
}

impl AddAssign for Chance {
    fn add_assign(&mut self, other: Self) {
        let (larger, smaller) = if self.halvings <= other.halvings { (*self, other) } else { (other, *self) };
        let gap = (smaller.halvings - larger.halvings).min(POINT as i64 + 1);
        *self = Self::normalised(larger.significand + (smaller.significand >> gap), larger.halvings);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bits_agree_with_floating_point() {
        for ways in 1..200 {
            for other in [2, 3, 7, 1000, u32::MAX] {
                let mut chance = Chance::NEVER;
                chance += Chance::CERTAIN.divided_by(2).divided_by(ways);
                chance += Chance::CERTAIN.divided_by(other);
                let expected = -(0.5 / f64::from(ways) + 1.0 / f64::from(other)).log2();
                assert!((chance.bits() - expected).abs() < 6e-7, "{ways}, {other}");
            }
        }
    }

    #[test]
    fn a_long_run_of_choices_does_not_underflow() {
        let chance = (0..100_000).fold(Chance::CERTAIN, |chance, _| chance.divided_by(3));
        assert!((chance.bits() - 100_000.0 * 3f64.log2()).abs() < 1e-6);
    }
}
