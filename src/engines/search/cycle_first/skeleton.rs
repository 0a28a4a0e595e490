//! A *skeleton*: a short crossing that passes through a given band, and leaves as much of that band usable as it can.
//! The annealing starts from these.

use rand::prelude::*;

use super::heights::{Heights, NodeValue};
use super::lollipop::Lollipop;
use crate::base::random::Random;
use crate::engines::band::Band;
use crate::engines::neighbours::Neighbours;
use crate::rules::river::Group;

/// The lollipops from which the best is taken, and the nodes from which each of their steps takes the best.
const LOLLIPOPS: usize = 64;
const CHOICES: usize = 2;

/// A stem passes about two in five of a band's usable nodes. So a layer is worth two and a half of them.
const IN_BAND: NodeValue = NodeValue::new(2, 1);
const OUT_OF_BAND: NodeValue = NodeValue::new(0, 0);
const LAYER: i64 = 5;

/// A shortest crossing of the instance that allows just its splits, unless no attempt reached "everyone".
/// `graph` is that of a river which forbids nothing, and its `boat` takes more than one trip.
pub(crate) fn skeleton(
    graph: &Neighbours,
    boat: usize,
    band: Band,
    random: &mut Random,
) -> Option<Vec<Group>> {
    let value = |node| if band.holds(node) { IN_BAND } else { OUT_OF_BAND };
    let mut heights = Heights::new(graph, Group::all(graph.people()).map(value).collect());
    let empty = heights.checkpoint();
    let attempt = |_| {
        heights.backtrack(empty);
        let mut lollipop = Lollipop::draw(graph.people(), boat, random);
        if !lollipop.lay(&mut heights) {
            return None;
        }
        for size in sizes_of_stem(lollipop.head().len(), band, boat, random)? {
            let node = take_next(&lollipop, size, &mut heights, random)?;
            lollipop.stem.push(node);
        }
        let score = heights.room + LAYER * i64::from(lollipop.height());
        Some((score, lollipop))
    };
    let (_, best) = (0..LOLLIPOPS).filter_map(attempt).max_by_key(|&(score, _)| score)?;
    Some(best.crossing())
}

/// The sizes of a stem from a fork of this size: out to the band, three trips in it, and on to "everyone".
/// `None` if the fork lies further out than the band.
fn sizes_of_stem(fork: usize, band: Band, boat: usize, random: &mut Random) -> Option<Vec<usize>> {
    let people = band.small + band.large - 1;
    let mut sizes = Vec::new();
    let mut size = fork;
    while size != band.large {
        // One person rows from a large node and from the band, and else two.
        let crew = if size == band.small || 2 * size > people + 1 { 1 } else { 2 };
        size = people + crew - size;
        if !(band.small..=band.large).contains(&size) {
            return None;
        }
        sizes.push(size);
    }
    sizes.extend([band.small, band.large, band.small]);
    // From here each large node is larger than the last, and each small one smaller. The sizes of two
    // neighbours add up to the people and the crew.
    let Band { mut small, mut large } = band;
    loop {
        large = random.random_range(large + 1..=people.min(people + boat - small));
        sizes.push(large);
        if large == people {
            return Some(sizes);
        }
        small = random.random_range(people + 1 - large..small.min(people + boat + 1 - large));
        sizes.push(small);
    }
}

/// Adds a next node of this size to `heights`, and gives it: of a few at random, the one that leaves the most room.
fn take_next(lollipop: &Lollipop, size: usize, heights: &mut Heights, random: &mut Random) -> Option<Group> {
    let height = lollipop.height() + 1;
    let onward = heights.graph.of(lollipop.head()).iter().copied();
    let mut choices: Vec<_> =
        onward.filter(|&node| node.len() == size && heights.may_take(node, height)).collect();
    let (sampled, _) = choices.partial_shuffle(random, CHOICES);
    let before = heights.checkpoint();
    let with_room = |&node: &Group| {
        let is_taken = heights.take(node, height);
        let room = heights.room;
        heights.backtrack(before);
        is_taken.then_some((node, room))
    };
    let (node, _) = sampled.iter().filter_map(with_room).max_by_key(|&(_, room)| room)?;
    heights.take(node, height).then_some(node)
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::base::random;
    use crate::rules::river::{Instance, River};

    #[test]
    fn a_skeleton_is_a_shortest_crossing_through_its_band() {
        for (people, boat) in iproduct!(9..=12, 2..=4) {
            let open = River::new(Instance::open(people).unwrap(), boat).unwrap();
            let (graph, mut random) = (Neighbours::new(&open), random::stream(1, 0));
            let skeletons: Vec<_> = Band::all(people)
                .filter_map(|band| Some((band, skeleton(&graph, boat, band, &mut random)?)))
                .collect();
            assert!(!skeletons.is_empty(), "{people} people, boat {boat}");
            for (band, nodes) in skeletons {
                let river = open.with_instance(Instance::allowing(people, nodes.iter().copied()));
                assert_eq!(
                    river.trips(),
                    Some(nodes.len() as u32 - 1),
                    "{people} people, boat {boat}, {band}"
                );
                assert!(nodes.array_windows().all(|&[from, to]| graph.adjacent(from, to)));
                assert!(nodes.array_windows().filter(|&&[from, to]| band.holds_trip(from, to)).count() >= 6);
            }
        }
    }
}
