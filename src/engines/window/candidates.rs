//! The nodes that each free position can hold. Most windows end here, with a position that has none.

use rand::prelude::*;

use super::labels::Labels;
use crate::base::random::{Random, mix};
use crate::formulas::river::window::Window;
use crate::rules::river::Group;

/// The window from position `first` for a route of `slots` nodes between the ends of `old`, which avoids
/// `banned`. Every candidate fits its position, and lies on a walk of candidates from end to end.
/// A position with room for more than `most` keeps those nearest the old route.
pub(super) fn sweep(
    labels: &mut Labels,
    old: &[Group],
    (first, slots): (u32, usize),
    banned: Option<Group>,
    most: usize,
    random: &mut Random,
) -> Option<Window> {
    let graph = labels.graph;
    let mut window = Window { people: graph.people(), trips: labels.trips, first, slots: Vec::new() };
    let mut steps = Vec::new();

    let mut reached = vec![Reached { node: old[old.len() - 1], only_from: None }];
    for slot in (0..slots).rev() {
        let arrival = window.arrival(slot);
        for after in &reached {
            let neighbours = graph.of(after.node);
            labels.looks += neighbours.len() as u64;
            for &node in neighbours {
                if labels.fits(node, arrival) && after.may_go_to(node) && Some(node) != banned {
                    steps.push((node, after.node));
                }
            }
        }
        reached = gather(&mut steps)?;
        if reached.len() > most {
            let (guide, salt) = (old[(slot + 1) * (old.len() - 1) / (slots + 1)], random.next_u64());
            let rank = |node| (apart(node, guide, window.people), mix(salt ^ Group::index(node) as u64));
            reached.sort_by_cached_key(|found| rank(found.node));
            reached.truncate(most);
        }
        window.slots.push(reached.iter().map(|found| found.node).collect());
    }
    window.slots.reverse();

    reached = vec![Reached { node: old[0], only_from: None }];
    for slot in &mut window.slots {
        labels.looks += (slot.len() * reached.len()) as u64;
        for before in &reached {
            for &node in slot.iter() {
                if graph.adjacent(before.node, node) && before.may_go_to(node) {
                    steps.push((node, before.node));
                }
            }
        }
        reached = gather(&mut steps)?;
        *slot = reached.iter().map(|found| found.node).collect();
        slot.shuffle(random);
    }
    Some(window)
}

/// A node that a sweep has come to. A shortest crossing never steps straight back.
struct Reached {
    node: Group,
    only_from: Option<Group>,
}

impl Reached {
    fn may_go_to(&self, next: Group) -> bool {
        self.only_from != Some(next)
    }
}

/// Drains `steps`, each a node and where it came from. `None` if there are none.
fn gather(steps: &mut Vec<(Group, Group)>) -> Option<Vec<Reached>> {
    steps.sort_unstable_by_key(|&(node, _)| node);
    let merge = |ways: &[(Group, Group)]| Reached {
        node: ways[0].0,
        only_from: (ways.len() == 1).then_some(ways[0].1),
    };
    let reached: Vec<_> = steps.chunk_by(|first, second| first.0 == second.0).map(merge).collect();
    steps.clear();
    (!reached.is_empty()).then_some(reached)
}

/// How many people must change banks to turn the split of one node into that of the other.
fn apart(first: Group, second: Group, people: usize) -> usize {
    let differ = (first ^ second).len();
    differ.min(people - differ)
}
