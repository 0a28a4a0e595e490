//! An upper bound for large boats, which depends only on how many people the boat leaves behind. `docs/bounds.md`
//! proves it.
//!
//! Let the boat leave k people behind, of at least 2k - 1. Past its first trip, a shortest crossing then has under k
//! people on the bank without the boat. Each such set is given a space of dimension k - 1, so that two spaces meet
//! exactly when their sets are not one trip apart. The trips of a path with no chord become a skew Bollobás system of
//! pairs of spaces, and that has at most C(2k - 2, k - 1) pairs.

use super::counting::choose;

/// Up to here the bound is below 2^53, which any reader of JSON keeps whole.
const MOST_LEFT_BEHIND: usize = 28;

/// No instance for `people` people and a boat for `boat` takes more trips than this, under any rules on the banks.
/// It is a theorem: 2·C(2k - 2, k - 1) + 5, where k = `people` - `boat`.
///
/// `None` unless k is from 1 to 28, and there are at least 2k - 1 people.
///
/// ```
/// assert_eq!(tripbound::river::set_pair_bound(11, 5), Some(509));
/// assert_eq!(tripbound::river::set_pair_bound(12, 5), None);
/// ```
pub fn set_pair_bound(people: usize, boat: usize) -> Option<u64> {
    let left_behind = people.checked_sub(boat)?;
    if !(1..=MOST_LEFT_BEHIND).contains(&left_behind) || !is_large_boat(people, boat) {
        return None;
    }
    let dimension = left_behind as i64 - 1;
    let pairs = choose(2 * dimension, dimension) as u64;
    Some(2 * pairs + 5)
}

/// Whether there are at least 2k - 1 people, where the boat leaves k behind.
pub(crate) fn is_large_boat(people: usize, boat: usize) -> bool {
    boat >= people / 2
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::rules::river::{Boat, Group};

    /// Ranks are taken modulo this prime. The proof holds over any field with enough elements.
    const PRIME: u64 = 65_521;

    fn rank(mut rows: Vec<Vec<u64>>) -> usize {
        let mut rank = 0;
        while let Some(pivot) = rows.pop() {
            let Some(column) = pivot.iter().position(|&entry| entry != 0) else { continue };
            rank += 1;
            for row in &mut rows {
                let factor = PRIME - row[column];
                for (entry, &of_pivot) in row.iter_mut().zip(&pivot) {
                    *entry = (*entry * pivot[column] + of_pivot * factor) % PRIME;
                }
            }
        }
        rank
    }

    /// A basis of the space of `set`: its people, and points of the moment curve that no other set has.
    fn space(set: Group, people: usize, left_behind: usize) -> Vec<Vec<u64>> {
        let of_person = |person| (0..people + left_behind - 2).map(|at| u64::from(at == person)).collect();
        let on_curve = |number: usize| {
            let parameter = (set.index() * left_behind + number) as u64;
            let powers = (0..left_behind as u32 - 2).map(|exponent| parameter.pow(exponent) % PRIME);
            vec![0; people].into_iter().chain(powers).collect()
        };
        set.members().map(of_person).chain((set.len()..left_behind - 1).map(on_curve)).collect()
    }

    /// The step of the proof that is particular to the river. It needs 2k - 1 people, and fails with one fewer.
    #[test]
    fn two_spaces_meet_exactly_when_their_sets_are_not_one_trip_apart() {
        for (left_behind, spare) in iproduct!(2..=5, 0..=1) {
            let people = 2 * left_behind - 2 + spare;
            let Ok(boat) = Boat::new(people - left_behind) else { continue };
            let small = Group::all(people).filter(|set| (1..left_behind).contains(&set.len())).collect_vec();
            let agrees = |(&first, &second): (&Group, &Group)| {
                let both = [first, second].map(|set| space(set, people, left_behind)).concat();
                let is_trip = (first & second).is_empty() && boat.takes((first | second).complement(people));
                (rank(both) == 2 * left_behind - 2) == is_trip
            };
            let holds = iproduct!(&small, &small).all(agrees);
            assert_eq!(holds, is_large_boat(people, boat.seats()), "{people} people, {left_behind} left");
        }
    }

    #[test]
    fn the_bound_has_the_values_of_its_formula() {
        let bounds = (1..=6).map(|left_behind| set_pair_bound(50, 50 - left_behind).unwrap());
        assert_eq!(bounds.collect_vec(), [7, 9, 17, 45, 145, 509]);
        assert_eq!(set_pair_bound(100, 72), Some(2 * 1_946_939_425_648_112 + 5));
        for (people, boat) in [(100, 71), (10, 4), (5, 5), (5, 6), (0, 0)] {
            assert_eq!(set_pair_bound(people, boat), None);
        }
    }
}
