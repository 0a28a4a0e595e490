//! The search for a boat that leaves only k people behind, of at least 2k - 1. It is exhaustive, and its size hardly
//! depends on the number of people. `docs/bounds.md` gives the argument.
//!
//! Here a node is the set on the bank *without* the boat, so the start is the empty set. That is beside every set of
//! k people or more, so past the first trip a lollipop holds only *small* sets, of under k. The search lists their
//! paths, naming a person only when a node first needs one. Then it fits a first trip to them, the longest first.

use std::cmp::Reverse;

use super::incumbent::Incumbent;
use crate::rules::river::renaming::Classes;
use crate::rules::river::{Group, Instance};

/// With more, the paths are far too many to list.
pub(super) const MOST_LEFT_BEHIND: usize = 4;

/// The small sets of a lollipop: along its stem from the second trip on, and once round its cycle.
struct Candidate {
    path: Vec<Group>,
    classes: Classes,
    /// The cycle closes through a first trip, which may differ from the one by which the path began.
    forks_early: bool,
    /// What it takes if some first trip makes no shortcut.
    trips: u32,
}

struct Graph {
    people: usize,
    left_behind: usize,
}

pub(super) fn run(incumbent: &mut Incumbent) {
    let people = incumbent.options.people;
    let graph = Graph { people, left_behind: people - incumbent.options.boat };
    let mut candidates = Vec::new();
    graph.extend(&mut Vec::new(), Classes::one(people), &mut candidates);
    candidates.sort_by_key(|candidate| Reverse(candidate.trips));
    for candidate in candidates {
        if Some(candidate.trips) <= incumbent.trips {
            return;
        }
        for [out, back] in graph.first_trips(&candidate) {
            if incumbent.finished() {
                return;
            }
            incumbent.work += 1;
            let nodes = [&[Group::default(), out, back], &candidate.path[..]].concat();
            if graph.trips(&nodes) == Some(candidate.trips) {
                incumbent.offer(
                    candidate.trips,
                    || Instance::allowing(people, nodes),
                    || "small sets".into(),
                );
                return;
            }
        }
    }
}

impl Graph {
    fn adjacent(&self, first: Group, second: Group) -> bool {
        (first & second).is_empty() && (self.left_behind..self.people).contains(&(first | second).len())
    }

    /// The sets of at most `most` people that avoid `other`, one of each renaming class.
    fn sorted_sets(&self, classes: Classes, other: Group, most: usize) -> Vec<Group> {
        let mut sets = vec![Group::default()];
        for person in other.complement(self.people).members() {
            let larger = sets.iter().filter(|set| set.len() < most).map(|&set| set | Group::one(person));
            let sorted: Vec<_> = larger.filter(|&set| classes.is_sorted(set)).collect();
            sets.extend(sorted);
        }
        sets
    }

    /// Lists every lollipop whose small sets begin with `path`, which has no chord. Node i comes after trip i + 2.
    fn extend(&self, path: &mut Vec<Group>, classes: Classes, candidates: &mut Vec<Candidate>) {
        let last = path.last().copied();
        for next in self.sorted_sets(classes, last.unwrap_or_default(), self.left_behind - 1) {
            // The complement of an allowed small set is one trip from the start, and beside each of its proper
            // subsets. So only a node two trips from the start may lie inside another: the first, or the last.
            let holds_a_later_node = path.iter().skip(1).any(|&node| next.contains(node));
            let must_be_last = path.iter().any(|&node| node.contains(next));
            if next.is_empty() || last.is_some_and(|last| !self.adjacent(last, next)) || holds_a_later_node {
                continue;
            }
            let before_last = 0..path.len().saturating_sub(1);
            let chords: Vec<_> = before_last.filter(|&at| self.adjacent(path[at], next)).collect();
            let (classes, position) = (classes.after(next), path.len() + 2);
            path.push(next);
            let mut close = |forks_early, trips: usize| {
                if trips % 2 == 1 {
                    candidates.push(Candidate {
                        path: path.clone(),
                        classes,
                        forks_early,
                        trips: trips as u32,
                    });
                }
            };
            match chords[..] {
                [] => close(true, position + 2),
                [fork] if !must_be_last => close(false, position + 1 + (fork + 2)),
                _ => {}
            }
            if chords.is_empty() && !must_be_last {
                self.extend(path, classes, candidates);
            }
            path.pop();
        }
    }

    /// The nodes that could come after the first trip and before the last, one pair of each renaming class.
    fn first_trips(&self, candidate: &Candidate) -> Vec<[Group; 2]> {
        let Candidate { ref path, classes, forks_early, .. } = *candidate;
        let inner = &path[1..path.len() - 1];
        let leading_to = |end: Group, classes| {
            let mut sets = self.sorted_sets(classes, end, self.people);
            sets.retain(|&set| self.adjacent(Group::default(), set) && self.adjacent(set, end));
            sets.retain(|&set| !inner.iter().any(|&node| self.adjacent(set, node)));
            sets
        };
        let mut pairs = Vec::new();
        for out in leading_to(path[0], classes) {
            let backs =
                if forks_early { leading_to(path[path.len() - 1], classes.after(out)) } else { vec![out] };
            pairs.extend(backs.into_iter().map(|back| [out, back]));
        }
        pairs
    }

    /// The fewest trips when just the splits of `nodes` are allowed: 2d + 1, for the first layer d with an edge in it.
    fn trips(&self, nodes: &[Group]) -> Option<u32> {
        let mut unseen: Vec<_> =
            nodes.iter().flat_map(|&node| [node, node.complement(self.people)]).collect();
        let mut layer: Vec<_> = unseen.extract_if(.., |node| node.is_empty()).collect();
        let mut depth = 0;
        while !layer.is_empty() {
            let is_beside_layer = |node: Group| layer.iter().any(|&other| self.adjacent(node, other));
            if layer.iter().any(|&node| is_beside_layer(node)) {
                return Some(2 * depth + 1);
            }
            layer = unseen.extract_if(.., |node| is_beside_layer(*node)).collect();
            depth += 1;
        }
        None
    }
}
