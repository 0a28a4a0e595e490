//! An upper bound on the trips of every instance, by counting edges. `docs/bounds.md` proves it.
//!
//! The first half of a shortest crossing is a path with no chord in the folded graph. Between the nodes of two
//! sizes, few edges can therefore have both ends on it, and so it holds little more than half of those nodes.

use super::MAX_PEOPLE;

/// Weights are in parts of this many.
const PARTS: i64 = 16;

/// No instance for `people` people and a boat for `boat` takes more trips than this, under any rules on the
/// banks. It is a theorem, and far above the true maximum. `None` with no seat, or not 1 to [`MAX_PEOPLE`] people.
pub fn counting_bound(people: usize, boat: usize) -> Option<u32> {
    if !(1..=MAX_PEOPLE).contains(&people) {
        return None;
    }
    if boat >= people {
        return Some(1);
    }
    let choices = itertools::iproduct!(1..=boat as i64, 0..=PARTS);
    let nodes = choices.map(|(crew, tilt)| most_nodes(people as i64, crew, tilt)).min()?;
    Some(2 * nodes as u32 - 1)
}

/// A bound on the nodes of the path, from the edges whose crew has `crew` people.
///
/// The path has no more small nodes than large ones. So a large node may weigh `tilt` more, and a small one less.
fn most_nodes(people: i64, crew: i64, tilt: i64) -> i64 {
    let weight = |size| if 2 * size > people { PARTS + tilt } else { PARTS - tilt };
    let mut total = 0;
    for size in 1..=people {
        let partner = people + crew - size;
        let (nodes, degree) = (choose(people, size), choose(size, crew));
        let edges = nodes * degree;
        if size < crew {
            total += weight(size) * nodes;
        } else if size == partner {
            // With a nodes on the path: degree · a - a ≤ edges / 2. The degree is 2 or more, since crew < people.
            total += weight(size) * nodes.min(edges / 2 / (degree - 1));
        } else if size > partner {
            // With a and b nodes on the path: degree · a + its_degree · b - 2 · min(a, b) ≤ edges.
            let (its_nodes, its_degree) = (choose(people, partner), choose(partner, crew));
            let most_b = |a: i64| {
                let by_a = (edges - (degree - 2) * a) / its_degree;
                let by_b = if its_degree > 2 { (edges - degree * a) / (its_degree - 2) } else { its_nodes };
                its_nodes.min(by_a).min(by_b)
            };
            total += (0..=nodes).map(|a| weight(size) * a + weight(partner) * most_b(a)).fold(0, i64::max);
        }
    }
    total / PARTS
}

/// The binomial coefficient.
pub(super) fn choose(from: i64, take: i64) -> i64 {
    (0..take).fold(1, |ways, taken| ways * (from - taken) / (taken + 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::river::{Boat, Group};

    /// The proved maxima of `results/table.md`, for 3 to 8 people.
    #[test]
    fn the_bound_is_above_every_known_maximum() {
        for (boat, maxima) in
            [(2, [3, 5, 9, 19, 37, 81]), (3, [1, 3, 5, 9, 17, 45]), (4, [1, 1, 3, 5, 9, 31])]
        {
            for (people, most) in (3..).zip(maxima) {
                let bound = counting_bound(people, boat).unwrap();
                assert!((most..2 << people).contains(&bound), "{people} people, boat {boat}: {bound}");
            }
        }
        assert_eq!(counting_bound(8, 2), Some(253));
        assert_eq!([(0, 2), (21, 2), (5, 0)].map(|(people, boat)| counting_bound(people, boat)), [None; 3]);
    }

    fn longest_chordless(path: &mut Vec<Group>, neighbours: &[Vec<Group>]) -> usize {
        let (mut longest, older) = (path.len(), path.len() - 1);
        for &next in &neighbours[path[older].index()] {
            if !path[..older].iter().any(|node| *node == next || neighbours[node.index()].contains(&next)) {
                path.push(next);
                longest = longest.max(longest_chordless(path, neighbours));
                path.pop();
            }
        }
        longest
    }

    /// The argument uses only that the path has no chord, so it must hold of all such paths, which are longer.
    #[test]
    fn every_choice_bounds_the_longest_path_without_a_chord() {
        for (people, seats) in itertools::iproduct!(2..=5, 1..=4).filter(|(people, seats)| seats < people) {
            let boat = Boat::new(seats).unwrap();
            let neighbours: Vec<_> = Group::all(people).map(|node| boat.neighbours(people, node)).collect();
            let longest = longest_chordless(&mut vec![Group::everyone(people)], &neighbours) as i64;
            for (crew, tilt) in itertools::iproduct!(1..=seats as i64, 0..=PARTS) {
                assert!(
                    most_nodes(people as i64, crew, tilt) >= longest,
                    "{people}, {seats}, {crew}, {tilt}"
                );
            }
        }
    }
}
