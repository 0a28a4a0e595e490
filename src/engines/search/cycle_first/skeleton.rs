//! A short crossing that passes through a given band, and leaves as much of that band usable as it can.

use rand::prelude::*;

use super::board::{Board, Worth};
use super::lollipop::Lollipop;
use crate::base::random::Random;
use crate::engines::band::Band;
use crate::engines::neighbours::Neighbours;
use crate::rules::river::Group;

/// The lollipops from which the best is taken, and the nodes from which each of their steps takes the best.
const LOLLIPOPS: usize = 64;
const CHOICES: usize = 2;

/// A stem passes about two in five of a band's usable nodes. So a layer is worth two and a half of them.
const IN_BAND: Worth = [2, 1, 0];
const LAYER: i64 = 5;

/// A shortest crossing of the instance that allows just its splits, unless no attempt reached "everyone".
/// `graph` is that of a river which forbids nothing, and its `boat` takes more than one trip.
pub(crate) fn skeleton(
    graph: &Neighbours,
    boat: usize,
    band: Band,
    random: &mut Random,
) -> Option<Vec<Group>> {
    let worth = |node| if band.holds(node) { IN_BAND } else { [0; 3] };
    let mut board = Board::new(graph, Group::all(graph.people()).map(worth).collect());
    let empty = board.mark();
    let attempt = |_| {
        board.take_back(empty);
        let mut lollipop =
            Some(Lollipop::draw(graph.people(), boat, random)).filter(|it| it.lay(&mut board))?;
        for size in course(lollipop.head().len(), band, boat, random)? {
            grow(&mut lollipop, size, &mut board, random)?;
        }
        Some((board.room + LAYER * i64::from(lollipop.height()), lollipop))
    };
    let (_, best) = (0..LOLLIPOPS).filter_map(attempt).max_by_key(|&(worth, _)| worth)?;
    Some(best.crossing())
}

/// The sizes of a stem from a fork of this size: out to the band, three trips in it, and on to "everyone".
/// `None` if the fork lies further out than the band.
fn course(fork: usize, band: Band, boat: usize, random: &mut Random) -> Option<Vec<usize>> {
    let people = band.small + band.large - 1;
    let (mut sizes, mut size) = (Vec::new(), fork);
    while size != band.large {
        // One person rows from a large node and from the band, and else two.
        let crew = if size == band.small || 2 * size > people + 1 { 1 } else { 2 };
        size = people + crew - size;
        sizes.push(Some(size).filter(|size| (band.small..=band.large).contains(size))?);
    }
    sizes.extend([band.small, band.large, band.small]);
    // From here each large node is larger than the last, and each small one smaller.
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

/// Adds a node of this size to the stem, if the board takes one.
fn grow(lollipop: &mut Lollipop, size: usize, board: &mut Board, random: &mut Random) -> Option<()> {
    let (height, mark) = (lollipop.height() + 1, board.mark());
    let onward = board.graph.of(lollipop.head()).iter().copied();
    let mut choices: Vec<_> =
        onward.filter(|&node| node.len() == size && board.may_take(node, height)).collect();
    let room_after = |&node: &Group| {
        let room = board.take(node, height).then_some(board.room);
        board.take_back(mark);
        Some((room?, node))
    };
    let (_, node) = choices
        .partial_shuffle(random, CHOICES)
        .0
        .iter()
        .filter_map(room_after)
        .max_by_key(|&(room, _)| room)?;
    lollipop.stem.push(node);
    board.take(node, height).then_some(())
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
